"""One request's id, log line and metrics. The log holds no card, amount, player or key."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from russian_poker.documents.codec import encode
from russian_poker.documents.problems import Problem
from russian_poker.results import Answer, Audited
from russian_poker.web import metrics

_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}")


class Visit:
    route = "unmatched"
    status = 500
    round_id: str | None = None
    digest: str | None = None
    rounds: int | None = None  # Only a batch has this, and only a batch is streamed.

    def __init__(self, environ: WSGIEnvironment) -> None:
        self._started = perf_counter()
        self._method = environ["REQUEST_METHOD"]
        self._codes: set[str] = set()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.request_id = given if _SANE_ID.fullmatch(given) else os.urandom(16).hex()

    def note_answer(self, answer: Answer) -> None:
        self.round_id, self.digest = answer.round.round_id, answer.digest
        if isinstance(answer, Audited):
            self._codes.update(violation.code for violation in answer.violations)

    def note_problem(self, problem: Problem) -> None:
        self._codes.update([error.code for error in problem.errors] or [problem.kind.name])

    def finish(self) -> None:
        seconds = perf_counter() - self._started
        metrics.count_request(self.route, self._method, self.status, seconds)
        line = {
            "time": datetime.now(UTC),
            "request_id": self.request_id,
            "method": self._method,
            "route": self.route,
            "status": self.status,
            "duration_ms": round(seconds * 1000, 3),
            "round_id": self.round_id,
            "digest": self.digest,
            "rounds": self.rounds,
            "errors": sorted(self._codes),
        }
        # One short write, so workers' lines never mix. A broken log must not cost a settlement.
        with suppress(OSError):
            os.write(sys.stdout.fileno(), _escaped(encode(line)) + b"\n")


def _escaped(line: bytes) -> bytes:
    """JSON leaves some terminal controls as they are, and logs are read in terminals."""
    return line if line.isascii() else json.dumps(json.loads(line), separators=(",", ":")).encode()


def visit_of(environ: WSGIEnvironment) -> Visit:
    visit: Visit = environ["russian_poker.visit"]
    return visit


class Observed:
    """Wraps the whole app, so that no answer goes out uncounted."""

    def __init__(self, app: WSGIApplication) -> None:
        self.app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        visit = environ["russian_poker.visit"] = Visit(environ)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            visit.status = int(status[:3])
            headers += ("X-Request-ID", visit.request_id), ("X-Content-Type-Options", "nosniff")
            return start_response(status, headers, exc_info)

        body = self.app(environ, start)
        if visit.rounds is not None:
            return _streamed(body, visit)
        visit.finish()  # Before sending: whoever has the answer can count on it being counted.
        return body


def _streamed(body: Iterable[bytes], visit: Visit) -> Iterator[bytes]:
    try:
        yield from body
    finally:
        visit.finish()
