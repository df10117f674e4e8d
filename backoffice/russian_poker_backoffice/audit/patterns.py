"""Finds who has more mispaid rounds than chance explains.

docs/backoffice/statistics.md gives the method.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, compress, count
from math import prod
from typing import NamedTuple, TypeAlias

from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.ruleset import BOXES_ON_A_TABLE
from russian_poker_backoffice.audit.chance import (
    FALSE_ALARMS,
    LEAST_P,
    Sample,
    chance_of_as_many,
    expected_mispaid,
)
from russian_poker_backoffice.audit.details import AuditDetails, Discrepancy
from russian_poker_backoffice.audit.screens import PLAYER, value_of

_DIRECTIONS = (BoxVerdict.OVERPAID, BoxVerdict.UNDERPAID)
_MOST_EXPLANATIONS = 3

Keys: TypeAlias = tuple[str, ...]
Values: TypeAlias = tuple[int, ...]  # One for each key, by its number.
_UNNAMED = 0  # The number of the value that a round has when it lacks a key.


class Pattern(NamedTuple):
    """Someone, or a pair, whose rounds are mispaid one way more often than chance explains."""

    who: Mapping[str, str]
    direction: BoxVerdict
    rounds: int
    mispaid: int
    expected: float
    p: float


class WhoPlayed:
    """Who was at each round of a log, and which way it was mispaid, in a few bytes a round."""

    def __init__(self, by: Sequence[str]) -> None:
        self.columns = {key: _Column() for key in by}
        self.rounds = _Plays()
        self.seats = _Plays()

    def add(self, round: AuditDetails) -> None:
        if not round.checked:
            return
        number, discrepancies = len(self.rounds.rounds), round.discrepancies
        self.rounds.add(number, round.checked, discrepancies)
        for key, column in self.columns.items():
            if key != PLAYER:
                column.rows.append(column.numbers[value_of(key, round.labels)])
                continue
            for player, checked, _, _ in round.seats:
                if checked:
                    column.rows.append(column.numbers[player])
                    # Like with like: as many boxes of their own, at a table as full.
                    size = checked * BOXES_ON_A_TABLE + round.checked
                    self.seats.add(number, size, discrepancies and round.discrepancies_of(player))

    def plays_for(self, keys: Keys) -> "_Plays":
        return self.seats if PLAYER in keys else self.rounds

    def values(self, keys: Keys, plays: "_Plays") -> Iterator[Values]:
        """Yields the keys' values in each row of `plays`. A seat has the labels of its round."""
        columns: list[Iterable[int]] = []
        for key in keys:
            rows = self.columns[key].rows
            columns.append(rows if key == PLAYER else map(rows.__getitem__, plays.rounds))
        return zip(*columns, strict=True)

    def rows_of(
        self, wanted: Iterable[Values], keys: Keys, plays: "_Plays"
    ) -> Mapping[Values, Sequence[int]]:
        found = {values: array("I") for values in wanted}
        if found:
            for row, values in enumerate(self.values(keys, plays)):
                if values in found:
                    found[values].append(row)
        return found


def find_patterns(who_played: WhoPlayed) -> list[Pattern]:
    """Returns the patterns of each key and each pair of keys, the strongest first."""
    named = {key: [*column.numbers] for key, column in who_played.columns.items()}
    keys = [key for key, names in named.items() if len(names) > 1]
    searches = [*combinations(keys, 1), *combinations(keys, 2)]
    found: list[_Excess] = []
    for direction in _DIRECTIONS:
        excesses = [
            excess
            for search in searches
            for excess in _search(who_played, search, direction, len(searches) * len(_DIRECTIONS))
        ]
        found += _unexplained(excesses)
    return [
        Pattern(
            {key: str(named[key][value]) for key, value in excess.who.items()},
            excess.mispayments.direction,
            len(excess.rows),
            excess.own.mispaid.total(),
            excess.expected,
            excess.p,
        )
        for excess in sorted(found, key=_Excess.rank)
    ]


class _Column:
    """One key's value in each row."""

    def __init__(self) -> None:
        self.numbers: defaultdict[str | None, int] = defaultdict(count(_UNNAMED + 1).__next__)
        self.numbers[None] = _UNNAMED
        self.rows = array("I")


class _Plays:
    """A row for each round, or for each player's part in a round."""

    def __init__(self) -> None:
        self.rounds = array("I")
        self.sizes = bytearray()
        self.mispaid = {direction: array("I") for direction in _DIRECTIONS}

    def add(self, round: int, size: int, discrepancies: Sequence[Discrepancy]) -> None:
        if discrepancies:
            for direction, rows in self.mispaid.items():
                if any(box.verdict is direction for box in discrepancies):
                    rows.append(len(self.rounds))
        self.rounds.append(round)
        self.sizes.append(size)


class _Mispayments:
    """The plays that were mispaid in one direction."""

    def __init__(self, plays: _Plays, direction: BoxVerdict) -> None:
        self.plays = plays
        self.direction = direction
        self.is_mispaid = bytearray(len(plays.sizes))
        for row in plays.mispaid[direction]:
            self.is_mispaid[row] = True
        self.whole = Sample(Counter(plays.sizes), Counter(compress(plays.sizes, self.is_mispaid)))

    def among(self, rows: Sequence[int]) -> Iterator[int]:
        return filter(self.is_mispaid.__getitem__, rows)

    def sample(self, rows: Sequence[int]) -> Sample:
        size_of = self.plays.sizes.__getitem__
        return Sample(Counter(map(size_of, rows)), Counter(map(size_of, self.among(rows))))


