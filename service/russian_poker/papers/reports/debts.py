"""What each player is owed, and what each was paid too much. The two are never set off."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import groupby
from operator import add, itemgetter
from typing import NamedTuple, TypeAlias

from russian_poker.engine.summary.tally import Currency
from russian_poker.game.money import Money
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.reports.rounds import BoxReport, Place
from russian_poker.papers.reports.shelf import Shelf
from russian_poker.words.message import say
from russian_poker.words.text import printable
from russian_poker.words.voice import Value

# A player or, since nothing says who else sat at a box with none, its number, round, file and line.
_Creditor: TypeAlias = str | tuple[int, str | None, str, int]
_Sums: TypeAlias = tuple[Money, Money, Money, Money]


class Debt(NamedTuple):
    creditor: _Creditor
    currency: Currency
    underpaid: Money
    overpaid: Money
    irregular_underpaid: Money
    irregular_overpaid: Money

    @property
    def owed(self) -> Money:
        return self.underpaid + self.irregular_underpaid

    @property
    def name(self) -> Value:
        if isinstance(self.creditor, str):
            return self.creditor
        box, round_id, file, line = self.creditor
        place = place_name(Place(file, line))
        if round_id:
            return say("Box {box} in round {id} ({place})", box=box, id=round_id, place=place)
        return say("Box {box} at {place}", box=box, place=place)


class Debts:
    def __init__(self) -> None:
        # Plain tuples, which cost a shelf far less than a box with its reasons does.
        self._boxes = Shelf[tuple[_Creditor, Currency, _Sums]]()

    def add(self, each: BoxReport) -> None:
        place, round, box = each
        player, difference = each.player, box.difference or 0
        underpaid, overpaid = max(-difference, 0), max(difference, 0)
        sums = underpaid, overpaid, box.irregular_underpaid, box.irregular_overpaid
        if any(sums):
            creditor = player or (box.box, round.round_id, place.file, place.line)
            self._boxes.add((creditor, round.currency, sums), printable(player or ""))

    def __iter__(self) -> Iterator[Debt]:
        """By name."""
        for creditor, boxes in groupby(self._boxes.by_key(), itemgetter(0)):
            totals: defaultdict[Currency, list[Money]] = defaultdict(lambda: [0, 0, 0, 0])
            for _, currency, sums in boxes:
                totals[currency] = [*map(add, totals[currency], sums)]
            for currency, total in totals.items():
                yield Debt(creditor, currency, *total)

    def most_owed(self, most: int | None) -> tuple[list[Debt], int]:
        """The largest, a currency at a time, and how many others are owed anything."""
        count = 0

        def owed() -> Iterator[Debt]:
            nonlocal count
            for debt in self:
                if debt.owed:
                    count += 1
                    yield debt

        largest = nlargest(most or len(self._boxes), owed(), key=lambda debt: debt.owed)
        return sorted(largest, key=lambda debt: debt.currency or ""), count - len(largest)
