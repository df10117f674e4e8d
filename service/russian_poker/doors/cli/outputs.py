"""Where a command writes: its streams, and files that must never take the place of a log."""

import errno
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from russian_poker.doors.cli.statuses import Failure
from russian_poker.papers.reports import is_report
from russian_poker.words.message import say
from russian_poker.words.text import printable


def use_utf8() -> None:
    """So that click's own messages are as ours are, whatever the locale or the code page."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write(output: str | bytes) -> None:
    """As UTF-8, like the service."""
    if sys.stdout is None:
        raise Failure(say("Standard output is closed."))
    _send(output.encode() if isinstance(output, str) else output, sys.stdout)


def complain(text: str) -> None:
    if text and sys.stderr is not None:
        _send(text.encode(), sys.stderr)


def check_replaceable(path: Path) -> None:
    """`--csv *.log`, with the name forgotten, names the first log. A suffix proves nothing."""
    if _is_stream(path):
        return
    name = printable(str(path))
    if path.exists():
        try:
            with path.open("r+b") as existing:
                is_ours = not existing.peek(1) or is_report(existing)
        except PermissionError:  # On Windows, last month's report is often still open in Excel.
            raise Failure(
                say("{path} is read-only, or is open in another program.", path=name)
            ) from None
        if not is_ours:
            raise Failure(
                say(
                    "{path} holds something other than an earlier report. Name a new file.",
                    path=name,
                )
            )
    if not os.access(path.resolve().parent, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=name))


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """What is written takes the place of the file all at once, or not at all."""
    if _is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(draft_name())
    try:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        check_replaceable(path)  # Again, since an audit can take minutes.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def draft_name() -> str:
    return f".russian-poker-{os.urandom(8).hex()}"


def _send(output: bytes, stream: TextIO) -> None:
    """`click.echo` may drop what a filling disk does not take, and `os.write` garbles a console."""
    left = memoryview(output)
    try:
        with open(stream.fileno(), "wb", buffering=0, closefd=False) as raw:
            while left:
                left = left[raw.write(left) :]
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows says of a pipe that has been closed.
            raise BrokenPipeError from error
        raise


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()
