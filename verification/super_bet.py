"""Lunar Poker's Super bet on every five cards. Colours count, so no hand stands for another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb
from pathlib import Path
from typing import cast

from russian_poker.game.bonuses import best_bonus
from russian_poker.game.cards import Cards
from russian_poker.game.returns import returns_of
from russian_poker.rulebook import load_rulebook
from verification.census import COUNTS
from verification.definition import RANKS, SUITS

DECK = cast(Cards, tuple(rank + suit for rank in RANKS for suit in SUITS))
LUNAR = load_rulebook(Path(__file__).parent.parent / "examples" / "rulesets")["lunar-poker"].rules
FIRST_CARDS = range(len(DECK))
LOST = ("lost", -1)
PAID_AS = {"straight_flush": "flush", "royal_flush": "flush"}


def survey(first: int) -> Counter[tuple[str, int]]:
    """How many of the hands that begin with this card are paid as each category, at what odds."""
    return Counter(
        best_bonus((DECK[first], *rest), LUNAR.bonus_pay_table) or LOST
        for rest in combinations(DECK[first + 1 :], 4)
    )


def claims(surveys: Iterable[Counter[tuple[str, int]]]) -> Iterator[tuple[bool, str]]:
    results, due = sum(surveys, Counter()), COUNTS["super_bet"]
    yield results.total() == comb(52, 5), f"{results.total():,} Super bets are settled"

    wins: Counter[str] = Counter()
    for (category, odds), count in results.items():
        if odds > 0:
            wins[PAID_AS.get(category, category)] += count
    counts = ", ".join(f"{wins[category]:,}" for category in due["wins"])
    yield wins == Counter(due["wins"]), f"they win on {counts} hands"

    net = sum(odds * count for (_, odds), count in results.items())
    yield net == due["net"], f"they net {net:,} stakes"

    counted = [*returns_of(LUNAR).values()]
    yield counted == [(results.total(), net)] * 2, "both of the ruleset's returns say the same"
