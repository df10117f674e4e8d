"""Amounts, cards and the game's terms as a player reads them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from russian_poker.game.cards import DECK, UNSEEN, Card
from russian_poker.game.money import Money, format_money
from russian_poker.game.round import Box, Measure
from russian_poker.text import isolated

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
FACES = {card: card[0].replace("T", "10") + _SUITS[card[1]] for card in DECK} | {UNSEEN: "??"}

# A ruleset's name is the house's own, so it is matched only to be left alone.
_WRITTEN_FOR_PROGRAMS = re.compile(
    r"followed the \S+ ruleset|\b(?:[2-9TJQKA][cdhs]\b|(?<!\.)\d{4,}(?=\.\d| to 1))|_"
)


@lru_cache(maxsize=4096)
def grouped(amount: Money) -> str:
    """25,000.00. There are always decimals, so the comma cannot be taken for a point."""
    whole, decimals = format_money(abs(amount)).split(".")
    return f"{'-' if amount < 0 else ''}{int(whole):,}.{decimals}"


def signed(amount: Money) -> str:
    return ("+" if amount > 0 else "") + grouped(amount)


def in_measure(measure: Measure, amount: Money) -> str:
    """Only a net can go either way, so only a net has a sign."""
    return signed(amount) if measure == "net" else grouped(amount)


def spoken(word: str) -> str:
    return word.replace("_", " ")


def readable(sentence: str) -> str:
    """A note, fault or cause as the JSON has it, with 10♥ for Th and 2,500.00 for 2500.00."""
    return _WRITTEN_FOR_PROGRAMS.sub(_for_people, sentence)


def _for_people(found: re.Match[str]) -> str:
    written = found[0]
    if face := FACES.get(Card(written)):
        return face
    if written.isdigit():
        return f"{int(written):,}"
    return " " if written == "_" else written


def player_name(box: Box) -> str:
    return isolated(box.player) if box.player else f"the player on box {box.number}"


def numbered(numbers: Sequence[int]) -> str:
    """Such as "box 3" or "boxes 1, 2 and 4"."""
    *others, last = map(str, numbers)
    return f"boxes {', '.join(others)} and {last}" if others else f"box {last}"
