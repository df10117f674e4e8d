"""What is logged and counted of each request. The log holds no card, amount, player or key."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from russian_poker.doors.web.log import RequestLog
from russian_poker.doors.web.metrics import ABANDONED, UNMATCHED, Metrics
from russian_poker.doors.web.turns import keep_in_step
from russian_poker.formats.documents.problems import INTERNAL, Problem
from russian_poker.formats.results import Answer, Audited, Operation

_SANE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}")
# W3C Trace Context: a version, the trace, its parent and flags. A later version may add more.
_TRACEPARENT = re.compile(
    r"(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?"
)


class RequestRecord:
    def __init__(self, environ: WSGIEnvironment, metrics: Metrics, log: RequestLog) -> None:
        self._started = perf_counter()
        self.metrics, self._log = metrics, log
        self._method = environ["REQUEST_METHOD"]
        self._codes: set[str] = set()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.request_id = given if _SANE_ID.fullmatch(given) else os.urandom(16).hex()
        traced = _TRACEPARENT.fullmatch(environ.get("HTTP_TRACEPARENT", ""))
        self._trace_id = traced[1] if traced else None
        self.route = UNMATCHED
        self.status = INTERNAL.status
        self.operation: Operation | None = None  # Once this is set, answers count as rounds.
        self.round_id: str | None = None
        self.digest: str | None = None
        self.rounds: int | None = None  # Only a batch has this, and only a batch is streamed.

    def note(self, *answers: Answer | Problem) -> None:
        if self.operation:
            self.metrics.count_rounds(self.operation, answers)
        for answer in answers:
            if isinstance(answer, Problem):
                self._codes.update([fault.code for fault in answer.errors] or [answer.kind.name])
            elif isinstance(answer, Audited):
                self._codes.update([violation.code for violation in answer.violations])

    @contextmanager
    def streaming(self, operation: Operation, rounds: int) -> Iterator[None]:
        """A batch's 200 goes out before its rounds are answered. This records how it ended."""
        self.operation, self.rounds = operation, rounds
        try:
            yield
        except GeneratorExit:
            self.status = ABANDONED
            self._codes.add("abandoned")
            raise
        except Exception:
            self._codes.add(INTERNAL.name)
            raise
        finally:
            if INTERNAL.name in self._codes:
                self.status = INTERNAL.status
            self.finish()

    def finish(self) -> None:
        seconds = perf_counter() - self._started
        self.metrics.count_request(self.route, self._method, self.status, seconds)
        self._log.write(
            {
                "time": datetime.now(UTC),
                "request_id": self.request_id,
                "trace_id": self._trace_id,
                "method": self._method,
                "route": self.route,
                "status": self.status,
                "duration_ms": round(seconds * 1000, 3),
                "round_id": self.round_id,
                "digest": self.digest,
                "rounds": self.rounds,
                "errors": sorted(self._codes),
            }
        )


def record_of(environ: WSGIEnvironment) -> RequestRecord:
    record: RequestRecord = environ["russian_poker.record"]
    return record


def recorded(wsgi_app: WSGIApplication, metrics: Metrics, log: RequestLog) -> WSGIApplication:
    """Middleware around all of Flask, so that no answer goes out uncounted."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        record = environ["russian_poker.record"] = RequestRecord(environ, metrics, log)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            record.status = int(status[:3])
            headers += ("X-Request-ID", record.request_id), ("X-Content-Type-Options", "nosniff")
            return start_response(status, headers, exc_info)

        body = wsgi_app(environ, start)
        if record.rounds is None:
            record.finish()  # Before sending: whoever has the answer can count on it being counted.
        keep_in_step()
        return body

    return answer
