"""Who owes whom, and each player's figures over all their boxes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.ledger import Totals
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Measure, Round, player_key
from russian_poker.game.settlement import Settlement
from russian_poker.papers.statements.wording import (
    grouped,
    in_measure,
    numbered,
    player_name,
    signed,
    spoken,
)
from russian_poker.words.text import isolated

MISRECORDED = "other_measure"  # The one cause under which the right money changed hands.
_ENDS_IN_A_NUMBER = re.compile(r"(?<![\w-])\d+\W*$")


class Balances(Struct, frozen=True):
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    total: Sequence[str] | None
    note: str = ""


def is_in_doubt(audited: BoxAudit) -> bool:
    """Whether the only mistake that fits is one in the record, and none in the payment."""
    causes = audited.causes
    return bool(causes) and all(cause.code == MISRECORDED for cause in causes)


def by_player(boxes: Sequence[BoxAudit]) -> Iterable[list[BoxAudit]]:
    players: dict[str | int, list[BoxAudit]] = {}
    for audited in boxes:
        players.setdefault(player_key(audited.box), []).append(audited)
    return players.values()


def difference_over(boxes: Iterable[BoxAudit]) -> Money:
    return sum([audited.difference or 0 for audited in boxes])


def numbers_of(boxes: Iterable[BoxAudit]) -> str:
    return numbered([audited.box.number for audited in boxes])


def debt(round: Round, box: Box, difference: Money, lead: str = "") -> str:
    """A sentence such as "The house owes P-1 200.00 EUR.", after any words that lead into it."""
    amount = grouped(abs(difference)) + (f" {isolated(round.currency)}" if round.currency else "")
    player = player_name(box)
    if not difference:
        words = "nothing is owed"
    elif difference > 0:
        words = f"{player} owes the house {amount}"
    elif _ENDS_IN_A_NUMBER.search(player):  # "Player 7 200.00" would be read as 7,200.00.
        words = f"the house owes {amount} to {player}"
    else:
        words = f"the house owes {player} {amount}"
    if lead:
        words = f"{lead} {words}"
    elif not (box.player and difference > 0):  # A name keeps its own case.
        words = words[0].upper() + words[1:]
    return f"{words.removesuffix('.')}."  # A currency may be an abbreviation.


def settled_balances(settlement: Settlement) -> Balances:
    def row(name: str, totals: Totals) -> list[str]:
        sums = map(grouped, [totals.staked, totals.payout, totals.total_return])
        return [name, *sums, signed(totals.net)]

    return Balances(
        ["Player", "Staked", "Payout", "Total return", "Net due"],
        [
            row(_holder(each.player, numbered(each.boxes)), each.totals)
            for each in settlement.players
        ],
        row("All boxes", settlement.totals) if settlement.players[1:] else None,
    )


def audited_balances(boxes: Sequence[BoxAudit]) -> Balances:
    """In the measure that the table recorded, or as nets if it used several."""
    measures = {audited.box.recorded.measure for audited in boxes if audited.box.recorded}
    mixed = len(measures) > 1
    measure: Measure = "net" if mixed else measures.pop()
    checked = [audited for audited in boxes if audited.difference is not None]
    total = None
    if len({player_key(audited.box) for audited in checked}) > 1:
        name = "All boxes" if len(checked) == len(boxes) else "All checked boxes"
        doubt = "perhaps " if any(map(is_in_doubt, checked)) else ""
        balance = doubt + _balance(checked, "underpaid by", "overpaid by", "even")
        total = [name, *_due_and_paid(checked, measure), balance]
    name = spoken(measure).capitalize()
    return Balances(
        ["Player", f"{name} due", f"{name} paid", "Balance"],
        [row for held in by_player(boxes) for row in _rows(held, measure)],
        total,
        "A payment recorded in another measure is shown as the net it comes to." if mixed else "",
    )


def _rows(held: Sequence[BoxAudit], measure: Measure) -> Iterator[list[str]]:
    """A player's checked boxes add up. Each of the others stands apart."""
    player = held[0].box.player
    if checked := [audited for audited in held if audited.difference is not None]:
        owes = "may owe" if any(map(is_in_doubt, checked)) else "owes"
        balance = _balance(checked, f"house {owes}", f"player {owes}", "nothing owed")
        yield [_holder(player, numbers_of(checked)), *_due_and_paid(checked, measure), balance]
    for audited in held:
        name, recorded = _holder(player, numbers_of([audited])), audited.box.recorded
        if audited.due is None:
            known = recorded and recorded.measure == measure
            paid = in_measure(measure, recorded.amount) if recorded and known else ""
            yield [name, "", paid, "needs a ruling" if audited.rulings else "not settled"]
        elif recorded is None:
            yield [name, _due_and_paid([audited], measure)[0], "", "not checked"]


def _due_and_paid(boxes: Sequence[BoxAudit], measure: Measure) -> list[str]:
    due = sum(getattr(audited.due.totals, measure) for audited in boxes if audited.due)
    return [in_measure(measure, due), in_measure(measure, due + difference_over(boxes))]


def _balance(boxes: Sequence[BoxAudit], under: str, over: str, even: str) -> str:
    difference = difference_over(boxes)
    return f"{over if difference > 0 else under} {grouped(abs(difference))}" if difference else even


def _holder(player: str | None, boxes: str) -> str:
    return f"{isolated(player)}, {boxes}" if player else boxes.capitalize()
