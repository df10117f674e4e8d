"""The one or two combinations that a winning box is paid for."""

from itertools import product
from operator import attrgetter
from typing import TypeAlias

from msgspec import Struct

from russian_poker.game.cards import DECK, HAND_SIZE, Card, Cards, high_to_low, rank_of, same_rank
from russian_poker.game.hands import Category, Hand, best_hand
from russian_poker.game.names import CATEGORY_NAMES
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.formatter import Formatter


class Combination(Struct, frozen=True):
    """A part of a hand that is paid at its own odds. It holds no kickers."""

    category: Category
    cards: Cards
    odds: int

    def localize(self, formatter: Formatter) -> str:
        return f"{formatter(CATEGORY_NAMES[self.category])} ({formatter.cards(self.cards)})"


Combinations: TypeAlias = tuple[Combination, ...]

_ACES = frozenset(card for card in DECK if rank_of(card) == "A")
_KINGS = frozenset(card for card in DECK if rank_of(card) == "K")
_SIZES = {
    Category.ACE_KING: 2,
    Category.PAIR: 2,
    Category.THREE_OF_A_KIND: 3,
    Category.TWO_PAIR: 4,
    Category.FOUR_OF_A_KIND: 4,
}


def paid_combinations(cards: Cards, hand: Hand, rules: Rules) -> Combinations:
    """Returns what the final cards, whose best five are `hand`, would be paid for on a win.

    The first combination is that of the best hand. The second is the highest that takes at least
    one card that the first does not:

    >>> from russian_poker.game.cards import cards_of
    >>> def show(names, **options):
    ...     cards = cards_of(names)
    ...     for paid in paid_combinations(cards, best_hand(cards), Rules(**options)):
    ...         print(paid.category, *paid.cards)
    >>> show("As Ah Kd 7c 3s")
    pair As Ah
    ace_king As Kd
    >>> show("As Ah Kd Kc 3s")  # Every ace and king is already used.
    two_pair As Ah Kd Kc
    >>> show("8s 8h 7d 7c 4s 4h")
    two_pair 8s 8h 7d 7c
    two_pair 8s 8h 4s 4h

    Houses differ on a straight with one rank doubled:

    >>> show("8s 8h 7d 6c 5s 4h")
    straight 8s 7d 6c 5s 4h
    straight 8h 7d 6c 5s 4h
    >>> show("8s 8h 7d 6c 5s 4h", paired_straight="straight_and_pair")
    straight 8s 7d 6c 5s 4h
    pair 8s 8h
    """
    if not hand.qualifies:
        return ()
    if rules.second_combination == "never":
        return (_combination_of(hand, rules),)
    if rules.second_combination == "six_cards" and len(cards) == HAND_SIZE:
        return (_combination_of(hand, rules),)
    return held_combinations(cards, hand, rules)


def held_combinations(cards: Cards, hand: Hand, rules: Rules) -> Combinations:
    """Returns a qualifying hand's combinations, whether or not this house pays a second."""
    first = _combination_of(hand, rules)
    second = _another_hand(cards, hand, first, rules) or _ace_king(cards, first, rules)
    return (first, second) if second else (first,)


def _combination_of(hand: Hand, rules: Rules) -> Combination:
    size = _SIZES.get(hand.category, HAND_SIZE)
    return Combination(hand.category, hand.cards[:size], rules.pay_table[hand.category])


def _another_hand(cards: Cards, hand: Hand, first: Combination, rules: Rules) -> Combination | None:
    """Returns the best combination in another five of six cards that has a card outside `first`."""
    # A spare card only helps a pair or three of a kind by making a better first combination.
    if len(cards) == HAND_SIZE or len(first.cards) < 4:
        return None
    # A second cannot hold the whole of the first, or it would have been the first.
    others = [best_hand(_without(cards, left_out)) for left_out in reversed(first.cards)]
    for other in sorted(others, key=attrgetter("strength"), reverse=True):
        if not other.qualifies:
            break
        second = _combination_of(other, rules)
        if set(second.cards) <= set(first.cards):
            continue
        if other.strength == hand.strength and second.category is Category.STRAIGHT:
            return second if rules.paired_straight == "two_straights" else _pair(cards, hand, rules)
        return second
    return None


def _without(cards: Cards, left_out: Card) -> Cards:
    at = cards.index(left_out)
    return cards[:at] + cards[at + 1 :]


def _pair(cards: Cards, straight: Hand, rules: Rules) -> Combination:
    """Returns the pair that the sixth card makes with a card of the straight."""
    (spare,) = set(cards) - set(straight.cards)
    pair = high_to_low(card for card in cards if same_rank(card, spare))
    return Combination(Category.PAIR, pair, rules.pay_table[Category.PAIR])


def _ace_king(cards: Cards, first: Combination, rules: Rules) -> Combination | None:
    """Returns an ace and a king, not both in `first`. Nothing else can be found among kickers."""
    if _ACES.isdisjoint(cards) or _KINGS.isdisjoint(cards):
        return None
    for both in product(
        high_to_low(_ACES.intersection(cards)), high_to_low(_KINGS.intersection(cards))
    ):
        if not set(both) <= set(first.cards):
            return Combination(Category.ACE_KING, both, rules.pay_table[Category.ACE_KING])
    return None
