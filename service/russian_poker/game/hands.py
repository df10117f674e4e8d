"""Poker hands: the best five cards, their category and their strength."""

from bisect import bisect_left
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cache
from itertools import combinations
from operator import itemgetter

from msgspec import Struct
from phevaluator.evaluator import evaluate_5cards, evaluate_6cards

from russian_poker.game.cards import DECK_POSITION, HAND_SIZE, RANKS, Cards, high_to_low, spell


class Category(StrEnum):
    """Declared from low to high."""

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

    @property
    def spoken(self) -> str:
        return self.replace("ace_", "ace-").replace("_", " ")

    def and_better(self) -> tuple["Category", ...]:
        return _CATEGORIES[_CATEGORIES.index(self) :]


_CATEGORIES = tuple(Category)
PAYING_CATEGORIES = Category.ACE_KING.and_better()


class Hand(Struct, frozen=True):
    cards: Cards  # Five: the larger group first, then by rank, then by suit; a low ace last.
    category: Category
    strength: int  # From 1 to 7,462. The higher hand wins, and equal ones push.
    name: str

    @property
    def qualifies(self) -> bool:
        return self.category is not Category.NOTHING

    def __str__(self) -> str:
        return f"{self.name} ({spell(self.cards)})"


def best_hand(cards: Cards) -> Hand:
    """The best five of five or six readable cards."""
    five = high_to_low(cards)
    strength = _strength(five)
    if len(five) > HAND_SIZE:
        five = next(each for each in combinations(five, HAND_SIZE) if _strength(each) == strength)
    category, arrange, name = _pattern("".join(five)[::2], strength)
    return Hand(arrange(five), category, strength, name)


_DISTINCT_HANDS = 7462
# The strength of the best hand of each category.
_CEILINGS = (1113, 1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7461, 7462)


def _strength(cards: Cards) -> int:
    # phevaluator numbers the deck as we do, and counts down from the best hand.
    evaluate = evaluate_5cards if len(cards) == HAND_SIZE else evaluate_6cards
    place: int = evaluate(*map(DECK_POSITION.__getitem__, cards))
    return _DISTINCT_HANDS + 1 - place


@cache  # One entry for each distinct hand at most.
def _pattern(ranks: str, strength: int) -> tuple[Category, Callable[[Cards], Cards], str]:
    """What all hands of one strength share, given their ranks from high to low."""
    category = _CATEGORIES[bisect_left(_CEILINGS, strength)]
    if ranks == "A5432":
        order = [1, 2, 3, 4, 0]
    else:
        order = sorted(range(HAND_SIZE), key=lambda place: -ranks.count(ranks[place]))
    words = [_RANK_WORDS[RANKS.index(ranks[place])] for place in order]
    name = _NAMES[category].format(*words).replace("sixs", "sixes")
    return category, itemgetter(*order), name


_RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
_NAMES = {
    Category.NOTHING: "{0} high",
    Category.ACE_KING: "ace-king",
    Category.PAIR: "pair of {0}s",
    Category.TWO_PAIR: "two pair, {0}s and {2}s",
    Category.THREE_OF_A_KIND: "three {0}s",
    Category.STRAIGHT: "{0}-high straight",
    Category.FLUSH: "{0}-high flush",
    Category.FULL_HOUSE: "{0}s full of {3}s",
    Category.FOUR_OF_A_KIND: "four {0}s",
    Category.STRAIGHT_FLUSH: "{0}-high straight flush",
    Category.ROYAL_FLUSH: "royal flush",
}
