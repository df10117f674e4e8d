"""Classes of hands, which tables are indexed by.

Hands of one size are in one class if they have the same ranks, and the same suited part: the
cards of one suit, where at most one card is of another. So the hands of a class are paid alike,
and one more card does the same for each of them.
"""

from functools import cache, cached_property

import numpy as np

from russian_poker.game.cards import DECK, HAND_SIZE
from russian_poker_backoffice.edge.arrays import (
    BIT_OF,
    RANK_OF,
    RANKS,
    SUIT_OF,
    SUITS,
    WHOLE_SUIT,
    Ints,
    card_sets,
    rank_keys,
    size_of,
)

_SMALLEST = HAND_SIZE - 1  # What is kept in an exchange of one card.

# A hand's tally of suits is one number, with an octal digit for each.
_TALLY_OF = 8**SUIT_OF
_SUIT_LENGTHS = np.arange(8**SUITS) // 8 ** np.arange(SUITS)[:, None] % 8
_LONGEST_SUIT = _SUIT_LENGTHS.argmax(axis=0)


class HandClasses:
    """The classes of hands of one size, numbered in the order of their keys."""

    def __init__(self, hands: Ints) -> None:
        """Takes hands that include one of each class. Each example has its suits well mixed."""
        unevenness = (_SUIT_LENGTHS**2).sum(axis=0).astype(np.int16)[_tallies(hands)]
        hands = hands[:, np.argsort(unevenness, kind="stable")]
        self._keys, first = np.unique(_keys(hands), return_index=True)
        self.examples = hands[:, first]
        self.count = len(first)
        self.is_flush = size_of(self._keys & WHOLE_SUIT) >= HAND_SIZE

    def of(self, hands: Ints) -> Ints:
        return np.searchsorted(self._keys, _keys(hands))

    def of_ranks(self, keys: Ints) -> Ints:
        """Returns the class with no suited part for each rank key, or any if there is none."""
        return np.searchsorted(self._keys, keys << RANKS).clip(max=self.count - 1)

    @cached_property
    def as_final(self) -> Ints:
        """The class that each comes to once no card is left to draw: only a flush stays suited."""
        return np.where(self.is_flush, np.arange(self.count), self.of_ranks(self._keys >> RANKS))

    @cached_property
    def after_drawing(self) -> Ints:
        """The class with one more card: [class, whether it is of the longest suit, its rank]."""
        classes, hands = _with_each_card(self.examples)
        ranks, suited = RANK_OF[hands[-1]], SUIT_OF[hands[-1]] == longest_suit(hands[:-1])
        after = hand_classes(len(hands)).of(hands)
        table = np.zeros((self.count, 2, RANKS), np.int32)
        # With no suited part, the example may hold a card that others of its class can draw.
        table[classes, :, ranks] = after[:, None]
        table[classes, suited.astype(np.intp), ranks] = after
        return table


@cache
def hand_classes(size: int) -> HandClasses:
    """Returns the classes of hands of four, five or six cards."""
    if size == _SMALLEST:
        return HandClasses(every_hand(size))
    return HandClasses(_with_each_card(hand_classes(size - 1).examples)[1])


def every_hand(size: int) -> Ints:
    """Returns every hand of this size that the deck holds."""
    hands = np.arange(len(DECK), dtype=np.int8)[None]
    for _ in range(size - 1):
        # They are in order of their last card, so those that a card can follow come first.
        lower = np.searchsorted(hands[-1], np.arange(len(DECK)))
        last = np.repeat(np.arange(len(DECK), dtype=np.int8), lower)
        hands = np.vstack([np.hstack([hands[:, :count] for count in lower]), last])
    return hands


def longest_suit(hands: Ints) -> Ints:
    return np.asarray(_LONGEST_SUIT[_tallies(hands)])


def _tallies(hands: Ints) -> Ints:
    return np.asarray(_TALLY_OF[hands].sum(axis=0))


def _keys(hands: Ints) -> Ints:
    suited = (card_sets(hands) >> RANKS * longest_suit(hands)) & WHOLE_SUIT
    suited[size_of(suited) < len(hands) - 1] = 0
    return np.asarray(rank_keys(RANK_OF[hands]) << RANKS | suited)


def _with_each_card(hands: Ints) -> tuple[Ints, Ints]:
    """Returns each hand with each card that it lacks, after the index of the hand it came from."""
    indices, cards = np.nonzero(card_sets(hands)[:, None] & BIT_OF == 0)
    return indices, np.vstack([hands[:, indices], cards.astype(hands.dtype)])
