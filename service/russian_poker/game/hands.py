"""Poker hands: the best five cards, their category, their strength and their name.

Ranking is slow and hands repeat, so its results are cached. No cache changes an answer.
"""

from bisect import bisect_left
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter
from typing import TypeAlias

from msgspec import Struct
from phevaluator.evaluator import evaluate_5cards, evaluate_6cards

from russian_poker.game.cards import (
    HAND_SIZE,
    RANKS,
    Cards,
    are_readable,
    high_to_low,
    position_of,
)
from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Message, say, say_as


class Category(StrEnum):
    """The kinds of poker hand, from low to high."""

    NOTHING = auto()
    ACE_KING = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    ROYAL_FLUSH = auto()

    def and_better(self) -> tuple["Category", ...]:
        return _CATEGORIES[_CATEGORIES.index(self) :]


_CATEGORIES = tuple(Category)
PAYING_CATEGORIES = Category.ACE_KING.and_better()
_QUALIFYING = frozenset(PAYING_CATEGORIES)

_DISTINCT_HANDS = 7462
# The strength of the best hand of each category.
_TOP_STRENGTHS = (1113, 1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7461, 7462)


class HandName(Struct, frozen=True):
    """What a hand is called, such as "pair of queens"."""

    category: Category
    first: str  # The rank of the hand's first card,
    second: str  # and of the first card that has another.

    def localize(self, formatter: Formatter) -> str:
        return _localized(self, formatter)


class Hand(Struct, frozen=True):
    cards: Cards  # Five: the larger group first, then by rank, then by suit; a low ace last.
    category: Category
    strength: int  # From 1 to 7,462. The higher hand wins, and equal ones push.
    name: HandName
    qualifies: bool  # Ace-king or better.

    def localize(self, formatter: Formatter) -> str:
        return f"{self.name.localize(formatter)} ({formatter.cards(self.cards)})"


# What picks out and orders the best five, then their category, strength and name.
_Ranking: TypeAlias = tuple[Callable[[Cards], Cards], Category, int, HandName]
_BY_RANKS: dict[str, _Ranking] = {}  # There are fewer than 25,000 sets of ranks.
_picker = cache(itemgetter)  # A few hundred serve them all.
_name = cache(HandName)  # Equal names share one object.


@lru_cache(maxsize=256)  # An audit asks for the same few again, under each ruling and ruleset.
def best_hand(cards: Cards) -> Hand:
    """Returns the best five of five or six readable cards.

    An ace can end a straight at either end, but not sit inside one:

    >>> from russian_poker.game.cards import cards_of
    >>> hand = best_hand(cards_of("As 2h 3d 4c 5s"))
    >>> print(hand.category, *hand.cards)
    straight 5s 4c 3d 2h As
    >>> print(best_hand(cards_of("Qs Kh Ad 2c 3s")).category)
    ace_king
    """
    cards = high_to_low(cards)
    names = "".join(cards)
    ranks, suits = names[::2], names[1::2]
    if suits.count(suits[0]) >= HAND_SIZE or suits.count(suits[1]) >= HAND_SIZE:
        ranking = _rank(cards)
    else:  # With no flush, suits make no difference.
        ranking = _BY_RANKS.get(ranks) or _BY_RANKS.setdefault(ranks, _rank(cards))
    arrange, category, strength, name = ranking
    return Hand(arrange(cards), category, strength, name, category in _QUALIFYING)


def hand_of(cards: Cards) -> Hand | None:
    """Returns the best hand, or None if there are no cards, or one is unseen or there twice."""
    return best_hand(cards) if cards and are_readable(cards) else None


def _rank(cards: Cards) -> _Ranking:
    """Ranks cards that are sorted from high to low. Among equal fives, the first is taken."""
    five, strength = cards, _strength(cards)
    if len(cards) > HAND_SIZE:
        five = next(each for each in combinations(cards, HAND_SIZE) if _strength(each) == strength)
    ranks = "".join(five)[::2]
    if ranks == "A5432":
        in_order = [*five[1:], five[0]]
    else:
        group_size = dict(zip(five, map(ranks.count, ranks), strict=True))
        in_order = sorted(five, key=group_size.__getitem__, reverse=True)
    first, second, *_ = dict.fromkeys("".join(in_order)[::2])
    category = _CATEGORIES[bisect_left(_TOP_STRENGTHS, strength)]
    return _picker(*map(cards.index, in_order)), category, strength, _name(category, first, second)


