"""Who was at each round of a log, and which way it was mispaid, in a few bytes a round."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from typing import TypeAlias

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.chance import Sample
from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.engine.summary.luck import PLAYER
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.ruleset import BOXES_ON_A_TABLE

DIRECTIONS = (BoxVerdict.OVERPAID, BoxVerdict.UNDERPAID)

Keys: TypeAlias = tuple[str, ...]
Values: TypeAlias = tuple[int, ...]  # One for each key, by its number.
UNNAMED = 0  # The number of the value that a round has when it lacks a key.


class Column:
    """One key's value in each row."""

    def __init__(self) -> None:
        self.numbers: defaultdict[str | None, int] = defaultdict(count(UNNAMED + 1).__next__)
        self.numbers[None] = UNNAMED
        self.rows = array("I")


class Plays:
    """A row for each round, or for each player's part in a round."""

    def __init__(self) -> None:
        self.rounds = array("I")
        self.sizes = bytearray()
        self.mispaid = {direction: array("I") for direction in DIRECTIONS}

    def add(self, round: int, size: int, discrepancies: Sequence[Discrepancy]) -> None:
        if discrepancies:
            for direction, rows in self.mispaid.items():
                if any(box.verdict is direction for box in discrepancies):
                    rows.append(len(self.rounds))
        self.rounds.append(round)
        self.sizes.append(size)


class WhoPlayed:
    def __init__(self, by: Sequence[str]) -> None:
        self.columns = {key: Column() for key in by}
        self.rounds = Plays()
        self.seats = Plays()

    def add(self, round: AuditBrief) -> None:
        if not round.checked:
            return
        number, discrepancies = len(self.rounds.rounds), round.discrepancies
        self.rounds.add(number, round.checked, discrepancies)
        for key, column in self.columns.items():
            if key != PLAYER:
                column.rows.append(column.numbers[round.labels.get(key)])
                continue
            for player, checked, _, _ in round.seats:
                if checked:
                    column.rows.append(column.numbers[player])
                    # Like with like: as many boxes of their own, at a table as full.
                    size = checked * BOXES_ON_A_TABLE + round.checked
                    self.seats.add(number, size, discrepancies and round.discrepancies_of(player))

    def plays_for(self, keys: Keys) -> Plays:
        return self.seats if PLAYER in keys else self.rounds

    def values(self, keys: Keys, plays: Plays) -> Iterator[Values]:
        """Those of each row of `plays`. A seat has the labels of its round."""
        columns: list[Iterable[int]] = []
        for key in keys:
            rows = self.columns[key].rows
            columns.append(rows if key == PLAYER else map(rows.__getitem__, plays.rounds))
        return zip(*columns, strict=True)

    def rows_of(
        self, wanted: Iterable[Values], keys: Keys, plays: Plays
    ) -> Mapping[Values, Sequence[int]]:
        found = {values: array("I") for values in wanted}
        if found:
            for row, values in enumerate(self.values(keys, plays)):
                if values in found:
                    found[values].append(row)
        return found


class Mispayments:
    """The plays that were mispaid in one direction."""

    def __init__(self, plays: Plays, direction: BoxVerdict) -> None:
        self.plays = plays
        self.direction = direction
        self.marks = bytearray(len(plays.sizes))
        for row in plays.mispaid[direction]:
            self.marks[row] = True
        self.whole = Sample(Counter(plays.sizes), Counter(compress(plays.sizes, self.marks)))

    def among(self, rows: Sequence[int]) -> Iterator[int]:
        return filter(self.marks.__getitem__, rows)

    def sample(self, rows: Sequence[int]) -> Sample:
        size_of = self.plays.sizes.__getitem__
        return Sample(Counter(map(size_of, rows)), Counter(map(size_of, self.among(rows))))
