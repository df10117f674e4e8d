"""The program whose instructions are counted. It uses only what every release documents.

Its arguments are routes, each followed by a file of rounds. It posts the first half of every file,
to fill the caches. Then it forks for each second half, and prints the id of each child. valgrind
gives a child its parent's count so far, so a first child, which posts nothing, shows that share.
"""

import gc
import json
import os
import sys
import time
from collections import deque
from pathlib import Path

from russian_poker.web import create_app


def main(arguments: list[str]) -> None:
    time.perf_counter = lambda: 0.0  # A batch pauses by the clock, and valgrind slows it down.
    client = create_app().test_client()
    gc.freeze()  # These are the settings of a gunicorn worker.
    gc.set_threshold(20_000)

    def post(route: str, lines: list[bytes]) -> None:
        [summary] = deque(client.post(route, data=b"".join(lines)).iter_encoded(), maxlen=1)
        if json.loads(summary)["summary"]["rounds"] != len(lines):
            raise RuntimeError(f"{route} did not answer every round.")

    batches: list[tuple[str, list[bytes]] | None] = [None]
    for route, file in zip(arguments[::2], arguments[1::2], strict=True):
        lines = Path(file).read_bytes().splitlines(keepends=True)
        post(route, lines[: len(lines) // 2])
        batches.append((route, lines[len(lines) // 2 :]))
    for batch in batches:
        if not (child := os.fork()):
            if batch:
                post(*batch)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            sys.exit("A batch failed.")
        print(child, file=sys.stderr)  # The request log has standard output.


if __name__ == "__main__":
    main(sys.argv[1:])
