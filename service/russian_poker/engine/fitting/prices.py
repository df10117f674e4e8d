"""Odds, fees and caps have too many values to try, so they are read off what was paid."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from russian_poker.engine.fitting.cases import House, judge
from russian_poker.engine.fitting.evidence import Evidence
from russian_poker.engine.fitting.settings import MaxPayout, Setting
from russian_poker.game.ruleset import Between

_MOST_OF_A_KIND = 2


def likely_values(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> list[int]:
    votes = _votes(setting, bounds, evidence, suspects)
    commonest = [value for value, _ in votes.most_common(_MOST_OF_A_KIND)]
    # A cap that is seldom reached has fewer votes than an everyday slip, but it is higher.
    highest = sorted(value for value in votes if votes[value] > 1)[-_MOST_OF_A_KIND:]
    least = (
        [] if isinstance(setting, MaxPayout) else _least_enough(setting, bounds, evidence, suspects)
    )
    return [*commonest, *highest, *least]


def _votes(
    setting: Setting, bounds: Between, evidence: Evidence, suspects: Sequence[int]
) -> Counter[int]:
    """What is due is a straight line in the number, so two settlements give each box's value."""
    # The line is straight where a cap always binds, and where odds beat any others that a hand has.
    first = bounds.low if isinstance(setting, MaxPayout) else bounds.high - 1
    uncapped = House(evidence.house.rules, None)
    one, other = setting.tried(uncapped, first), setting.tried(uncapped, first + 1)
    votes: Counter[int] = Counter()
    if one and other:
        for at in suspects:
            now = evidence.judgements[at].differences
            before, after = (judge(evidence.cases[at], each).differences for each in (one, other))
            for box in before.keys() & after.keys():
                if now.get(box) != 0 and (slope := before[box] - after[box]):
                    steps, left = divmod(before[box], slope)
                    if not left and bounds.low <= first + steps <= bounds.high:
                        votes[first + steps] += 1
    return votes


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
