"""The search: one setting at a time, tried first on the rounds that are not yet explained."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from russian_poker.game.money import Money
from russian_poker.game.ruleset import Between
from russian_poker_backoffice.fit.cases import (
    Case,
    Evidence,
    House,
    Judgement,
    Part,
    judge,
    judge_and_watch,
)
from russian_poker_backoffice.fit.settings import MaxPayout, Setting, TableEntry, settings_of

# MERGED prices: Odds, fees and caps have too many values to try, so they are read off what was p

_MOST_OF_A_KIND = 2


def likely_values(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> dict[int, list[int]]:
    """Each with the rounds that call for it."""
    votes: defaultdict[int, list[int]] = defaultdict(list)
    for at, value in _values_paid(setting, bounds, evidence, suspects):
        votes[value].append(at)
    commonest = nlargest(_MOST_OF_A_KIND, votes, key=lambda value: len(votes[value]))
    # A cap that is seldom reached has fewer votes than an everyday slip, but it is higher.
    highest = nlargest(_MOST_OF_A_KIND, (value for value in votes if votes[value][1:]))
    least = (
        [] if isinstance(setting, MaxPayout) else _least_enough(setting, bounds, evidence, suspects)
    )
    return {value: votes[value] for value in (*commonest, *highest, *least)}


def _values_paid(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """What is due is a straight line in the number, so two settlements give each box's value."""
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
    """Each box that the step moves, with its difference before the step, and how far it moves."""
    before, after = judge(case, one).differences, judge(case, other).differences
    moved = (box for box in before if box in after and before[box] != after[box])
    return [(box, before[box], before[box] - after[box]) for box in moved]


def _least_enough(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> list[int]:
    """Where a log shows only that a number is high enough, as when every win on it was capped."""
    highest = setting.tried(evidence.house, bounds.high)
    compared = evidence.compared(highest, suspects) if highest else ()
    gains = {at: then.merit - now.merit for at, now, then in compared if then.merit > now.merit}

    def is_enough(value: int) -> bool:
        house = setting.tried(evidence.house, value)
        return house is not None and evidence.gain(house, [*gains]) >= sum(gains.values())

    values = range(bounds.low, bounds.high)
    return [bounds.low + bisect_left(values, True, key=is_enough)] if gains else []


# MERGED search: The search: one setting at a time, tried first on the rounds that are not yet ex

# How many rounds are in hand, and on how many of the unexplained a change is tried. Common rules
# show in a few rounds, where they are cheap to find, and leave only the rare ones for the rest.
_STAGES = ((200, 30), (1000, 40), (None, 150))
_FEW = 8  # Of the rounds for a lead, and of those against it, are enough to follow it up.
_TRIES = 3


def search(cases: Sequence[Case], start: House, show: Callable[[Evidence], None]) -> Evidence:
    """The cases must be in no order. Whatever explains more is taken, however little."""
    evidence, settings = Evidence(start), settings_of(start)
    # A table is built from its best hand down, since a worse hand cannot be paid without it.
    entries = [each for each in settings if isinstance(each, TableEntry)]
    settings = [each for each in settings if each not in entries] + entries[::-1]
    for rounds, most_suspects in _STAGES:
        evidence.add(cases[len(evidence.cases) : rounds])
        _Search(evidence, settings, most_suspects).run(show)
    return evidence


class _Lead(NamedTuple):
    """One setting changed, and what the suspects make of that."""

    house: House
    gain: int
    backers: list[int]  # The rounds that it helps, or whose payments call for its value.


class _Climb:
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
        leads = sorted(self._leads(setting, suspects), key=attrgetter("gain"), reverse=True)
        if any(map(evidence.adopt_if_better, self._worth_a_trial(setting, leads))):
            self._lookups.clear()
            tried_on.clear()

    def _worth_a_trial(self, setting: Setting, leads: Sequence[_Lead]) -> Iterator[House]:
        return (lead.house for lead in leads if lead.gain > 0)

    def _leads(self, setting: Setting, suspects: Sequence[int]) -> Iterator[_Lead]:
        evidence, value = self._evidence, setting.of(self._evidence.house)
        values: dict[object, list[int]] = {other: [] for other in setting.others(value)}
        if setting.bounds:
            values.update(likely_values(setting, setting.bounds, evidence, suspects).items())
        values.pop(value, None)
        for other, callers in values.items():
            if house := self._tried(setting, other):
                compared = evidence.compared(house, suspects)
                gains = {at: then.merit - now.merit for at, now, then in compared}
                helped = [at for at in gains if gains[at] > 0]
                yield _Lead(house, sum(gains.values()), sorted({*callers, *helped}))

    def _tried(self, setting: Setting, value: object) -> House | None:
        """A choice may need a table to go with it, as the dealer's bonus does."""
        house = setting.tried(self._evidence.house, value)
        if house or type(setting) is not Setting:
            return house
        alone = setting.put(self._evidence.house, value)
        opened = (each.tried(alone, each.bounds.low) for each in self._settings if each.bounds)
        return next(filter(None, opened), None)

    def _suspects(self, setting: Setting) -> list[int]:
        """Unexplained rounds that the setting has a part in."""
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


class _Search(_Climb):
    """A climb that also follows up a change which is no good alone.

    A cap may need what it covers changed with it, and right odds may need the undoing of wrong
    ones that had made up for them. So the best-backed change is held fixed, and the other
    settings climb on a few of the rounds for it and against it.
    """

    def _worth_a_trial(self, setting: Setting, leads: Sequence[_Lead]) -> Iterator[House]:
        yield from super()._worth_a_trial(setting, leads)
        lead = max(leads, key=lambda each: len(each.backers), default=None)
        if lead and len(lead.backers) > 1:  # Some value or other fits any one round.
            yield from self._follow_up(lead, [each for each in self._settings if each != setting])

    def _follow_up(self, lead: _Lead, others: Sequence[Setting]) -> Iterator[House]:
        """So few rounds are easily fitted wrongly, so each try adds some that the last spoiled."""
        evidence, house, rounds = self._evidence, lead.house, {*lead.backers[:_FEW]}
        for _ in range(_TRIES):
            rounds.update(islice(evidence.spoiled_by(house), _FEW))
            few = Evidence(lead.house)
            few.add(evidence.cases[at] for at in sorted(rounds))
            house = _Climb(few, others, len(rounds)).run()
            if house is lead.house or evidence.gain(house, [*rounds]) <= 0:
                return
            yield house
