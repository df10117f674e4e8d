"""Opening the files that a command is given, and taking their digests as they are read."""

import hashlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import click

from russian_poker.documents.problems import MALFORMED, Problem, why_unreadable
from russian_poker.i18n.message import say


def name_of(file: str) -> str:
    return "<stdin>" if file == "-" else click.format_filename(file)


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    """Opens a file, or standard input for -. A failure to open or read it raises `Problem`."""
    if file == "-" and sys.stdin is None:
        raise Problem(MALFORMED, say("Standard input is closed."))
    try:
        with click.open_file(file, "rb") as stream:
            yield stream
    except OSError as error:
        raise Problem(MALFORMED, why_unreadable(error)) from None


class DigestingReader(io.RawIOBase):
    """Hashes a stream as it is read, since a pipe cannot be read a second time."""

    def __init__(self, source: IO[bytes]) -> None:
        self.digest: str | None = None  # Once the stream has been read to its end.
        self._source, self._sha256 = source, hashlib.sha256()

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        self._sha256.update(data)
        if not data:
            self.digest = f"sha256:{self._sha256.hexdigest()}"
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    # The progress bar asks these how much is left.

    def seekable(self) -> bool:
        return self._source.seekable()

    def tell(self) -> int:
        return self._source.tell()

    def fileno(self) -> int:
        return self._source.fileno()
