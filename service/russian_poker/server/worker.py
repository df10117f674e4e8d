"""gunicorn's gevent worker, made fair to all connections, gentle to stop and plain in errors."""

import signal
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from socket import socket
from types import SimpleNamespace
from typing import Any

import gevent
from gevent.monkey import get_original
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from russian_poker.documents.codec import encode
from russian_poker.documents.problems import HEADERS_TOO_LARGE, MALFORMED, Problem
from russian_poker.web.turns import give_way

_SEND_TIMEOUT = 60  # Seconds that a client may leave its answer unread.
_DISCARD_STEP = 16 * 1024


class Worker(GeventWorker):  # type: ignore[misc]
    def init_signals(self) -> None:
        super().init_signals()
        # The master passes Ctrl-C on as SIGQUIT, and quitting twice ends in a traceback.
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    def run(self) -> None:
        """As gunicorn's own, but a stop also serves the connections that wait to be accepted."""
        [listener] = self.sockets
        connections = Pool(self.worker_connections)
        # `handle` asks for the listener's address, and may do so after we have closed it.
        address = listener.getsockname()
        handle = partial(self.handle, SimpleNamespace(getsockname=lambda: address))
        server = StreamServer(listener, handle, spawn=connections)
        server.max_accept = 1  # So that a burst is shared among the workers.
        server.start()
        while self.alive:
            self.notify()
            gevent.sleep(0.25)

        # To their clients these are open already, and closing the listener would reset them.
        server.stop_accepting()
        while not connections.full() and (waiting := server.do_read()):
            server.do_handle(*waiting)
        # gevent's own close waits for a turn of its loop, in which more would queue up.
        get_original("os", "close")(listener.detach())
        while connections:  # The master kills a worker that outlasts `graceful_timeout`.
            self.notify()
            connections.join(timeout=1)

    def handle_request(self, listener_name: Any, req: Any, sock: socket, addr: Any) -> None:
        sock.settimeout(max(_SEND_TIMEOUT, self.cfg.keepalive + 1))
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's way to close a connection quietly.
        finally:
            self._discard_body(req)
            # Otherwise one busy keep-alive connection is served to the exclusion of the rest.
            give_way()

    def _discard_body(self, req: Any) -> None:
        """A client that is still sending a refused body would lose the answer if we closed now."""
        if req.body.failed:
            return
        with suppress(OSError, ParseException), gevent.Timeout(self.cfg.keepalive, False):
            while req.body.read(_DISCARD_STEP):
                give_way()
            return
        req.force_close()

    def handle_error(self, req: Any, client: socket, addr: Any, exc: BaseException) -> None:
        """gunicorn would answer in HTML, and log the bad header, which may hold an API key."""
        if not isinstance(exc, ParseException):
            super().handle_error(req, client, addr, exc)
            return
        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            problem = Problem(HEADERS_TOO_LARGE, "The request line or the headers are too long.")
        else:
            problem = Problem(MALFORMED, f"This is not valid HTTP ({type(exc).__name__}).")
        status, body = HTTPStatus(problem.kind.status), encode(problem.document())
        self.log.warning("Refused a request: %s", problem.detail)
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.sendall(head.encode() + body)
