"""A worker's connections share one thread, so long work must take turns."""

import gevent


def give_way() -> None:
    # `sleep(0)` is not enough: gevent resumes it up to 50 times before it looks at any socket.
    gevent.sleep(1e-9)
