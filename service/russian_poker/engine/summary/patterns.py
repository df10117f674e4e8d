"""Who has more mispaid rounds than chance explains. docs/statistics.md gives the method."""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, compress
from math import prod
from typing import NamedTuple

from russian_poker.engine.summary.chance import (
    FALSE_ALARMS,
    LEAST_P,
    Sample,
    chance_of_as_many,
    expected_mispaid,
)
from russian_poker.engine.summary.who_played import (
    DIRECTIONS,
    UNNAMED,
    Keys,
    Mispayments,
    Values,
    WhoPlayed,
)
from russian_poker.game.audit.verdicts import BoxVerdict

_MOST_EXPLANATIONS = 3


class Pattern(NamedTuple):
    who: Mapping[str, str]
    direction: BoxVerdict
    rounds: int
    mispaid: int
    expected: float
    p: float


def find_patterns(who_played: WhoPlayed) -> list[Pattern]:
    """The strongest first."""
    named = {key: [*column.numbers] for key, column in who_played.columns.items()}
    keys = [key for key, names in named.items() if len(names) > 1]
    searches = [*combinations(keys, 1), *combinations(keys, 2)]
    found: list[_Excess] = []
    for direction in DIRECTIONS:
        excesses = [
            excess
            for search in searches
            for excess in _search(who_played, search, direction, len(searches) * len(DIRECTIONS))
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


class _Excess:
    """The plays of one value or pair, weighed against everyone else's."""

    def __init__(
        self, who: Mapping[str, int], rows: Sequence[int], mispayments: Mispayments, tests: int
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
        rows = array("I", (row for row in map(self.row_in, rounds) if row is not None))
        rest = self.own.without(self.mispayments.sample(rows))
        return chance_of_as_many(rest, self.others) * self.tests < FALSE_ALARMS

    def is_part_of(self, pair: "_Excess") -> bool:
        return self.who.items() < pair.who.items()


def _search(
    who_played: WhoPlayed, keys: Keys, direction: BoxVerdict, searches: int
) -> list[_Excess]:
    """Each search gets an equal share of the false alarms, and divides it among its tests."""
    plays = who_played.plays_for(keys)
    mispayments = Mispayments(plays, direction)
    tests = searches * min(prod(_variety(who_played, key) for key in keys), len(plays.rounds))
    mispaid = Counter(compress(who_played.values(keys, plays), mispayments.marks))
    # One round is no pattern.
    wanted = [values for values, count in mispaid.items() if count > 1 and UNNAMED not in values]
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
    mispayments: Mispayments,
) -> dict[Values, _Excess]:
    """The pairs that stand out from one member's other play, allowing for its many partners."""
    members = {(values[member],) for values in pairs}
    rows = who_played.rows_of(members, (keys[member],), mispayments.plays)
    samples = {value: mispayments.sample(rows[value,]) for (value,) in members}
    partners = _variety(who_played, keys[1 - member])

    def stands_out(pair: Sample, all_play: Sample) -> bool:
        tests = min(partners, all_play.rounds.total())
        return chance_of_as_many(pair, all_play.without(pair)) * tests < FALSE_ALARMS

    return {
        values: pair
        for values, pair in pairs.items()
        if stands_out(pair.own, samples[values[member]])
    }


def _variety(who_played: WhoPlayed, key: str) -> int:
    return len(who_played.columns[key].numbers) - 1


def _unexplained(excesses: Collection[_Excess]) -> list[_Excess]:
    """Leaves out each that is only the shadow of others, as a careless dealer's regulars are."""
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
