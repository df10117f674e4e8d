"""gunicorn's gevent worker, changed to time out slow clients, stop gently and refuse in JSON."""

import signal
from contextlib import nullcontext, suppress
from functools import partial
from http import HTTPStatus
from time import monotonic
from types import SimpleNamespace
from typing import Any

import gevent
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from russian_poker.documents.codec import encode
from russian_poker.documents.problems import (
    HEADERS_TOO_LARGE,
    MALFORMED,
    URI_TOO_LONG,
    Problem,
)
from russian_poker.i18n.formatter import ENGLISH
from russian_poker.i18n.message import say
from russian_poker.server.connections import Connection, Listener
from russian_poker.web.app import App
from russian_poker.web.scheduling import keep_in_step

STOP_SIGNALS = (signal.SIGTERM, signal.SIGQUIT, signal.SIGINT)

_TICK = 0.05  # Seconds between two looks at the event loop's lag.
_IDLE_AT_STOP = 1  # Seconds for which a stop keeps a connection that may be about to be used.
_DISCARD_BYTES = 64 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    wsgi: App

    def init_process(self) -> None:
        """Lets SIGTERM kill a worker that is starting: it has no clients, and may have old keys."""
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        super().init_process()

    def init_signals(self) -> None:
        super().init_signals()
        # The master passes Ctrl-C on as SIGQUIT, and quitting twice ends in a traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)  # The master held them back.

    def run(self) -> None:
        """Serves until it is told to stop, and then until all who have connected are answered."""
        [listening] = self.sockets
        # `handle` asks for the listener's address, and may do so after we have closed it.
        address = listening.getsockname()
        handle = partial(self.handle, SimpleNamespace(getsockname=lambda: address))
        listener = Listener(listening, handle, self.wsgi.settings.read_timeout)
        self._due = monotonic()
        while self.alive:
            listener.close_idle(self.cfg.keepalive)
            self._tick()

        listener.close()
        # The master kills a worker that outlasts `graceful_timeout`. A 503 is better than that.
        gevent.spawn_later(self.cfg.graceful_timeout / 2, self.wsgi.batch_queue.close)
        while listener.connections or self.wsgi.request_log.flush():
            listener.close_idle(_IDLE_AT_STOP)
            self._tick()

    def _tick(self) -> None:
        """Sends the heartbeat, flushes the log, sleeps, and measures the event loop's lag."""
        self.notify()
        self.wsgi.request_log.flush()
        gevent.sleep(max(self._due - monotonic(), 0))
        # Every tick that a stall swallowed counts, as every request in it would have waited.
        while (lag := monotonic() - self._due) >= 0:
            self.wsgi.metrics.count_lag(lag)
            self._due += _TICK

    def timeout_ctx(self) -> nullcontext[None]:
        """Sets no timer for each request, since `run` closes the connections that are idle."""
        return nullcontext()

    def handle_request(self, listener_name: Any, req: Any, sock: Connection, addr: Any) -> None:
        sock.begin_request()
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection quietly.
        finally:
            sock.flush()
            keep_in_step()
            self._discard_body(req)
            sock.end_request()

    def _discard_body(self, req: Any) -> None:
        """Reads the rest of a refused body. A close would cost its sender the answer."""
        with suppress(OSError, ParseException):
            if req.body.failed or not req.body.read(1):
                return
            with gevent.Timeout(self.wsgi.settings.read_timeout, TimeoutError):
                while req.body.read(_DISCARD_BYTES):
                    pass
                return
        req.force_close()

    def handle_error(self, req: Any, client: Connection, addr: Any, exc: BaseException) -> None:
        """Answers invalid HTTP with a problem.

        gunicorn would answer in HTML, and log the bad header, which may hold an API key.
        """
        if not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        if isinstance(exc, LimitRequestLine):
            problem = Problem(URI_TOO_LONG, say("The request line can be 4094 bytes at most."))
        elif isinstance(exc, LimitRequestHeaders):
            problem = Problem(HEADERS_TOO_LARGE, say("The headers are too long, or too many."))
        else:
            detail = say("This is not valid HTTP ({error}).", error=type(exc).__name__)
            problem = Problem(MALFORMED, detail)
        # The head could not be read, so neither could the language that it asks for.
        status, body = HTTPStatus(problem.kind.status), encode(problem.document(ENGLISH))
        self.log.warning("Refused a request: %s", problem.detail)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Language: {ENGLISH}\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
