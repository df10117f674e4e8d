"""Counters and histograms whose every series is known at the start, and has its own cells."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice, product

from prometheus_client.metrics_core import CounterMetricFamily, HistogramMetricFamily, Metric

_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0)
_BOUNDS = (*map(str, _SECONDS), "+Inf")

Labels = tuple[str, ...]


class Counter:
    """Takes a cell from `free` for each combination of its labels' values."""

    def __init__(self, free: Iterator[int], name: str, about: str, **labels: Iterable[str]) -> None:
        self._name, self._about, self._labels = f"russian_poker_{name}", about, [*labels]
        self.cells = {values: next(free) for values in product(*labels.values())}
        # A series starts at zero, or Prometheus would miss the step from nothing to a first count.
        self.shown_at_zero = set(self.cells)

    def family(self, totals: Sequence[float]) -> Metric:
        family = CounterMetricFamily(self._name, self._about, labels=self._labels)
        for values, cell in self.cells.items():
            if totals[cell] or values in self.shown_at_zero:
                family.add_metric(values, totals[cell])
        return family


class Histogram:
    """Of seconds. Each series takes a cell for each bucket, and a last one for their sum."""

    def __init__(self, free: Iterator[int], name: str, about: str, **labels: Iterable[str]) -> None:
        self._name, self._about, self._labels = f"russian_poker_{name}", about, [*labels]
        series = product(*labels.values())
        self._cells = {values: [*islice(free, len(_BOUNDS) + 1)] for values in series}

    def steps(self, values: Labels, seconds: float) -> list[tuple[int, float]]:
        cells = self._cells[values]
        return [(cells[bisect_left(_SECONDS, seconds)], 1), (cells[-1], seconds)]

    def family(self, totals: Sequence[float]) -> Metric:
        family = HistogramMetricFamily(self._name, self._about, labels=self._labels)
        for values, cells in self._cells.items():
            *buckets, seconds = (totals[cell] for cell in cells)
            family.add_metric(values, [*zip(_BOUNDS, accumulate(buckets), strict=True)], seconds)
        return family
