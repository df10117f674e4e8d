"""Money is a whole number of hundred-millionths, so no sum or product is ever rounded."""

from decimal import Context, Decimal, Inexact, InvalidOperation
from functools import lru_cache
from typing import TypeAlias

Money: TypeAlias = int

DECIMALS = 8
_UNIT = 10**DECIMALS
_SMALLEST = Decimal(1).scaleb(-DECIMALS)
# The default context keeps 28 digits, and a settlement can reach 30.
_EXACT = Context(prec=40, traps=[Inexact, InvalidOperation])


def to_money(figure: Decimal) -> Money:
    """Raises `Inexact` if the figure has more decimals than money can hold."""
    return int(_EXACT.scaleb(_EXACT.quantize(figure, _SMALLEST), DECIMALS))


@lru_cache(maxsize=4096)  # A settlement names the same few amounts many times.
def format_money(amount: Money) -> str:
    """Two decimals, or more if the value needs them: 10.00, -0.125."""
    whole, fraction = divmod(abs(amount), _UNIT)
    decimals = str(fraction).zfill(DECIMALS).rstrip("0").ljust(2, "0")
    return f"{'-' if amount < 0 else ''}{whole}.{decimals}"
