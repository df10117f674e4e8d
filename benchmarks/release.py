"""This checkout beside an earlier commit: the same inputs, in turns, in one run."""

import json
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.commands import LOG_ROUNDS, run
from benchmarks.routes import ON_SERVER_CORE, batch, wrk
from benchmarks.turns import compare, in_turns
from benchmarks.workloads import write_lines
from tests.support.dealing import random_round, record_rightly
from tests.support.rows import rows_of, write_csv
from tests.support.service import COMMAND, ROOT, free_port, running


def bench_release(
    folder: Path, workloads: dict[str, Path], rng: Random, turns: int, earlier: Path
) -> None:
    commands = {"then": str(earlier / "russian-poker"), "now": COMMAND}
    # No round comes twice, since that would flatter any cache.
    rounds = (record_rightly(rng, random_round(rng, "classic", 4)) for _ in range(LOG_ROUNDS))
    log = write_lines(folder / "log.jsonl", map(json.dumps, rounds))
    four, paid = workloads["four boxes"], workloads["rightly paid"]

    sheet = write_csv(folder / "log.csv", rows_of(map(json.loads, log.read_text().splitlines())))

    def audit(command: str, file: Path) -> float:
        return LOG_ROUNDS / run("audit", file, "--decimal", "point", command=command).seconds

    runs: dict[tuple[str, str], Callable[[], float]] = {}
    with ExitStack() as stack:
        for when, command in commands.items():
            port = free_port()
            serve = [*ON_SERVER_CORE, command, "serve", f"--bind=127.0.0.1:{port}", "--workers=1"]
            url = stack.enter_context(running(serve, port)).url
            runs["settle", when] = partial(wrk, f"{url}/v1/settlements", four, 3)
            runs["settle, over 1 connection", when] = partial(runs["settle", when], connections=1)
            runs["audit", when] = partial(wrk, f"{url}/v1/audits", paid, 3)
            runs["settle in batches", when] = partial(batch, f"{url}/v1/settlements", four, 4)
            runs["audit a clean log", when] = partial(audit, command, log)
            runs["audit a clean log, as CSV", when] = partial(audit, command, sheet)
        rates = in_turns(dict(sorted(runs.items())), turns)

    print("\nAgainst the earlier commit; median of turns")
    for name, when in runs:
        if when == "now":
            compare(name, rates[name, "now"], rates[name, "then"])


def install(commit: str, venv: Path) -> Path:
    """Returns the folder of a commit's programs. It gets this checkout's versions of libraries."""
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin" / "pip", "install", "--quiet", "--constraint", ROOT / "requirements.txt"]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}@{commit}"], check=True, capture_output=True)
    return venv / "bin"
