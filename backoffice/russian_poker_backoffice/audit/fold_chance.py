"""The exact chance that the dealer's hidden cards beat a folded hand."""

from collections.abc import Collection
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from russian_poker.game.cards import DECK, HAND_SIZE, RANKS, SUITS, Card, position_of
from russian_poker.game.hands import best_hand

_HIDDEN = HAND_SIZE - 1
# Each set of four ranks, by place in the hand, and how many earlier places have that rank too.
_SETS = [*combinations_with_replacement(range(len(RANKS)), _HIDDEN)]
_RANKS = np.array(_SETS).T.copy()
_EARLIER = np.array([[each[:at].count(each[at]) for each in _SETS] for at in range(_HIDDEN)])
_ORDERS = (_EARLIER + 1).prod(axis=0)  # In which the same cards can fill those places.
_UNPAIRED = _ORDERS == 1


def chance_of_losing(strength: int, up: Card, own: Collection[Card]) -> float:
    """Returns the share of the dealer's hands that beat `strength`, with `own` out of the deck."""
    left = np.ones((len(RANKS), len(SUITS)), dtype=np.int64)
    left.put([*map(position_of, [up, *own])], 0)
    up_rank, up_suit = divmod(position_of(up), len(SUITS))
    # A rank that runs out gives a zero before it gives a negative.
    hands = (left.sum(axis=1)[_RANKS] - _EARLIER).prod(axis=0) // _ORDERS
    flushes = left[:, up_suit][_RANKS].prod(axis=0) * _UNPAIRED
    plain, suited = _strengths(up_rank)
    return float(
        ((hands - flushes) @ (plain > strength) + flushes @ (suited > strength)) / hands.sum()
    )


@cache
def _strengths(up_rank: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Returns the strength of each set of ranks beside the up card: in mixed suits, and in one."""

    def strength(ranks: tuple[int, ...], suit_step: int) -> int:
        cards = {
            DECK[rank * len(SUITS) + at * suit_step % len(SUITS)]
            for at, rank in enumerate(sorted([up_rank, *ranks]))
        }
        return best_hand((*cards,)).strength if len(cards) == HAND_SIZE else 0

    return np.array([strength(it, 1) for it in _SETS]), np.array([strength(it, 0) for it in _SETS])
