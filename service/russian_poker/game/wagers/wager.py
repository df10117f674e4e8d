"""What every wager declares. Legality, the cap, rulings and the digest know no more of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from operator import attrgetter
from typing import ClassVar, NamedTuple

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Violation
from russian_poker.game.ledger import Item, Line
from russian_poker.game.money import Money
from russian_poker.game.play import Play
from russian_poker.game.round import Action, ActionType, Box, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.i18n.message import Message


class WhichCards(Enum):
    DEALT = auto()  # The box's first five cards.
    FINAL = auto()  # The box's cards after its draws.
    DEALER = auto()  # The dealer's first five.


class Need(NamedTuple):
    """Cards that money depends on."""

    which: WhichCards
    detail: Message  # What to say if they are unseen. Its {box} is filled in then.


class Stake(Struct, frozen=True):
    wager: "Wager"
    amount: Money
    action: Action | None = None  # The one that placed it, unless it was there before the deal.


class Wager(ABC):
    """Money that a box puts down. Nothing that decides money has a default."""

    item: ClassVar[Item]
    is_fee: ClassVar[bool] = False

    @abstractmethod
    def is_offered(self, rules: Rules) -> bool: ...

    @abstractmethod
    def is_capped(self, rules: Rules) -> bool:
        """Whether its winnings count towards the table's maximum payout."""

    @abstractmethod
    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterable[Need]:
        """Returns the cards that `lines` will read."""

    @abstractmethod
    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money | None:
        """Returns how much of the stake plays on a trimmed box, or None if all of it does."""

    @abstractmethod
    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterable[Line]: ...


class OpeningWager(Wager):
    """A wager that is placed before the deal, in the field of a box that has its item's name."""

    out_of_limits: ClassVar[Violation]

    def __init__(self) -> None:
        self.field = self.item.value
        self.placed: Callable[[Box], Money | None] = attrgetter(self.field)

    @abstractmethod
    def limits(self, table: Table) -> tuple[Money | None, Money | None]:
        """Returns the least and the most that may be staked, where the table has them."""

    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money | None:
        return self.limits(table)[1] if self.is_offered(rules) else 0


class ActionWager(Wager):
    """A wager or fee that is placed by an action."""

    action: ClassVar[ActionType]

    @abstractmethod
    def cost(
        self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules
    ) -> Money | None:
        """Returns what the action puts down, lawfully or not, or None if it takes no money."""

    def is_offered(self, rules: Rules) -> bool:
        return self.action in rules.offered_actions

    def is_open_to_blind(self, rules: Rules) -> bool:
        return self.action in rules.blind_actions
