"""A round as the table recorded it. It may yet break the rules: `legality` decides."""

from collections.abc import Mapping
from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct, field

from russian_poker.game.cards import Card, Cards
from russian_poker.game.money import Money
from russian_poker.game.ruleset import Ruleset

ANTES_IN_A_BET = 2


class BuySixth(Struct, frozen=True):
    type: ClassVar[str] = "buy_sixth"
    card: Card


class Exchange(Struct, frozen=True):
    type: ClassVar[str] = "exchange"
    discard: Cards
    draw: Cards


class Fold(Struct, frozen=True):
    type: ClassVar[str] = "fold"


class Bet(Struct, frozen=True):
    type: ClassVar[str] = "bet"
    amount: Money | None = None


class Insure(Struct, frozen=True):
    type: ClassVar[str] = "insure"
    amount: Money


class BuyGame(Struct, frozen=True):
    type: ClassVar[str] = "buy_game"


Draw: TypeAlias = BuySixth | Exchange
Action: TypeAlias = Draw | Fold | Bet | Insure | BuyGame
Measure: TypeAlias = Literal["net", "total_return", "payout"]


class Recorded(Struct, frozen=True):
    """What the table really did with a box's money."""

    measure: Measure
    amount: Money


class Box(Struct, frozen=True):
    number: int
    ante: Money
    cards: Cards  # The five first dealt.
    actions: tuple[Action, ...]
    player: str | None = None
    blind: bool = False
    bonus: Money | None = None
    recorded: Recorded | None = None

    @property
    def bet(self) -> Money:
        return ANTES_IN_A_BET * self.ante


class Dealer(Struct, frozen=True):
    cards: Cards
    draws: Cards = ()
    replaced: Card | None = None


class Table(Struct, frozen=True):
    max_payout: Money | None
    min_ante: Money | None = None
    max_ante: Money | None = None


class Round(Struct, frozen=True):
    ruleset: Ruleset
    table: Table
    dealer: Dealer
    boxes: tuple[Box, ...]  # In the record's order, which is the order that faults point into.
    round_id: str | None = None
    currency: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)


def player_key(box: Box) -> str | int:
    """Boxes with the same player count together; a box with no player is a player of its own."""
    return box.number if box.player is None else box.player
