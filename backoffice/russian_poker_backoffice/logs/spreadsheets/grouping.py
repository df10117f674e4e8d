"""Sorts the rows of one id into rounds. One id can name several, as when ids restart each day."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, product
from operator import attrgetter
from typing import TypeAlias

from russian_poker.game.cards import HAND_SIZE, UNSEEN, Cards
from russian_poker.labels import usual_label
from russian_poker.moments import Key, Moment, key_of
from russian_poker.rows.cells import cards_key
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, RoundRows
from russian_poker_backoffice.times import HOUR, instants

_MOST_DOUBTS_NAMED = 5

_Entry: TypeAlias = tuple[str | None, ...]  # A key, with None for each value that is left open.


def rounds_among(
    rows: list[BoxRow], round_key: tuple[str, ...], moment_of: Callable[[BoxRow], Moment]
) -> list[RoundRows]:
    """Returns a round for each dealer's hand. Rows that give no hand go by their key."""
    if are_one_round(rows):
        return [RoundRows(rows)]
    by_hand: defaultdict[Cards | str | None, list[BoxRow]] = defaultdict(list)
    for row in rows:
        by_hand[_hand_of(row)].append(row)
    without = by_hand.pop(None, [])
    if not without:
        return [*map(RoundRows, by_hand.values())]
    rounds = _RoundIndex(round_key, moment_of)
    for own in by_hand.values():
        rounds.start(own)
    rounds.place(row for row in without if not row.damage)
    rounds.place_damaged(row for row in without if row.damage)
    for round in rounds.all:
        round.rows.sort(key=attrgetter("place"))
    return sorted(rounds.all, key=lambda round: round.rows[0].place)


def are_one_round(rows: Sequence[BoxRow]) -> bool:
    """Returns whether these rows of one id give nothing that could tell them apart."""
    hands = {row.round.get("dealer_cards") for row in rows} - {None}
    return len(hands) <= 1 and [row.labels for row in rows].count(rows[0].labels) == len(rows)


def _hand_of(row: BoxRow) -> Cards | str | None:
    hand = cards_key(row.round.get("dealer_cards", ""))
    is_whole = isinstance(hand, tuple) and len(hand) == HAND_SIZE
    if {*hand} <= {UNSEEN} or (row.damage and not is_whole):
        return None
    return hand


class _RoundIndex:
    """Finds the rounds that agree with a key.

    A blank agrees with anything, and two dates agree if their rows are within an hour.
    """

    def __init__(self, round_key: tuple[str, ...], moment_of: Callable[[BoxRow], Moment]) -> None:
        self.all: list[RoundRows] = []
        self._round_key, self._moment_of = round_key, moment_of
        self._is_date = [usual_label(name) == "date" for name in round_key]
        # Each round is under its key, and under that key with any of its values left open.
        self._under: defaultdict[_Entry, list[int]] = defaultdict(list)
        # The same with the date left open, by the hour: each round, with the instants of its rows.
        self._by_hour: defaultdict[tuple[int, _Entry], set[tuple[int, int]]] = defaultdict(set)

    def start(self, rows: list[BoxRow]) -> None:
        by_key = self._by_key(rows)
        first_given = [next(filter(None, values), "") for values in zip(*by_key, strict=True)]
        at = len(self.all)
        for key, own_rows in by_key.items():
            filled = tuple(own or first for own, first in zip(key, first_given, strict=True))
            for entry in _entries_under(filled):
                self._under[entry].append(at)
            undated = _entries_under(self._undated(filled))
            for entry, instant in product(undated, self._instants(own_rows)):
                self._by_hour[instant // HOUR, entry].add((at, instant))
        self.all.append(RoundRows(rows))

    def place(self, rows: Iterable[BoxRow]) -> None:
        by_key = self._by_key(rows)
        for key in sorted(by_key, key=lambda key: key.count("")):  # The fullest start rounds.
            self._join(by_key[key], sorted(self._agreeing(key, by_key[key])))

    def place_damaged(self, rows: Iterable[BoxRow]) -> None:
        """Puts each with a neighbouring row if it can, since its own labels may be anything."""
        round_at = {row.place: at for at, round in enumerate(self.all) for row in round.rows}
        alone = []
        for row in rows:
            neighbours = [(row.heading, row.number + step) for step in (-1, 1)]
            if beside := {round_at[place] for place in neighbours if place in round_at}:
                self._join([row], sorted(beside))
            else:
                alone.append(row)
        self.place(alone)

    def _by_key(self, rows: Iterable[BoxRow]) -> dict[Key, list[BoxRow]]:
        by_key: defaultdict[Key, list[BoxRow]] = defaultdict(list)
        for row in rows:
            by_key[key_of(row.labels, self._round_key)].append(row)
        return by_key

    def _agreeing(self, key: Key, rows: Sequence[BoxRow]) -> set[int]:
        found = {at for entry in _entries_agreeing(key) for at in self._under.get(entry, ())}
        entries = _entries_agreeing(self._undated(key))
        for entry, instant, step in product(entries, self._instants(rows), (-1, 0, 1)):
            near = self._by_hour.get((instant // HOUR + step, entry), ())
            found.update(at for at, other in near if abs(instant - other) <= HOUR)
        return found

    def _undated(self, key: Key) -> Key:
        return tuple(
            value for value, is_date in zip(key, self._is_date, strict=True) if not is_date
        )

    def _instants(self, rows: Sequence[BoxRow]) -> set[int]:
        """Returns the first and the last in each hour, since no other is nearer to another hour."""
        if not any(self._is_date):
            return set()
        ordered = sorted(instant for row in rows for instant in instants(self._moment_of(row)))
        hours = ([*each] for _, each in groupby(ordered, lambda instant: instant // HOUR))
        return {instant for each in hours for instant in (each[0], each[-1])}

    def _join(self, rows: list[BoxRow], fitting: Sequence[int]) -> None:
        if not fitting:
            self.start(rows)
            return
        self.all[fitting[0]].rows += rows
        for at in fitting if len(fitting) > 1 else ():
            doubtful = self.all[at].doubtful
            doubtful += [row.place for row in rows[: _MOST_DOUBTS_NAMED - len(doubtful)]]


def _entries_under(key: Key) -> Iterable[_Entry]:
    return product(*((value, None) for value in key))


def _entries_agreeing(key: Key) -> Iterable[_Entry]:
    return product(*((value, "") if value else (None,) for value in key))
