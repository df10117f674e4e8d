"""The Python API, in this process."""

import json
import time
from pathlib import Path

from benchmarks.turns import show
from russian_poker import Engine
from tests.support.service import EXAMPLES


def bench_library(workloads: dict[str, Path], baseline: float) -> None:
    print("\nFrom Python; one run each")
    engine = Engine(EXAMPLES / "rulesets")
    for operation, workload in [
        *(
            (engine.settle, name)
            for name in ("one box", "four boxes", "six boxes", "ruled", "lunar")
        ),
        *((engine.audit, name) for name in ("rightly paid", "mispaid", "careless")),
        (engine.next, "in progress"),
    ]:
        rounds = [*map(json.loads, workloads[workload].read_text().splitlines())]
        started = time.perf_counter()
        for round in rounds:
            operation(round)
        rate = len(rounds) / (time.perf_counter() - started)
        show(f"Engine.{operation.__name__}, {workload}", rate, baseline)
