"""The solver: its time and memory on one core, beside an audit of 100,000 rounds."""

from pathlib import Path
from shutil import copytree

from benchmarks.commands import run
from benchmarks.workloads import long_log, write_lines
from tests.support.service import EXAMPLES

_ROUNDS = 100_000
_GAMES = [
    *("classic --boxes 1", "classic --boxes 1 --ante 1 --max-payout 20", "lunar-poker --boxes 1"),
    *("alternate --boxes 1", "alternate --boxes 6"),
    *("2-exchanges --boxes 1", "2-exchanges --boxes 2", "8-exchanges --boxes 1"),
    "classic --boxes 2",  # It is last, to be set beside the same on two cores.
]


def bench_solver(folder: Path, workloads: dict[str, Path]) -> None:
    """One box should take no longer than the audit, and several no more than three times that."""
    log = write_lines(folder / "log.jsonl", long_log(workloads["rightly paid"], _ROUNDS))
    audit = run("audit", log).seconds
    print(f"\nThe edge on one core, where an audit of {_ROUNDS:,} rounds takes {audit:.1f} s")
    rulesets = copytree(EXAMPLES / "rulesets", folder / "solved")
    for count in 2, 8:
        rules = 'extends = "classic"', f"exchange_fees = {[1] * count}"
        write_lines(rulesets / f"{count}-exchanges.toml", rules)
    for game in _GAMES:
        seconds, megabytes = run("edge", *game.split(), RULESETS=rulesets)
        print(
            f"{game}: {seconds:.1f} s, {seconds / audit:.2f} audits, {megabytes:.0f} MB", flush=True
        )
    on_two = run("edge", *game.split(), cores=2).seconds
    print(f"That is {seconds / on_two:.2f} times as fast on two cores.")
