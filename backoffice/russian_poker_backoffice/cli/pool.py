"""Worker processes that apply one function to many tasks, and the signals that end them.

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
from typing import NoReturn, TypeVar

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.cli.console import SIGNALLED, Failure
from russian_poker.i18n.message import say

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 60  # It waits on some 64 things at once, and Python needs a few of them.
# No system has them all. A crash's own, such as SEGV, would come again once a handler returned.
_ENDING = "HUP INT QUIT TERM BREAK ABRT TRAP SYS USR1 USR2 ALRM VTALRM PROF XCPU POLL PWR STKFLT"


def exit_on_signals() -> None:
    """Makes a signal end the command by an exception, which removes its drafts and its workers."""
    # What is ignored stays so, as SIGHUP is under nohup.
    caught = [each for each in _ending_signals() if signal.getsignal(each) != signal.SIG_IGN]

    def on_signal(number: int, _: object) -> NoReturn:
        for each in caught:  # A second one must not cut the tidying short.
            signal.signal(each, lambda *_: None)
        sys.exit(SIGNALLED + number)

    for each in caught:
        signal.signal(each, on_signal)


def map_in_order(
    work: Callable[[Task], Result], tasks: Iterator[Task], processes: int
) -> Generator[Result, None, None]:
    """Yields each task's result in order, reading only a few ahead. Closing it ends the workers."""
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    first = [*islice(tasks, processes)]
    tasks = chain(first, tasks)
    if len(first) <= 1:
        yield from map(work, tasks)
        return
    with ExitStack() as started:
        with _signals_blocked():
            idle = [started.enter_context(_start_worker(work)) for _ in first]
        yield from _distribute(tasks, idle)


def _distribute(tasks: Iterator[Task], idle: list[Connection]) -> Iterator[Result]:
    """Sends each task to an idle worker, and yields the results in order.

    A worker has one task at a time, so neither end of a pipe can wait on the other.
    """
    most_ahead = 2 * len(idle)
    busy: dict[Connection, int] = {}
    done: dict[int, Result] = {}
    next_number = 0

    def collect() -> None:
        ready = wait(busy)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            with _failing_if_worker_died():
                done[busy.pop(pipe)] = pipe.recv()
            idle.append(pipe)

    def in_order() -> Iterator[Result]:
        nonlocal next_number
        while next_number in done:
            yield done.pop(next_number)
            next_number += 1

    for number, task in enumerate(tasks):
        while not idle or (len(done) >= most_ahead and next_number not in done):
            collect()
        pipe = idle.pop()
        busy[pipe] = number
        with _failing_if_worker_died():
            pipe.send(task)
        yield from in_order()
    while busy:
        collect()
        yield from in_order()


@contextmanager
def _failing_if_worker_died() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise Failure(say("A worker process died, so the work is unfinished.")) from None


def _ending_signals() -> list[int]:
    """Returns the signals that end a process unless it catches them."""
    named = [getattr(signal, f"SIG{name}", None) for name in _ENDING.split()]
    real_time = range(getattr(signal, "SIGRTMIN", signal.NSIG), signal.NSIG)
    return [*filter(None, named), *{*real_time} & signal.valid_signals()]


@contextmanager
def _signals_blocked() -> Iterator[None]:
    """Blocks signals while workers start, since a fork must not run its parent's handlers."""
    before = _set_signal_mask(_ending_signals())
    try:
        yield
    finally:
        _set_signal_mask(before)


def _set_signal_mask(signals: Iterable[int]) -> Iterable[int]:
    """Sets the signal mask, and returns the old one. Windows has none, but never forks."""
    if hasattr(signal, "pthread_sigmask"):
        return signal.pthread_sigmask(signal.SIG_SETMASK, signals)
    return ()


@contextmanager
def _start_worker(work: Callable[[Task], Result]) -> Iterator[Connection]:
    ours, theirs = Pipe()
    process = Process(target=_worker_main, args=(work, theirs))
    with theirs:
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _worker_main(work: Callable[[Task], Result], pipe: Connection) -> None:
    # Ctrl-C and a hang-up reach every process, and are the parent's to deal with.
    for number in _ending_signals():
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    _set_signal_mask(())
    Thread(target=die_with_parent, daemon=True).start()
    collect_garbage_rarely()  # A process that was spawned has none of its parent's settings.
    with suppress(EOFError, ConnectionError):  # It may see its parent's death here first.
        while True:
            pipe.send(work(pipe.recv()))


def die_with_parent() -> None:
    """Waits for the parent process to end, and then ends this one. It needs a thread."""
    if parent := parent_process():
        parent.join()
        os._exit(0)
