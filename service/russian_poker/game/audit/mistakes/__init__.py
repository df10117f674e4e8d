"""The mistakes that tables are known to make.

Each one tries its small change on the real settlement, and says what the table did wherever that
gives the recorded figure. To add one, write its function and give it a row in `MISTAKES`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias, get_args

from russian_poker.game.audit.dispute import Dispute, as_result
from russian_poker.game.audit.mistakes import odds, outcomes
from russian_poker.game.ledger import Item, Result, total_of
from russian_poker.game.money import Amount
from russian_poker.game.names import ITEM_NAMES, MEASURE_NAMES
from russian_poker.game.round import Measure
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.words.message import Message, say

Mistake: TypeAlias = Callable[[Dispute], Iterator[Message]]


class Cause(NamedTuple):
    code: str
    detail: Message


def find_causes(dispute: Dispute) -> list[Cause]:
    """Each single mistake that would give exactly the recorded figure, the most specific first."""
    found = [Cause(code, each) for code, mistake in MISTAKES.items() for each in mistake(dispute)]
    return [*dict.fromkeys(found)]


def _cap_not_applied(dispute: Dispute) -> Iterator[Message]:
    for cap in dispute.lines(Result.ADJUSTMENT):
        if dispute.fits(in_full := total_of(dispute.wagers)):
            yield say(
                "The figure fits if the table paid {payout} in full, "
                "without taking off the {over} above its maximum payout.",
                payout=Amount(in_full.payout),
                over=Amount(-cap.amount),
            )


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
    """A stake with one result due, and given another. No item means any."""
    details = {result: _MISSETTLED[due, result] for result in instead}

    def mistake(dispute: Dispute) -> Iterator[Message]:
        for line in dispute.lines(due, item) if item else dispute.lines(due):
            for result, detail in details.items():
                if dispute.fits_change(line, as_result(line, result)):
                    yield detail.with_values(
                        item=ITEM_NAMES[line.item],
                        stake=Amount(line.stake),
                        winnings=Amount(line.amount),
                    )

    return mistake


def _other_measure(dispute: Dispute) -> Iterator[Message]:
    recorded = dispute.recorded
    for measure in get_args(Measure):
        if getattr(dispute.due.totals, measure) == recorded.amount:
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
    "ruling_not_followed": outcomes.ruling_not_followed,
    "second_combination_missed": odds.second_combination_missed,
    "insurance_not_paid": _settled_as(Item.INSURANCE, Result.WON, Result.RETURNED, Result.LOST),
    "insurance_taken_in_error": _settled_as(Item.INSURANCE, Result.RETURNED, Result.LOST),
    "insurance_not_taken": _settled_as(Item.INSURANCE, Result.LOST, Result.RETURNED),
    **{
        f"{wager.item}_not_paid": _settled_as(wager.item, Result.WON, Result.RETURNED, Result.LOST)
        for wager in SIDE_BETS
    },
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
}
