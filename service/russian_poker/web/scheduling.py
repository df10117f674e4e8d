"""How the requests of one worker share its single thread and its memory."""

import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from russian_poker.documents.problems import BUSY, Problem
from russian_poker.i18n.message import say

_SLICE = 0.005  # Seconds.
_PASSES = 5  # Of the event loop. A request needs one each to connect, for its head and its body.
_BATCHES_AT_ONCE = 2  # So one slow client holds no other up. Each may need 64 MiB.

_jobs_pausing = 0


def pause_for_others() -> None:
    """Pauses a long job for long enough that a short request can be answered.

    A second job pauses for longer, or the two would resume back to back and double the wait.
    """
    global _jobs_pausing
    _jobs_pausing += 1
    try:
        for _ in range(_PASSES * min(_jobs_pausing, _BATCHES_AT_ONCE)):
            time.sleep(1e-9)  # gevent resumes `sleep(0)` up to 50 times before it polls a socket.
    finally:
        _jobs_pausing -= 1


def keep_in_step() -> None:
    """Lets the worker's other running requests come as far as this one. It waits for no client.

    This is only for speed, and is called between the steps of a request: reading, loading, judging,
    writing and sending. Under load, many requests then take each step one after another, while its
    code is still in the CPU's cache. A request that is alone goes straight on.
    """
    # Without gevent, which Windows lacks, a thread has only the one request.
    if (monkey := sys.modules.get("gevent.monkey")) and monkey.is_module_patched("time"):
        time.sleep(0)


class TimeSlice:
    """The time for which a long job may run before it pauses for other requests."""

    def __init__(self) -> None:
        self._ends = time.perf_counter() + _SLICE

    def pause_if_spent(self) -> None:
        if time.perf_counter() > self._ends:
            pause_for_others()
            self._ends = time.perf_counter() + _SLICE


class BatchQueue:
    """Limits how many batches run at once. The rest wait in the order in which they came."""

    def __init__(self, longest_wait: int) -> None:
        self._longest_wait = longest_wait
        self._changed = threading.Condition()
        self._batches: deque[object] = deque()  # The first few are running.
        self._closed = False

    @contextmanager
    def slot(self) -> Iterator[None]:
        """Waits until this batch may run, or refuses it as busy."""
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
        """Refuses, from now on, any batch that would have to wait."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
