"""Reads a request's body, whole or not at all, within a limit on its size.

Flask's own reader cuts a chunked body at its limit, and accepts one that ends early.
"""

import zlib
from gzip import BadGzipFile, GzipFile
from wsgiref.types import WSGIEnvironment

from werkzeug.wsgi import get_content_length

from russian_poker.doors.web.turns import TimeSlice
from russian_poker.formats.documents.problems import (
    MALFORMED,
    TIMED_OUT,
    TOO_LARGE,
    UNSUPPORTED_ENCODING,
    Problem,
)
from russian_poker.words.text import quote


class Body:
    """As its sender wrote it, before any compression. Nothing is read until it is asked for."""

    def __init__(self, environ: WSGIEnvironment, most: int) -> None:
        self._limit = _Limit(most)
        self._source: _SentBody | GzipFile = _SentBody(environ, most)
        coding = environ.get("HTTP_CONTENT_ENCODING", "").strip().lower()
        if coding in ("gzip", "x-gzip"):
            self._source = GzipFile(fileobj=self._source, mode="rb")  # type: ignore[call-overload]
        elif coding not in ("", "identity"):
            raise Problem(UNSUPPORTED_ENCODING, f"Only gzip can be decoded, not {quote(coding)}.")

    def read(self, size: int) -> bytes:
        """Gives less than `size` only at the end."""
        try:
            data = self._source.read(size)
        except (BadGzipFile, EOFError, zlib.error):
            raise Problem(MALFORMED, "The body is not gzip, or is damaged or cut short.") from None
        if not self._limit.taken and data.startswith(b"\x1f\x8b"):
            raise Problem(MALFORMED, "The body is compressed. Send Content-Encoding: gzip with it.")
        return self._limit.take(data)


def read_body(environ: WSGIEnvironment, most: int) -> bytes:
    return Body(environ, most).read(most + 1)


class _SentBody:
    def __init__(self, environ: WSGIEnvironment, most: int) -> None:
        self._stream = environ["wsgi.input"]
        self._limit = _Limit(most)
        self._length = get_content_length(environ)
        if self._length is None and not environ.get("wsgi.input_terminated"):
            self._length = 0  # Reading on would wait for the next request.
        self._limit.check(self._length or 0)

    def read(self, size: int) -> bytes:
        if self._length is not None:
            size = min(size, self._length - self._limit.taken)
        try:
            data: bytes = self._stream.read(size)
        except TimeoutError:
            raise Problem(TIMED_OUT, "The body arrived too slowly, or stopped.") from None
        except Exception:  # Each server has errors of its own for these.
            raise Problem(
                MALFORMED, "The body is cut short, or its chunks are malformed."
            ) from None
        self._limit.take(data)
        if self._length is not None and len(data) < size:
            detail = f"The body is cut short: {self._limit.taken} of {self._length} bytes arrived."
            raise Problem(MALFORMED, detail)
        return data


class _Limit:
    """On how much is read in all, and on how long the reader keeps the worker to itself."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._slice = TimeSlice()
        self.taken = 0

    def take(self, data: bytes) -> bytes:
        self.taken += len(data)
        self.check(self.taken)
        self._slice.give_way_if_spent()
        return data

    def check(self, size: int) -> None:
        if size > (most := self._most):
            limit = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
            raise Problem(TOO_LARGE, f"The body of this route can be {limit} at most.")
