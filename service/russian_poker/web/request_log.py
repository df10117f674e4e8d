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
from time import monotonic, perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gevent.monkey import get_original

from russian_poker.documents.answers import Answer, Audited, Operation
from russian_poker.documents.codec import encode_line
from russian_poker.documents.problems import INTERNAL, Problem
from russian_poker.web.metrics import ABANDONED, UNMATCHED, Metrics
from russian_poker.web.scheduling import keep_in_step

# MERGED log: The request log. One that is stalled, closed or full costs only its lines.

_PATIENCE = 1  # Seconds that a line waits for a reader who has fallen behind.
_poll = get_original("select", "poll")  # gevent's would run other requests meanwhile.


class RequestLog:
    def __init__(self, count_lost_line: Callable[[], None]) -> None:
        self._count_lost_line = count_lost_line
        self._among_threads = threading.Lock()
        self._waiting: deque[tuple[float, bytes]] = deque()

    def write(self, fields: Mapping[str, object]) -> None:
        line = encode_line(fields)
        if not line.isascii():  # JSON leaves some terminal controls as they are.
            line = json.dumps(json.loads(line), separators=(",", ":")).encode() + b"\n"
        self._waiting.append((monotonic() + _PATIENCE, line))
        self.flush()

    def flush(self) -> bool:
        """Writes what can be written now, and says whether any line still waits."""
        with self._among_threads:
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


def write_without_waiting(descriptor: int, data: bytes) -> bytes:
    """Gives back what there was no room for.

    It asks first, since making the descriptor non-blocking would do so for every program that
    shares it. A pipe with room takes PIPE_BUF bytes at once, so workers' lines never mix.
    """
    room = _poll()
    room.register(descriptor, select.POLLOUT)
    while data and room.poll(0):
        data = data[os.write(descriptor, data[: select.PIPE_BUF]) :]
    return data


# MERGED records: What is logged and counted of each request. The log holds no card, amount, play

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
