"""Decisions in an audit: whom the screens name, what choices cost, and how long valuing takes."""

import json
import resource
import subprocess
from itertools import chain
from pathlib import Path
from statistics import fmean

from benchmarks.played_months import played_month
from benchmarks.workloads import long_log, write_lines
from russian_poker_backoffice.edge.solver import solve
from tests.support import fair_months
from tests.support.fair_months import FAVOURED, FOLDER, PEEKER, fair_month, screened
from tests.support.service import COMMAND, environment

HONEST_MONTHS, CROOKED_MONTHS, MONTH = 100, 30, 3000
PLAYED_ROUNDS, LONG_LOG = 5000, 20_000
_BY = "--by", "dealer", "--by", "player"
_UP_CARD = "--up-card", "first"


def bench_decisions(folder: Path, seed: int) -> None:
    bench_screens(seed)
    bench_costs(folder, seed)


def bench_screens(seed: int) -> None:
    print(f"\nScreens, in months of {MONTH:,} rounds")
    alarms = [screened(fair_month(f"{seed} {month}", MONTH)) for month in range(HONEST_MONTHS)]
    print(f"{sum(map(bool, alarms))} of {HONEST_MONTHS} honest months fail one.", flush=True)

    named: list[set[str | None]] = []
    for month in range(CROOKED_MONTHS):
        name = f"{seed} crooked {month}"
        rounds = chain(
            fair_month(name, MONTH),
            fair_months.favoured_rounds(name),
            fair_months.peeked_rounds(name),
            fair_months.rounds_with_cards_seen(name, 1),
            fair_months.rounds_with_cards_seen(name, 2),
        )
        named.append({each.who.get("player") for each in screened(rounds)})
    for player, who in [
        (FAVOURED, "is dealt four times their share of strong hands over 500 boxes"),
        (PEEKER, "meets no game with each of 30 bluffs"),
        (f"{FOLDER} 2", "sees two hidden cards over 600 boxes"),
        (f"{FOLDER} 1", "sees one hidden card over 600 boxes"),
    ]:
        months = sum(player in each for each in named)
        print(f"One who {who} is named in {months} of {CROOKED_MONTHS} months.", flush=True)


def bench_costs(folder: Path, seed: int) -> None:
    print(f"\nThe cost of choices under classic, in {PLAYED_ROUNDS:,} rounds of four boxes")
    strategy = solve(fair_months.RULEBOOK["classic"].rules)
    rounds = played_month(seed, PLAYED_ROUNDS, strategy)
    month = write_lines(folder / "month.jsonl", map(json.dumps, rounds))
    _, printed = _audit(month, *_UP_CARD, "--format", "jsonl")
    for group in json.loads(printed.splitlines()[-1])["summary"]["groups"]:
        if player := group["by"].get("player"):
            decisions = group["decisions"]
            print(f"{player}: {decisions['cost'] / float(decisions['antes']):.2%} of the ante.")

    log = write_lines(folder / "long.jsonl", long_log(month, LONG_LOG))
    # One round takes a solve and no more. The solve above found the hands already ranked.
    one = write_lines(folder / "one.jsonl", long_log(month, 1))
    runs = (one,), (one, *_UP_CARD), (log,), (log, *_UP_CARD)
    turns = [[_audit(*run)[0] for run in runs] for _ in range(5)]  # In turn, since speed drifts.
    start, solved, without, with_up_card = map(fmean, zip(*turns, strict=True))
    solving = solved - start
    print(
        f"An audit of {LONG_LOG:,} rounds takes {without:.1f} s of CPU, and {with_up_card:.1f} s "
        f"with the up card. Less a solve of {solving:.1f} s, that is "
        f"{(with_up_card - solving) / without:.2f} times as long."
    )


def _audit(log: Path, *options: str) -> tuple[float, bytes]:
    """Returns an audit's seconds of CPU, and what it printed."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    line = [COMMAND, "audit", str(log), *_BY, *options, "--jobs", "1"]
    ended = subprocess.run(line, capture_output=True, env=environment(), check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, ended.stdout
