"""The request log. One that is stalled, closed or full costs only its lines."""

import json
import os
import select
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from time import monotonic

from gevent.monkey import get_original

from russian_poker.formats.documents.codec import encode_line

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
