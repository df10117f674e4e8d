"""Simulated months at a casino, whose dealers and players differ widely in how much they play.

python -m tests.support.months ROUNDS > month.jsonl
"""

import json
import sys
from functools import cache
from itertools import accumulate
from random import Random

from tests.support import referee
from tests.support.dealing import random_round
from tests.support.slips import slips

CARELESS, CROOKED, ACCOMPLICE = "D-3", "D-5", "P-8"
COMMON_SLIPS = ("second_combination_missed", "ante_paid_in_error", "ante_not_paid", "wrong_outcome")


@cache
def _deal(number, boxes):
    """A round, and for each box the net that was due and the net that each slip would give."""
    round = random_round(Random(f"{number} {boxes}"), "classic", boxes)
    round["table"]["max_payout"] = "5000"
    nets = []
    for box in round["boxes"]:
        due = referee.totals(round, referee.wagers(round, box))["net"]
        wrong = {code: totals["net"] for code, totals in slips(round, box) if totals["net"] != due}
        nets.append((due, wrong))
    return round, nets


def simulated_month(
    seed,
    rounds,
    *,
    dealers=12,
    players=200,
    kinds=COMMON_SLIPS,
    box_slips=0.01,
    table_slips=0.003,
    careless=False,
    collusion=False,
    deals=150,
):
    """Yields rounds. Unless one is `careless` or there is `collusion`, all dealers slip alike.

    A box slip is one of `kinds` on one box, and a table slip mispays every box at once. Some
    dealers work full tables and some nearly empty ones, and each player has a favourite dealer.
    Dealing is slow, so `deals` of each size are used over and over.
    """
    rng = Random(seed)
    workloads = [*accumulate(1 / (rank + 1) for rank in range(dealers))]
    habits = [*accumulate(1 / (rank + 5) for rank in range(players))]
    for number in range(rounds):
        [dealer] = rng.choices(range(1, dealers + 1), cum_weights=workloads)
        boxes = rng.choices([1, 2, 3, 4], [(6, 2, 1, 1), (1, 1, 2, 6), (1, 2, 2, 1)][dealer % 3])[0]
        round, nets = _deal(rng.randrange(deals), boxes)
        seated = _seat(rng, boxes, dealer, dealers, habits)
        is_crooked = collusion and f"D-{dealer}" == CROOKED
        if is_crooked and ACCOMPLICE not in seated and rng.random() < 0.2:
            seated[0] = ACCOMPLICE

        care = 6 if careless and f"D-{dealer}" == CARELESS else 1
        whole_table = rng.random() < table_slips * care
        paid = []
        for box, player, (net, wrong) in zip(round["boxes"], seated, nets, strict=True):
            if is_crooked and player == ACCOMPLICE and net < 0 and rng.random() < 0.7:
                net = 0
            elif whole_table:
                net = wrong.get("wrong_outcome", 0)
            elif rng.random() < box_slips * care * len(kinds):
                net = wrong.get(rng.choice(kinds), net)
            paid.append(box | {"player": player, "recorded": {"net": referee.written(net)}})
        labels = {"dealer": f"D-{dealer}", "table": str(rng.randint(1, 6))}
        yield round | {"round_id": f"R-{number + 1}", "labels": labels, "boxes": paid}


def _seat(rng, boxes, dealer, dealers, habits):
    """The player at each box. Every third player likes to play two."""
    seated = []
    while len(seated) < boxes:
        [player] = rng.choices(range(1, len(habits) + 1), cum_weights=habits)
        is_favourite = player % dealers == dealer % dealers
        if f"P-{player}" not in seated and (is_favourite or rng.random() < 0.15):
            seated += [f"P-{player}"] * (2 if player % 3 == 0 else 1)
    return seated[:boxes]


if __name__ == "__main__":
    for each in simulated_month(1, int(sys.argv[1]), careless=True, collusion=True, deals=1000):
        print(json.dumps(each))
