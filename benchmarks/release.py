"""This checkout beside an earlier commit: the same inputs, in turns, in one run."""

import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from benchmarks.commands import LOG_ROUNDS, run
from benchmarks.routes import ON_SERVER_CORE, batch, wrk
from benchmarks.turns import compare, in_turns
from benchmarks.workloads import long_log, write_lines
from tests.support.service import COMMAND, ROOT, free_port, running


def bench_release(folder: Path, workloads: dict[str, Path], turns: int, commit: str) -> None:
    commands = {"then": _install(commit, folder / "release"), "now": COMMAND}
    log = write_lines(folder / "log.jsonl", long_log(workloads["rightly paid"], LOG_ROUNDS))
    four, paid = workloads["four boxes"], workloads["rightly paid"]

    def audit(command: str, cores: int) -> float:
        return LOG_ROUNDS / run("audit", log, cores=cores, command=command).seconds

    runs: dict[tuple[str, str], Callable[[], float]] = {}
    with ExitStack() as stack:
        for when, command in commands.items():
            port = free_port()
            serve = [*ON_SERVER_CORE, command, "serve", f"--bind=127.0.0.1:{port}", "--workers=1"]
            url = stack.enter_context(running(serve, port)).url
            runs["settle", when] = partial(wrk, f"{url}/v1/settlements", four, 3)
            runs["audit", when] = partial(wrk, f"{url}/v1/audits", paid, 3)
            runs["settle in batches", when] = partial(batch, f"{url}/v1/settlements", four, 4)
            runs["audit a clean log, one core", when] = partial(audit, command, 1)
            runs["audit a clean log, two cores", when] = partial(audit, command, 2)
        rates = in_turns(dict(sorted(runs.items())), turns)

    print(f"\nAgainst {commit}; median of turns")
    for name, when in runs:
        if when == "now":
            compare(name, rates[name, "now"], rates[name, "then"])


def _install(commit: str, venv: Path) -> str:
    """With this checkout's versions of the libraries, so that only our code differs."""
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin" / "pip", "install", "--quiet", "--constraint", ROOT / "requirements.txt"]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}@{commit}"], check=True, capture_output=True)
    return str(venv / "bin" / "russian-poker")
