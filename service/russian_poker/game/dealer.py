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
    """Returns the dealer's hand with the last of the draws in place of the card given up."""
    replaced = card_given_up(cards, rules)
    kept = [card for card in cards if card != replaced]
    return BoughtGame(replaced, draws, best_hand((*kept, draws[-1])))


def must_draw_again(cards: Cards, draws: Cards, rules: Rules) -> bool:
    """Whether the house draws again after the last of these draws.

    This dealer gives up the ace of spades, so another ace is drawn again:

    >>> from russian_poker.game.cards import cards_of
    >>> def draws_again(draws, redraw):
    ...     dealt = cards_of("As Jh 9h 5h 3h")
    ...     return must_draw_again(dealt, cards_of(draws), Rules(buy_game_redraw=redraw))
    >>> draws_again("2c", "same_rank"), draws_again("Ad", "same_rank")
    (False, True)

    Houses differ on a second ace, and on the ace that makes a flush:

    >>> draws_again("Ad Ac", "same_rank"), draws_again("Ad Ac", "same_rank_once")
    (True, False)
    >>> draws_again("Ah", "same_rank"), draws_again("Ah", "unchanged_hand")
    (True, False)
    """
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


def most_draws(cards: Cards, undealt: Iterable[Card], rules: Rules) -> int:
    """Returns how many cards a bought game could take, if the undealt came in the worst order."""
    redrawn: Cards = ()
    for card in undealt:
        if must_draw_again(cards, (*redrawn, card), rules):
            redrawn += (card,)
    return len(redrawn) + 1
