"""What each player is owed, and what each was paid too much. The two are never set off."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import groupby
from typing import NamedTuple

from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.game.money import Money
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.reports.rounds import BoxReport
from russian_poker.papers.reports.shelf import Shelf
from russian_poker.words.message import say
from russian_poker.words.voice import Value


class Debt(NamedTuple):
    name: Value
    currency: Currency
    tally: Tally

    @property
    def owed(self) -> Money:
        return self.tally.underpaid + self.tally.irregular_underpaid


def debts(at_issue: Shelf[BoxReport]) -> Iterator[Debt]:
    """By name. A box with no player stands alone, since nothing says who else sat there."""
    for name, boxes in groupby(at_issue.by_key(), _creditor):
        tallies: defaultdict[Currency, Tally] = defaultdict(Tally)
        for each in boxes:
            tallies[each.round.currency].add_box(each.box)
        for currency, tally in tallies.items():
            if tally.mispaid or tally.irregular_underpaid or tally.irregular_overpaid:
                yield Debt(name, currency, tally)


def most_owed(at_issue: Shelf[BoxReport], most: int | None) -> tuple[list[Debt], int]:
    """Those who are owed the most, a currency at a time, and how many others are owed anything."""
    count = 0

    def owed() -> Iterator[Debt]:
        nonlocal count
        for debt in debts(at_issue):
            if debt.owed:
                count += 1
                yield debt

    largest = nlargest(most or len(at_issue), owed(), key=lambda debt: debt.owed)
    return sorted(largest, key=lambda debt: debt.currency or ""), count - len(largest)


def _creditor(each: BoxReport) -> Value:
    if each.player:
        return each.player
    where = place_name(each.place)
    if round_id := each.round.round_id:
        return say("Box {box} in round {id} ({place})", box=each.box.box, id=round_id, place=where)
    return say("Box {box} at {place}", box=each.box.box, place=where)
