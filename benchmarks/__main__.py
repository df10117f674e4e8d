"""The command behind `make bench`."""

import tempfile
from compileall import compile_dir
from pathlib import Path
from random import Random, randrange

import click

from benchmarks.commands import bench_commands, bench_files, bench_scale
from benchmarks.decisions import bench_decisions
from benchmarks.edge import bench_edge
from benchmarks.fitting import bench_fitting
from benchmarks.headline import bench_headline
from benchmarks.instructions import bench_instructions
from benchmarks.library import bench_library
from benchmarks.refused import bench_refused
from benchmarks.release import bench_release, install
from benchmarks.reloads import bench_reloads
from benchmarks.resilience import bench_resilience
from benchmarks.routes import bench_routes
from benchmarks.solver import bench_solver
from benchmarks.workloads import write_workloads
from tests.support.service import ROOT

_PARTS = [
    *("headline", "features", "files", "release", "instructions", "scale", "resilience"),
    *("safety", "fitting", "solver", "edge", "decisions"),
]


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--seed", default=lambda: randrange(10**6), type=int, help="By default, a new one.")
@click.option("--turns", default=5, show_default=True)
@click.option("--against", default="92cce83", help="The earlier commit. By default, 1.2.0.")
def main(parts: tuple[str, ...], seed: int, turns: int, against: str) -> None:
    """Runs the PARTS named; by default `features` and `files`, which time every interface."""
    parts = parts or ("features", "files")
    for product in "service", "backoffice":
        compile_dir(ROOT / product, quiet=1)  # As an installed copy is.
    print(f"Seed {seed}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workloads = write_workloads(folder, Random(seed))
        if "headline" in parts or "features" in parts:
            baseline = bench_headline(folder, workloads, turns)
        if "features" in parts:
            bench_routes(workloads, baseline)
            bench_library(workloads, baseline)
            bench_commands(folder, workloads, baseline)
        if "files" in parts:
            bench_files(folder, turns, seed)
        if "release" in parts or "instructions" in parts:
            earlier = install(against, folder / "release")
        if "release" in parts:
            bench_release(folder, workloads, Random(seed + 1), turns, earlier)
        if "instructions" in parts:
            bench_instructions(folder, workloads, earlier)
        if "scale" in parts:
            bench_scale(folder, workloads)
        if "resilience" in parts:
            bench_resilience(folder)
        if "safety" in parts:
            bench_refused()
            bench_reloads(folder)
        if "fitting" in parts:
            bench_fitting(folder, seed)
        if "solver" in parts:
            bench_solver(folder, workloads)
        if "edge" in parts:
            bench_edge(seed)
        if "decisions" in parts:
            bench_decisions(folder, seed)


if __name__ == "__main__":
    main()