class _Excess:
    """The plays of one value or pair, weighed against everyone else's."""

    def __init__(
        self, who: Mapping[str, int], rows: Sequence[int], mispayments: _Mispayments, tests: int
    ) -> None:
        self.who, self.rows, self.mispayments, self.tests = who, rows, mispayments, tests
        self.own = mispayments.sample(rows)
        self.others = mispayments.whole.without(self.own)
        self.expected = expected_mispaid(self.own, self.others)
        self.p = max(chance_of_as_many(self.own, self.others) * tests, LEAST_P)

    def rank(self) -> tuple[float, float]:
        return self.p, self.expected - self.own.mispaid.total()

    def rounds(self) -> Iterator[int]:
        return map(self.mispayments.plays.rounds.__getitem__, self.rows)

    def mispaid_rounds(self) -> Iterator[int]:
        return map(self.mispayments.plays.rounds.__getitem__, self.mispayments.among(self.rows))

    def row_in(self, round: int) -> int | None:
        rounds = self.mispayments.plays.rounds
        at = bisect_left(self.rows, round, key=rounds.__getitem__)
        return self.rows[at] if at < len(self.rows) and rounds[self.rows[at]] == round else None

    def holds_without(self, rounds: Iterator[int]) -> bool:
        """Returns whether the excess is still significant with these rounds left out."""
        rows = array("I", (row for row in map(self.row_in, rounds) if row is not None))
        rest = self.own.without(self.mispayments.sample(rows))
        return chance_of_as_many(rest, self.others) * self.tests < FALSE_ALARMS

    def is_part_of(self, pair: "_Excess") -> bool:
        return self.who.items() < pair.who.items()


def _search(
    who_played: WhoPlayed, keys: Keys, direction: BoxVerdict, searches: int
) -> list[_Excess]:
    """Returns the values of one key, or of a pair of keys, with too many mispaid rounds."""
    plays = who_played.plays_for(keys)
    mispayments = _Mispayments(plays, direction)
    # Each search gets an equal share of the false alarms, and divides it among its tests.
    tests = searches * min(prod(_value_count(who_played, key) for key in keys), len(plays.rounds))
    mispaid = Counter(compress(who_played.values(keys, plays), mispayments.is_mispaid))
    # One round is no pattern.
    wanted = [values for values, count in mispaid.items() if count > 1 and _UNNAMED not in values]
    excesses = {}
    for values, rows in who_played.rows_of(wanted, keys, plays).items():
        excess = _Excess(dict(zip(keys, values, strict=True)), rows, mispayments, tests)
        if excess.p < FALSE_ALARMS:
            excesses[values] = excess
    if len(keys) == 2:
        for member in 0, 1:
            excesses = _standing_out(excesses, who_played, keys, member, mispayments)
    return [*excesses.values()]


def _standing_out(
    pairs: Mapping[Values, _Excess],
    who_played: WhoPlayed,
    keys: Keys,
    member: int,
    mispayments: _Mispayments,
) -> dict[Values, _Excess]:
    """Returns the pairs that stand out from one member's other play, given its many partners."""
    members = {(values[member],) for values in pairs}
    rows = who_played.rows_of(members, (keys[member],), mispayments.plays)
    samples = {value: mispayments.sample(rows[value,]) for (value,) in members}
    partners = _value_count(who_played, keys[1 - member])

    def stands_out(pair: Sample, all_play: Sample) -> bool:
        tests = min(partners, all_play.rounds.total())
        return chance_of_as_many(pair, all_play.without(pair)) * tests < FALSE_ALARMS

    return {
        values: pair
        for values, pair in pairs.items()
        if stands_out(pair.own, samples[values[member]])
    }


def _value_count(who_played: WhoPlayed, key: str) -> int:
    return len(who_played.columns[key].numbers) - 1


def _unexplained(excesses: Collection[_Excess]) -> list[_Excess]:
    """Returns the excesses that no others explain, as a careless dealer explains the regulars'."""
    present: defaultdict[int, list[_Excess]] = defaultdict(list)
    for excess in excesses:
        for round in excess.mispaid_rounds():
            present[round].append(excess)
    kept = dict.fromkeys(excesses)
    for excess in sorted(excesses, key=_Excess.rank, reverse=True):
        sharing = Counter(
            other
            for round in excess.mispaid_rounds()
            for other in present[round]
            if other in kept and other.who.keys() != excess.who.keys()
            if not other.is_part_of(excess)
        )
        # Where neither holds without the other, the log cannot tell them apart, and both stay.
        causes = [
            other
            for other, _ in sharing.most_common(_MOST_EXPLANATIONS)
            if excess.is_part_of(other) or other.holds_without(excess.rounds())
        ]
        shared = (
            round
            for round in excess.rounds()
            if any(cause.row_in(round) is not None for cause in causes)
        )
        if causes and not excess.holds_without(shared):
            del kept[excess]
    return [*kept]
