"""What is logged and counted of each request. The log holds no card, amount, player or key."""

import json
import os
import re
import select
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from time import monotonic, perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from russian_poker.documents.answers import Answer, Audited, Operation
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import INTERNAL, Problem
from russian_poker.web.metrics import ABANDONED, UNMATCHED, Metrics
from russian_poker.web.scheduling import keep_in_step

_MAX_WAIT = 1  # Seconds that a line waits for a reader who has fallen behind.
_REQUEST_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:=+/-]{0,127}")
# W3C Trace Context: a version, the trace, its parent and flags. A later version may add more.
_TRACEPARENT = re.compile(
    r"(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?"
)


class RequestLog:
    """Writes JSON lines to standard output. If that is stalled, closed or full, they are lost."""

    def __init__(self, count_lost_line: Callable[[], None]) -> None:
        self._count_lost_line = count_lost_line
        self._lock = threading.Lock()
        self._waiting: deque[tuple[float, bytes]] = deque()

    def write(self, fields: Mapping[str, object]) -> None:
        line = encode_line(fields)
        if not line.isascii():  # JSON leaves some terminal controls as they are.
            line = json.dumps(json.loads(line), separators=(",", ":")).encode() + b"\n"
        self._waiting.append((monotonic() + _MAX_WAIT, line))
        self.flush()

    def flush(self) -> bool:
        """Writes what can be written now, and says whether any line still waits."""
        with self._lock:
            while self._waiting:
                deadline, rest = self._waiting.popleft()
                # With standard output closed, `sys.stdout` is None.
                with suppress(OSError, ValueError, AttributeError):
                    rest = write_without_waiting(sys.stdout.fileno(), rest)
                    if rest and monotonic() < deadline:
                        self._waiting.appendleft((deadline, rest))
                        return True
                if rest:
                    self._count_lost_line()
        return False


class RequestRecord:
    """What is known of one request. Its route fills it in, and `finish` logs and counts it."""

    def __init__(self, environ: WSGIEnvironment, metrics: Metrics, log: RequestLog | None) -> None:
        self._started = perf_counter()
        self.metrics, self._log = metrics, log
        self._method = environ["REQUEST_METHOD"]
        self._codes: set[str] = set()
        given = environ.get("HTTP_X_REQUEST_ID", "")
        self.request_id = given if _REQUEST_ID.fullmatch(given) else os.urandom(16).hex()
        traced = _TRACEPARENT.fullmatch(environ.get("HTTP_TRACEPARENT", ""))
        self._trace_id = traced[1] if traced else None
        # The caller is only trying a round out, or has had it counted already.
        self._is_dry_run = environ.get("HTTP_X_DRY_RUN") == "1"
        self.client: str | None = None
        self.route = UNMATCHED
        self.status = INTERNAL.status
        self.operation: Operation | None = None  # Once this is set, answers count as rounds.
        self.round_id: str | None = None
        self.digest: str | None = None
        self.rounds: int | None = None  # Only a batch has this, and only a batch is streamed.

    def add_answers(self, *answers: Answer | Problem) -> None:
        """Counts the answers, and keeps their error codes for the log."""
        if self.operation and not self._is_dry_run:
            self.metrics.count_rounds(self.operation, answers)
        for answer in answers:
            if isinstance(answer, Problem):
                self._codes.update([fault.code for fault in answer.errors] or [answer.kind.name])
            elif isinstance(answer, Audited):
                self._codes.update([violation.code for violation in answer.violations])

    def add_refusal_in_play(self, problem: Problem) -> None:
        if not self._is_dry_run:
            self.metrics.count_violations_in_play(problem.errors)

    @contextmanager
    def streaming(self, operation: Operation, rounds: int) -> Iterator[None]:
        """Records how a batch ended, since its 200 goes out before its rounds are answered."""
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
        if self._log is None:
            return
        self._log.write(
            {
                "time": datetime.now(UTC),
                "request_id": self.request_id,
                "trace_id": self._trace_id,
                "client": self.client,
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


def with_recording(
    wsgi_app: WSGIApplication, metrics: Metrics, log: RequestLog | None
) -> WSGIApplication:
    """Wraps all of Flask in middleware that logs and counts each request, however it ends."""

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


def write_without_waiting(descriptor: int, data: bytes) -> bytes:
    """Writes as much as there is room for, and returns the rest.

    It polls first, since making the descriptor non-blocking would do so for every program that
    shares it. A pipe with room takes PIPE_BUF bytes at once, so workers' lines never mix.
    """
    room = _original_poll()()
    room.register(descriptor, select.POLLOUT)
    while data and room.poll(0):
        data = data[os.write(descriptor, data[: select.PIPE_BUF]) :]
    return data


@cache
def _original_poll() -> Any:
    """Returns `select.poll` unpatched, since gevent's would run other requests meanwhile."""
    from gevent.monkey import get_original  # Windows has neither, and its app writes no log.

    return get_original("select", "poll")
