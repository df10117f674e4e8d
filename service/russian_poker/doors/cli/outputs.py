"""Where a command writes: its streams, and files that are left either old or new."""

import atexit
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


def holds_anything(file: Path) -> bool:
    return file.stat().st_size > 0 if file.is_file() else file.exists() and not is_stream(file)


def check_file(path: Path, *, replace: bool) -> None:
    """Stops the command unless the file is new or empty, or may be replaced."""
    if is_stream(path):
        return
    name = printable(str(path))
    if holds_anything(path) and not replace:
        raise Failure(say("{path} is not empty. Name a new file, or add --replace.", path=name))
    try:
        if path.exists():
            path.open("r+b").close()
    except PermissionError:  # On Windows, last month's report is often still open in Excel.
        raise Failure(
            say("{path} is read-only, or is open in another program.", path=name)
        ) from None
    check_writable(path.resolve().parent, name)


def check_writable(folder: Path, output_name: str) -> None:
    if not os.access(folder, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=output_name))


@contextmanager
def writing(path: Path, *, replace: bool) -> Iterator[IO[bytes]]:
    """Opens a stream whose bytes take the place of the file all at once, or not at all."""
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    with draft_in(target.parent) as draft:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        check_file(path, replace=replace)  # Again, since an audit can take minutes.
        draft.replace(target)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Gives a new hidden name in the folder, and afterwards removes whatever has that name."""
    draft = folder / f".russian-poker-{os.urandom(8).hex()}"
    atexit.register(_remove, draft)  # In case a signal cuts short the removal below.
    try:
        yield draft
    finally:
        _remove(draft)


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft, ignore_errors=True)
    elif draft.exists():
        draft.unlink()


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


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()
