"""The kinds of poker hand."""

from enum import StrEnum, auto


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

    def and_better(self) -> tuple["Category", ...]:
        return _CATEGORIES[_CATEGORIES.index(self) :]


_CATEGORIES = tuple(Category)
PAYING_CATEGORIES = Category.ACE_KING.and_better()
