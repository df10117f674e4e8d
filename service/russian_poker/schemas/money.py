"""Money from a JSON number or a decimal string, exactly or not at all."""

import re
from decimal import Decimal
from typing import Any

from marshmallow import ValidationError

from russian_poker.game.money import DECIMALS, Money, to_money
from russian_poker.i18n.message import Message, Quoted, say, say_count
from russian_poker.schemas.base import Field, expected, reject

_DECIMAL = re.compile(r"(-?)(?=\.?[0-9])0*+([0-9]*+)\.?([0-9]*+)")
_SIGNS = (*(f"+{digit}" for digit in "0123456789."), "\N{MINUS SIGN}")
_DIGIT = re.compile("[0-9]")


class StakeField(Field[Money]):
    def read(self, value: object) -> Money:
        amount = _read(value, digits=15)
        if amount <= 0:
            raise _refuse(value, say("The amount {amount} must be above zero."))
        return amount


class StakeOrZero(Field[Money | None]):
    """A stake or a minimum for which zero means not given, as exports write what they lack."""

    def read(self, value: object) -> Money | None:
        amount = _read(value, digits=15)
        if amount < 0:
            raise _refuse(value, say("The amount {amount} cannot be negative."))
        return amount or None


class Cap(StakeField):
    """A table's maximum payout, or "none"."""

    def read(self, value: object) -> Any:
        if not isinstance(value, str) or _DIGIT.search(value):
            return super().read(value)
        if value.strip().lower() != "none":
            raise expected(
                say('an amount, or "none" for a table with no cap'), value, "invalid_money"
            )
        return None


class Figure(Field[Money]):
    """What a table recorded: it may be zero, and as large as any settlement."""

    def __init__(self, *, signed: bool = False) -> None:
        super().__init__()
        self.signed = signed

    def read(self, value: object) -> Money:
        if isinstance(value, str) and value.startswith(_SIGNS):  # As a statement writes it.
            value = value.replace("\N{MINUS SIGN}", "-", 1).removeprefix("+")
        amount = _read(value, digits=22)
        if amount < 0 and not self.signed:
            raise _refuse(value, say("The amount {amount} cannot be negative; only net can."))
        return amount


def _read(value: object, digits: int) -> Money:
    text = value if isinstance(value, str) else _written_out(value)
    parts = _DECIMAL.fullmatch(text)
    if parts is None:
        if "," in text:
            raise _refuse(
                value,
                say(
                    "The amount {amount} has a comma, "
                    "which may mean thousands or decimals: write 1000.50."
                ),
            )
        raise _refuse(
            value, say("The amount {amount} must be only digits, with an optional point: 1000.50.")
        )
    sign, whole, decimals = parts.groups()
    if len(whole) > digits:
        raise _refuse(value, say("The amount {amount} must be below 10^{digits}.", digits=digits))
    try:
        return to_money(sign + whole, decimals.rstrip("0"))
    except ValueError:
        detail = say_count(
            "The amount {amount} has more than {count} decimal.",
            "The amount {amount} has more than {count} decimals.",
            DECIMALS,
        )
        raise _refuse(value, detail) from None


def _written_out(number: object) -> str:
    if type(number) is int:
        return str(number)
    if not isinstance(number, Decimal):
        raise expected(say("an amount, as a number or a decimal string"), number, "invalid_money")
    if abs(number.adjusted()) < 100:
        return f"{number:f}"
    if number:  # 1e999999999 would take a gigabyte to write out.
        if number.adjusted() > 0:
            raise _refuse(number, say("The amount {amount} is far too large."))
        raise _refuse(number, say("The amount {amount} is far too small."))
    return "0"


def _refuse(value: object, detail: Message) -> ValidationError:
    return reject(detail.with_values(amount=Quoted(value)), "invalid_money")
