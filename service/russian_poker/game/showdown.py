"""A box against the dealer's hand."""

from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Hand
from russian_poker.game.play import Play


class Outcome(StrEnum):
    FOLD = auto()
    NO_GAME = auto()
    WIN = auto()
    PUSH = auto()
    LOSE = auto()


class Showdown(Struct, frozen=True):
    play: Play
    first_hand: Hand  # The dealer's, as dealt.
    faced: Hand  # The dealer's after the replacement, if this box bought a game.
    outcome: Outcome


def hand_faced(play: Play, dealer: DealerPlay) -> Hand:
    return dealer.bought_game.hand if play.buys_game and dealer.bought_game else dealer.hand


def show_down(play: Play, dealer: DealerPlay) -> Showdown:
    faced = hand_faced(play, dealer)
    return Showdown(play, dealer.hand, faced, _outcome(play, faced))


def _outcome(play: Play, faced: Hand) -> Outcome:
    if not play.bets:
        return Outcome.FOLD
    if not faced.qualifies:
        return Outcome.NO_GAME
    if play.hand is None:
        raise ValueError("A box with unseen cards cannot meet a qualifying hand.")
    if play.hand.strength == faced.strength:
        return Outcome.PUSH
    return Outcome.WIN if play.hand.strength > faced.strength else Outcome.LOSE
