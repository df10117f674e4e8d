"""The commands: their rates, each kind of file, and their growth with the log."""

import json
import subprocess
import time
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.routes import CLIENT_CORE, SERVER_CORE
from benchmarks.turns import compare, in_turns, show
from benchmarks.workloads import long_log, write_lines
from tests.support.months import simulated_month
from tests.support.rows import columns_of, rows_of, write_csv, write_xlsx
from tests.support.service import COMMAND, EXAMPLES, environment

LOG_ROUNDS = 20_000
_SMALL_LOG = 200
_PROFILE = ('decimal = "point"', 'values.bet.pas = "fold"', 'cards.ranks.X = "A"')
_JSONL = ("--format", "jsonl")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.


def run(
    *arguments: object, cores: int = 1, status: int = 0, command: str = COMMAND, **settings: object
) -> Run:
    pinned = ["taskset", "-c", ",".join([SERVER_CORE, CLIENT_CORE][:cores])]
    # GNU time forks the command. A process started from here would inherit our own peak.
    timed = [*pinned, "time", "-qf%M", command, *map(str, arguments)]
    started = time.perf_counter()
    ended = subprocess.run(
        timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment(**settings)
    )
    seconds = time.perf_counter() - started
    if ended.returncode != status:
        raise RuntimeError(f"{arguments} exited with {ended.returncode}: {ended.stderr[-500:]!r}")
    return Run(seconds, int(ended.stderr.split()[-1]) / 1024)


def bench_commands(folder: Path, workloads: dict[str, Path], baseline: float) -> None:
    print(f"\nThe commands on one core, {LOG_ROUNDS:,} rounds, start-up included")
    settled = ("four boxes", "one box", "six boxes", "ruled", "lunar")
    for arguments, workload, status in [
        *((("settle", *_JSONL), workload, 0) for workload in settled),
        (("settle", *_JSONL), "broken rule", 2),
        (("settle",), "four boxes", 0),
        *((("audit",), f"{size}rightly paid", 0) for size in ("", "one box ", "six boxes ")),
        *((("audit",), workload, 1) for workload in ("mispaid", "careless")),
    ]:
        log = write_lines(folder / "log.jsonl", long_log(workloads[workload], LOG_ROUNDS))
        houses = {"RULESETS": EXAMPLES / "rulesets"} if workload == "lunar" else {}
        seconds = run(*arguments, log, status=status, **houses).seconds
        show(f"{' '.join(arguments)}, {workload}", LOG_ROUNDS / seconds, baseline)
    hand = workloads["one hand"].read_text().splitlines()[0].replace("+", " ").split("&")
    for arguments in [
        ["settle", EXAMPLES / "round.json"],
        ["check", *hand],
        ["check", *hand, "--lang=ru"],
        ["rulesets", "classic", "--format=html"],
        ["profile", EXAMPLES / "month.csv"],
    ]:
        seconds = median(run(*arguments).seconds for _ in range(5))
        print(
            f"One `{arguments[0]} ... {arguments[-1]}` takes {seconds:.2f} s from start to finish."
        )


def bench_files(folder: Path, turns: int, seed: int) -> None:
    """A month with planted mistakes, as each kind of file and with each kind of report."""
    for size in _SMALL_LOG, LOG_ROUNDS:
        month = [*simulated_month(seed, size, careless=True, collusion=True, deals=1000)]
        log = write_lines(folder / "month.jsonl", map(json.dumps, month))
        patterns = ("--by", "dealer", "--by", "player")
        sheet = write_csv(folder / "month.csv", rows_of(month))
        totalled = write_csv(folder / "totals.csv", _with_totals(month))
        profile = write_lines(folder / "profile.toml", _PROFILE)
        outputs = [
            f"--{kind}={folder}/out.{kind}" for kind in ("html", "csv", "xlsx", "statements")
        ]
        audits = {
            "JSON Lines": [log],
            "CSV": [sheet, "--decimal", "point"],
            "CSV, with totals": [totalled, "--decimal", "point"],
            "XLSX": [write_xlsx(folder / "month.xlsx", rows_of(month))],
            "CSV, by a profile": [sheet, "--profile", profile],
            "in Russian": [log, "--lang", "ru"],
            "with patterns and screens": [log, *patterns],
            "with those and the report": [log, *patterns, "--html", folder / "r.html", "--replace"],
            "with letters": [log, outputs[-1], "--replace"],
            "with every output": [log, *patterns, *outputs, "--replace"],
        }

        def rate(arguments: list[object], rounds: int) -> float:
            return rounds / run("audit", *arguments, status=1).seconds

        rates = in_turns({name: partial(rate, each, size) for name, each in audits.items()}, turns)
        print(f"\nAuditing a month of {size:,} rounds on one core, against its JSON Lines")
        for name, taken in rates.items():
            compare(name, taken, rates["JSON Lines"])


def _with_totals(month: list[dict[str, Any]]) -> Iterator[dict[str, object]]:
    """Yields the month's rows, with an unlabelled total under each round."""
    for round in month:
        rows = [*rows_of([round])]
        yield from rows
        yield {name: sum(Decimal(row.get(name, 0)) for row in rows) for name in ("ante", "net")}


def bench_scale(folder: Path, workloads: dict[str, Path]) -> None:
    source = workloads["rightly paid"]
    print("\nLong logs, on two cores")
    for name, arguments, write in [
        ("settle", ("settle", *_JSONL), write_lines),
        ("audit", ("audit", "--by", "dealer"), write_lines),
        (
            "audit of CSV",
            ("audit", "--by", "dealer", "--decimal", "point"),
            partial(_as_csv, source),
        ),
    ]:
        small, large = (
            run(*arguments, write(folder / "log", long_log(source, rounds)), cores=2)
            for rounds in (100_000, 1_000_000)
        )
        print(
            f"{name}: {1_000_000 / large.seconds:,.0f} rounds/s. 1,000,000 rounds take "
            f"{large.seconds / small.seconds:.1f} times as long as 100,000; "
            f"peak {small.megabytes:.0f} MB, then {large.megabytes:.0f} MB.",
            flush=True,
        )


def _as_csv(sample: Path, path: Path, lines: Iterable[str]) -> Path:
    columns = columns_of(rows_of(map(json.loads, sample.read_text().splitlines())))
    return write_csv(path.with_suffix(".csv"), rows_of(map(json.loads, lines)), columns)
