"""The mistakes that tables are known to make.

Each one tries its small change on the real settlement, and says what the table did wherever that
gives the recorded figure. To add one, write its function and give it a row in `MISTAKES`.
"""

import dataclasses
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, get_args

from msgspec.structs import replace

from russian_poker.audit.dispute import Dispute, as_result
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.ledger import Item, Result, total_of, won
from russian_poker.game.legality import review_round
from russian_poker.game.money import format_money
from russian_poker.game.round import Measure
from russian_poker.game.ruleset import PayTable
from russian_poker.game.settlement import settle_box
from russian_poker.game.showdown import Outcome
from russian_poker.game.wagers import settle_wagers

Mistake: TypeAlias = Callable[[Dispute], Iterator[str]]


class Cause(NamedTuple):
    code: str
    detail: str


def find_causes(dispute: Dispute) -> list[Cause]:
    """Each single mistake that would give exactly the recorded figure, the most specific first."""
    return [
        Cause(code, f"The figure fits if the table {slip}.")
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
    if dispute.due.showdown.outcome is not Outcome.WIN or not play.hand or play.combinations[1:]:
        return

    def fits(odds: int) -> bool:
        second = replace(won(Item.SECOND_COMBINATION, play.box.bet, odds, "", ""), stake=0)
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
            stake = f"the {line.item.replace('_', ' ')} of {format_money(line.stake)}"
            fate = {Result.WON: f"win {format_money(line.amount)}", Result.RETURNED: "be returned"}
            for result in instead:
                if dispute.fits_change(line, as_result(line, result)):
                    yield f"{verbs[result]} {stake}, which was due to {fate.get(due, 'be taken')}"

    return mistake


def _odds_on_ante(dispute: Dispute) -> Iterator[str]:
    box, combinations = dispute.due.box, dispute.due.showdown.play.combinations
    paid = [*dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)]
    short = [replace(line, amount=box.ante * (line.odds or 0)) for line in paid]
    if paid and dispute.fits_wagers([line for line in dispute.wagers if line not in paid] + short):
        yield (
            f"paid the odds for {' and '.join(map(str, combinations))} on the ante of "
            f"{format_money(box.ante)}, not on the bet of {format_money(box.bet)}"
        )


def _wrong_odds(dispute: Dispute) -> Iterator[str]:
    paid = dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    for line, held in zip(paid, dispute.due.showdown.play.combinations, strict=False):
        for odds, names in _by_odds(dispute.round.ruleset.rules.pay_table).items():
            if dispute.fits_change(line, replace(line, amount=dispute.due.box.bet * odds)):
                yield f"paid {held} as {names}, at {odds} to 1, not at {held.odds} to 1"
    for line in dispute.lines(Result.WON, Item.BONUS):
        for odds, names in _by_odds(dispute.round.ruleset.rules.bonus_pay_table).items():
            if dispute.fits_change(line, replace(line, amount=line.stake * odds)):
                yield f"paid the bonus as {names}, at {odds} to 1, not at {line.odds} to 1"


def _by_odds(pay_table: PayTable) -> dict[int, str]:
    return {
        odds: " or ".join(category.spoken for category in pay_table if pay_table[category] == odds)
        for odds in pay_table.values()
    }


def _wrong_outcome(dispute: Dispute) -> Iterator[str]:
    showdown = dispute.due.showdown
    play = showdown.play
    outcomes = [Outcome.FOLD, Outcome.NO_GAME]
    if play.bets and play.hand:
        outcomes += [Outcome.LOSE, Outcome.PUSH, *([Outcome.WIN] if play.combinations else [])]
    insurance = [line for line in dispute.wagers if line.item is Item.INSURANCE]
    for outcome in outcomes:
        seen = replace(play, bets=play.bets and outcome is not Outcome.FOLD)
        wagers = settle_wagers(
            replace(showdown, play=seen, outcome=outcome), dispute.round.ruleset.rules
        )
        if play.bets and not seen.bets:  # The bet stayed with the player.
            wagers += [
                as_result(bet, Result.RETURNED) for bet in dispute.wagers if bet.item is Item.BET
            ]
        # Insurance is settled apart, so the slip may or may not have reached it.
        apart = [line for line in wagers if line.item is not Item.INSURANCE] + insurance
        if dispute.fits_wagers(wagers) or dispute.fits_wagers(apart):
            yield (
                f"settled the box as {outcome}, not as {showdown.outcome}, with "
                f"{play.hand or 'unseen cards'} against the dealer's {showdown.faced}"
            )


def _other_measure(dispute: Dispute) -> Iterator[str]:
    recorded = dispute.recorded
    for measure in get_args(Measure):
        if getattr(dispute.due.totals, measure) == recorded.amount:
            yield (
                f"paid rightly, but recorded the {measure} of {format_money(recorded.amount)} "
                f"as the {recorded.measure}"
            )


def _other_ruleset(dispute: Dispute) -> Iterator[str]:
    own = dispute.round.ruleset
    for ruleset in dispute.rulebook.values():
        if ruleset.digest == own.digest:
            continue
        round = replace(dispute.round, ruleset=ruleset)
        review = review_round(round)
        dealer, sound = review.dealer, {play.box.number: play for play in review.plays}
        if dealer and all(play.box.number in sound for play in dispute.review.plays):
            totals = settle_box(round, dealer, sound[dispute.due.box.number]).totals
            if dispute.fits(totals):
                measure, amount = dispute.recorded.measure, dispute.recorded.amount
                yield (
                    f"followed the {ruleset.name} ruleset, "
                    f"under which the {measure} is {format_money(amount)}"
                )


# The most specific first.
MISTAKES: dict[str, Mistake] = {
    "cap_not_applied": _cap_not_applied,
    "second_combination_missed": _second_combination_missed,
    "insurance_not_paid": _settled_as(Item.INSURANCE, Result.WON, Result.RETURNED, Result.LOST),
    "insurance_taken_in_error": _settled_as(Item.INSURANCE, Result.RETURNED, Result.LOST),
    "insurance_not_taken": _settled_as(Item.INSURANCE, Result.LOST, Result.RETURNED),
    "bonus_not_paid": _settled_as(Item.BONUS, Result.WON, Result.RETURNED, Result.LOST),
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
