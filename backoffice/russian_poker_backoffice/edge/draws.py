"""The mean of a table of hands' values, over all that a draw could bring from the unseen cards.

A draw is numbered by the places that it discards, as five bits. Discarding none buys a sixth card.
"""

from functools import cache, cached_property

import numpy as np

from russian_poker.game.cards import DECK, HAND_SIZE
from russian_poker_backoffice.edge.arrays import (
    BINOMIALS,
    BIT_OF,
    RANK_OF,
    RANKS,
    SUITS,
    WHOLE_SUIT,
    Floats,
    Ints,
    by_rank,
    by_suit,
    rank_keys,
    rank_set_keys,
    rank_sets,
    size_of,
    ways_to_draw,
)
from russian_poker_backoffice.edge.classes import HandClasses, hand_classes, longest_suit

DRAWS = 1 << HAND_SIZE
IS_DISCARDED = np.arange(DRAWS)[:, None] >> np.arange(HAND_SIZE) & 1 == 1  # [draw, place]
DISCARDS = IS_DISCARDED.sum(axis=1)
CARDS_DRAWN = DISCARDS.clip(1)
WITH_DISCARDS = [np.flatnonzero(count == DISCARDS) for count in range(HAND_SIZE + 1)]


class Drawing:
    """Boxes that may draw, with what every table needs to know of them."""

    def __init__(self, hands: Ints, unseen: Ints) -> None:
        self.hands = hands
        self.unseen = unseen
        self.left = size_of(unseen)
        self.cards = by_rank(by_suit(unseen))
        self.counts = self.cards.sum(axis=0)
        self.kept_keys = _sums_of_kept(rank_keys(RANK_OF[hands][None]))
        self.within_suits: dict[ValueTable, Floats] = {}  # What each table has looked up.

    @cached_property
    def ways(self) -> tuple[list[Floats], Ints]:
        """`ways_to_draw` from each different deck, suits aside, and the deck of each box."""
        keys = rank_keys(np.arange(RANKS)[None]) @ self.counts
        _, first, decks = np.unique(keys, return_index=True, return_inverse=True)
        return ways_to_draw(self.counts[:, first], HAND_SIZE), decks


