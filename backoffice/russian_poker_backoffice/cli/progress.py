"""A progress bar which, unlike click's, is cleared before other output to the terminal."""

import os
import stat
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from russian_poker.cli.console import write_error, write_output
from russian_poker.i18n.formatter import ENGLISH
from russian_poker.i18n.message import Message, say, say_count
from russian_poker.rendering.formatters import Figure, TextFormatter

_BAR_WIDTH = 24
_SECONDS_BEFORE_ESTIMATE = 1
_READING = say("Reading...")


class Progress(NamedTuple):
    doing: Message = _READING
    share: float | None = None  # Of the whole work, if that is known.


# The desk listens here, in the process in which it runs a command.
listeners: list[Callable[[Progress], None]] = []
result_listeners: list[Callable[[Any], None]] = []


class ProgressBar:
    def __init__(self, files: Sequence[str], lang: str = ENGLISH) -> None:
        self._formatter = TextFormatter.of(lang)
        self._on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._sizes = [*map(_size, files)]
        self._started = time.monotonic()
        self._shown = ""

    def show(self, file_number: int, share_of_file: float, rounds: int) -> None:
        if not (self._on_terminal or listeners):
            return
        figure = Figure(str(rounds))
        counted = say_count("{figure} round...", "{figure} rounds...", rounds, figure=figure)
        share = None
        if all(self._sizes):
            done = sum(self._sizes[:file_number]) + share_of_file * self._sizes[file_number]
            share = min(done / sum(self._sizes), 1)
        self.show_message(counted if rounds else _READING, share)

    def show_message(self, doing: Message, share: float | None = None) -> None:
        """Shows what is being done, with a bar if the share of it that is done is known."""
        for listener in listeners:
            listener(Progress(doing, share))
        if self._on_terminal:
            parts = [self._formatter(doing)]
            if share is not None:
                bar = "#" * int(share * _BAR_WIDTH)
                parts = [f"[{bar:-<{_BAR_WIDTH}}] {share:4.0%}", *parts, self._time_left(share)]
            self._draw("  ".join(parts))

    def clear(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if line != self._shown:
            # Spaces wipe the last line, since a Windows console may show an escape code as text.
            write_error(f"\r{line:<{len(self._shown)}}\r")
            self._shown = line

    def _time_left(self, share: float) -> str:
        elapsed = time.monotonic() - self._started
        if elapsed < _SECONDS_BEFORE_ESTIMATE or not share:
            return ""
        minutes, seconds = divmod(round(elapsed * (1 - share) / share), 60)
        left = f"{minutes}:{seconds:02}"
        return self._formatter(say("{time} left", time=left))


class Terminal(ProgressBar):
    """All that a run shows: its progress, its output and its notes. A run prints nothing itself."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def finish(self, result: object) -> None:
        """Tells any listener what the run found, before its files are written."""
        for show in listeners:
            show(Progress(say("Writing the papers...")))
        for listener in result_listeners:
            listener(result)

    def output(self, output: str | bytes) -> None:
        if output:
            self.clear()
            write_output(output)

    def error(self, text: str) -> None:
        if text:
            self.clear()
            write_error(text)


def _size(file: str) -> int:
    """Returns the file's size, or zero if it is not known, as for a pipe."""
    try:
        facts = os.fstat(0) if file == "-" else Path(file).stat()
    except OSError:
        return 0
    return facts.st_size if stat.S_ISREG(facts.st_mode) else 0
