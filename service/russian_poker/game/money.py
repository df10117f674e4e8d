"""Money is a whole number of hundred-millionths, so no sum or product is ever rounded."""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from russian_poker.i18n.formatter import Formatter

Money: TypeAlias = int

DECIMALS = 8
_UNIT = 10**DECIMALS


def to_money(whole: str, decimals: str) -> Money:
    """Returns the amount that has these digits on each side of the point."""
    if len(decimals) > DECIMALS:
        raise ValueError("Money is never rounded.")
    return int(whole + decimals.ljust(DECIMALS, "0"))


@lru_cache(maxsize=16_384)  # A settlement names the same few amounts many times.
def format_money(amount: Money) -> str:
    """Writes an amount with two decimals, or more if it needs them: 10.00, -0.125."""
    whole, fraction = divmod(abs(amount), _UNIT)
    decimals = str(fraction).zfill(DECIMALS).rstrip("0").ljust(2, "0")
    return f"{'-' if amount < 0 else ''}{whole}.{decimals}"


class Amount(Struct, frozen=True):
    """Money in a message, where a plain integer is a count."""

    money: Money

    def localize(self, formatter: Formatter) -> str:
        return _localized(self.money, formatter)


@lru_cache(maxsize=16_384)
def _localized(money: Money, formatter: Formatter) -> str:
    return formatter.figure(format_money(money))
