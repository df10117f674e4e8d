"""Cards as people write them. Every accepted spelling is in one table; nothing is guessed."""

import re
from itertools import chain, islice

from marshmallow import ValidationError

from russian_poker.documents.problems import MOST_ERRORS
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Card, Cards, rank_of, suit_of
from russian_poker.game.ruleset import Between
from russian_poker.i18n.message import Message, Quoted, say, say_count, sentences
from russian_poker.schemas.base import Field, FieldFault, expected, reject

FIVE = Between(HAND_SIZE, HAND_SIZE)
# More than any house allows, so that too many is a fault of the round and not bad input.
SOME = Between(0, 16)

_SYMBOLS = {"s": "♠♤", "h": "♥♡", "d": "♦♢", "c": "♣♧"}
_SELECTORS = ("", "\N{VARIATION SELECTOR-15}", "\N{VARIATION SELECTOR-16}")


def _spellings(card: Card) -> list[str]:
    rank, suit = rank_of(card), suit_of(card)
    ranks = [rank, rank.lower(), *(["10"] if rank == "T" else [])]
    symbols = [symbol + selector for symbol in _SYMBOLS[suit] for selector in _SELECTORS]
    suits = [suit, suit.upper(), *symbols]
    return [rank + suit for rank in ranks for suit in suits]


class _Spellings(dict[object, Card]):
    def __missing__(self, name: object) -> Card:
        if isinstance(name, str) and name.strip() != name:
            return self[name.strip()]
        raise KeyError(name)


_CARDS = _Spellings({spelling: card for card in DECK for spelling in _spellings(card)})
_CARDS[UNSEEN] = UNSEEN
_LOOKS_LIKE_A_CARD = re.compile(f"(?:10|.).[{''.join(_SELECTORS)}]?")
_CYRILLIC = re.compile("[\u0400-\u04ff]")


class CardField(Field[Card]):
    def read(self, value: object) -> Card:
        if not _is_card(value):
            raise ValidationError([_not_a_card(value)])
        return _CARDS[value]


class CardsField(Field[Cards]):
    """A list of cards, or one string of them. One field for the lot is far quicker to load.

    `one_more` says where a card belongs, to someone who gives one too many.
    """

    def __init__(
        self, length: Between, *, required: bool = False, one_more: Message | None = None
    ) -> None:
        super().__init__(required=required)
        self.length, self.one_more = length, one_more

    def read(self, value: object) -> Cards:
        names = _split(value) if isinstance(value, str) else value
        if not isinstance(names, list):
            raise expected(say("cards, as a list or as one string"), value, "invalid_card")
        try:
            cards = tuple(map(_CARDS.__getitem__, names))
        except (KeyError, TypeError):  # TypeError: a list or an object where a card should be.
            wrong = islice(
                ((at, name) for at, name in enumerate(names) if not _is_card(name)), MOST_ERRORS
            )
            messages = {at: [_not_a_card(name)] for at, name in wrong}
            # Cards in one string have no index to point at.
            raise ValidationError(
                messages if names is value else [*chain(*messages.values())]
            ) from None
        if not self.length.low <= len(cards) <= self.length.high:
            detail = _wrong_number(len(cards), self.length)
            if self.one_more and len(cards) == self.length.high + 1:
                detail = sentences(detail, self.one_more)
            raise reject(detail)
        return cards


class CardsOrNone(CardsField):
    """Cards that may be empty, as generated clients send those that they do not have."""

    def read(self, value: object) -> Cards:
        return () if value in ([], "") else super().read(value)


def _is_card(value: object) -> bool:
    return isinstance(value, str) and value.strip() in _CARDS


def _not_a_card(value: object) -> FieldFault:
    if isinstance(value, str) and _CYRILLIC.search(value):
        # The Cyrillic letter that looks like our T for ten stands for the ace.
        detail = say(
            "Cannot read {value} as a card: it has a Cyrillic letter, and those are never guessed. "
            "Use Latin letters."
        )
    else:
        detail = say(
            "Cannot read {value} as a card: "
            "write a rank (2-10, T, J, Q, K, A) and a suit (s, h, d, c), or ?? if unseen."
        )
    return FieldFault("invalid_card", detail.with_values(value=Quoted(value)))


def _wrong_number(found: int, length: Between) -> Message:
    low, high = length
    if low == high:
        return say_count(
            "Expected {count} card, not {found}.",
            "Expected {count} cards, not {found}.",
            high,
            found=found,
        )
    return say_count(
        "Expected {low} to {count} card, not {found}.",
        "Expected {low} to {count} cards, not {found}.",
        high,
        low=low,
        found=found,
    )


def _split(text: str) -> list[str]:
    names: list[str] = []
    for word in text.replace(",", " ").split():
        names += (word,) if word in _CARDS else _split_word(word)
    return names


def _split_word(word: str) -> list[str]:
    """Splits a word such as AhKd. One that is not all cards stays whole, to be refused by name."""
    run = _LOOKS_LIKE_A_CARD.findall(word)
    return run if "".join(run) == word and all(map(_CARDS.get, run)) else [word]
