"""A client's socket, which tells a client that is idle from one that is slow."""

from contextlib import suppress
from socket import MSG_PEEK, SHUT_RDWR
from time import monotonic

from gevent.socket import socket, wait_read

from russian_poker.doors.web.turns import give_way

_SEND_TIMEOUT = 60  # Seconds that a client may leave its answer unread.
_MIB = 1024 * 1024


class Connection(socket):
    """A client may keep us waiting `read_timeout` seconds for its headers, and for each MiB.

    Only that waiting counts, so a batch loses no time in the queue. Between two requests the limit
    is gunicorn's `keepalive`.
    """

    def __init__(self, descriptor: int, read_timeout: int, idle: dict["Connection", float]) -> None:
        """It is in `idle`, with the time, whenever no request has begun to arrive."""
        super().__init__(fileno=descriptor)
        self._read_timeout = read_timeout
        self._idle = idle
        self._in_request = False
        self._unsent: bytes | None = b""  # None while the head of an answer is yet to come.
        self._between_requests = False
        self._renew_patience()
        idle[self] = monotonic()

    def begin_request(self) -> None:
        """Its headers have been read."""
        if self._between_requests:  # It came with the last one, so no one else has had a turn.
            self._leave_idle()
            give_way()
        self._in_request, self._unsent = True, None
        self._renew_patience()
        self.settimeout(_SEND_TIMEOUT)

    def end_request(self) -> None:
        self._in_request, self._between_requests = False, True
        self._renew_patience()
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
            self._renew_patience()
        return data

    def sendall(self, data: bytes, flags: int = 0) -> None:  # type: ignore[override]
        """An answer's head waits for its body: one packet costs both ends less than two."""
        if self._unsent is None:
            self._unsent = data
            return
        data, self._unsent = self._unsent + data, b""
        if rest := data[self.send(data, flags) :]:
            super().sendall(rest, flags)

    def flush(self) -> None:
        """Sends the head of an answer that had no body."""
        head, self._unsent = self._unsent, b""
        if head:
            with suppress(OSError):
                self.sendall(head)

    def hang_up(self) -> None:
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
            wait_read(self.fileno(), max(self._patience, 0))
            self._patience -= monotonic() - started
        self._leave_idle()

    def _leave_idle(self) -> None:
        self._between_requests = False
        self._idle.pop(self, None)

    def _renew_patience(self) -> None:
        self._patience: float = self._read_timeout
        self._received = 0
