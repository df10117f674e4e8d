"""Fresh random rounds for each run, a request to a line."""

import json
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from tests.support import referee
from tests.support.breaches import careless_round, ruled_round
from tests.support.dealing import random_round, random_ruleset, record_rightly, round_in_progress
from tests.support.rows import rows_of

ROUNDS = 2000


def write_workloads(folder: Path, rng: Random) -> dict[str, Path]:
    four = [random_round(rng, "classic", 4) for _ in range(ROUNDS)]
    paid = [record_rightly(rng, deepcopy(round)) for round in four]
    one = [random_round(rng, "classic", 1) for _ in range(ROUNDS)]
    full = [random_round(rng, "alternate", 6) for _ in range(ROUNDS)]
    workloads = {
        "four boxes": four,
        "one box": one,
        "six boxes": full,
        "inline ruleset": [
            random_round(rng, random_ruleset(rng) | {"max_boxes": 4}, 4) for _ in range(ROUNDS)
        ],
        "bad shape": [round | {"curency": "EUR"} for round in four],
        "broken rule": [round | {"table": {"max_payout": 99, "max_ante": 4}} for round in four],
        "rightly paid": paid,
        "one box rightly paid": [record_rightly(rng, deepcopy(round)) for round in one],
        "six boxes rightly paid": [record_rightly(rng, deepcopy(round)) for round in full],
        "mispaid": [_mispaid(round) for round in paid],
        "ruled": [ruled_round(rng) for _ in range(ROUNDS)],
        "careless": [_paid_nothing(careless_round(rng)) for _ in range(ROUNDS)],
        "lunar": [random_round(rng, "lunar-poker", 4) for _ in range(ROUNDS)],
        "in progress": [round_in_progress(rng, "classic", 4) for _ in range(ROUNDS)],
        "player's hand": [
            {"ruleset": "classic", "cards": referee.final_cards(box), "ante": box["ante"]}
            for round in one
            for box in round["boxes"]
        ],
        "dealer's hand": [{"ruleset": "classic", **round["dealer"]} for round in four],
    }
    lines = {name: map(json.dumps, documents) for name, documents in workloads.items()}
    lines["one hand"] = map(_as_form, rows_of(workloads["one box rightly paid"]))
    return {name: write_lines(folder / f"{name}.txt", each) for name, each in lines.items()}


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w") as stream:
        stream.writelines(f"{line}\n" for line in lines)
    return path


def long_log(source: Path, rounds: int) -> Iterable[str]:
    """The source's rounds over and over, each time with a new id, so that none is a repeat."""
    lines = source.read_text().splitlines()
    return (lines[at % len(lines)].replace('"R-', f'"{at}-', 1) for at in range(rounds))


def _mispaid(round: dict[str, Any]) -> dict[str, Any]:
    first, *others = round["boxes"]
    return round | {"boxes": [first | {"recorded": {"net": "7.77"}}, *others]}


def _paid_nothing(round: dict[str, Any]) -> dict[str, Any]:
    return round | {"boxes": [box | {"recorded": {"net": 0}} for box in round["boxes"]]}


def _as_form(row: dict[str, str]) -> str:
    """Less its labels, which one hand does not take."""
    return urlencode({name: cell for name, cell in row.items() if name not in ("dealer", "table")})
