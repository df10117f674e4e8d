"""The instructions that a round takes in a batch. Unlike its time, they do not drift."""

import os
import subprocess
import sys
from pathlib import Path

from benchmarks.workloads import ROUNDS
from tests.support.service import environment

_BATCHES = {
    "settle": ("/v1/settlements/batch", "four boxes"),
    "audit, rightly paid": ("/v1/audits/batch", "rightly paid"),
    "audit, a box mispaid": ("/v1/audits/batch", "mispaid"),
    "audit, careless": ("/v1/audits/batch", "careless"),
}


def bench_instructions(folder: Path, workloads: dict[str, Path], earlier: Path) -> None:
    """`earlier` is the folder of programs in which an earlier commit is installed."""
    then, now = (
        count(python, folder, workloads) for python in (earlier / "python", sys.executable)
    )
    print(f"\n{'Instructions for a round in a batch':<40}{'then':>11}{'now':>11}")
    for name in _BATCHES:
        print(f"{name:<40}{then[name]:>11,}{now[name]:>11,}{now[name] / then[name] - 1:>+8.1%}")


def count(python: Path | str, folder: Path, workloads: dict[str, Path]) -> dict[str, int]:
    valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--log-file={os.devnull}"]
    program = [python, Path(__file__).with_name("counted.py")]
    for route, workload in _BATCHES.values():
        program += route, workloads[workload]
    ended = subprocess.run(
        [*valgrind, f"--cachegrind-out-file={folder}/count.%p", *program],
        env=environment() | {"PYTHONHASHSEED": "0"},
        capture_output=True,
        check=True,
        text=True,
    )
    # A count is the last word of its file.
    idle, *busy = (
        int((folder / f"count.{pid}").read_text().split()[-1]) for pid in ended.stderr.split()
    )
    return {
        name: (total - idle) // (ROUNDS // 2) for name, total in zip(_BATCHES, busy, strict=True)
    }
