"""The mistakes that tables are known to make.

Each one tries its small change on the real settlement, and says what the table did wherever that
gives the recorded figure. To add one, write its function and give it a row in `MISTAKES`.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, TypeAlias, get_args

from msgspec.structs import replace

from russian_poker.game.audit.rulings import if_void, settle_by_ruling
from russian_poker.game.combinations import held_combinations
from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.ledger import (
    Item,
    Line,
    Result,
    Totals,
    lost,
    returned,
    total_of,
    won,
    won_on,
)
from russian_poker.game.legality.review import Review
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import CATEGORY_NAMES, ITEM_NAMES, MEASURE_NAMES, RULING_NAMES
from russian_poker.game.play import Decision
from russian_poker.game.round import ANTES_IN_A_BET, Measure, Recorded, Round, Ruling
from russian_poker.game.ruleset import BonusTable, PayTable, Rules
from russian_poker.game.rulings import void_line
from russian_poker.game.settlement import BoxSettlement, above_the_cap, settle_stakes
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, all_of, one_of, say, say_as


class Cause(NamedTuple):
    code: str
    detail: Message


class MispaidBox:
    """A box that was not paid what was due, on which changed settlements can be tried."""

    def __init__(
        self, round: Round, review: Review, due: BoxSettlement, recorded: Recorded
    ) -> None:
        self.round, self.review, self.due, self.recorded = round, review, due, recorded
        self.wagers = [line for line in due.lines if line.item is not Item.CAP]
        self._by_result: dict[Result, list[Line]] = {}
        for line in due.lines:
            self._by_result.setdefault(line.result, []).append(line)
        self._measured: Callable[[Totals], Money] = attrgetter(recorded.measure)

    def lines(self, result: Result, *items: Item) -> Sequence[Line]:
        """Returns the lines due with this result: of these items, or all if none is named."""
        lines = self._by_result.get(result, ())
        return [line for line in lines if line.item in items] if lines and items else lines

    def fits(self, totals: Totals) -> bool:
        return self._measured(totals) == self.recorded.amount

    def fits_wagers(self, wagers: Sequence[Line]) -> bool:
        """Whether these lines give the recorded figure, once the table's cap is taken off them."""
        totals = total_of(wagers)
        surplus = self._measured(totals) - self.recorded.amount
        return surplus >= 0 and surplus == above_the_cap(wagers, totals, self.round)

    def fits_change(self, due: Line, *instead: Line) -> bool:
        """Whether the record is explained by these lines in place of one that was due."""
        wagers = [*self.wagers, *instead]
        wagers.remove(due)
        return self.fits_wagers(wagers)


Mistake: TypeAlias = Callable[[MispaidBox], Iterator[Message]]


def find_causes(mispaid: MispaidBox) -> list[Cause]:
    """Returns each single mistake that gives the recorded figure, the most specific first."""
    found = [Cause(code, each) for code, mistake in MISTAKES.items() for each in mistake(mispaid)]
    return [*dict.fromkeys(found)]


def _at_odds(line: Line, odds: int) -> Line:
    return replace(line, odds=odds, amount=(line.rides_on or line.stake) * odds)


def _as_result(line: Line, result: Result) -> Line:
    """Returns the line with the same stake won at 1 to 1, lost or returned."""
    if result is Result.WON:
        return won(line.item, line.stake, 1, line.rule, line.note)
    return (lost if result is Result.LOST else returned)(
        line.item, line.stake, line.rule, line.note
    )


# Mistakes in what a winning stake is paid.


def _cap_not_applied(mispaid: MispaidBox) -> Iterator[Message]:
    for cap in mispaid.lines(Result.ADJUSTMENT):
        if mispaid.fits(in_full := total_of(mispaid.wagers)):
            yield say(
                "The figure fits if the table paid {payout} in full, "
                "without taking off the {over} above its maximum payout.",
                payout=Amount(in_full.payout),
                over=Amount(-cap.amount),
            )


def _second_combination_missed(mispaid: MispaidBox) -> Iterator[Message]:
    for line in mispaid.lines(Result.WON, Item.SECOND_COMBINATION):
        if mispaid.fits_change(line):
            second = mispaid.due.showdown.play.combinations[1]
            yield say(
                "The figure fits if the table left out the second combination, {second}, "
                "worth {winnings}.",
                second=second,
                winnings=Amount(line.amount),
            )


