"""The statistical tests behind patterns and screens. They take counts, and never money."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import exp, lgamma, log, sqrt
from typing import NamedTuple

FALSE_ALARMS = 0.01  # The share of honest logs that may show a pattern, or fail a screen.
LEAST_P = 1e-20
LEAST_CHANCE = 1e-30  # Smaller chances are not told apart.
_NEGLIGIBLE = LEAST_CHANCE * 1e-10
_UNEVEN_ODDS = 1_000_000
_SLIGHT_UNEVENNESS = 0.01  # In nats for each thing counted. Sorted hands give about 0.1 to 0.8.


class Sample(NamedTuple):
    """Counts of rounds and of mispaid rounds, by size, since more boxes allow more mistakes."""

    rounds: Counter[int]
    mispaid: Counter[int]

    def without(self, part: "Sample") -> "Sample":
        return Sample(self.rounds - part.rounds, self.mispaid - part.mispaid)


def expected_mispaid(own: Sample, others: Sample) -> float:
    """Returns how many of `own` would be mispaid at the others' rate.

    Rounds of a size that the others never played count as they came.
    """
    own = _comparable(own, others)
    return sum(
        rounds * others.mispaid[size] / others.rounds[size]
        if others.rounds[size]
        else own.mispaid[size]
        for size, rounds in own.rounds.items()
    )


def chance_of_as_many(own: Sample, others: Sample) -> float:
    """Returns the p-value of Fisher's exact test, one-sided and stratified by size of round.

    The mispaid rounds of each size are dealt out at random among all rounds of that size. This is
    the chance that `own` gets as many as it has, or more. Where that is plainly high, it is 1.
    """
    own = _comparable(own, others)
    draws = [
        _Hypergeometric(
            rounds, own.mispaid[size] + others.mispaid[size], rounds + others.rounds[size]
        )
        for size, rounds in own.rounds.items()
    ]
    return _chance_of_sum(own.mispaid.total(), draws)


def chance_of_as_many_events(count: int, chances: Sequence[float]) -> float:
    """Returns the chance that `count` or more come about, of independent events with these chances.

    Where that is plainly high, it is 1.
    """
    return _chance_of_sum(count, [*map(_Event, chances)])


def is_plainly_uneven(counts: Sequence[int]) -> bool:
    """Returns whether these counts are far from those of equally likely kinds.

    It takes odds of a million to one for "any shares at all" against "equal shares". Equal shares
    give such odds less than once in a million, however few are counted.
    """
    kinds, total = len(counts), sum(counts)
    any_shares = lgamma(kinds) - lgamma(kinds + total) + sum(lgamma(each + 1) for each in counts)
    return any_shares + total * log(kinds) > log(_UNEVEN_ODDS) + total * _SLIGHT_UNEVENNESS


def chance_at_rate(count: int, of: int, rate: float) -> float:
    """Returns the binomial chance of `count` or more, or 1 if `count` is not above the mean."""
    if count <= of * rate:
        return 1.0
    total = 0.0
    chance = exp(_log_binomial(of, count) + count * log(rate) + (of - count) * log(1 - rate))
    while chance > _NEGLIGIBLE:
        total += chance
        chance *= (of - count) / (count + 1) * rate / (1 - rate)
        count += 1
    return max(total, LEAST_CHANCE)


def likely_rates(mispaid: int, rounds: int) -> tuple[float, float]:
    """Returns the 95% interval for a rate: Wilson's, with the correction for continuity."""

    def bound(count: float, z: float) -> float:
        spread = z * sqrt(count * (rounds - count) / rounds + z * z / 4)
        return (count + z * z / 2 + spread) / (rounds + z * z)

    low = bound(mispaid - 0.5, -1.96) if mispaid else 0.0
    return low, bound(mispaid + 0.5, 1.96) if mispaid < rounds else 1.0


def _chance_of_sum(observed: int, draws: Sequence["_Hypergeometric | _Event"]) -> float:
    """Returns the chance that independent draws add up to `observed` or more."""
    excess = observed - sum(draw.mean for draw in draws)
    variance = sum(draw.variance for draw in draws)
    if not variance or excess <= 2 * sqrt(variance):
        return 1.0
    if exp(-(excess**2) / (2 * variance + 2 * excess / 3)) < LEAST_CHANCE:  # Bernstein's bound.
        return LEAST_CHANCE

    chances = {0: 1.0}
    for draw in draws:
        summed: defaultdict[int, float] = defaultdict(float)
        for more, its_chance in draw.chances().items():
            for so_far, chance in chances.items():
                summed[min(so_far + more, observed)] += chance * its_chance
        chances = _trimmed(summed)
    return max(chances.get(observed, 0.0), LEAST_CHANCE)


def _comparable(own: Sample, others: Sample) -> Sample:
    """Counts rounds as larger where the others played hardly any of their size.

    That can only be in their favour, and without it two who play alone could never be seen.
    """
    moved = Sample(Counter(), Counter())
    for size, rounds in own.rounds.items():
        larger = sorted(each for each in others.rounds if each > size)
        commonest = max(larger, key=others.rounds.__getitem__, default=size)
        is_scarce = others.rounds[size] < min(rounds, others.rounds[commonest] / 10)
        moved.rounds[commonest if is_scarce else size] += rounds
        moved.mispaid[commonest if is_scarce else size] += own.mispaid[size]
    return moved


class _Hypergeometric(NamedTuple):
    """The number of mispaid rounds among `taken`, drawn from `of` rounds that hold `mispaid`."""

    taken: int
    mispaid: int
    of: int

    @property
    def mean(self) -> float:
        return self.taken * self.mispaid / self.of

    @property
    def variance(self) -> float:
        taken, mispaid, of = self
        return self.mean * (of - mispaid) / of * (of - taken) / max(of - 1, 1)

    def chances(self) -> dict[int, float]:
        taken, mispaid, of = self
        ways = _log_binomial(of, taken)
        chances = {
            count: exp(
                _log_binomial(mispaid, count) + _log_binomial(of - mispaid, taken - count) - ways
            )
            for count in range(max(0, taken + mispaid - of), min(taken, mispaid) + 1)
        }
        return _trimmed(chances)


class _Event(NamedTuple):
    """A count of one with the chance `mean`, and otherwise of none."""

    mean: float

    @property
    def variance(self) -> float:
        return self.mean * (1 - self.mean)

    def chances(self) -> dict[int, float]:
        return {0: 1 - self.mean, 1: self.mean}


def _trimmed(chances: dict[int, float]) -> dict[int, float]:
    return {count: chance for count, chance in chances.items() if chance > _NEGLIGIBLE}


def _log_binomial(of: int, chosen: int) -> float:
    return lgamma(of + 1) - lgamma(chosen + 1) - lgamma(of - chosen + 1)
