"""The main interfaces, and the worst inputs, in turns with the plain build."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.commands import run
from benchmarks.routes import API_KEY, ON_SERVER_CORE, batch, wrk
from benchmarks.turns import compare, in_turns
from benchmarks.workloads import long_log, write_lines
from tests.support.service import Service, free_port, running, serving

_COMMAND_ROUNDS = 10_000
_RUSSIAN = "?lang=ru"


def bench_headline(folder: Path, workloads: dict[str, Path], turns: int) -> float:
    """Prints the table, and returns the plain build's rate."""
    four, paid = workloads["four boxes"], workloads["rightly paid"]

    def command(workload: str, status: int) -> Callable[[], float]:
        lines = long_log(workloads[workload], _COMMAND_ROUNDS)
        log = write_lines(folder / f"{workload}.jsonl", lines)
        return lambda: _COMMAND_ROUNDS / run("audit", log, status=status).seconds

    houses = (
        f'[house-{at}]\nkeys = ["{key}"]\nrulesets = ["classic"]'
        for at, key in enumerate([API_KEY, *(f"key-{at}" for at in range(1, 200))])
    )
    clients = write_lines(folder / "clients.toml", houses)
    with (
        serving(prefix=ON_SERVER_CORE) as ours,
        serving(prefix=ON_SERVER_CORE, CLIENTS_FILE=clients) as shared,
    ):
        canned, port = _typical_settlement(ours, four, folder), free_port()
        gunicorn = [sys.executable, "-m", "gunicorn", "--no-control-socket", f"-b127.0.0.1:{port}"]
        with running(
            [*ON_SERVER_CORE, *gunicorn, "benchmarks.plain:app"], port, CANNED=canned
        ) as plain:
            settle, audit = f"{ours.url}/v1/settlements", f"{ours.url}/v1/audits"
            runs: dict[str, Callable[[], float]] = {
                "plain build": partial(wrk, f"{plain.url}/v1/settlements", four, 3),
                "settle": partial(wrk, settle, four, 2),
                "settle, over 1 connection": partial(wrk, settle, four, 2, connections=1),
                "settle, over 64 connections": partial(wrk, settle, four, 2, connections=64),
                "settle, in Russian": partial(wrk, settle + _RUSSIAN, four, 2),
                "settle, as one of 200 clients": partial(
                    wrk, f"{shared.url}/v1/settlements", four, 2
                ),
                "audit, rightly paid": partial(wrk, audit, paid, 2),
                "settle in batches": partial(batch, settle, four, 3),
                "settle in batches, in Russian": partial(batch, settle, four, 3, _RUSSIAN),
                "audit in batches, rightly paid": partial(batch, audit, paid, 3),
                "audit in batches, a box mispaid": partial(batch, audit, workloads["mispaid"], 2),
                "audit in batches, careless": partial(batch, audit, workloads["careless"], 2),
                "the audit command, rightly paid": command("rightly paid", 0),
                "the audit command, a box mispaid": command("mispaid", 1),
                "the audit command, careless": command("careless", 1),
                "empty Flask route": partial(wrk, f"{plain.url}/empty", four, 1),
            }
            rates = in_turns(runs, turns)

    print(f"{'Four boxes; median of turns':<58}{'rounds/s':>9}{'x plain':>9}   range")
    for name, taken in rates.items():
        compare(name, taken, rates["plain build"])
    return median(rates["plain build"])


def _typical_settlement(ours: Service, rounds: Path, folder: Path) -> Path:
    """Our answer of median size, for the plain build to dump."""
    answers = [ours.settle(line).body for line in rounds.read_text().splitlines()[:201]]
    canned = folder / "canned.json"
    canned.write_bytes(sorted(answers, key=len)[100])
    return canned
