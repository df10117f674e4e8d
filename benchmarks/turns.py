"""A machine's speed drifts, so rivals take turns and are compared within each turn."""

from collections.abc import Callable, Mapping, Sequence
from statistics import median
from typing import TypeVar

Name = TypeVar("Name")


def in_turns(runs: Mapping[Name, Callable[[], float]], turns: int) -> dict[Name, list[float]]:
    rates: dict[Name, list[float]] = {name: [] for name in runs}
    for _ in range(turns):
        for name, run in runs.items():
            rates[name].append(run())
    return rates


def compare(name: str, rates: Sequence[float], rival: Sequence[float]) -> None:
    ratios = [one / other for one, other in zip(rates, rival, strict=True)]
    spread = f"{min(ratios):.2f}-{max(ratios):.2f}"
    print(f"{name:<58}{median(rates):>9,.0f}{median(ratios):>9.2f}   {spread}", flush=True)


def show(name: str, rate: float, baseline: float) -> None:
    print(f"{name:<58}{rate:>9,.0f}{rate / baseline:>9.2f}", flush=True)
