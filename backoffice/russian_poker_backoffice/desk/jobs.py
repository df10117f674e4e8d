"""Runs a command in a process of its own, so that it can be watched and stopped."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from pathlib import Path
from pkgutil import resolve_name
from threading import Thread
from typing import Any, ClassVar

import click

from russian_poker.cli.console import reporting_failures, use_utf8
from russian_poker_backoffice.cli import progress
from russian_poker_backoffice.cli.pool import die_with_parent
from russian_poker_backoffice.cli.progress import Progress

OUTPUT, NOTES = "output.txt", "notes.txt"  # A command's standard output and standard error.

_SECONDS_TO_TIDY = 5


class Job:
    """A click command, named as "module:name", that is run in a folder.

    `on_end` is called in another thread, before `is_running` turns false. `on_result` is called
    in the command's own process, with what it gives to `Terminal.finish`.
    """

    _running: ClassVar[set["Job"]] = set()

    def __init__(
        self,
        command: str,
        arguments: Sequence[str],
        folder: Path,
        on_end: Callable[["Job"], None] = lambda _: None,
        on_result: Callable[[Any], None] | None = None,
    ) -> None:
        self.progress = Progress()
        self.was_stopped = False
        context = get_context("spawn")  # A server's threads cannot safely be forked.
        ours, theirs = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_run, args=(command, arguments, folder, theirs, on_result)
        )
        with theirs:
            self._process.start()
        self._running.add(self)
        self._watcher = Thread(target=self._watch, args=(ours, on_end))
        self._watcher.start()

    @property
    def is_running(self) -> bool:
        return self._watcher.is_alive()

    @property
    def status(self) -> int | None:
        """The command's exit status, once it has one."""
        return self._process.exitcode

    def stop(self) -> None:
        """Ends the command, and waits until it has."""
        self.was_stopped = self.was_stopped or self.status is None
        self._process.terminate()
        self._watcher.join(_SECONDS_TO_TIDY)
        self._process.kill()
        self._watcher.join()

    @classmethod
    def stop_all(cls) -> None:
        for job in [*cls._running]:
            job.stop()

    def _watch(self, pipe: Connection, on_end: Callable[["Job"], None]) -> None:
        with pipe, suppress(EOFError, OSError):
            # On Windows, the pipe never ends if the process was stopped before it had taken it.
            while pipe in wait([pipe, self._process.sentinel]):
                self.progress = pipe.recv()
        self._process.join()
        try:
            on_end(self)
        finally:
            self._running.discard(self)


def _run(
    name: str,
    arguments: Sequence[str],
    folder: Path,
    pipe: Connection,
    on_result: Callable[[Any], None] | None,
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the desk's to deal with.
    Thread(target=die_with_parent, daemon=True).start()
    os.chdir(folder)
    for stream, file in (sys.stderr, NOTES), (sys.stdout, OUTPUT):
        with Path(file).open("wb") as target:
            os.dup2(target.fileno(), stream.fileno())
    use_utf8()
    progress.listeners.append(pipe.send)
    if on_result:
        progress.result_listeners.append(on_result)
    command: click.Command = resolve_name(name)
    with (
        click.Context(command) as outer,
        reporting_failures(outer),
        command.make_context(command.name, [*arguments], outer) as context,
    ):
        command.invoke(context)
