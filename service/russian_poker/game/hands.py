"""Poker hands: the best five cards, their category and their strength."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import combinations
from operator import itemgetter
from typing import TypeAlias

from msgspec import Struct
from phevaluator.evaluator import evaluate_5cards, evaluate_6cards

from russian_poker.game.cards import (
    HAND_SIZE,
    Cards,
    are_readable,
    high_to_low,
    position_of,
)
from russian_poker.game.categories import PAYING_CATEGORIES, Category
from russian_poker.game.hand_names import HandName
from russian_poker.words.voice import Voice

_CATEGORIES = tuple(Category)
_QUALIFYING = frozenset(PAYING_CATEGORIES)


class Hand(Struct, frozen=True):
    cards: Cards  # Five: the larger group first, then by rank, then by suit; a low ace last.
    category: Category
    strength: int  # From 1 to 7,462. The higher hand wins, and equal ones push.
    name: HandName
    qualifies: bool  # Ace-king or better.

    def worded(self, voice: Voice) -> str:
        return f"{self.name.worded(voice)} ({voice.cards(self.cards)})"


@lru_cache(maxsize=256)  # An audit asks for the same few again, under each ruling and ruleset.
def best_hand(cards: Cards) -> Hand:
    """The best five of five or six readable cards."""
    cards = high_to_low(cards)
    names = "".join(cards)
    ranks, suits = names[::2], names[1::2]
    if suits.count(suits[0]) >= HAND_SIZE or suits.count(suits[1]) >= HAND_SIZE:
        ranking = _rank(cards)
    else:  # With no flush, suits make no difference.
        ranking = _BY_RANKS.get(ranks) or _BY_RANKS.setdefault(ranks, _rank(cards))
    arrange, category, strength, name = ranking
    return Hand(arrange(cards), category, strength, name, category in _QUALIFYING)


@lru_cache(maxsize=256)
def hand_of(cards: Cards) -> Hand | None:
    """None if the cards cannot be ranked: there are none, one is unseen, or one is there twice."""
    return best_hand(cards) if cards and are_readable(cards) else None


# What picks out and orders the best five, then their category, strength and name.
_Ranking: TypeAlias = tuple[Callable[[Cards], Cards], Category, int, HandName]
_BY_RANKS: dict[str, _Ranking] = {}  # There are fewer than 25,000 sets of ranks.
_picker = cache(itemgetter)  # A few hundred serve them all.


def _rank(cards: Cards) -> _Ranking:
    """Of cards from high to low. Among equal fives, the first is taken."""
    five, strength = cards, _strength(cards)
    if len(cards) > HAND_SIZE:
        five = next(each for each in combinations(cards, HAND_SIZE) if _strength(each) == strength)
    category, order, name = _pattern("".join(five)[::2], strength)
    return _picker(*[cards.index(five[place]) for place in order]), category, strength, name


_DISTINCT_HANDS = 7462
# The strength of the best hand of each category.
_CEILINGS = (1113, 1277, 4137, 4995, 5853, 5863, 7140, 7296, 7452, 7461, 7462)


def _strength(cards: Cards) -> int:
    # phevaluator numbers the deck as we do, and counts down from the best hand.
    evaluate = evaluate_5cards if len(cards) == HAND_SIZE else evaluate_6cards
    place: int = evaluate(*map(position_of, cards))
    return _DISTINCT_HANDS + 1 - place


_name = cache(HandName)


@cache  # One entry for each distinct hand at most.
def _pattern(ranks: str, strength: int) -> tuple[Category, list[int], HandName]:
    """What all hands of one strength share, given their ranks from high to low."""
    category = _CATEGORIES[bisect_left(_CEILINGS, strength)]
    if ranks == "A5432":
        order = [1, 2, 3, 4, 0]
    else:
        order = sorted(range(HAND_SIZE), key=lambda place: -ranks.count(ranks[place]))
    first, second, *_ = dict.fromkeys(ranks[place] for place in order)
    return category, order, _name(category, first, second)
