"""The mistakes that tables are known to make.

Each one tries its small change on the real settlement, and says what the table did wherever that
gives the recorded figure. To add one, write its function and give it a row in `MISTAKES`.
"""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias, get_args

from msgspec.structs import replace

from russian_poker.audit.dispute import Dispute, as_result, at_odds
from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.hands import PAYING_CATEGORIES, Category
from russian_poker.game.ledger import Item, Line, Result, total_of, won_on
from russian_poker.game.money import format_money
from russian_poker.game.play import Decision
from russian_poker.game.round import ANTES_IN_A_BET, Measure
from russian_poker.game.ruleset import Rules
from russian_poker.game.rulings import void_line
from russian_poker.game.settlement import settle_stakes
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers import stakes_of

Mistake: TypeAlias = Callable[[Dispute], Iterator[str]]


_OUTCOMES = {
    Outcome.FOLD: "a fold",
    Outcome.NO_GAME: "no game",
    Outcome.WIN: "a win",
    Outcome.PUSH: "a push",
    Outcome.LOSE: "a loss",
}


class Cause(NamedTuple):
    code: str
    slip: str  # What the table did: "took the insurance of 30.00".

    @property
    def detail(self) -> str:
        return f"The figure fits if the table {self.slip}."


def find_causes(dispute: Dispute) -> list[Cause]:
    """Each single mistake that would give exactly the recorded figure, the most specific first."""
    return [
        Cause(code, slip)
        for code, mistake in MISTAKES.items()
        for slip in dict.fromkeys(mistake(dispute))
    ]


def _cap_not_applied(dispute: Dispute) -> Iterator[str]:
    for cap in dispute.lines(Result.ADJUSTMENT):
        if dispute.fits(in_full := total_of(dispute.wagers)):
            yield (
                f"paid {format_money(in_full.payout)} in full, without taking off the "
                f"{format_money(-cap.amount)} above its maximum payout"
            )


def _second_combination_missed(dispute: Dispute) -> Iterator[str]:
    for line in dispute.lines(Result.WON, Item.SECOND_COMBINATION):
        if dispute.fits_change(line):
            second = dispute.due.showdown.play.combinations[1]
            yield f"left out the second combination, {second}, worth {format_money(line.amount)}"


def _second_combination_not_due(dispute: Dispute) -> Iterator[str]:
    play, rules = dispute.due.showdown.play, dispute.round.ruleset.rules
    bet = next(dispute.lines(Result.WON, Item.BET), None)
    if not bet or not play.hand or play.combinations[1:]:
        return

    def fits(odds: int) -> bool:
        second = won_on(bet.stake, Item.SECOND_COMBINATION, odds, "", "")
        return dispute.fits_wagers([*dispute.wagers, second])

    generous = dataclasses.replace(rules, second_combination="any_hand")
    held = paid_combinations(play.cards, play.hand, generous)
    if held[1:] and fits(held[1].odds):
        yield f"paid {held[1]} as a second combination, which this house does not pay here"
        return
    no_better = PAYING_CATEGORIES[: PAYING_CATEGORIES.index(play.hand.category) + 1]
    for odds, names in _by_odds({each: rules.pay_table[each] for each in no_better}).items():
        if fits(odds):
            yield f"paid a second combination ({names}, {odds} to 1) not earned by {play.hand}"


def _settled_as(item: Item | None, due: Result, *instead: Result) -> Mistake:
    """A stake with one result due, and given another. No item means any."""
    verbs = {Result.WON: "paid 1 to 1 on", Result.LOST: "took", Result.RETURNED: "handed back"}

    def mistake(dispute: Dispute) -> Iterator[str]:
        for line in dispute.lines(due, item) if item else dispute.lines(due):
            stake = f"the {line.item.spoken} of {format_money(line.stake)}"
            fate = {Result.WON: f"win {format_money(line.amount)}", Result.RETURNED: "be returned"}
            for result in instead:
                if dispute.fits_change(line, as_result(line, result)):
                    yield f"{verbs[result]} {stake}, which was due to {fate.get(due, 'be taken')}"

    return mistake


def _instant_not_paid(dispute: Dispute) -> Iterator[str]:
    showdown, rules = dispute.due.showdown, dispute.round.ruleset.rules
    if showdown.outcome is not Outcome.INSTANT:
        return
    ante, hand = next(dispute.lines(Result.WON, Item.ANTE)), showdown.play.seen_hand
    usual = rules.pay_table[hand.category]
    for odds, paid in [
        (1, "1 to 1 on the ante"),
        (usual, f"the bet's usual {usual} to 1 on the ante"),
        (ANTES_IN_A_BET * usual, f"the usual {usual} to 1 on a bet of two antes"),
    ]:
        if dispute.fits_change(ante, at_odds(ante, odds)):
            yield f"paid {paid}, and not the {ante.odds} to 1 due at once for {hand}"
    if dispute.fits_change(ante, as_result(ante, Result.RETURNED)):
        yield f"handed back the ante, without the {ante.odds} to 1 due at once for {hand}"


def _no_game_odds_missed(dispute: Dispute) -> Iterator[str]:
    for ante in dispute.lines(Result.WON, Item.ANTE):
        if ante.rule == "no_game_pay_table" and dispute.fits_change(ante, at_odds(ante, 1)):
            hand = dispute.due.showdown.play.hand
            yield f"paid the ante at 1 to 1, and not at the {ante.odds} to 1 due for {hand}"


