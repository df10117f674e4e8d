"""Every hand of the deck, up to a renaming of the suits, with the number that it stands for."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from pathlib import Path

from verification.definition import RANKS, SUITS

COUNTS = tomllib.loads((Path(__file__).parent / "counts.toml").read_text())


def suit_lengths(size: int) -> list[tuple[int, ...]]:
    """Each way to share the cards among four suits, the longest suit first."""
    shares = combinations_with_replacement(range(size, -1, -1), len(SUITS))
    return [lengths for lengths in shares if sum(lengths) == size]


def hands(lengths: tuple[int, ...]) -> Iterator[tuple[tuple[str, ...], int]]:
    # Suits of one length can swap names, so their holdings are chosen without order.
    choices = [
        combinations_with_replacement(combinations(RANKS, length), suits)
        for length, suits in Counter(lengths).items()
    ]
    for chosen in product(*choices):
        holdings = [holding for group in chosen for holding in group]
        cards = tuple(
            rank + suit for suit, holding in zip(SUITS, holdings, strict=True) for rank in holding
        )
        alike = prod(map(factorial, Counter(holdings).values()))
        yield cards, factorial(len(SUITS)) // alike