def _second_combination_not_due(mispaid: MispaidBox) -> Iterator[Message]:
    play, rules = mispaid.due.showdown.play, mispaid.round.ruleset.rules
    if mispaid.due.showdown.outcome is not Outcome.WIN or play.combinations[1:]:
        return
    [bet] = mispaid.lines(Result.WON, Item.BET)

    def fits(odds: int) -> bool:
        second = won_on(bet.stake, Item.SECOND_COMBINATION, odds, bet.rule, bet.note)
        return mispaid.fits_wagers([*mispaid.wagers, second])

    held = held_combinations(play.cards, play.seen_hand, rules)
    if held[1:] and fits(held[1].odds):
        yield say(
            "The figure fits if the table paid {second} as a second combination, "
            "which this house does not pay here.",
            second=held[1],
        )
        return
    no_better = PAYING_CATEGORIES[: PAYING_CATEGORIES.index(play.seen_hand.category) + 1]
    pay_table = {each: rules.pay_table[each] for each in no_better}
    for odds in dict.fromkeys(pay_table.values()):
        if fits(odds):
            yield say(
                "The figure fits if the table paid a second combination "
                "({categories}, {odds} to 1) not earned by {hand}.",
                categories=_paid_at(odds, pay_table),
                odds=odds,
                hand=play.seen_hand,
            )


