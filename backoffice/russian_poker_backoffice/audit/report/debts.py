"""What each player is owed, and what each was overpaid. The two are never netted."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterator
from heapq import nlargest
from itertools import groupby
from operator import add, itemgetter, sub
from typing import NamedTuple, TypeAlias

from russian_poker.batches.summary import Currency
from russian_poker.game.money import Money
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say, say_count
from russian_poker_backoffice.audit.details import Discrepancy
from russian_poker_backoffice.audit.report.rounds import BoxReport, Place, place_name
from russian_poker_backoffice.names import sort_key
from russian_poker_backoffice.storage import DiskList

# A player's name. A box with no player is its own creditor: its number, round, file and line.
_Creditor: TypeAlias = str | tuple[int, str | None, str, int]


class Sums(NamedTuple):
    """What was underpaid and overpaid, with irregular boxes kept apart."""

    underpaid: Money = 0
    overpaid: Money = 0
    irregular_underpaid: Money = 0
    irregular_overpaid: Money = 0

    @classmethod
    def of(cls, box: Discrepancy) -> "Sums":
        owed = box.judgement.underpaid, box.judgement.overpaid
        return cls(*owed) if box.difference else cls(0, 0, *owed)

    @property
    def to_player(self) -> Money:
        return self.underpaid + self.irregular_underpaid

    @property
    def to_house(self) -> Money:
        return self.overpaid + self.irregular_overpaid

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(add, self, other))

    def minus(self, other: "Sums") -> "Sums":
        return Sums(*map(sub, self, other))


class Debt(NamedTuple):
    """One creditor's sums in one currency."""

    name: Value
    currency: Currency
    sums: Sums = Sums()
    in_conflict: Sums = Sums()  # The part of the sums that comes from rounds in conflict.

    def plus(self, sums: Sums, in_conflict: Sums) -> "Debt":
        return self._replace(
            sums=self.sums.plus(sums), in_conflict=self.in_conflict.plus(in_conflict)
        )


class DebtTable(NamedTuple):
    """The debts in one currency. The rows add up to the total."""

    rows: list[Debt]  # The last may be all those that were left over.
    total: Debt
    left_over: int

    @property
    def columns(self) -> list[str]:
        """The sums to show. Those of irregular boxes are left out where there are none."""
        sums = self.total.sums._asdict()
        return [name for name in sums if sums[name] or not name.startswith("irregular")]


class Debts:
    """Collects the boxes on which money is owed, on disk, and adds them up by player."""

    def __init__(self, rounds_in_conflict: Container[int]) -> None:
        self._rounds_in_conflict = rounds_in_conflict
        # Each box's creditor, currency, sums and round, which cost far less than its reasons do.
        self._boxes = DiskList[tuple[_Creditor, Currency, Sums, int]]()

    def add(self, each: BoxReport) -> None:
        place, round, box = each
        if any(sums := Sums.of(box)):
            creditor = each.player or (box.box, round.round_id, place.file, place.line)
            key = sort_key(each.player)
            self._boxes.add((creditor, round.currency, sums, round.number), key)

    def __iter__(self) -> Iterator[Debt]:
        """Yields each creditor's debt in each currency, in order of name."""
        for creditor, boxes in groupby(self._boxes.by_key(), itemgetter(0)):
            debts: dict[Currency, Debt] = {}
            for _, currency, sums, round in boxes:
                so_far = debts.get(currency) or Debt(_name_of(creditor), currency)
                in_conflict = sums if round in self._rounds_in_conflict else Sums()
                debts[currency] = so_far.plus(sums, in_conflict)
            yield from debts.values()

    def tables(self, currencies: Collection[Currency], most: int | None) -> list[DebtTable]:
        """Returns a table for each currency with a debt. Together they name the `most` largest."""
        totals = {currency: Debt(say("Total"), currency) for currency in currencies}
        counts = dict.fromkeys(currencies, 0)

        def totalled() -> Iterator[Debt]:
            for debt in self:
                if debt.currency in totals:
                    totals[debt.currency] = totals[debt.currency].plus(debt.sums, debt.in_conflict)
                    counts[debt.currency] += 1
                    yield debt

        named = defaultdict(list)
        for debt in nlargest(most or len(self._boxes), totalled(), key=_size):
            named[debt.currency].append(debt)
        return [
            _table(named[currency], totals[currency], count - len(named[currency]))
            for currency, count in counts.items()
            if count
        ]


def _table(rows: list[Debt], total: Debt, left_over: int) -> DebtTable:
    if left_over:
        _, currency, sums, in_conflict = total
        for row in rows:
            sums, in_conflict = sums.minus(row.sums), in_conflict.minus(row.in_conflict)
        others = say_count("{count} other", "{count} others", left_over)
        rows = [*rows, Debt(others, currency, sums, in_conflict)]
    return DebtTable(rows, total, left_over)


def _size(debt: Debt) -> tuple[Money, Money]:
    """Returns a key by which anyone who is owed money outranks those who were only overpaid."""
    return debt.sums.to_player, debt.sums.to_house


def _name_of(creditor: _Creditor) -> Value:
    if isinstance(creditor, str):
        return creditor
    box, round_id, file, line = creditor
    place = place_name(Place(file, line))
    if round_id:
        return say("Box {box} in round {id} ({place})", box=box, id=round_id, place=place)
    return say("Box {box} at {place}", box=box, place=place)
