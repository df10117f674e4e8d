"""The rules for hands, read word for word and applied by brute force.

This imports nothing from the product, so that it can stand as a witness against it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

RANKS = "23456789TJQKA"
SUITS = "shdc"
CATEGORIES = (
    *("nothing", "ace_king", "pair", "two_pair", "three_of_a_kind", "straight", "flush"),
    *("full_house", "four_of_a_kind", "straight_flush", "royal_flush"),
)
_GROUPS = {
    (2,): "pair",
    (2, 2): "two_pair",
    (3,): "three_of_a_kind",
    (3, 2): "full_house",
    (4,): "four_of_a_kind",
}
_ACE, _KING = 12, 11


class Made(NamedTuple):
    """A combination. These compare in poker order."""

    height: int
    ranks: tuple[int, ...]

    @property
    def category(self) -> str:
        return CATEGORIES[self.height]


def made_of(cards: Sequence[str]) -> Made | None:
    """The combination that takes every one of these cards, with no kicker."""
    counts = Counter(RANKS.index(card[0]) for card in cards)
    ranks = tuple(sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True))
    category = _GROUPS.get(tuple(counts[rank] for rank in ranks))
    if len(cards) == 2 and ranks == (_ACE, _KING):
        category = "ace_king"
    if len(ranks) == 5:
        if ranks == (_ACE, 3, 2, 1, 0):
            ranks = (3, 2, 1, 0, -1)
        straight, flush = ranks[0] - ranks[4] == 4, len({card[1] for card in cards}) == 1
        if straight and flush:
            category = "royal_flush" if ranks[0] == _ACE else "straight_flush"
        elif straight or flush:
            category = "straight" if straight else "flush"
    return Made(CATEGORIES.index(category), ranks) if category else None


def first_and_second(cards: Sequence[str]) -> list[Made]:
    """The highest combination, and the highest that uses at least one card outside it."""
    found = [
        (made, set(subset))
        for size in range(2, 6)
        for subset in combinations(cards, size)
        if (made := made_of(subset))
    ]
    if not found:
        return []
    first, used = max(found, key=lambda entry: entry[0])
    others = [made for made, subset in found if subset - used]
    return [first, max(others)] if others else [first]
