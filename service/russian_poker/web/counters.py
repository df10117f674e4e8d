"""Counters and histograms that forked workers share, in memory.

Every series is known at the start, and has its own cells in one array of floats. Unlike
prometheus-client's multiprocess mode, this needs no files that could be deleted or fill a disk.
"""

import mmap
import os
import tempfile
import threading
import weakref
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, islice, product, takewhile

from prometheus_client.metrics_core import CounterMetricFamily, HistogramMetricFamily, Metric

_SECONDS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0)
_BOUNDS = (*map(str, _SECONDS), "+Inf")
_ROWS = 1024  # Twice the most workers of two generations. A row takes memory only once it is used.

Labels = tuple[str, ...]


class Counter:
    """A counter. It takes a cell from `free` for each combination of its labels' values."""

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
    """A histogram of seconds. A series has a cell for each bucket, and a last one for the sum."""

    def __init__(self, free: Iterator[int], name: str, about: str, **labels: Iterable[str]) -> None:
        self._name, self._about, self._labels = f"russian_poker_{name}", about, [*labels]
        series = product(*labels.values())
        self._cells = {values: [*islice(free, len(_BOUNDS) + 1)] for values in series}

    def increments(self, values: Labels, seconds: float) -> list[tuple[int, float]]:
        cells = self._cells[values]
        return [(cells[bisect_left(_SECONDS, seconds)], 1), (cells[-1], seconds)]

    def family(self, totals: Sequence[float]) -> Metric:
        family = HistogramMetricFamily(self._name, self._about, labels=self._labels)
        for values, cells in self._cells.items():
            *buckets, seconds = (totals[cell] for cell in cells)
            family.add_metric(values, [*zip(_BOUNDS, accumulate(buckets), strict=True)], seconds)
        return family


class SharedCounts:
    """The cells' values. Each process adds to a row of its own, so none waits for another.

    A process holds its row by a lock that ends with it. The next one to start takes that row over,
    so nothing is lost and nothing piles up.
    """

    def __init__(self, size: int) -> None:
        self._width = size + 1  # The last cell says that the row has been used.
        self._cells = memoryview(mmap.mmap(-1, _ROWS * self._width * 8)).cast("d")
        self._lock_file = tempfile.TemporaryFile()  # noqa: SIM115 (Nameless, and stays empty.)
        weakref.finalize(self, self._lock_file.close)
        self._lock = threading.Lock()
        self._creator_pid = self._row_owner_pid = os.getpid()
        self._own_row = self._row(0)  # The creator's. A forked process claims another.

    @property
    def inherited(self) -> bool:
        """Whether this process was forked from the one that made the counts."""
        return self._creator_pid != os.getpid()

    def add(self, increments: Iterable[tuple[int, float]]) -> None:
        """Adds each amount to its cell."""
        with self._lock:
            if self._row_owner_pid != os.getpid():
                self._claim_row()
            row = self._own_row
            for cell, amount in increments:
                row[cell] += amount

    def totals(self) -> list[float]:
        used = takewhile(lambda row: row[-1], map(self._row, range(1, _ROWS)))
        return [*map(sum, zip(self._row(0), *used, strict=True))]

    def _claim_row(self) -> None:
        import fcntl  # Windows lacks it, and never forks.

        self._row_owner_pid = os.getpid()
        for number in range(1, _ROWS):
            with suppress(OSError):
                fcntl.lockf(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, number)
                self._own_row = self._row(number)
                self._own_row[-1] = 1
                return

    def _row(self, number: int) -> "memoryview[float]":
        return self._cells[number * self._width : (number + 1) * self._width]
