"""The search for the house that explains most rounds.

It changes one setting at a time, and tries each change first on the suspects: the unexplained
rounds in which that setting has a part.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from russian_poker.game.money import Money
from russian_poker.game.ruleset import Between
from russian_poker_backoffice.fit.cases import Case, House, Judgement, judge
from russian_poker_backoffice.fit.evidence import Evidence, Part, judge_and_watch
from russian_poker_backoffice.fit.settings import MaxPayout, Setting, TableEntry, settings_of

# How many rounds are in hand, and on how many of the unexplained a change is tried. Common rules
# show in a few rounds, where they are cheap to find, and leave only the rare ones for the rest.
_STAGES = ((200, 30), (1000, 40), (None, 150))
_FEW = 8  # A candidate is followed up on so many rounds for it, and as many against it.
_TRIES = 3
_VALUES_TRIED = 2  # Of the commonest values paid, and again of the highest.


def search(cases: Sequence[Case], start: House, show: Callable[[Evidence], None]) -> Evidence:
    """Takes every change that explains more, however little. The cases must be shuffled."""
    evidence, settings = Evidence(start), settings_of(start)
    # A table is built from its best hand down, since a worse hand cannot be paid without it.
    entries = [each for each in settings if isinstance(each, TableEntry)]
    settings = [each for each in settings if each not in entries] + entries[::-1]
    for rounds, most_suspects in _STAGES:
        evidence.add(cases[len(evidence.cases) : rounds])
        _Search(evidence, settings, most_suspects).run(show)
    return evidence


class _Candidate(NamedTuple):
    """One setting changed, and what the suspects make of that."""

    house: House
    gain: int
    supporters: list[int]  # The rounds that it helps, or whose payments call for its value.


class _HillClimb:
    """Takes single changes for as long as one explains more."""

    def __init__(self, evidence: Evidence, settings: Sequence[Setting], most_suspects: int) -> None:
        self._evidence, self._settings, self._most_suspects = evidence, settings, most_suspects
        self._tried_on: dict[str, dict[int, Judgement]] = {}
        self._lookups: dict[tuple[str, int], frozenset[Part]] = {}

    def run(self, show: Callable[[Evidence], None] = lambda _: None) -> House:
        before = None
        while before is not self._evidence.house:
            before = self._evidence.house
            for setting in self._settings:
                show(self._evidence)
                self._improve(setting)
        return before

    def _improve(self, setting: Setting) -> None:
        evidence, tried_on = self._evidence, self._tried_on.setdefault(setting.name, {})
        judged = {at: evidence.judgements[at] for at in self._suspects(setting)}
        if not (suspects := [at for at in judged if judged[at] != tried_on.get(at)]):
            return
        tried_on |= judged
        candidates = sorted(
            self._candidates(setting, suspects), key=attrgetter("gain"), reverse=True
        )
        if any(map(evidence.adopt_if_better, self._worth_a_trial(setting, candidates))):
            self._lookups.clear()
            tried_on.clear()

    def _worth_a_trial(self, setting: Setting, candidates: Sequence[_Candidate]) -> Iterator[House]:
        return (candidate.house for candidate in candidates if candidate.gain > 0)

    def _candidates(self, setting: Setting, suspects: Sequence[int]) -> Iterator[_Candidate]:
        evidence, value = self._evidence, setting.of(self._evidence.house)
        values: dict[object, list[int]] = {other: [] for other in setting.others(value)}
        if setting.bounds:
            values.update(_likely_values(setting, setting.bounds, evidence, suspects).items())
        values.pop(value, None)
        for other, calling_for_it in values.items():
            if house := self._tried(setting, other):
                compared = evidence.compared(house, suspects)
                gains = {at: then.score - now.score for at, now, then in compared}
                helped = [at for at in gains if gains[at] > 0]
                yield _Candidate(house, sum(gains.values()), sorted({*calling_for_it, *helped}))

    def _tried(self, setting: Setting, value: object) -> House | None:
        """Returns the house with this value, and with a table if it needs one, as a bonus does."""
        house = setting.tried(self._evidence.house, value)
        if house or type(setting) is not Setting:
            return house
        alone = setting.put(self._evidence.house, value)
        opened = (each.tried(alone, each.bounds.low) for each in self._settings if each.bounds)
        return next(filter(None, opened), None)

    def _suspects(self, setting: Setting) -> list[int]:
        """Returns the unexplained rounds that the setting has a part in."""
        evidence, house = self._evidence, self._evidence.house
        values = [*setting.others(setting.of(house)), *(setting.bounds or ())]
        others = (self._tried(setting, each) for each in values if each != setting.of(house))
        if (other := next(filter(None, others), None)) is None:
            return []
        suspects = evidence.touched_by(other, evidence.unexplained())
        if isinstance(setting, TableEntry) and not setting.table(house):
            # Any entry of an empty table touches every round, so see which would look this one up.
            some = suspects[: 10 * self._most_suspects]
            suspects = [at for at in some if self._would_read(setting, at, other)]
        return suspects[: self._most_suspects]

    def _would_read(self, entry: TableEntry, at: int, opened: House) -> bool:
        if (key := (entry.option, at)) not in self._lookups:
            _, self._lookups[key] = judge_and_watch(self._evidence.cases[at], opened)
        return (entry.option, entry.key) in self._lookups[key]


class _Search(_HillClimb):
    """A hill climb that also follows up a change which is no good alone.

    A cap may need what it covers changed with it, and right odds may need the undoing of wrong
    ones that had made up for them. So the best-supported change is held fixed, and the other
    settings climb on a few of the rounds for it and against it.
    """

    def _worth_a_trial(self, setting: Setting, candidates: Sequence[_Candidate]) -> Iterator[House]:
        yield from super()._worth_a_trial(setting, candidates)
        candidate = max(candidates, key=lambda each: len(each.supporters), default=None)
        if candidate and len(candidate.supporters) > 1:  # Some value or other fits any one round.
            yield from self._follow_up(
                candidate, [each for each in self._settings if each != setting]
            )

    def _follow_up(self, candidate: _Candidate, others: Sequence[Setting]) -> Iterator[House]:
        """Yields houses fitted to a few rounds, adding each time some that the last spoiled."""
        evidence, house, rounds = self._evidence, candidate.house, {*candidate.supporters[:_FEW]}
        for _ in range(_TRIES):
            rounds.update(islice(evidence.spoiled_by(house), _FEW))
            few = Evidence(candidate.house)
            few.add(evidence.cases[at] for at in sorted(rounds))
            house = _HillClimb(few, others, len(rounds)).run()
            if house is candidate.house or evidence.gain(house, [*rounds]) <= 0:
                return
            yield house


def _likely_values(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> dict[int, list[int]]:
    """Returns the values to try for a number, each with the rounds whose payments call for it.

    Odds, fees and caps have too many values to try, so they are worked out from what was paid.
    """
    votes: defaultdict[int, list[int]] = defaultdict(list)
    for at, value in _values_paid(setting, bounds, evidence, suspects):
        votes[value].append(at)
    commonest = nlargest(_VALUES_TRIED, votes, key=lambda value: len(votes[value]))
    # A cap that is seldom reached has fewer votes than an everyday slip, but it is higher.
    highest = nlargest(_VALUES_TRIED, (value for value in votes if votes[value][1:]))
    least = (
        [] if isinstance(setting, MaxPayout) else _least_enough(setting, bounds, evidence, suspects)
    )
    return {value: votes[value] for value in (*commonest, *highest, *least)}


def _values_paid(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """Yields a round and a value, for each mispaid box that the value would put right.

    What is due is a straight line in the number, so two settlements give each box's value.
    """
    # The line is straight where a cap always binds, and where odds beat any others that a hand has.
    first = bounds.low if isinstance(setting, MaxPayout) else bounds.high - 1
    # The cap is lifted only for a line that it flattens, since it may bind the box's other wagers.
    pairs = [
        (one, other)
        for cap in dict.fromkeys([evidence.house.cap, None])
        for house in [House(evidence.house.rules, cap)]
        if (one := setting.tried(house, first)) and (other := setting.tried(house, first + 1))
    ]
    for at in suspects:
        lines = next(filter(None, (_lines(evidence.cases[at], *pair) for pair in pairs)), [])
        for box, difference, slope in lines:
            steps, left = divmod(difference, slope)
            is_mispaid = evidence.judgements[at].differences.get(box) != 0
            if is_mispaid and not left and bounds.low <= first + steps <= bounds.high:
                yield at, first + steps


def _lines(case: Case, one: House, other: House) -> list[tuple[int, Money, Money]]:
    """Returns each box that the step moves, its difference before, and how far it moves."""
    before, after = judge(case, one).differences, judge(case, other).differences
    moved = (box for box in before if box in after and before[box] != after[box])
    return [(box, before[box], before[box] - after[box]) for box in moved]


def _least_enough(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> list[int]:
    """Returns the least value that explains as much as the highest, if that explains anything.

    A log may show only that a number is high enough, as when every win on it was capped.
    """
    highest = setting.tried(evidence.house, bounds.high)
    compared = evidence.compared(highest, suspects) if highest else ()
    gains = {at: then.score - now.score for at, now, then in compared if then.score > now.score}

    def is_enough(value: int) -> bool:
        house = setting.tried(evidence.house, value)
        return house is not None and evidence.gain(house, [*gains]) >= sum(gains.values())

    values = range(bounds.low, bounds.high)
    return [bounds.low + bisect_left(values, True, key=is_enough)] if gains else []
