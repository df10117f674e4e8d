"""Plays a plain strategy on one box under any ruleset, and prints what it wins or loses.

    .venv/bin/python examples/strategy.py alternate --rounds 20000

A win shows that the house loses. A loss proves nothing, since a better strategy may win.
"""

import argparse
from collections import Counter
from random import Random
from statistics import fmean, stdev
from typing import Any

from russian_poker import Engine, Problem

Json = dict[str, Any]

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "shdc"]
OPEN_ENDED = [set(RANKS[low : low + 4]) for low in range(len(RANKS) - 4)]  # 2345 to TJQK.
PAIR_OR_LESS = {"nothing", "ace_king", "pair"}


def wants_a_sixth_card(cards: list[str], category: str) -> bool:
    if category not in PAIR_OR_LESS:
        return category in {"three_of_a_kind", "straight", "flush"}
    ranks, suits = {rank for rank, _ in cards}, Counter(suit for _, suit in cards)
    return 4 in suits.values() or any(run <= ranks for run in OPEN_ENDED)


def play(engine: Engine, ruleset: str, deck: list[str]) -> Json:
    """The record of one round, with an ante of 1 and no cap. The engine says what is allowed."""
    cards, face_down, rest = deck[:5], deck[5:10], iter(deck[10:])
    actions: list[Json] = []
    box = {"box": 1, "ante": 1, "cards": cards, "actions": actions}
    round: Json = {"ruleset": ruleset, "table": {"max_payout": "none"}, "boxes": [box]}

    def look() -> tuple[str, set[str]]:
        (now,) = engine.next(round)["boxes"]
        return now["hand"]["category"], {offer["type"] for offer in now["allowed"]}

    category, allowed = look()
    if not allowed:  # The hand is paid at once.
        return round
    if "buy_sixth" in allowed and wants_a_sixth_card(cards, category):
        actions.append({"type": "buy_sixth", "card": next(rest)})
        category, _ = look()
    actions.append({"type": "fold" if category == "nothing" else "bet"})
    round["dealer"] = dealer = {"cards": face_down}
    if category not in PAIR_OR_LESS and "buy_game" in look()[1]:
        actions.append({"type": "buy_game"})
        while engine.next(round)["dealer"]["needs"] == "draw":
            dealer.setdefault("draws", []).append(next(rest))
    return round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset")
    parser.add_argument("--rulesets", metavar="FOLDER", help="a house's own")
    parser.add_argument("--rounds", type=int, default=20_000, help="20000 if left out")
    parser.add_argument("--seed", type=int, help="the same seed deals the same cards")
    options = parser.parse_args()
    if options.rounds < 2:
        parser.error("a standard error needs two rounds or more")

    rng = Random(options.seed)
    try:
        engine = Engine(options.rulesets)
        rounds = (
            play(engine, options.ruleset, rng.sample(DECK, len(DECK)))
            for _ in range(options.rounds)
        )
        nets = [float(engine.settle(round)["totals"]["net"]) for round in rounds]
    except (Problem, ValueError) as refusal:
        parser.error(str(refusal))
    mean, error = fmean(nets), stdev(nets) / len(nets) ** 0.5
    print(
        f"Under {options.ruleset}, the player nets {mean:+.1%} of the ante in a round "
        f"(standard error {error:.1%}, {len(nets):,} rounds)."
    )
    if abs(mean) <= 3 * error:
        print("That is within three standard errors of even, so play more rounds.")
    elif mean > 0:
        print("The house loses to this strategy.")
    else:
        print("This strategy loses, which proves nothing about a better one.")


if __name__ == "__main__":
    main()
