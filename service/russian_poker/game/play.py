"""What a box's actions came to: all that settlement needs to know of it."""

from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.cards import Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.hands import Hand
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Draw, Ruling


class Decision(StrEnum):
    UNDECIDED = auto()
    FOLD = auto()
    BET = auto()
    INSTANT = auto()  # The hand dealt is paid at once, so there is nothing to decide.
    OUT_OF_PLAY = auto()  # A ruling has decided instead.


class Play(Struct, frozen=True):
    box: Box
    ruling: Ruling | None  # The round's, or else the box's own.
    decision: Decision
    ante: Money  # As much of it as plays.
    cards: Cards  # The final five or six.
    hand: Hand | None = None  # None if a final card is unseen, or the box is out of play.
    combinations: Combinations = ()
    draws: tuple[Draw, ...] = ()
    buys_game: bool = False

    @property
    def seen_hand(self) -> Hand:
        """For whatever money depends on, so that an unseen hand is never paid as a poor one."""
        if self.hand is None:
            raise LookupError("A wager read a box's cards without declaring that it needs them.")
        return self.hand
