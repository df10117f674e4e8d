"""Money from a JSON number or a decimal string, exactly or not at all."""

import re
from decimal import Decimal, Inexact
from typing import Any

from marshmallow import ValidationError

from russian_poker.game.money import DECIMALS, Money, to_money
from russian_poker.wire.schemas.base import Field, expected, reject
from russian_poker.wire.text import quote

_DECIMAL = re.compile(r"-?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)")


def _refuse(value: object, why: str) -> ValidationError:
    return reject(f"The amount {quote(value)} {why}.", "invalid_money")


def _read(value: object, digits: int) -> Money:
    if isinstance(value, str):
        if "," in value:
            raise _refuse(value, "has a comma, which may mean thousands or decimals: write 1000.50")
        if not _DECIMAL.fullmatch(value):
            raise _refuse(value, "must be only digits, with an optional point: 1000.50")
    elif type(value) is not int and not isinstance(value, Decimal):
        raise expected("an amount, as a number or a decimal string", value, "invalid_money")
    figure = Decimal(value)
    if figure and figure.adjusted() >= digits:
        raise _refuse(value, f"must be below 10^{digits}")
    try:
        return to_money(figure)
    except Inexact:
        raise _refuse(value, f"has more than {DECIMALS} decimals") from None


class Stake(Field[Money]):
    def read(self, value: object) -> Money:
        amount = _read(value, digits=15)
        if amount <= 0:
            raise _refuse(value, "must be above zero")
        return amount


class Cap(Stake):
    def read(self, value: object) -> Any:
        if isinstance(value, str) and value.strip().lower() == "none":
            return None
        if isinstance(value, str) and not any(map(str.isdigit, value)):
            raise expected('an amount, or "none" for a table with no cap', value, "invalid_money")
        return super().read(value)


class Figure(Field[Money]):
    """What a table recorded: it may be zero, and as large as any settlement."""

    def __init__(self, *, signed: bool = False) -> None:
        super().__init__()
        self.signed = signed

    def read(self, value: object) -> Money:
        amount = _read(value, digits=22)
        if amount < 0 and not self.signed:
            raise _refuse(value, "cannot be negative; only net can")
        return amount
