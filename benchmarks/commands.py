"""Both commands: their rates, their use of a second core, and their growth with the log."""

import os
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.routes import CLIENT_CORE, SERVER_CORE, show
from benchmarks.workloads import long_log, write_lines
from tests.support.service import COMMAND

_SHORT_LOG = 20_000


class Run(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the largest process.


def run(name: str, log: Path, form: str = "jsonl", *, cores: int = 1, status: int = 0) -> Run:
    pinned = ["taskset", "-c", ",".join([SERVER_CORE, CLIENT_CORE][:cores])]
    # GNU time forks the command. A process started from here would inherit our own peak.
    arguments = [
        *pinned,
        "time",
        "-qf%M",
        "-o",
        f"{log}.peak",
        COMMAND,
        name,
        "--format",
        form,
        str(log),
    ]
    started = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere:
        ended = subprocess.run(arguments, stdout=nowhere, stderr=nowhere).returncode
    if ended != status:
        raise RuntimeError(f"{name} {log} exited with {ended}")
    return Run(time.perf_counter() - started, int(Path(f"{log}.peak").read_text()) / 1024)


def bench_commands(folder: Path, workloads: dict[str, Path], baseline: float) -> None:
    print(f"\nThe commands on one core, {_SHORT_LOG:,} rounds, start-up included")
    for name, form, workload, status in [
        *(("settle", "jsonl", workload, 0) for workload in ("four boxes", "one box", "six boxes")),
        ("settle", "jsonl", "broken rule", 2),
        ("settle", "text", "four boxes", 0),
        *(("audit", "text", f"{size}rightly paid", 0) for size in ("", "one box ", "six boxes ")),
        ("audit", "text", "mispaid", 1),
    ]:
        log = write_lines(folder / "log.jsonl", long_log(workloads[workload], _SHORT_LOG))
        rate = _SHORT_LOG / run(name, log, form, status=status).seconds
        show(f"{name} --format {form}, {workload}", rate, baseline)
    log = write_lines(folder / "log.jsonl", long_log(workloads["four boxes"], 1))
    print(f"One round takes {run('settle', log, 'text').seconds:.2f} s from start to finish.")


def bench_scale(folder: Path, workloads: dict[str, Path]) -> None:
    source = workloads["rightly paid"]
    small = write_lines(folder / "small.jsonl", long_log(source, 100_000))
    lines = enumerate(long_log(source, 100_000))
    broken = write_lines(
        folder / "broken.jsonl", (line[:-40] if at % 2 else line for at, line in lines)
    )
    large = write_lines(folder / "large.jsonl", long_log(source, 1_000_000))
    print("\nLong logs")
    for name, form in [("settle", "jsonl"), ("audit", "text")]:
        pairs = [(run(name, small, form), run(name, small, form, cores=2)) for _ in range(3)]
        gain = median(one.seconds / two.seconds for one, two in pairs)
        clean = median(two.seconds for _, two in pairs)
        half = run(name, broken, form, cores=2, status=2)
        million = run(name, large, form, cores=2)
        print(
            f"{name}: two cores run at {gain:.2f} times one, {100_000 / clean:,.0f} rounds/s. "
            f"Half the lines broken takes {half.seconds / clean:.2f} times as long. "
            f"1,000,000 rounds take {million.seconds / clean:.1f} times as long as 100,000; "
            f"peak {pairs[0][1].megabytes:.0f} MB, then {million.megabytes:.0f} MB.",
            flush=True,
        )
