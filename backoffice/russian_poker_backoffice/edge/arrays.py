"""Cards as arrays, and the counting of ways to draw them.

A card is its position in the game's `DECK`. A set of cards is an integer with 13 bits for each
suit. A rank set is the ranks of some cards, repeats included, without their suits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from russian_poker.game import cards as game
from russian_poker.game.cards import DECK, Cards, position_of

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Columns = TypeVar("Columns", bound=tuple[NDArray[Any], ...])

RANKS, SUITS = len(game.RANKS), len(game.SUITS)
WHOLE_SUIT = (1 << RANKS) - 1
WHOLE_DECK = (1 << len(DECK)) - 1
RANK_OF, SUIT_OF = np.divmod(np.arange(len(DECK)), SUITS)
BIT_OF = 1 << (RANKS * SUIT_OF + RANK_OF)
BINOMIALS = np.array([[comb(n, k) for n in range(len(DECK) + 1)] for k in range(6)])  # [k, n]

_RANK_KEYS = (SUITS + 1) ** np.arange(RANKS)
_SUIT_SHIFTS = RANKS * np.arange(SUITS)[:, None]
_RANK_SHIFTS = np.arange(RANKS, dtype=np.int16)[:, None]


def to_array(hands: Sequence[Cards]) -> Ints:
    """Returns hands of one size as an array: [place, box]."""
    return np.array([[*map(position_of, cards)] for cards in hands], np.intp).T


def to_cards(positions: Iterable[int]) -> Cards:
    return tuple(map(DECK.__getitem__, positions))


def card_sets(hands: Ints) -> Ints:
    """Returns each hand as a set of cards."""
    return np.asarray(BIT_OF[hands].sum(axis=0))


def size_of(cards: Ints) -> Ints:
    """Returns how many cards each set holds."""
    return np.bitwise_count(cards).astype(np.intp)


def by_suit(cards: Ints) -> Ints:
    """Returns the 13 bits of each suit in sets of cards: [suit, box]."""
    return ((cards >> _SUIT_SHIFTS) & WHOLE_SUIT).astype(np.int16)


def by_rank(suits: Ints) -> Ints:
    """Returns the bits of suits as ones and zeros: [suit, rank, box]."""
    return ((suits[:, None] >> _RANK_SHIFTS) & 1).astype(np.int8)


def rank_keys(ranks: Ints) -> Ints:
    """Returns a number for each rank set. That of two sets together is the sum of theirs."""
    return np.asarray(_RANK_KEYS[ranks].sum(axis=0))


@cache
def rank_sets(size: int) -> Ints:
    """Returns every rank set of this size, in the order of their keys: [place, rank set]."""
    every = combinations_with_replacement(range(RANKS), size)
    sets = np.array([each for each in every if size <= SUITS or each[0] != each[-1]], np.intp).T
    return sets[:, np.argsort(rank_keys(sets))]


@cache
def rank_set_keys(size: int) -> Ints:
    return rank_keys(rank_sets(size))


def ways_to_draw(counts: Ints, most: int) -> list[Floats]:
    """Returns the ways to draw each rank set of each size up to `most`: [size][rank set, box].

    `counts` has the cards of each rank that are left. In the order of their keys, the sets with
    no rank above a given one come first, so each rank extends a slice that is already filled.
    """
    boxes = counts.shape[1]
    ways = [np.ones((1, boxes), np.float32)]
    ways += [np.empty((rank_sets(n).shape[1], boxes), np.float32) for n in range(1, most + 1)]
    filled = [1] + [0] * most
    for ways_to_take in BINOMIALS.astype(np.float32)[:, counts].swapaxes(0, 1).copy():
        for size in range(most, 0, -1):
            for taken in range(1, min(size, SUITS) + 1):
                lower = ways[size - taken][: filled[size - taken]]
                start, filled[size] = filled[size], filled[size] + len(lower)
                np.multiply(lower, ways_to_take[taken], out=ways[size][start : filled[size]])
    return [*ways]


def chunks(indices: Ints, size: int) -> Iterator[Ints]:
    """Yields a few boxes at a time, so that the arrays made for them stay in the CPU's cache."""
    return (indices[start : start + size] for start in range(0, len(indices), size))


def groups(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Yields each different key, with the indices at which it is found."""
    return ((int(key), np.flatnonzero(keys == key)) for key in np.unique(keys))


def select(arrays: Columns, indices: Ints) -> Columns:
    """Returns a named tuple of arrays with only these boxes."""
    return type(arrays)(*(each[..., indices] for each in arrays))
