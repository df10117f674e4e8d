"""Cards in an export's own signs: turning them into ours, and noticing them wherever they are."""

import re
from collections.abc import Mapping

_RANKS = "10|[2-9TJQKAtjqka]"
_SUITS = "[shdcSHDC♠♤♥♡♦♢♣♧]"
_BETWEEN = r"""[\s,;|'"()\[\]{}\ufe0e\ufe0f]*+"""

# What Russian exports usually write. A draft offers them, and nothing assumes them.
RUSSIAN_RANKS = {"Т": "A", "К": "K", "Д": "Q", "В": "J"}
RUSSIAN_SUITS = {"п": "s", "ч": "h", "б": "d", "т": "c"}


class CardSigns:
    def __init__(self, ranks: Mapping[str, str], suits: Mapping[str, str]) -> None:
        self._ranks, self._suits = ranks, suits
        # By its place in a card, one letter can be both a rank and a suit.
        card = f"({_either(ranks, _RANKS)}){' ?' if suits else ''}({_either(suits, _SUITS)})"
        self._card = re.compile(card)
        self._only_cards = re.compile(rf"{_BETWEEN}(?:(?:{card}|\?\?){_BETWEEN})++")
        # Fewer than three together could be a table's name, or a word.
        self._some_cards = re.compile(rf"(?<!\w)(?:(?:{card}|\?\?){_BETWEEN}){{3}}")

    def __bool__(self) -> bool:
        return bool(self._ranks or self._suits)

    def as_ours(self, text: str) -> str:
        return self._card.sub(self._our_card, text)

    def _our_card(self, card: re.Match[str]) -> str:
        rank, suit = card.groups()
        return self._ranks.get(rank, rank) + self._suits.get(suit, suit)

    def are_cards(self, text: str) -> bool:
        return bool(self._only_cards.fullmatch(text))

    def holds_cards(self, text: str) -> bool:
        return bool(self._some_cards.search(text))


def _either(theirs: Mapping[str, str], ours: str) -> str:
    return "|".join([*map(re.escape, sorted(theirs, key=len, reverse=True)), ours])
