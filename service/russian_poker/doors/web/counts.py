"""Counts that forked workers share, in memory: there is no file to delete, fill or leave behind."""

import fcntl
import mmap
import os
import tempfile
import threading
import weakref
from collections.abc import Iterable
from contextlib import suppress
from itertools import takewhile

_ROWS = 1024  # Twice the most workers of two generations. A row takes memory only once it is used.


class SharedCounts:
    """Each process adds to a row of its own, so none waits for another.

    A process holds its row by a lock that ends with it. The next one to start counts on in the
    same row, so nothing is lost and nothing piles up.
    """

    def __init__(self, size: int) -> None:
        self._width = size + 1  # The last cell says that the row has been used.
        self._cells = memoryview(mmap.mmap(-1, _ROWS * self._width * 8)).cast("d")
        self._locks = tempfile.TemporaryFile()  # noqa: SIM115 (Nameless and empty, for its locks.)
        weakref.finalize(self, self._locks.close)
        self._among_threads = threading.Lock()
        self._maker = os.getpid()
        self._counting: int | None = None
        self._own_row = self._row(0)

    @property
    def inherited(self) -> bool:
        return self._maker != os.getpid()

    def add(self, steps: Iterable[tuple[int, float]]) -> None:
        """Each step is a cell, and how much to add to it."""
        with self._among_threads:
            if self._counting != os.getpid():
                self._claim_row()
            row = self._own_row
            for cell, step in steps:
                row[cell] += step

    def totals(self) -> list[float]:
        used = takewhile(lambda row: row[-1], map(self._row, range(1, _ROWS)))
        return [*map(sum, zip(self._row(0), *used, strict=True))]

    def _claim_row(self) -> None:
        self._counting = os.getpid()
        for number in range(_ROWS):
            with suppress(OSError):
                fcntl.lockf(self._locks, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, number)
                self._own_row = self._row(number)
                self._own_row[-1] = 1
                return

    def _row(self, number: int) -> "memoryview[float]":
        return self._cells[number * self._width : (number + 1) * self._width]
