"""The table at the end of a statement, with each player's figures over all their boxes."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.ledger import Totals
from russian_poker.game.money import Amount
from russian_poker.game.round import Measure
from russian_poker.game.settlement import totalled
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Listed, Message, all_of, say, say_count
from russian_poker.rendering.formatters import in_measure, signed
from russian_poker.statements.debts import (
    by_player,
    debt_groups,
    difference_over,
    is_by_payout,
    numbers_of,
    owed,
)
from russian_poker.statements.names import DUE, PAID
from russian_poker.statements.subject import JudgedBox, Subject, player_of

_SETTLED_HEADING = say("Player"), say("Staked"), say("Payout"), say("Total return"), DUE["net"]
_AS_NETS = say("A total return is shown as the net it comes to. A payout gives no net.")


class Balances(Struct, frozen=True):
    heading: Sequence[Value]
    rows: Sequence[Sequence[Value]]
    total: Sequence[Value] | None
    note: Message | None = None

    @property
    def cells(self) -> list[Sequence[Value]]:
        return [self.heading, *self.rows, *([self.total] if self.total else [])]


def settled_balances(subject: Subject) -> Balances:
    settlement = totalled(subject.round, subject.dealer, subject.settled)

    def row(name: Message, totals: Totals) -> list[Value]:
        sums = map(Amount, [totals.staked, totals.payout, totals.total_return])
        return [name, *sums, signed(totals.net)]

    return Balances(
        _SETTLED_HEADING,
        [row(_player_name(each.player, each.boxes), each.totals) for each in settlement.players],
        row(say("All boxes"), settlement.totals) if settlement.players[1:] else None,
    )


def audited_balances(boxes: Sequence[JudgedBox]) -> Balances:
    """Returns the balances in the measure that the table recorded, or as nets if in several."""
    measures = {audited.box.recorded.measure for audited in boxes if audited.box.recorded}
    measure: Measure = next(iter(measures)) if len(measures) == 1 else "net"
    return Balances(
        [say("Player"), DUE[measure], PAID[measure], say("Balance")],
        [row for own_boxes in by_player(boxes) for row in _rows(own_boxes, measure)],
        _total(boxes, measure),
        _AS_NETS if measures - {measure} else None,
    )


def _total(boxes: Sequence[JudgedBox], measure: Measure) -> list[Value] | None:
    checked = [audited for audited in boxes if audited.difference is not None]
    summed = [audited for audited in checked if _is_known_in(audited, measure)]
    if len({player_of(audited.box) for audited in summed}) < 2:
        return None
    if len(summed) < len(checked):
        name = say("Boxes {boxes}", boxes=numbers_of(summed))
    else:
        name = say("All boxes") if len(summed) == len(boxes) else say("All checked boxes")
    return [name, *_due_and_paid(summed, measure), _tables_balance(summed)]


def _rows(own_boxes: Sequence[JudgedBox], measure: Measure) -> Iterator[list[Value]]:
    """Yields a player's rows: the checked boxes added up, and each other box by itself."""
    player = own_boxes[0].box.player
    for checked in debt_groups(own_boxes):
        name = _player_name(player, [audited.box.number for audited in checked])
        yield [name, *_due_and_paid(checked, measure), _players_balance(checked)]
    for audited in own_boxes:
        recorded = audited.box.recorded
        if audited.due is None:
            known = recorded and recorded.measure == measure
            paid = in_measure(measure, recorded.amount) if recorded and known else ""
            balance = say("needs a ruling") if audited.rulings else say("not settled")
            yield [_player_name(player, [audited.box.number]), "", paid, balance]
        elif recorded is None:
            name = _player_name(player, [audited.box.number])
            yield [name, *_due_and_paid([audited], measure), say("not checked")]


def _due_and_paid(boxes: Sequence[JudgedBox], measure: Measure) -> list[Value]:
    due = sum([getattr(audited.due.totals, measure) for audited in boxes if audited.due])
    paid = (
        in_measure(measure, due + difference_over(boxes)) if _is_known_in(boxes[0], measure) else ""
    )
    return [in_measure(measure, due), paid]


def _is_known_in(audited: JudgedBox, measure: Measure) -> bool:
    """Whether what the box was paid is known in this measure."""
    return is_by_payout(audited.box) if measure == "payout" else audited.stakes_checked


def _players_balance(boxes: Sequence[JudgedBox]) -> Message:
    difference = difference_over(boxes)
    amount = owed(boxes[0].box, difference)
    if not difference:
        return say("nothing owed") if boxes[0].stakes_checked else say("no winnings owed")
    if any(each.is_in_doubt for each in boxes):
        if difference > 0:
            return say("player may owe {amount}", amount=amount)
        return say("house may owe {amount}", amount=amount)
    if difference > 0:
        return say("player owes {amount}", amount=amount)
    return say("house owes {amount}", amount=amount)


def _tables_balance(boxes: Sequence[JudgedBox]) -> Value:
    """Returns each kind of difference with its own sum, since none is set off against another."""
    certain = [each.judgement for each in boxes if not each.is_in_doubt]
    doubtful = [each.judgement for each in boxes if each.is_in_doubt]
    sums = [
        (say("underpaid by {amount}"), sum(each.underpaid for each in certain)),
        (say("overpaid by {amount}"), sum(each.overpaid for each in certain)),
        (say("perhaps underpaid by {amount}"), sum(each.underpaid for each in doubtful)),
        (say("perhaps overpaid by {amount}"), sum(each.overpaid for each in doubtful)),
    ]
    kinds = [kind.with_values(amount=Amount(total)) for kind, total in sums if total]
    return Listed(kinds) if kinds else say("even")


def _player_name(player: str | None, numbers: Sequence[int]) -> Message:
    if not player:  # Boxes are one player's only by name.
        return say("Box {box}", box=numbers[0])
    return say_count(
        "{player}, box {boxes}",
        "{player}, boxes {boxes}",
        len(numbers),
        player=player,
        boxes=all_of(numbers),
    )