def _strength(cards: Cards) -> int:
    # phevaluator numbers the deck as we do, and counts down from the best hand.
    evaluate = evaluate_5cards if len(cards) == HAND_SIZE else evaluate_6cards
    place: int = evaluate(*map(position_of, cards))
    return _DISTINCT_HANDS + 1 - place


@lru_cache(maxsize=8192)
def _localized(name: HandName, formatter: Formatter) -> str:
    return formatter(_name_message(name.category, name.first, name.second))


def _name_message(category: Category, first: str, second: str) -> Message:
    match category:
        case Category.NOTHING:
            return say("{rank} high", rank=_HIGH_CARD[first])
        case Category.ACE_KING:
            return say_as("a hand", "ace-king")
        case Category.PAIR:
            return say("pair of {rank}", rank=_OF_A_KIND[first])
        case Category.TWO_PAIR:
            return say("two pair, {high} and {low}", high=_GROUP[first], low=_GROUP[second])
        case Category.THREE_OF_A_KIND:
            return say("three {rank}", rank=_OF_A_KIND[first])
        case Category.STRAIGHT:
            return say("{rank}-high straight", rank=_UP_TO[first])
        case Category.FLUSH:
            return say("{rank}-high flush", rank=_UP_TO[first])
        case Category.FULL_HOUSE:
            return say("{three} full of {pair}", three=_GROUP[first], pair=_GROUP[second])
        case Category.FOUR_OF_A_KIND:
            return say("four {rank}", rank=_OF_A_KIND[first])
        case Category.STRAIGHT_FLUSH:
            return say("{rank}-high straight flush", rank=_UP_TO[first])
        case Category.ROYAL_FLUSH:
            return say_as("a hand", "royal flush")


def _by_rank(*words: Message) -> dict[str, Message]:
    return dict(zip(RANKS, words, strict=True))


# A rank has a word for each use, since other languages decline it.
_HIGH_CARD = _by_rank(
    say_as("as in: queen high", "two"),
    say_as("as in: queen high", "three"),
    say_as("as in: queen high", "four"),
    say_as("as in: queen high", "five"),
    say_as("as in: queen high", "six"),
    say_as("as in: queen high", "seven"),
    say_as("as in: queen high", "eight"),
    say_as("as in: queen high", "nine"),
    say_as("as in: queen high", "ten"),
    say_as("as in: queen high", "jack"),
    say_as("as in: queen high", "queen"),
    say_as("as in: queen high", "king"),
    say_as("as in: queen high", "ace"),
)
_UP_TO = _by_rank(
    say_as("as in: queen-high straight", "two"),
    say_as("as in: queen-high straight", "three"),
    say_as("as in: queen-high straight", "four"),
    say_as("as in: queen-high straight", "five"),
    say_as("as in: queen-high straight", "six"),
    say_as("as in: queen-high straight", "seven"),
    say_as("as in: queen-high straight", "eight"),
    say_as("as in: queen-high straight", "nine"),
    say_as("as in: queen-high straight", "ten"),
    say_as("as in: queen-high straight", "jack"),
    say_as("as in: queen-high straight", "queen"),
    say_as("as in: queen-high straight", "king"),
    say_as("as in: queen-high straight", "ace"),
)
_OF_A_KIND = _by_rank(
    say_as("as in: pair of queens", "twos"),
    say_as("as in: pair of queens", "threes"),
    say_as("as in: pair of queens", "fours"),
    say_as("as in: pair of queens", "fives"),
    say_as("as in: pair of queens", "sixes"),
    say_as("as in: pair of queens", "sevens"),
    say_as("as in: pair of queens", "eights"),
    say_as("as in: pair of queens", "nines"),
    say_as("as in: pair of queens", "tens"),
    say_as("as in: pair of queens", "jacks"),
    say_as("as in: pair of queens", "queens"),
    say_as("as in: pair of queens", "kings"),
    say_as("as in: pair of queens", "aces"),
)
_GROUP = _by_rank(
    say_as("as in: two pair, queens and fives", "twos"),
    say_as("as in: two pair, queens and fives", "threes"),
    say_as("as in: two pair, queens and fives", "fours"),
    say_as("as in: two pair, queens and fives", "fives"),
    say_as("as in: two pair, queens and fives", "sixes"),
    say_as("as in: two pair, queens and fives", "sevens"),
    say_as("as in: two pair, queens and fives", "eights"),
    say_as("as in: two pair, queens and fives", "nines"),
    say_as("as in: two pair, queens and fives", "tens"),
    say_as("as in: two pair, queens and fives", "jacks"),
    say_as("as in: two pair, queens and fives", "queens"),
    say_as("as in: two pair, queens and fives", "kings"),
    say_as("as in: two pair, queens and fives", "aces"),
)
