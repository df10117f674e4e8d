"""What cards are worth, by the definition that the proof uses."""

from functools import cache
from itertools import combinations

from verification.definition import CATEGORIES, RANKS, SUITS, first_and_second

# Each is asked of five cards.
BONUS_CATEGORIES = {
    "five_pictures": lambda cards: all(card[0] in "JQK" for card in cards),
    "ace_king_queen": lambda cards: {card[0] for card in cards} >= set("AKQ"),
    "one_colour": lambda cards: _one_colour(cards),
    "one_colour_straight": lambda cards: (
        _one_colour(cards) and category(cards) in ("straight", "straight_flush", "royal_flush")
    ),
}


@cache
def _made(cards):
    return first_and_second(cards)


def made(cards):
    suits = [card[1] for card in cards]
    if all(suits.count(suit) < 5 for suit in suits):  # With no flush, any suits will do.
        cards = [card[0] + SUITS[at % 4] for at, card in enumerate(sorted(cards))]
    return _made(tuple(sorted(cards)))


def category(cards):
    return made(cards)[0].category if made(cards) else "nothing"


def rank(card):
    return RANKS.index(card[0])


def value(cards):
    """Comparable: the combination, then the kickers."""
    return max(
        (made(five)[:1], sorted(map(rank, five), reverse=True)) for five in combinations(cards, 5)
    )


def paid_categories(cards, options):
    found = made(cards)
    allowed = {"any_hand": 2, "six_cards": len(cards) - 4, "never": 1}[
        options["second_combination"]
    ]
    names = [each.category for each in found[:allowed]]
    paired = names == ["straight", "straight"] and found[0] == found[1]
    return (
        ["straight", "pair"] if paired and options["paired_straight"] != "two_straights" else names
    )


def bonus_odds(cards, pay_table):
    """The highest odds that five cards win, or None."""
    fitting = [category(cards), *(name for name, fits in BONUS_CATEGORIES.items() if fits(cards))]
    return max((pay_table[name] for name in fitting if name in pay_table), default=None)


def _one_colour(cards):
    return len({card[1] in "hd" for card in cards}) == 1


def is_insurable(cards):
    return CATEGORIES.index(category(cards)) >= CATEGORIES.index("three_of_a_kind")


def given_up(cards, options):
    return (max if options["buy_game_replaces"] == "highest" else min)(cards, key=rank)


def after_draw(cards, drawn, options):
    return [drawn if card == given_up(cards, options) else card for card in cards]
