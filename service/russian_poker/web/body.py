"""Reads a request's body, whole or not at all, within limits of size and time.

Flask's own reader cuts a chunked body at its limit, and accepts one that ends early.
"""

from io import BytesIO
from typing import Any

import gevent
from gunicorn.http.errors import ParseException

from russian_poker.documents.problems import MALFORMED, TIMED_OUT, TOO_LARGE, Problem
from russian_poker.web.turns import give_way

_STEP = 16 * 1024
_STEPS_PER_TIMEOUT = 64  # So each MiB gets the time limit afresh.


def read_body(environ: dict[str, Any], most: int, seconds: int) -> bytes:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    if declared > most:
        raise _too_large(most)
    body = BytesIO()
    try:
        while _read_on(environ["wsgi.input"], body, most, seconds):
            pass
    except TimeoutError:
        raise Problem(TIMED_OUT, f"The body did not arrive within {seconds} seconds.") from None
    except (OSError, ParseException):
        raise Problem(MALFORMED, "The body is cut short, or its chunks are malformed.") from None
    if body.tell() < declared:
        detail = f"The body is cut short: {body.tell()} of {declared} bytes arrived."
        raise Problem(MALFORMED, detail)
    return body.getvalue()


def _read_on(stream: Any, body: BytesIO, most: int, seconds: int) -> bool:
    """Reads up to a MiB more, and says whether there may be more still."""
    with gevent.Timeout(seconds, TimeoutError):
        for _ in range(_STEPS_PER_TIMEOUT):
            length = body.write(stream.read(_STEP))
            if body.tell() > most:
                raise _too_large(most)
            if length < _STEP:
                return False
            give_way()  # A fast upload never blocks, and would keep the worker to itself.
    return True


def _too_large(most: int) -> Problem:
    size = f"{most >> 20} MiB" if most >> 20 else f"{most >> 10} KiB"
    return Problem(TOO_LARGE, f"The body of this route can be {size} at most.")
