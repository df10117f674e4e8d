"""Accepts a worker's connections, and keeps idle ones from crowding out the rest."""

import resource
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import gevent
from gevent.monkey import get_original
from gevent.socket import socket, wait_read

from russian_poker.doors.server.connection import Connection

_MOST_IDLE = 1000
_OPEN_FILES = 8192  # For those, as many at work, and at a stop the 2048 that wait to be accepted.


class Listener:
    def __init__(
        self, listening: socket, handle: Callable[[Connection, Any], None], read_timeout: int
    ) -> None:
        self.connections: set[Connection] = set()
        self._idle: dict[Connection, float] = {}  # The longest idle first.
        self._most_idle = min(_MOST_IDLE, _open_files_allowed() // 3)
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
        # gevent's own close waits for a turn of its loop, in which more would queue up.
        get_original("os", "close")(self._listening.detach())

    def hang_up_on_idle(self, seconds: float) -> None:
        """On all that have been idle for so long."""
        for connection, since in [*self._idle.items()]:
            if monotonic() - since >= seconds:
                connection.hang_up()

    def _accept_for_ever(self) -> None:
        while True:
            wait_read(self._listening.fileno())  # One at a time, so that workers share a burst.
            while len(self._idle) > self._most_idle:
                next(iter(self._idle)).hang_up()
            if len(self.connections) > 2 * self._most_idle:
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


def _open_files_allowed() -> int:
    """The usual soft limit of 1,024 is there for programs that call select."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
