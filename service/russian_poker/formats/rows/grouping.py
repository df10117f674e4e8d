"""Sorts the rows of one id into rounds. One id can name several, as when ids restart each day."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from operator import attrgetter

from russian_poker.formats.rows.box_row import BoxRow, RoundRows
from russian_poker.formats.rows.cells import dealt
from russian_poker.formats.rows.labels import Key, key_of
from russian_poker.game.cards import HAND_SIZE, UNSEEN, Cards

_MOST_DOUBTS_NAMED = 5


def rounds_among(rows: list[BoxRow], round_key: tuple[str, ...]) -> list[RoundRows]:
    """Rows are one round if they give one dealer's hand. Those that give none go by their key."""
    hands = {row.round.get("dealer_cards") for row in rows} - {None}
    if len(hands) <= 1 and all(row.labels == rows[0].labels for row in rows):
        return [RoundRows(rows)]  # Nothing could tell them apart.
    by_hand: defaultdict[Cards | str | None, list[BoxRow]] = defaultdict(list)
    for row in rows:
        by_hand[_hand_of(row)].append(row)
    without = by_hand.pop(None, [])
    if not without:
        return [*map(RoundRows, by_hand.values())]
    rounds = _Rounds(round_key)
    for own in by_hand.values():
        rounds.start(own)
    rounds.place(row for row in without if not row.damage)
    rounds.place_damaged(row for row in without if row.damage)
    for round in rounds.all:
        round.rows.sort(key=attrgetter("place"))
    return sorted(rounds.all, key=lambda round: round.rows[0].place)


def _hand_of(row: BoxRow) -> Cards | str | None:
    hand = dealt(row.round.get("dealer_cards", ""))
    is_whole = isinstance(hand, tuple) and len(hand) == HAND_SIZE
    if {*hand} <= {UNSEEN} or (row.damage and not is_whole):
        return None
    return hand


class _Rounds:
    """Finds the rounds that agree with a key, in which a blank agrees with anything."""

    def __init__(self, round_key: tuple[str, ...]) -> None:
        self.all: list[RoundRows] = []
        self._round_key = round_key
        # Each round is under its key, and under that key with any of its values left open.
        self._under: defaultdict[tuple[str | None, ...], list[int]] = defaultdict(list)

    def start(self, rows: list[BoxRow]) -> None:
        keys = [key_of(row.labels, self._round_key) for row in rows]
        first_given = [next(filter(None, values), "") for values in zip(*keys, strict=True)]
        for key in {*keys}:
            choices = [(own or first, None) for own, first in zip(key, first_given, strict=True)]
            for entry in product(*choices):
                self._under[entry].append(len(self.all))
        self.all.append(RoundRows(rows))

    def place(self, rows: Iterable[BoxRow]) -> None:
        by_key: defaultdict[Key, list[BoxRow]] = defaultdict(list)
        for row in rows:
            by_key[key_of(row.labels, self._round_key)].append(row)
        for key in sorted(by_key, key=lambda key: key.count("")):  # The fullest start rounds.
            self._join(by_key[key], self._agreeing(key))

    def place_damaged(self, rows: Iterable[BoxRow]) -> None:
        """Their labels may be anything, so a neighbour with the same id is the better guide."""
        round_at = {row.place: at for at, round in enumerate(self.all) for row in round.rows}
        alone = []
        for row in rows:
            neighbours = [(row.heading, row.number + step) for step in (-1, 1)]
            if beside := {round_at[place] for place in neighbours if place in round_at}:
                self._join([row], sorted(beside))
            else:
                alone.append(row)
        self.place(alone)

    def _agreeing(self, key: Key) -> list[int]:
        entries = product(*((value, "") if value else (None,) for value in key))
        return sorted({at for entry in entries for at in self._under.get(entry, ())})

    def _join(self, rows: list[BoxRow], fitting: Sequence[int]) -> None:
        if not fitting:
            self.start(rows)
            return
        self.all[fitting[0]].rows += rows
        for at in fitting if len(fitting) > 1 else ():
            doubtful = self.all[at].doubtful
            doubtful += [row.place for row in rows[: _MOST_DOUBTS_NAMED - len(doubtful)]]