class ValueTable:
    """The value of each class of hand at one stage of play, against one rank of up card.

    Values are for a deck that lacks only the hand and the up card. `effects` has roughly what
    each gains when a card of each rank is gone too, since the dealer cannot hold that one.
    """

    def __init__(self, size: int, values: Floats, effects: Floats, up_rank: int) -> None:
        self.values = values
        self._size = size
        self._full_counts = SUITS - (np.arange(RANKS) == up_rank)[:, None]
        self._effects = effects
        self._mean_effects: dict[int, Floats] = {}

    @property
    def _classes(self) -> HandClasses:
        return hand_classes(self._size)

    def value_of(self, hands: Ints, discards: int) -> Floats:
        """Returns the values that `mean` averages, for hands that were reached by a draw."""
        classes = self._classes.of(hands)
        return self.values[self._classes.as_final[classes] if discards > 1 else classes]

    def mean(self, boxes: Drawing, discards: int) -> Floats:
        """Returns the mean value after each draw with so many discards: [draw, box]."""
        if discards <= 1:
            kept = [boxes.hands[~IS_DISCARDED[draw]] for draw in WITH_DISCARDS[discards]]
            return np.stack([self._sum_over_one_card(each, boxes) for each in kept]) / boxes.left
        sums = self._sum_by_ranks(boxes, discards) + self._sum_for_flushes(boxes, discards)
        return np.asarray(sums / BINOMIALS[discards, boxes.left].clip(1))

    def effect_of_seen_cards(self, boxes: Drawing, discards: int) -> Floats:
        """Returns roughly what `mean` leaves out: that the dealer holds no card that was seen."""
        kept = _kept_rank_sets(boxes, discards)
        table = self._mean_effect(discards)[kept]
        # The fewer cards are left, the more each one matters.
        gone = (self._full_counts - boxes.counts) * ((len(DECK) - 2) / boxes.left)
        return np.asarray(np.einsum("dbr,rb->db", table[..., :-1], gone) - table[..., -1])

    def _sum_over_one_card(self, kept: Ints, boxes: Drawing) -> Floats:
        classes = hand_classes(len(kept))
        values = self.values[classes.after_drawing[classes.of(kept)]]
        suited = boxes.cards[longest_suit(kept), :, np.arange(kept.shape[1])]
        counts = np.stack([boxes.counts.T - suited, suited], axis=1)
        return np.asarray(np.einsum("bsr,bsr->b", values, counts))

    def _sum_by_ranks(self, boxes: Drawing, discards: int) -> Floats:
        """Returns the sum of the values that each draw can bring, as if none were a flush."""
        ways, decks = boxes.ways
        sums = self._by_ranks[discards] @ ways[discards]
        return sums[_kept_rank_sets(boxes, discards), decks]

    def _sum_for_flushes(self, boxes: Drawing, discards: int) -> Floats:
        """Returns what flushes add to that.

        A look-up gives the flushes among the unseen cards and those kept. Inclusion and exclusion
        leaves the ones that use every card kept.
        """
        if self not in boxes.within_suits:
            cards = boxes.unseen + _sums_of_kept(BIT_OF[boxes.hands])
            suits = [cards >> RANKS * suit & WHOLE_SUIT for suit in range(SUITS)]
            boxes.within_suits[self] = self._flush_gains[np.stack(suits)].sum(axis=0)
        signs = _inclusion_exclusion()[WITH_DISCARDS[discards]]
        return np.asarray(signs @ boxes.within_suits[self])

    @cached_property
    def _by_ranks(self) -> dict[int, Floats]:
        """The values of hands with no flush: [discards][rank set kept, rank set drawn]."""
        values = self.values.astype(np.float32)
        return {count: values[_classes_made(count)] for count in range(2, HAND_SIZE + 1)}

    @cached_property
    def _flush_gains(self) -> Floats:
        """For any cards of one suit, the sum over their flushes of what being one is worth."""
        ranks = rank_sets(HAND_SIZE)
        ranks = ranks[:, (np.diff(ranks, axis=0) > 0).all(axis=0)]
        flushes, plain = self._classes.of(SUITS * ranks), self._classes.of_ranks(rank_keys(ranks))
        gains = np.zeros(WHOLE_SUIT + 1)
        gains[(1 << ranks).sum(axis=0)] = self.values[flushes] - self.values[plain]
        for rank in range(RANKS):
            halves = gains.reshape(-1, 2, 1 << rank)
            halves[:, 1] += halves[:, 0]
        return gains

    def _mean_effect(self, discards: int) -> Floats:
        """Returns the mean effect of each rank after a draw: [rank set kept, rank].

        A last column has the effect of the cards kept, which the values already allow for.
        """
        if discards not in self._mean_effects:
            kept = rank_sets(HAND_SIZE - discards)
            held = (kept[:, None] == np.arange(RANKS)[:, None]).sum(axis=0)
            drawn = max(discards, 1)
            ways = ways_to_draw((self._full_counts - held).clip(0), drawn)[drawn]
            means = np.einsum("dk,kdr->kr", ways, self._effects[_classes_made(discards)])
            means /= ways.sum(axis=0)[:, None]
            own = (means * held.T).sum(axis=1) * (len(DECK) - 2) / (len(DECK) - 1 - HAND_SIZE)
            self._mean_effects[discards] = np.column_stack([means, own])
        return self._mean_effects[discards]


def _sums_of_kept(terms: Ints) -> Ints:
    """Returns, for each draw, the sum of a term for each card that it keeps: [draw, box]."""
    sums = np.zeros((1, terms.shape[1]), terms.dtype)
    for term in terms:
        sums = np.vstack([sums + term, sums])
    return sums


def _kept_rank_sets(boxes: Drawing, discards: int) -> Ints:
    keys = boxes.kept_keys[WITH_DISCARDS[discards]]
    return np.searchsorted(rank_set_keys(HAND_SIZE - discards), keys)


@cache
def _classes_made(discards: int) -> Ints:
    """Returns the class that a draw makes, flushes aside: [rank set kept, rank set drawn]."""
    kept, drawn = HAND_SIZE - discards, max(discards, 1)
    return hand_classes(kept + drawn).of_ranks(rank_set_keys(kept)[:, None] + rank_set_keys(drawn))


@cache
def _inclusion_exclusion() -> Floats:
    """Returns the sign with which each draw counts in each other that keeps all that it does."""
    draws = np.arange(DRAWS)
    keeps_no_more = draws[:, None] & draws == draws[:, None]
    return np.asarray(keeps_no_more * (-1.0) ** (DISCARDS - DISCARDS[:, None]))
