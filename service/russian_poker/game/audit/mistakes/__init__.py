"""The mistakes that tables are known to make.

Each one tries its small change on the real settlement, and says what the table did wherever that
gives the recorded figure. To add one, write its function and give it a row in `MISTAKES`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, get_args

from russian_poker.game.audit.dispute import Dispute, as_result
from russian_poker.game.audit.mistakes import odds, outcomes
from russian_poker.game.ledger import Item, Result, total_of
from russian_poker.game.money import format_money
from russian_poker.game.round import Measure

Mistake: TypeAlias = Callable[[Dispute], Iterator[str]]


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
    for ruleset, totals in dispute.other_houses.totals(dispute.due.box.number):
        if dispute.fits(totals):
            yield f"followed the {ruleset.name} ruleset, under which the {measure} is {amount}"


# The most specific first.
MISTAKES: dict[str, Mistake] = {
    "cap_not_applied": _cap_not_applied,
    "ruling_not_followed": outcomes.ruling_not_followed,
    "second_combination_missed": odds.second_combination_missed,
    "insurance_not_paid": _settled_as(Item.INSURANCE, Result.WON, Result.RETURNED, Result.LOST),
    "insurance_taken_in_error": _settled_as(Item.INSURANCE, Result.RETURNED, Result.LOST),
    "insurance_not_taken": _settled_as(Item.INSURANCE, Result.LOST, Result.RETURNED),
    "bonus_not_paid": _settled_as(Item.BONUS, Result.WON, Result.RETURNED, Result.LOST),
    "dealer_bonus_not_paid": _settled_as(
        Item.DEALER_BONUS, Result.WON, Result.RETURNED, Result.LOST
    ),
    "instant_not_paid": odds.instant_not_paid,
    "no_game_odds_missed": odds.no_game_odds_missed,
    "ante_paid_in_error": _settled_as(Item.ANTE, Result.RETURNED, Result.WON),
    "ante_not_paid": _settled_as(Item.ANTE, Result.WON, Result.RETURNED),
    "fee_not_taken": _settled_as(None, Result.FEE, Result.RETURNED),
    "odds_on_ante": odds.odds_on_ante,
    "second_combination_not_due": odds.second_combination_not_due,
    "wrong_odds": odds.wrong_odds,
    "wrong_outcome": outcomes.wrong_outcome,
    "other_measure": _other_measure,
    "other_ruleset": _other_ruleset,
}
