"""What a hand is called. A rank has a word for each use, since other languages decline it."""

from functools import lru_cache

from msgspec import Struct

from russian_poker.game.cards import RANKS
from russian_poker.game.categories import Category
from russian_poker.words.message import Message, say, say_as
from russian_poker.words.voice import Voice


class HandName(Struct, frozen=True):
    """Such as "pair of queens"."""

    category: Category
    first: str  # The rank of the hand's first card,
    second: str  # and of the first card that has another.

    def worded(self, voice: Voice) -> str:
        return _worded(self, voice)


@lru_cache(maxsize=8192)
def _worded(name: HandName, voice: Voice) -> str:
    return voice(_message(name.category, name.first, name.second))


def _message(category: Category, first: str, second: str) -> Message:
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
