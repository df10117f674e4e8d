"""The lines of a box's settlement, and what they add up to."""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.money import Money
from russian_poker.i18n.message import Message


class Item(StrEnum):
    ANTE = auto()
    BONUS = auto()
    DEALER_BONUS = auto()
    SIXTH_CARD_FEE = auto()
    EXCHANGE_FEE = auto()
    BET = auto()
    SECOND_COMBINATION = auto()
    INSURANCE = auto()
    BUY_GAME_FEE = auto()
    EXCESS = auto()
    CAP = auto()


class Result(StrEnum):
    WON = auto()
    LOST = auto()
    RETURNED = auto()
    FEE = auto()
    ADJUSTMENT = auto()


# Every line needs these, and Python 3.11 is slow to find a member through its enum.
_WON = Result.WON
_LOST = Result.LOST
_RETURNED = Result.RETURNED
_FEE = Result.FEE
_ADJUSTMENT = Result.ADJUSTMENT


class Line(Struct, frozen=True):
    item: Item
    result: Result
    stake: Money
    odds: int | None
    amount: Money  # What the line does to the player's money.
    rule: str
    note: Message
    rides_on: Money = 0  # What the odds apply to, where that is not the line's own stake.


def won(item: Item, stake: Money, odds: int, rule: str, note: Message) -> Line:
    return Line(item, _WON, stake, odds, stake * odds, rule, note)


def won_on(stake: Money, item: Item, odds: int, rule: str, note: Message) -> Line:
    """Returns a line of more winnings on another line's stake."""
    return Line(item, _WON, 0, odds, stake * odds, rule, note, stake)


def lost(item: Item, stake: Money, rule: str, note: Message) -> Line:
    return Line(item, _LOST, stake, None, -stake, rule, note)


def returned(item: Item, stake: Money, rule: str, note: Message) -> Line:
    return Line(item, _RETURNED, stake, None, 0, rule, note)


def fee(item: Item, stake: Money, rule: str, note: Message) -> Line:
    return Line(item, _FEE, stake, None, -stake, rule, note)


class Totals(Struct, frozen=True):
    staked: Money
    payout: Money
    cap_adjustment: Money
    total_return: Money
    net: Money

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.staked + other.staked,
            self.payout + other.payout,
            self.cap_adjustment + other.cap_adjustment,
            self.total_return + other.total_return,
            self.net + other.net,
        )


def total_of(lines: Iterable[Line]) -> Totals:
    """Adds up the lines two ways, as a wallet does and line by line, and raises if they differ."""
    staked = winnings = cap_adjustment = handed_back = net = 0
    for line in lines:
        result, stake, amount = line.result, line.stake, line.amount
        staked += stake
        net += amount
        if result is _WON:
            if amount != (line.rides_on or stake) * (line.odds or 0):
                raise ArithmeticError("A line won something other than its stake times its odds.")
            winnings += amount
            handed_back += stake
        elif result is _RETURNED:
            handed_back += stake
        elif result is _ADJUSTMENT:
            cap_adjustment += amount
    payout = winnings + cap_adjustment
    total_return = payout + handed_back
    if total_return - staked != net:
        raise ArithmeticError("A box's lines do not balance.")
    return Totals(staked, payout, cap_adjustment, total_return, net)
