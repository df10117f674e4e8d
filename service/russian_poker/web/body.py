"""Reads a request's body, whole or not at all, within a limit on its size.

Flask's own reader cuts a chunked body at its limit, and accepts one that ends early.
"""

import re
import zlib
from gzip import BadGzipFile, GzipFile
from wsgiref.types import WSGIEnvironment

from werkzeug.wsgi import get_content_length

from russian_poker.documents.problems import (
    MALFORMED,
    TIMED_OUT,
    TOO_LARGE,
    UNSUPPORTED_ENCODING,
    Problem,
)
from russian_poker.i18n.message import Quoted, say, say_count
from russian_poker.web.scheduling import TimeSlice

_FILE_NAME = re.compile(rb'[^\n{\["=]{1,255}\.(jsonl?|ndjson|txt|gz)', re.IGNORECASE)


class Body:
    """A request's body, decompressed. Nothing is read until it is asked for."""

    def __init__(self, environ: WSGIEnvironment, max_bytes: int) -> None:
        self._max_bytes, self._taken, self._slice = max_bytes, 0, TimeSlice()
        self._source: _RawBody | GzipFile = _RawBody(environ, max_bytes, self._slice)
        coding = environ.get("HTTP_CONTENT_ENCODING", "").strip().lower()
        if coding in ("gzip", "x-gzip"):
            self._source = GzipFile(fileobj=self._source, mode="rb")  # type: ignore[call-overload]
        elif coding not in ("", "identity"):
            detail = say("Only gzip can be decoded, not {coding}.", coding=Quoted(coding))
            raise Problem(UNSUPPORTED_ENCODING, detail)

    def read(self, size: int) -> bytes:
        """Returns the next `size` bytes, or fewer only at the end."""
        self._slice.pause_if_spent()  # Before, since a wait for a short body is no long job.
        try:
            data = self._source.read(size)
        except (BadGzipFile, EOFError, zlib.error):
            detail = say("The body is not gzip, or is damaged or cut short.")
            raise Problem(MALFORMED, detail) from None
        if not self._taken:
            _check_start(data)
        self._taken += len(data)
        _check_size(self._taken, self._max_bytes)
        return data


def read_body(environ: WSGIEnvironment, max_bytes: int) -> bytes:
    return Body(environ, max_bytes).read(max_bytes + 1)


def _check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        mib, kib = max_bytes // 1024**2, max_bytes // 1024
        limit = say("{size} MiB", size=mib) if mib else say("{size} KiB", size=kib)
        raise Problem(TOO_LARGE, say("The body of this route can be {limit} at most.", limit=limit))


def _check_start(data: bytes) -> None:
    """Refuses a body that was sent in the wrong way, and says the right one."""
    if data.startswith(b"\x1f\x8b"):
        detail = say("The body is compressed. Send Content-Encoding: gzip with it.")
        raise Problem(MALFORMED, detail)
    if _FILE_NAME.fullmatch(data):
        detail = say("The body is only a file's name. To send the file, give curl -d @round.json")
        raise Problem(MALFORMED, detail)


class _RawBody:
    """The bytes as they arrive, held to the length that was declared."""

    def __init__(self, environ: WSGIEnvironment, max_bytes: int, time_slice: TimeSlice) -> None:
        self._stream = environ["wsgi.input"]
        self._max_bytes, self._taken, self._slice = max_bytes, 0, time_slice
        self._length = get_content_length(environ)
        if self._length is None and not environ.get("wsgi.input_terminated"):
            self._length = 0  # Reading on would wait for the next request.
        _check_size(self._length or 0, max_bytes)

    def read(self, size: int) -> bytes:
        self._slice.pause_if_spent()  # gzip may read many times for one byte that it gives.
        if self._length is not None:
            size = min(size, self._length - self._taken)
        try:
            data: bytes = self._stream.read(size)
        except TimeoutError:
            raise Problem(TIMED_OUT, say("The body arrived too slowly, or stopped.")) from None
        except Exception:  # Each server has errors of its own for these.
            detail = say("The body is cut short, or its chunks are malformed.")
            raise Problem(MALFORMED, detail) from None
        self._taken += len(data)
        _check_size(self._taken, self._max_bytes)
        if self._length is not None and len(data) < size:
            detail = say_count(
                "The body is cut short: {taken} of {count} byte arrived.",
                "The body is cut short: {taken} of {count} bytes arrived.",
                self._length,
                taken=self._taken,
            )
            raise Problem(MALFORMED, detail)
        return data
