"""A log as it is kept on disk: perhaps compressed, perhaps behind the NULs of a rotation."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.window import read_head
from russian_poker.words.message import say

_GZIP = b"\x1f\x8b"


class Content(NamedTuple):
    head: bytes  # Enough to tell what it is.
    stream: IO[bytes]  # All of it, the head included.


@contextmanager
def content_of(file: IO[bytes]) -> Iterator[Content]:
    content = _previewed(file)
    if not content.head.startswith(_GZIP):
        yield content
        return
    try:
        yield _previewed(gzip.GzipFile(fileobj=content.stream))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise Problem(MALFORMED, say("The gzip file is damaged or cut short.")) from None


def _previewed(source: IO[bytes] | gzip.GzipFile) -> Content:
    head = read_head(source.read)
    return Content(head, io.BufferedReader(_Rejoined(head, source)))


class _Rejoined(io.RawIOBase):
    """Puts the head back in front of a stream, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)
