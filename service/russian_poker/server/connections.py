"""A worker's sockets: accepting them, and the limits on clients that are slow or idle."""

import resource
from collections.abc import Callable
from contextlib import suppress
from socket import MSG_PEEK, SHUT_RDWR
from time import monotonic
from typing import Any

import gevent
from gevent.monkey import get_original
from gevent.socket import socket, wait_read

from russian_poker.web.scheduling import pause_for_others

_SEND_TIMEOUT = 60  # Seconds that a client may leave its answer unread.
_MIB = 1024 * 1024
_MAX_IDLE = 1000
_OPEN_FILES = 8192  # For those, as many at work, and at a stop the 2048 that wait to be accepted.


class Connection(socket):
    """A client's socket, which tells a client that is idle from one that is slow.

    A client may keep us waiting `read_timeout` seconds for its headers, and for each MiB. Only that
    waiting counts, so a batch loses no time in the queue. Until a request begins to arrive,
    the connection is in `idle`, with the time, and between two requests that is its only limit.
    """

    def __init__(self, descriptor: int, read_timeout: int, idle: dict["Connection", float]) -> None:
        super().__init__(fileno=descriptor)
        self._read_timeout = read_timeout
        self._idle = idle
        self._in_request = False
        self._unsent_head: bytes | None = b""  # None while the head of an answer is yet to come.
        self._between_requests = False
        self._reset_wait()
        idle[self] = monotonic()

    def begin_request(self) -> None:
        """Starts the limits on a request whose headers have been read."""
        if self._between_requests:  # It came with the last one, so nothing else has run since.
            self._leave_idle()
            pause_for_others()
        self._in_request, self._unsent_head = True, None
        self._reset_wait()
        self.settimeout(_SEND_TIMEOUT)

    def end_request(self) -> None:
        self._in_request, self._between_requests = False, True
        self._reset_wait()
        self._idle[self] = monotonic()

    def recv(self, size: int, flags: int = 0) -> bytes:
        # Always by way of the event loop, or a busy client would keep the worker to itself.
        try:
            self._wait_for_client()
        except TimeoutError:
            if self._in_request:
                raise
            return b""  # gunicorn then closes the connection quietly.
        data: bytes = super().recv(size, flags)
        self._received += len(data)
        if self._received >= _MIB:
            self._reset_wait()
        return data

    def sendall(self, data: bytes, flags: int = 0) -> None:  # type: ignore[override]
        """Sends the data, but keeps an answer's head for its body: one packet is cheaper."""
        if self._unsent_head is None:
            self._unsent_head = data
            return
        data, self._unsent_head = self._unsent_head + data, b""
        if rest := data[self.send(data, flags) :]:
            super().sendall(rest, flags)

    def flush(self) -> None:
        """Sends the head of an answer that had no body."""
        head, self._unsent_head = self._unsent_head, b""
        if head:
            with suppress(OSError):
                self.sendall(head)

    def close_if_idle(self) -> None:
        """Ends an idle connection, unless a request has just arrived on it."""
        del self._idle[self]
        self.settimeout(0)
        with suppress(OSError):
            try:
                super().recv(1, MSG_PEEK)
            except BlockingIOError:
                self.shutdown(SHUT_RDWR)
        self.settimeout(_SEND_TIMEOUT)

    def _wait_for_client(self) -> None:
        if self._between_requests:
            wait_read(self.fileno())
        else:
            started = monotonic()
            wait_read(self.fileno(), max(self._wait_left, 0))
            self._wait_left -= monotonic() - started
        self._leave_idle()

    def _leave_idle(self) -> None:
        self._between_requests = False
        self._idle.pop(self, None)

    def _reset_wait(self) -> None:
        self._wait_left: float = self._read_timeout
        self._received = 0


class Listener:
    """Accepts a worker's connections, and keeps idle ones from crowding out the rest."""

    def __init__(
        self, listening: socket, handle: Callable[[Connection, Any], None], read_timeout: int
    ) -> None:
        self.connections: set[Connection] = set()
        self._idle: dict[Connection, float] = {}  # The longest idle first.
        self._max_idle = min(_MAX_IDLE, _raise_file_limit() // 3)
        self._listening = listening
        self._handle = handle
        self._read_timeout = read_timeout
        listening.settimeout(0)
        self._accepting = gevent.spawn(self._accept_for_ever)

    def close(self) -> None:
        self._accepting.kill()
        # To their clients these are open already, and closing the socket would reset them.
        with suppress(OSError):
            while True:
                self._accept()
        # gevent's own close waits for a pass of its loop, in which more would queue up.
        get_original("os", "close")(self._listening.detach())

    def close_idle(self, seconds: float) -> None:
        """Closes every connection that has been idle for so long."""
        while self._idle and monotonic() - next(iter(self._idle.values())) >= seconds:
            next(iter(self._idle)).close_if_idle()

    def _accept_for_ever(self) -> None:
        while True:
            wait_read(self._listening.fileno())  # One at a time, so that workers share a burst.
            while len(self._idle) > self._max_idle:
                next(iter(self._idle)).close_if_idle()
            if len(self.connections) > 2 * self._max_idle:
                gevent.sleep(0.01)
                continue
            try:
                self._accept()
            except BlockingIOError:
                pass  # Another worker was quicker.
            except OSError:
                gevent.sleep(0.01)  # The machine is short of files or memory, for now.

    def _accept(self) -> None:
        client, address = self._listening.accept()
        connection = Connection(client.detach(), self._read_timeout, self._idle)
        self.connections.add(connection)
        gevent.spawn(self._serve, connection, address)

    def _serve(self, connection: Connection, address: Any) -> None:
        try:
            self._handle(connection, address)
        finally:
            self.connections.remove(connection)
            self._idle.pop(connection, None)


def _raise_file_limit() -> int:
    """Raises the soft limit on open files, and returns it. The usual 1,024 is only for `select`."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
