"""One function over many tasks, on several cores, with the results in the tasks' order.

The standard pools share one queue and its locks, so a process killed at the wrong moment hangs
them for good. Here each process has a pipe of its own, and its death is the end of that pipe.
"""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, islice
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import TypeVar

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.cli.console import Failure, ending_signals
from russian_poker.i18n.message import say

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # It waits on some 64 things at once, and Python needs a few of them.


def map_in_order(
    work: Callable[[Task], Result], tasks: Iterator[Task], processes: int
) -> Generator[Result, None, None]:
    """Reads only a few tasks ahead. Closing it ends the processes."""
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    first = [*islice(tasks, processes)]
    tasks = chain(first, tasks)
    if len(first) <= 1:
        yield from map(work, tasks)
        return
    with ExitStack() as started:
        with _signals_held():
            idle = [started.enter_context(_process(work)) for _ in first]
        yield from _share_out(tasks, idle)


def _share_out(tasks: Iterator[Task], idle: list[Connection]) -> Iterator[Result]:
    """A process has one task at a time, so neither end of a pipe can wait on the other."""
    most_ahead = 2 * len(idle)
    busy: dict[Connection, int] = {}
    done: dict[int, Result] = {}
    due = 0

    def collect() -> None:
        ready = wait(busy)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            with _death_noticed():
                done[busy.pop(pipe)] = pipe.recv()
            idle.append(pipe)

    def in_order() -> Iterator[Result]:
        nonlocal due
        while due in done:
            yield done.pop(due)
            due += 1

    for number, task in enumerate(tasks):
        while not idle or (len(done) >= most_ahead and due not in done):
            collect()
        pipe = idle.pop()
        busy[pipe] = number
        with _death_noticed():
            pipe.send(task)
        yield from in_order()
    while busy:
        collect()
        yield from in_order()


@contextmanager
def _death_noticed() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Failure(say("A worker process died, so the work is unfinished.")) from None


@contextmanager
def _signals_held() -> Iterator[None]:
    """A forked process has its parent's handlers, and must not run them."""
    before = _hold_only(ending_signals())
    try:
        yield
    finally:
        _hold_only(before)


def _hold_only(signals: Iterable[int]) -> Iterable[int]:
    """Gives those that were held until now. Windows holds none, but then it never forks."""
    if hasattr(signal, "pthread_sigmask"):
        return signal.pthread_sigmask(signal.SIG_SETMASK, signals)
    return ()


@contextmanager
def _process(work: Callable[[Task], Result]) -> Iterator[Connection]:
    ours, theirs = Pipe()
    process = Process(target=_work_for_parent, args=(work, theirs))
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _work_for_parent(work: Callable[[Task], Result], pipe: Connection) -> None:
    # Ctrl-C and a hang-up reach every process, and are the parent's to deal with.
    for number in ending_signals():
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    _hold_only(())
    Thread(target=_die_with_parent, daemon=True).start()
    collect_garbage_rarely()  # A process that was spawned has none of its parent's settings.
    with suppress(EOFError, ConnectionError):  # It may see its parent's death here first.
        while True:
            pipe.send(work(pipe.recv()))


def _die_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)
