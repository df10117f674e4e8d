"""A box against the dealer's hand."""

from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Hand
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import OUT_OF_PLAY


class Outcome(StrEnum):
    FOLD = auto()
    NO_GAME = auto()
    WIN = auto()
    PUSH = auto()
    LOSE = auto()
    INSTANT = auto()
    VOID = auto()
    FORFEIT = auto()


# Every box needs these, and Python 3.11 is slow to find a member through its enum.
FOLD = Outcome.FOLD
NO_GAME = Outcome.NO_GAME
WIN = Outcome.WIN
PUSH = Outcome.PUSH
LOSE = Outcome.LOSE
_OUTCOMES: dict[str | None, Outcome] = {outcome: outcome for outcome in Outcome}


class Showdown(Struct, frozen=True):
    play: Play
    dealer: DealerPlay | None  # None if the dealer's cards were never shown.
    outcome: Outcome

    @property
    def first_hand(self) -> Hand:
        """The dealer's hand as it was dealt, before any bought game."""
        return _shown(self.dealer).hand

    @property
    def faced(self) -> Hand:
        return hand_faced(self.play, _shown(self.dealer))


def hand_faced(play: Play, dealer: DealerPlay) -> Hand:
    """Returns the dealer's hand for this box: the new one only if it bought the game."""
    return dealer.bought_game.hand if play.buys_game and dealer.bought_game else dealer.hand


def show_down(play: Play, dealer: DealerPlay | None) -> Showdown:
    if play.decision is Decision.BET:
        return Showdown(play, dealer, _against(play, hand_faced(play, _shown(dealer))))
    # Any other box has its decision, or the ruling that made it, for an outcome.
    name = play.ruling if play.ruling in OUT_OF_PLAY else play.decision
    return Showdown(play, dealer, _OUTCOMES[name])


def _against(play: Play, faced: Hand) -> Outcome:
    if not faced.qualifies:
        return NO_GAME
    strength = play.seen_hand.strength
    if strength == faced.strength:
        return PUSH
    return WIN if strength > faced.strength else LOSE


def _shown(dealer: DealerPlay | None) -> DealerPlay:
    if dealer is None:
        raise LookupError("A wager read the dealer's cards without declaring that it needs them.")
    return dealer
