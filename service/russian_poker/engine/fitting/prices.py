"""Odds, fees and caps have too many values to try, so they are read off what was paid."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest

from russian_poker.engine.fitting.cases import Case, House, judge
from russian_poker.engine.fitting.evidence import Evidence
from russian_poker.engine.fitting.settings import MaxPayout, Setting
from russian_poker.game.money import Money
from russian_poker.game.ruleset import Between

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