def _odds_on_ante(dispute: Dispute) -> Iterator[str]:
    play = dispute.due.showdown.play
    paid = [*dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)]
    short = [at_odds(replace(line, rides_on=play.ante), line.odds or 0) for line in paid]
    if paid and dispute.fits_wagers([line for line in dispute.wagers if line not in paid] + short):
        yield (
            f"paid the odds for {' and '.join(map(str, play.combinations))} on the ante of "
            f"{format_money(play.ante)}, not on the bet of {format_money(paid[0].stake)}"
        )


def _wrong_odds(dispute: Dispute) -> Iterator[str]:
    rules = dispute.round.ruleset.rules
    on_the_bet = dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    paid = [
        (line, str(held), rules.pay_table)
        for line, held in zip(on_the_bet, dispute.due.showdown.play.combinations, strict=False)
    ] + [
        (line, f"the {line.item.spoken}", getattr(rules, line.rule))
        for line in dispute.lines(Result.WON)
        if line.rule.endswith("_pay_table")  # Such a rule is the option that holds its table.
    ]
    for line, what, pay_table in paid:
        for odds, names in _by_odds(pay_table).items():
            if dispute.fits_change(line, at_odds(line, odds)):
                yield f"paid {what} as {names}, at {odds} to 1, not at {line.odds} to 1"


def _by_odds(
    pay_table: Mapping[Category, int] | Mapping[Category | BonusCategory, int],
) -> dict[int, str]:
    return {
        odds: " or ".join(category.spoken for category, each in pay_table.items() if each == odds)
        for odds in pay_table.values()
    }


def _wrong_outcome(dispute: Dispute) -> Iterator[str]:
    showdown = dispute.due.showdown
    play = showdown.play
    if play.decision not in (Decision.BET, Decision.FOLD):
        return
    insurance = [line for line in dispute.wagers if line.item is Item.INSURANCE]
    for outcome in _outcomes_to_mistake(showdown, dispute.round.ruleset.rules):
        wagers = _settled_instead(dispute, outcome)
        # Insurance is settled apart, so the slip may or may not have reached it.
        apart = [line for line in wagers if line.item is not Item.INSURANCE] + insurance
        if dispute.fits_wagers(wagers) or dispute.fits_wagers(apart):
            against = f" against the dealer's {showdown.faced}" if showdown.dealer else ""
            yield (
                f"settled the box as {_OUTCOMES[outcome]}, not as {_OUTCOMES[showdown.outcome]}, "
                f"with {play.hand or 'unseen cards'}{against}"
            )


def _outcomes_to_mistake(showdown: Showdown, rules: Rules) -> Iterator[Outcome]:
    """Those that the cards in the record are enough to settle."""
    play = showdown.play
    yield Outcome.FOLD
    if showdown.dealer and (play.hand or not rules.no_game_pay_table):
        yield Outcome.NO_GAME
    if play.decision is Decision.BET and play.hand:
        yield from (Outcome.LOSE, Outcome.PUSH, *([Outcome.WIN] if play.combinations else []))


def _settled_instead(dispute: Dispute, outcome: Outcome) -> list[Line]:
    showdown, rules = dispute.due.showdown, dispute.round.ruleset.rules
    play, folded = showdown.play, outcome is Outcome.FOLD
    seen = Showdown(
        replace(play, decision=Decision.FOLD) if folded else play, showdown.dealer, outcome
    )
    stakes = stakes_of(play.box, rules)
    # Taken for a fold, the bet stayed with the player.
    kept = [stake for stake in stakes if folded and stake.wager.item is Item.BET]
    played = [stake for stake in stakes if stake not in kept]
    return [*settle_stakes(played, seen, dispute.round.table, rules), *map(void_line, kept)]


def _other_measure(dispute: Dispute) -> Iterator[str]:
    recorded = dispute.recorded
    for measure in get_args(Measure):
        if getattr(dispute.due.totals, measure) == recorded.amount:
            yield (
                f"paid rightly, but recorded the {measure} of {format_money(recorded.amount)} "
                f"as the {recorded.measure}"
            )


def _other_ruleset(dispute: Dispute) -> Iterator[str]:
    measure, amount = dispute.recorded.measure, format_money(dispute.recorded.amount)
    for ruleset, totals in dispute.elsewhere.totals(dispute.due.box.number):
        if dispute.fits(totals):
            yield f"followed the {ruleset.name} ruleset, under which the {measure} is {amount}"


# The most specific first.
MISTAKES: dict[str, Mistake] = {
    "cap_not_applied": _cap_not_applied,
    "second_combination_missed": _second_combination_missed,
    "insurance_not_paid": _settled_as(Item.INSURANCE, Result.WON, Result.RETURNED, Result.LOST),
    "insurance_taken_in_error": _settled_as(Item.INSURANCE, Result.RETURNED, Result.LOST),
    "insurance_not_taken": _settled_as(Item.INSURANCE, Result.LOST, Result.RETURNED),
    "bonus_not_paid": _settled_as(Item.BONUS, Result.WON, Result.RETURNED, Result.LOST),
    "dealer_bonus_not_paid": _settled_as(
        Item.DEALER_BONUS, Result.WON, Result.RETURNED, Result.LOST
    ),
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
    "other_ruleset": _other_ruleset,
}
