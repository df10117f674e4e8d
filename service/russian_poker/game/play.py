"""What a box's actions came to, or whether its hand is instant and so needs none."""

from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Cards, are_readable
from russian_poker.game.combinations import Combinations
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Draw, Ruling
from russian_poker.game.ruleset import Rules


class Decision(StrEnum):
    UNDECIDED = auto()
    FOLD = auto()
    BET = auto()
    INSTANT = auto()  # The hand dealt is paid at once, so there is nothing to decide.
    OUT_OF_PLAY = auto()  # A ruling has decided instead.


class Play(Struct, frozen=True):
    """All that settlement needs to know of a box."""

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
        """The hand, for whatever money depends on. It raises, so an unseen one is never paid."""
        if self.hand is None:
            raise LookupError("A wager read a box's cards without declaring that it needs them.")
        return self.hand


def is_instant(dealt: Cards, blind: bool, rules: Rules) -> bool:
    """Whether the house pays these cards as soon as they are dealt."""
    if blind or not rules.instant_pay_table or len(dealt) != HAND_SIZE:
        return False
    return are_readable(dealt) and best_hand(dealt).category in rules.instant_pay_table


def may_be_instant(box: Box, rules: Rules) -> bool:
    """Whether a ?? hides that the hand is instant, and money depends on it."""
    if box.blind or not rules.instant_pay_table or UNSEEN not in box.cards:
        return False
    if not box.actions:
        return True
    # A mucked hand that was played on is taken for an ordinary one. But a trim would pay it if
    # it were instant, so a single unseen card that could make it so is asked for.
    seen = tuple(card for card in box.cards if card != UNSEEN)
    trimmed = box.ruling is Ruling.TRIM
    return trimmed and any(is_instant((*seen, card), box.blind, rules) for card in DECK)
