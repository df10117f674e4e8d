"""What five cards win on a bonus, where a house may pay more than poker's own categories."""

from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from russian_poker.game.cards import Cards, is_red, rank_of
from russian_poker.game.hands import Category, Hand, best_hand


class BonusCategory(StrEnum):
    """The categories that only a bonus pays. They have no order, and a hand may fit several."""

    FIVE_PICTURES = auto()
    ACE_KING_QUEEN = auto()
    ONE_COLOUR = auto()
    ONE_COLOUR_STRAIGHT = auto()


class Bonus(NamedTuple):
    category: Category | BonusCategory
    odds: int


def best_bonus(five: Cards, pay_table: Mapping[Category | BonusCategory, int]) -> Bonus | None:
    """Returns the listed category with the highest odds that the cards fit. Only one is paid.

    >>> from russian_poker.game.cards import cards_of
    >>> pay_table = {Category.PAIR: 1, BonusCategory.ACE_KING_QUEEN: 5}
    >>> best_bonus(cards_of("As Ah Kd Qs 7c"), pay_table).odds
    5
    """
    hand = best_hand(five)
    fitted: list[Category | BonusCategory] = [hand.category]
    fitted += [each for each, fits in _FITS.items() if each in pay_table and fits(hand)]
    listed = [Bonus(each, pay_table[each]) for each in fitted if each in pay_table]
    return max(listed, key=lambda bonus: bonus.odds, default=None)


def _ranks(hand: Hand) -> set[str]:
    return set(map(rank_of, hand.cards))


def _is_one_colour(hand: Hand) -> bool:
    return len(set(map(is_red, hand.cards))) == 1


_SEQUENCES = (Category.STRAIGHT, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH)
_FITS: dict[BonusCategory, Callable[[Hand], bool]] = {
    BonusCategory.FIVE_PICTURES: lambda hand: _ranks(hand) <= set("JQK"),
    BonusCategory.ACE_KING_QUEEN: lambda hand: _ranks(hand) >= set("AKQ"),
    BonusCategory.ONE_COLOUR: _is_one_colour,
    BonusCategory.ONE_COLOUR_STRAIGHT: lambda hand: (
        hand.category in _SEQUENCES and _is_one_colour(hand)
    ),
}