def _instant_not_paid(mispaid: MispaidBox) -> Iterator[Message]:
    showdown, rules = mispaid.due.showdown, mispaid.round.ruleset.rules
    if showdown.outcome is not Outcome.INSTANT:
        return
    [ante], hand = mispaid.lines(Result.WON, Item.ANTE), showdown.play.seen_hand
    usual = rules.pay_table[hand.category]
    for instead, detail in [
        (
            _at_odds(ante, 1),
            say(
                "The figure fits if the table paid 1 to 1 on the ante, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            _at_odds(ante, usual),
            say(
                "The figure fits if the table paid the bet's usual {usual} to 1 on the ante, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            _at_odds(ante, ANTES_IN_A_BET * usual),
            say(
                "The figure fits if the table paid the usual {usual} to 1 on a bet of two antes, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            _as_result(ante, Result.RETURNED),
            say(
                "The figure fits if the table handed back the ante, "
                "without the {due} to 1 due at once for {hand}."
            ),
        ),
    ]:
        if mispaid.fits_change(ante, instead):
            yield detail.with_values(usual=usual, due=ante.odds or 0, hand=hand)


def _no_game_odds_missed(mispaid: MispaidBox) -> Iterator[Message]:
    for ante in mispaid.lines(Result.WON, Item.ANTE):
        if ante.rule == "no_game_pay_table" and mispaid.fits_change(ante, _at_odds(ante, 1)):
            yield say(
                "The figure fits if the table paid the ante at 1 to 1, "
                "and not at the {due} to 1 due for {hand}.",
                due=ante.odds or 0,
                hand=mispaid.due.showdown.play.seen_hand,
            )


def _odds_on_ante(mispaid: MispaidBox) -> Iterator[Message]:
    play = mispaid.due.showdown.play
    paid = mispaid.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    short = [_at_odds(replace(line, rides_on=play.ante), line.odds or 0) for line in paid]
    if paid and mispaid.fits_wagers([line for line in mispaid.wagers if line not in paid] + short):
        yield say(
            "The figure fits if the table paid the odds for {combinations} on the ante of {ante}, "
            "not on the bet of {bet}.",
            combinations=all_of(play.combinations),
            ante=Amount(play.ante),
            bet=Amount(paid[0].stake),
        )


def _wrong_odds(mispaid: MispaidBox) -> Iterator[Message]:
    rules = mispaid.round.ruleset.rules
    on_the_bet = mispaid.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    for line, held in zip(on_the_bet, mispaid.due.showdown.play.combinations, strict=False):
        detail = say(
            "The figure fits if the table paid {combination} as {categories}, "
            "at {odds} to 1, not at {due} to 1.",
            combination=held,
        )
        yield from _at_other_odds(mispaid, line, rules.pay_table, detail)
    for line in mispaid.lines(Result.WON):
        if line.rule.endswith("_pay_table"):  # Such a rule is the option that holds its table.
            detail = say(
                "The figure fits if the table paid the {item} as {categories}, "
                "at {odds} to 1, not at {due} to 1.",
                item=ITEM_NAMES[line.item],
            )
            yield from _at_other_odds(mispaid, line, getattr(rules, line.rule), detail)


def _at_other_odds(
    mispaid: MispaidBox, line: Line, pay_table: PayTable | BonusTable, detail: Message
) -> Iterator[Message]:
    for odds in dict.fromkeys(pay_table.values()):
        if mispaid.fits_change(line, _at_odds(line, odds)):
            yield detail.with_values(
                categories=_paid_at(odds, pay_table), odds=odds, due=line.odds or 0
            )


def _paid_at(odds: int, pay_table: PayTable | BonusTable) -> Value:
    return one_of(
        [CATEGORY_NAMES[category] for category, each in pay_table.items() if each == odds]
    )


# Mistakes about how a whole box ended.

_OUTCOME_NAMES = {
    Outcome.FOLD: say_as("an outcome", "a fold"),
    Outcome.NO_GAME: say_as("an outcome", "no game"),
    Outcome.WIN: say_as("an outcome", "a win"),
    Outcome.PUSH: say_as("an outcome", "a push"),
    Outcome.LOSE: say_as("an outcome", "a loss"),
}
# A record does not say when a ruling was made, and most come after the payment.
_BEFORE_A_RULING = {
    Ruling.STANDS: say(
        "The figure fits if the table played the stakes as they were placed. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.TRIM: say(
        "The figure fits if the table played only the stakes that the rules allow. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.VOID: say(
        "The figure fits if the table handed every stake back. "
        "The ruling, which may have come later, was {ruling}."
    ),
    Ruling.FORFEIT: say(
        "The figure fits if the table took every stake. "
        "The ruling, which may have come later, was {ruling}."
    ),
}
_DESPITE_AN_EXCESS = {
    Ruling.STANDS: say(
        "The figure fits if the table played the stakes as they were placed, "
        "though the excess was due back."
    ),
    Ruling.TRIM: say(
        "The figure fits if the table played the stakes only up to their limits, "
        "though the excess was due back."
    ),
    Ruling.VOID: say(
        "The figure fits if the table handed every stake back, though the excess was due back."
    ),
    Ruling.FORFEIT: say(
        "The figure fits if the table took every stake, though the excess was due back."
    ),
}


def _ruling_not_followed(mispaid: MispaidBox) -> Iterator[Message]:
    play = mispaid.due.showdown.play
    if not (play.ruling or mispaid.lines(Result.RETURNED, Item.EXCESS)):
        return
    for ruling, totals, _ in settle_by_ruling(
        mispaid.round, mispaid.review, play.box, mispaid.due.stakes
    ):
        if mispaid.fits(totals):
            if play.ruling:
                yield _BEFORE_A_RULING[ruling].with_values(ruling=RULING_NAMES[play.ruling])
            else:
                yield _DESPITE_AN_EXCESS[ruling]
            return  # On a box with no excess, to stand and to trim are one mistake.


def _wrong_outcome(mispaid: MispaidBox) -> Iterator[Message]:
    showdown = mispaid.due.showdown
    play = showdown.play
    if play.decision not in (Decision.BET, Decision.FOLD):
        return
    rules = mispaid.round.ruleset.rules
    insurance = [line for line in mispaid.wagers if line.item is Item.INSURANCE]
    for outcome in _outcomes_to_mistake(showdown, rules):
        if outcome is showdown.outcome:
            continue
        wagers = _settled_instead(mispaid, outcome)
        # Insurance is settled apart, so the mistake may or may not have reached it.
        apart = insurance and [line for line in wagers if line.item is not Item.INSURANCE]
        if mispaid.fits_wagers(wagers) or (apart and mispaid.fits_wagers(apart + insurance)):
            yield _mistaken_for(outcome, showdown)
    if _was_refunded(mispaid):
        yield say(
            "The figure fits if the table handed every stake and fee back after {due}.",
            due=_OUTCOME_NAMES[showdown.outcome],
        )


def _mistaken_for(outcome: Outcome, showdown: Showdown) -> Message:
    if showdown.dealer:
        detail = say(
            "The figure fits if the table settled the box as {outcome}, not as {due}, "
            "with {hand} against the dealer's {dealer}.",
            dealer=showdown.faced,
        )
    else:
        detail = say(
            "The figure fits if the table settled the box as {outcome}, not as {due}, with {hand}."
        )
    hand = showdown.play.hand or say("unseen cards")
    return detail.with_values(
        outcome=_OUTCOME_NAMES[outcome], due=_OUTCOME_NAMES[showdown.outcome], hand=hand
    )


def _was_refunded(mispaid: MispaidBox) -> bool:
    """Whether every stake and fee came back, where a push would not explain that."""
    outcome = mispaid.due.showdown.outcome
    if outcome is Outcome.FOLD or (outcome is Outcome.LOSE and mispaid.lines(Result.FEE)):
        return mispaid.fits(if_void(mispaid.due.stakes))
    return False


def _outcomes_to_mistake(showdown: Showdown, rules: Rules) -> Iterator[Outcome]:
    """Yields the outcomes that the cards in the record are enough to settle."""
    play = showdown.play
    yield Outcome.FOLD
    if showdown.dealer and (play.hand or not rules.no_game_pay_table):
        yield Outcome.NO_GAME
    if play.decision is Decision.BET and play.hand:
        yield from (Outcome.LOSE, Outcome.PUSH, *([Outcome.WIN] if play.combinations else []))


def _settled_instead(mispaid: MispaidBox, outcome: Outcome) -> list[Line]:
    showdown, stakes, rules = mispaid.due.showdown, mispaid.due.stakes, mispaid.round.ruleset.rules
    if outcome is not Outcome.FOLD:
        return settle_stakes(stakes, replace(showdown, outcome=outcome), mispaid.round.table, rules)
    seen = Showdown(replace(showdown.play, decision=Decision.FOLD), showdown.dealer, outcome)
    # Taken for a fold, the bet stayed with the player.
    kept = [stake for stake in stakes if stake.wager.item is Item.BET]
    played = [stake for stake in stakes if stake not in kept]
    return [*settle_stakes(played, seen, mispaid.round.table, rules), *map(void_line, kept)]


# Mistakes in the result of one stake, and in the record itself.

_HANDED_BACK = say(
    "The figure fits if the table handed back the {item} of {stake}, which was due to be taken."
)
# By the result that was due, and the one that was given.
_MISSETTLED = {
    (Result.WON, Result.RETURNED): say(
        "The figure fits if the table handed back the {item} of {stake}, "
        "which was due to win {winnings}."
    ),
    (Result.WON, Result.LOST): say(
        "The figure fits if the table took the {item} of {stake}, which was due to win {winnings}."
    ),
    (Result.RETURNED, Result.WON): say(
        "The figure fits if the table paid 1 to 1 on the {item} of {stake}, "
        "which was due to be returned."
    ),
    (Result.RETURNED, Result.LOST): say(
        "The figure fits if the table took the {item} of {stake}, which was due to be returned."
    ),
    (Result.LOST, Result.RETURNED): _HANDED_BACK,
    (Result.FEE, Result.RETURNED): _HANDED_BACK,
}


def _settled_as(item: Item | None, due: Result, *instead: Result) -> Mistake:
    """Makes the mistake of giving a stake another result than is due. No item means any."""
    details = {result: _MISSETTLED[due, result] for result in instead}

    def mistake(mispaid: MispaidBox) -> Iterator[Message]:
        for line in mispaid.lines(due, item) if item else mispaid.lines(due):
            for result, detail in details.items():
                if mispaid.fits_change(line, _as_result(line, result)):
                    yield detail.with_values(
                        item=ITEM_NAMES[line.item],
                        stake=Amount(line.stake),
                        winnings=Amount(line.amount),
                    )

    return mistake


def _other_measure(mispaid: MispaidBox) -> Iterator[Message]:
    recorded = mispaid.recorded
    for measure in get_args(Measure):
        if getattr(mispaid.due.totals, measure) == recorded.amount:
            yield say(
                "The figure fits if the table paid rightly, "
                "but recorded the {measure} of {amount} as the {recorded}.",
                measure=MEASURE_NAMES[measure],
                amount=Amount(recorded.amount),
                recorded=MEASURE_NAMES[recorded.measure],
            )


# The most specific first.
MISTAKES: dict[str, Mistake] = {
    "cap_not_applied": _cap_not_applied,
    "ruling_not_followed": _ruling_not_followed,
    "second_combination_missed": _second_combination_missed,
    "insurance_not_paid": _settled_as(Item.INSURANCE, Result.WON, Result.RETURNED, Result.LOST),
    "insurance_taken_in_error": _settled_as(Item.INSURANCE, Result.RETURNED, Result.LOST),
    "insurance_not_taken": _settled_as(Item.INSURANCE, Result.LOST, Result.RETURNED),
    **{
        f"{wager.item}_not_paid": _settled_as(wager.item, Result.WON, Result.RETURNED, Result.LOST)
        for wager in SIDE_BETS
    },
    "instant_not_paid": _instant_not_paid,
    "no_game_odds_missed": _no_game_odds_missed,
    "ante_paid_in_error": _settled_as(Item.ANTE, Result.RETURNED, Result.WON),
    "ante_not_paid": _settled_as(Item.ANTE, Result.WON, Result.RETURNED),
    "fee_not_taken": _settled_as(None, Result.FEE, Result.RETURNED),
    "odds_on_ante": _odds_on_ante,
    "second_combination_not_due": _second_combination_not_due,
    "wrong_odds": _wrong_odds,
    "wrong_outcome": _wrong_outcome,
    "other_measure": _other_measure,
}
