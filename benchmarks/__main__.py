"""The command behind `make bench`."""

import tempfile
from pathlib import Path
from random import Random, randrange

import click

from benchmarks.commands import bench_commands, bench_scale
from benchmarks.resilience import bench_resilience
from benchmarks.routes import bench_routes
from benchmarks.workloads import write_workloads


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["headline", "routes", "scale", "resilience"]))
@click.option("--seed", default=lambda: randrange(10**6), type=int, help="By default, a new one.")
@click.option("--turns", default=7, show_default=True)
def main(parts: tuple[str, ...], seed: int, turns: int) -> None:
    """Runs the PARTS named; by default `routes`, which times every route and both commands."""
    parts = parts or ("routes",)
    print(f"Seed {seed}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workloads = write_workloads(folder, Random(seed))
        if "routes" in parts:
            baseline = bench_routes(folder, workloads, turns, everything=True)
            bench_commands(folder, workloads, baseline)
        elif "headline" in parts:
            bench_routes(folder, workloads, turns, everything=False)
        if "scale" in parts:
            bench_scale(folder, workloads)
        if "resilience" in parts:
            bench_resilience(folder, workloads)


if __name__ == "__main__":
    main()
