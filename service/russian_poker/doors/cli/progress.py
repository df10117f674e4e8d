"""A progress bar. Unlike click's, it can step aside for output to the same terminal."""

import sys
import time
from collections.abc import Sequence
from pathlib import Path

from russian_poker.doors.cli.outputs import complain

_BAR = 24
_SECONDS_TO_JUDGE_THE_PACE = 1


class ProgressBar:
    def __init__(self, files: Sequence[str]) -> None:
        self._on_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._sizes = [*map(_size, files)]
        self._started = time.monotonic()
        self._shown = ""

    def show(self, file_number: int, share_of_file: float, rounds: int) -> None:
        if not self._on_terminal:
            return
        parts = [f"{rounds:,} rounds..." if rounds else "Reading..."]
        if all(self._sizes):
            done = sum(self._sizes[:file_number]) + share_of_file * self._sizes[file_number]
            share = min(done / sum(self._sizes), 1)
            bar = "#" * int(share * _BAR)
            parts = [f"[{bar:-<{_BAR}}] {share:4.0%}", *parts, self._time_left(share)]
        self._draw("  ".join(parts))

    def clear(self) -> None:
        self._draw("")

    def _draw(self, line: str) -> None:
        if line != self._shown:
            self._shown = line
            complain(f"\r{line}\x1b[K")

    def _time_left(self, share: float) -> str:
        elapsed = time.monotonic() - self._started
        if elapsed < _SECONDS_TO_JUDGE_THE_PACE or not share:
            return ""
        minutes, seconds = divmod(round(elapsed * (1 - share) / share), 60)
        return f"{minutes}:{seconds:02} left"


def _size(file: str) -> int:
    """Zero if it is not known, as for a pipe."""
    path = Path("/dev/stdin" if file == "-" else file)
    try:
        return path.stat().st_size if path.is_file() else 0
    except OSError:
        return 0
