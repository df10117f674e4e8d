"""The solver: its time and memory on one core, beside an audit of 100,000 rounds."""

from pathlib import Path

from benchmarks.commands import run
from benchmarks.workloads import long_log, write_lines
from tests.support.service import EXAMPLES

_ROUNDS = 100_000
_GAMES = [
    "caribbean-stud",
    "classic",
    "classic --ante 1 --max-payout 20",
    "lunar-poker",
    "alternate",
    "repeats",
]
_REPEATS = 'extends = "classic"\nexchange_fees = [1, 1, 1, 1, 1, 1, 1, 1]\n'


def bench_solver(folder: Path, workloads: dict[str, Path]) -> None:
    """One box should take no longer than the audit, and several no more than three times that."""
    log = write_lines(folder / "log.jsonl", long_log(workloads["rightly paid"], _ROUNDS))
    audit = run("audit", log).seconds
    print(f"\nThe edge on one core, where an audit of {_ROUNDS:,} rounds takes {audit:.1f} s")
    rulesets = folder / "solved"
    rulesets.mkdir(exist_ok=True)
    (rulesets / "repeats.toml").write_text(_REPEATS)
    for example in (EXAMPLES / "rulesets").iterdir():
        (rulesets / example.name).write_bytes(example.read_bytes())
    for game in _GAMES:
        for boxes in 1, 6 if game == "alternate" else 2:
            seconds, megabytes = run("edge", *game.split(), "--boxes", boxes, RULESETS=rulesets)
            print(
                f"{game}, --boxes {boxes}: {seconds:.1f} s, {seconds / audit:.2f} audits, "
                f"{megabytes:.0f} MB",
                flush=True,
            )
    one, two = (run("edge", "classic", cores=cores).seconds for cores in (1, 2))
    print(f"classic is {one / two:.2f} times as fast on two cores.")
