"""Amounts, cards and the game's terms as a player reads them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from russian_poker.game.cards import DECK, UNSEEN, Card
from russian_poker.game.money import Money, format_money
from russian_poker.game.round import Box, Measure
from russian_poker.words.text import isolated

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
FACES: dict[str, str] = {card: card[0].replace("T", "10") + _SUITS[card[1]] for card in DECK}
FACES[UNSEEN] = "??"

# Each starts with a set of characters, which lets the search skip ahead.
_CARD = re.compile(r"([2-9TJQKA][cdhs])\b")
_LARGE = re.compile(r"[1-9](?<![.\d].)\d{3,}(?=\.\d| to 1)")
_RULESET = re.compile(r"followed the \S+ ruleset")


@lru_cache(maxsize=4096)
def grouped(amount: Money) -> str:
    """25,000.00. There are always decimals, so the comma cannot be taken for a point."""
    whole, decimals = format_money(abs(amount)).split(".")
    return f"{'-' if amount < 0 else ''}{int(whole):,}.{decimals}"


@lru_cache(maxsize=4096)
def signed(amount: Money) -> str:
    return ("+" if amount > 0 else "") + grouped(amount)


def in_measure(measure: Measure, amount: Money) -> str:
    """Only a net can go either way, so only a net has a sign."""
    return signed(amount) if measure == "net" else grouped(amount)


def faces(cards: Iterable[Card]) -> str:
    return " ".join([FACES[card] for card in cards])


def spoken(word: str) -> str:
    return word.replace("_", " ")


def readable(sentence: str) -> str:
    """A note, fault or cause as the JSON has it, with 10♥ for Th and 2,500.00 for 2500.00."""
    if named := _RULESET.search(sentence):  # The name is the house's own.
        return readable(sentence[: named.start()]) + named[0] + readable(sentence[named.end() :])
    parts = _CARD.split(_LARGE.sub(lambda digits: f"{int(digits[0]):,}", spoken(sentence)))
    parts[1::2] = [FACES[card] for card in parts[1::2]]
    return "".join(parts)


def player_name(box: Box) -> str:
    return isolated(box.player) if box.player else f"the player on box {box.number}"


def numbered(numbers: Sequence[int]) -> str:
    """Such as "box 3" or "boxes 1, 2 and 4"."""
    *others, last = numbers
    return f"boxes {', '.join(map(str, others))} and {last}" if others else f"box {last}"
