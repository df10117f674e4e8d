"""Where a command writes: its streams, and files that must never take the place of a log."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from russian_poker.papers.reports import is_report
from russian_poker.words.text import printable


def write(output: str | bytes) -> None:
    """As UTF-8 whatever the locale, like the service."""
    if sys.stdout is None:
        raise click.ClickException("Standard output is closed.")
    # Not `click.echo`: with PYTHONUNBUFFERED, it drops what a filling disk does not take.
    left = memoryview(output.encode() if isinstance(output, str) else output)
    while left:
        left = left[os.write(sys.stdout.fileno(), left) :]


def complain(text: str) -> None:
    if text:
        click.echo(text.encode(), err=True, nl=False)


def check_replaceable(path: Path) -> None:
    """`--csv *.log`, with the name forgotten, names the first log. A suffix proves nothing."""
    if _is_stream(path):
        return
    if path.exists():
        with path.open("r+b") as existing:  # Fails, as it should, if the file is read-only.
            start = existing.read(256)
        if start and not is_report(start):
            raise _refusal(path, "holds something other than an earlier report. Name a new file")
    if not os.access(path.resolve().parent, os.W_OK):
        raise _refusal(path, "is in a folder that is missing or read-only")


@contextmanager
def replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    """What is written takes the place of the file all at once, or not at all."""
    if _is_stream(path):
        with path.open("w", encoding=encoding, newline="") as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".russian-poker-{os.urandom(8).hex()}")
    try:
        with draft.open("x", encoding=encoding, newline="") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        check_replaceable(path)  # Again, since an audit can take minutes.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


def _refusal(path: Path, why: str) -> click.ClickException:
    return click.ClickException(f"{printable(str(path))} {why}.")
