"""The deck. A card is its own name, rank then suit: Ah, Td."""

from collections.abc import Iterable
from typing import NewType, TypeAlias

from msgspec import Struct

from russian_poker.i18n.formatter import Formatter

Card = NewType("Card", str)
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # Suits never break a tie. This order only makes listings repeatable.
DECK = tuple(Card(rank + suit) for rank in RANKS for suit in SUITS)
DECK_POSITION = {card: position for position, card in enumerate(DECK)}
position_of = DECK_POSITION.__getitem__

UNSEEN = Card("??")
HAND_SIZE = 5


def cards_of(names: str) -> Cards:
    """Returns the cards of a string such as "Ah Kd", unchecked. Input goes through `schemas`."""
    return tuple(map(Card, names.split()))


def high_to_low(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=position_of, reverse=True))


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return suit_of(card) in "dh"


def same_rank(one: Card, other: Card) -> bool:
    return rank_of(one) == rank_of(other)


def are_readable(cards: Cards) -> bool:
    """Whether the cards can be ranked: all of them seen, and none there twice."""
    distinct = set(cards)
    return UNSEEN not in distinct and len(distinct) == len(cards)


class CardList(Struct, frozen=True):
    """Cards in a message."""

    cards: Cards

    def localize(self, formatter: Formatter) -> str:
        return formatter.cards(self.cards)
