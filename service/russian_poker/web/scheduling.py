"""A worker's connections share one thread and one pod's memory, so long work takes turns."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from gevent.monkey import is_module_patched

from russian_poker.documents.problems import BUSY, Problem
from russian_poker.i18n.message import say

_SLICE = 0.005  # Seconds.
_PASSES = 5  # Of the event loop. A request needs one each to connect, for its head and its body.
_BATCHES_AT_ONCE = 2  # So one slow client holds no other up. Each may need 64 MiB.

_jobs_pausing = 0


def give_way() -> None:
    """Lets short requests through.

    Each job that pauses adds to the pause, or two would resume back to back and double the wait.
    """
    global _jobs_pausing
    _jobs_pausing += 1
    try:
        for _ in range(_PASSES * _jobs_pausing):
            time.sleep(1e-9)  # gevent resumes `sleep(0)` up to 50 times before it polls a socket.
    finally:
        _jobs_pausing -= 1


def keep_in_step() -> None:
    """Lets the other requests in hand come as far as this one, and waits for nothing else.

    Like a batch's rounds, they then take each step together, while its code is in the CPU's cache.
    """
    if is_module_patched("time"):  # Without gevent, a thread has only the one request.
        time.sleep(0)


class TimeSlice:
    def __init__(self) -> None:
        self._ends = time.perf_counter() + _SLICE

    def give_way_if_spent(self) -> None:
        if time.perf_counter() > self._ends:
            give_way()
            self._ends = time.perf_counter() + _SLICE


class BatchQueue:
    """Admits batches in the order in which they came."""

    def __init__(self, longest_wait: int) -> None:
        self._longest_wait = longest_wait
        self._changed = threading.Condition()
        self._batches: deque[object] = deque()  # The first few have their turn.
        self._closed = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        batch = object()

        def admitted() -> bool:
            return self._batches.index(batch) < _BATCHES_AT_ONCE

        try:
            with self._changed:
                self._batches.append(batch)
                self._changed.wait_for(lambda: admitted() or self._closed, self._longest_wait)
                if not admitted():
                    raise Problem(
                        BUSY, say("Other batches are still ahead. This one was not read.")
                    )
            yield
        finally:
            with self._changed:
                self._batches.remove(batch)
                self._changed.notify_all()

    def close(self) -> None:
        """From now on, a batch that would have to wait is refused."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
