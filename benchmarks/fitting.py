"""`fit`: how often it finds a random house, and what it costs beside an audit."""

import json
import resource
import subprocess
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path

from tests.support.service import COMMAND, environment
from tests.support.unknown_houses import house_of, month_at, paid_alike, unnamed

HOUSES, MONTH, LONG_LOG = 50, 5000, 100_000
_FOUND = 0.998
_TIMED = 3


def bench_fitting(folder: Path, seed: int) -> None:
    bench_houses(folder, seed)
    for rounds in MONTH, LONG_LOG:
        bench_cost(folder, seed, rounds)


def bench_houses(folder: Path, seed: int, houses: int = HOUSES) -> None:
    print(f"\nFitting {houses} random houses, each from {MONTH:,} rounds that name no rules or cap")
    with ProcessPoolExecutor() as pool:
        shares = [*pool.map(partial(_house, folder, seed), range(houses))]
    print(f"{sum(share >= _FOUND for share in shares)} of {houses} houses reach {_FOUND:.1%}.")


def _house(folder: Path, seed: int, number: int) -> float:
    """The share of a fresh month's boxes that the fitted rules pay as the true ones do."""
    name = f"{seed} {number}"
    ruleset, cap = house_of(name)
    log = _written(folder / f"{number}.jsonl", map(unnamed, month_at(ruleset, cap, name, MONTH)))
    seconds, printed = _run("fit", log, "--format", "json")
    fit = json.loads(printed)
    fresh = month_at(ruleset, cap, f"{name} again", MONTH, slipping=0, careless=False)
    alike = [*paid_alike(fresh, fit)]
    share = sum(alike) / len(alike)
    loose = sum(each["reason"] == "only_loosens" for each in fit["held_back"])
    print(
        f"House {number + 1}: {share:.2%} of {len(alike):,} fresh boxes paid alike, "
        f"{len(fit['changes'])} changes, {loose} limits held back, {seconds:.1f} s of CPU.",
        flush=True,
    )
    return share


def bench_cost(folder: Path, seed: int, rounds: int, houses: int = _TIMED) -> None:
    """Against the cheapest audit of the log, which is the one under its true rules."""
    print(f"\nThe CPU time of fit on {rounds:,} rounds, against an audit")
    for number in range(houses):
        name = f"{seed} {number}"
        ruleset, cap = house_of(name)
        month = cycle(map(unnamed, month_at(ruleset, cap, name, min(rounds, 4 * MONTH))))
        ids = ({"round_id": f"R-{at}"} for at in range(rounds))
        log = _written(folder / "log.jsonl", (next(month) | each for each in ids))
        rules = folder / "rulesets"
        rules.mkdir(exist_ok=True)
        (rules / "true.toml").write_text("".join(map(_toml_line, ruleset.items())))
        table = "--set", "ruleset=true", "--set", f"max_payout={cap}"
        audit, _ = _run("audit", log, *table, status=1, RULESETS=rules)
        fit, _ = _run("fit", log)
        print(f"House {number + 1}: {fit:.1f} s and {audit:.1f} s, {fit / audit:.1f} times.")


def _written(path: Path, rounds: Iterable[dict]) -> Path:
    with path.open("w") as log:
        log.writelines(f"{json.dumps(round)}\n" for round in rounds)
    return path


def _toml_line(option: tuple[str, object]) -> str:
    name, value = option
    return f"{name} = {json.dumps(value, separators=(', ', ' = '))}\n"


def _run(*arguments: object, status: int = 0, **settings: object) -> tuple[float, bytes]:
    """Its seconds of CPU, and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    line = [COMMAND, *map(str, arguments), "--jobs", "1"]
    ended = subprocess.run(line, capture_output=True, env=environment(**settings))
    if ended.returncode != status:
        raise RuntimeError(f"{arguments} exited with {ended.returncode}: {ended.stderr[-500:]!r}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, ended.stdout
