"""The dealer's hand, and how it changes when a game is bought."""

from collections.abc import Iterable

from msgspec import Struct

from russian_poker.game.cards import Card, Cards, high_to_low, same_rank
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.ruleset import Rules


class BoughtGame(Struct, frozen=True):
    replaced: Card
    draws: Cards
    hand: Hand


class DealerPlay(Struct, frozen=True):
    hand: Hand
    bought_game: BoughtGame | None = None


def card_given_up(cards: Cards, rules: Rules) -> Card:
    return high_to_low(cards)[0 if rules.buy_game_replaces == "highest" else -1]


def buy_game(cards: Cards, draws: Cards, rules: Rules) -> BoughtGame:
    """The dealer's hand with the last of the draws in place of the card given up."""
    replaced = card_given_up(cards, rules)
    kept = [card for card in cards if card != replaced]
    return BoughtGame(replaced, draws, best_hand((*kept, draws[-1])))


def most_draws(cards: Cards, undealt: Iterable[Card], rules: Rules) -> int:
    """How many cards a bought game could take, if these came in the worst order."""
    redrawn: Cards = ()
    for card in undealt:
        if must_draw_again(cards, (*redrawn, card), rules):
            redrawn += (card,)
    return len(redrawn) + 1


def must_draw_again(cards: Cards, draws: Cards, rules: Rules) -> bool:
    """Whether the house draws again after the last of these draws."""
    if not same_rank(draws[-1], card_given_up(cards, rules)):
        return False
    match rules.buy_game_redraw:
        case "same_rank":
            return True
        case "same_rank_once":
            return len(draws) == 1
        case "unchanged_hand":
            # With the ranks as they were, only a flush can make the hand qualify.
            return not buy_game(cards, draws, rules).hand.qualifies
        case "never":
            return False
