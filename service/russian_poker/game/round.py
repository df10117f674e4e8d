"""A round as the table recorded it. It may yet break the rules: `legality` decides."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, ClassVar, Literal, TypeAlias

from msgspec import Struct, field

from russian_poker.game.cards import Card, Cards
from russian_poker.game.money import Money
from russian_poker.game.ruleset import Ruleset

ANTES_IN_A_BET = 2


class _NotGiven(tuple[Any, ...]):
    """The type of an absent list of actions, which differs from one that was sent empty."""


NOT_GIVEN = _NotGiven()


class ActionType(StrEnum):
    BUY_SIXTH = auto()
    EXCHANGE = auto()
    FOLD = auto()
    BET = auto()
    INSURE = auto()
    BUY_GAME = auto()


class BuySixth(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.BUY_SIXTH
    card: Card


class Exchange(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.EXCHANGE
    discard: Cards
    draw: Cards


class Fold(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.FOLD


class Bet(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.BET
    amount: Money | None = None


class Insure(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.INSURE
    amount: Money


class BuyGame(Struct, frozen=True):
    type: ClassVar[ActionType] = ActionType.BUY_GAME


Draw: TypeAlias = BuySixth | Exchange
# Busy code tells these apart by `type`, since `isinstance` is slow to rule out a struct.
Action: TypeAlias = Draw | Fold | Bet | Insure | BuyGame
Measure: TypeAlias = Literal["net", "total_return", "payout"]


class Ruling(StrEnum):
    """A supervisor's decision. Houses and regulators differ, so none is ever guessed."""

    STANDS = auto()
    TRIM = auto()
    VOID = auto()
    FORFEIT = auto()


OUT_OF_PLAY = frozenset({Ruling.VOID, Ruling.FORFEIT})


class Recorded(Struct, frozen=True):
    """What the table really did with a box's money."""

    measure: Measure
    amount: Money


class Box(Struct, frozen=True):
    number: int
    ante: Money
    cards: Cards = ()  # Those first dealt: five, unless the box is out of play.
    actions: tuple[Action, ...] = NOT_GIVEN
    player: str | None = None
    blind: bool = False
    bonus: Money | None = None
    dealer_bonus: Money | None = None
    ruling: Ruling | None = None
    reason: str | None = None
    recorded: Recorded | None = None
    face_down: bool = False  # It is blind and being played, so no verdict may turn on its cards.

    @property
    def bet(self) -> Money:
        """The bet that the rules ask for, whatever was placed."""
        return ANTES_IN_A_BET * self.ante


class Dealer(Struct, frozen=True):
    cards: Cards = ()
    draws: Cards = ()
    replaced: Card | None = None
    face_down: bool = False  # Known and not yet shown, which matters only during play.


NO_DEALER = Dealer()


class Table(Struct, frozen=True):
    max_payout: Money | None
    min_ante: Money | None = None
    max_ante: Money | None = None
    min_bonus: Money | None = None
    max_bonus: Money | None = None


class Round(Struct, frozen=True):
    ruleset: Ruleset
    table: Table
    boxes: tuple[Box, ...]  # In the record's order, which is the order that faults point into.
    dealer: Dealer = NO_DEALER
    round_id: str | None = None
    currency: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    ruling: Ruling | None = None  # Only ever void, which overrides each box's own.
    reason: str | None = None


def cards_taken(box: Box) -> Cards:
    """Returns the cards dealt to a box, and then those that it drew, lawfully or not."""
    cards = box.cards
    for action in box.actions:
        if type(action) is BuySixth:
            cards += (action.card,)
        elif type(action) is Exchange:
            cards += action.draw
    return cards


def player_key(box: Box) -> str | int:
    """Returns a key that one player's boxes share. A box with no player has one of its own."""
    return box.number if box.player is None else box.player
