"""A number as Excel shows it, and not as the binary fraction that it saves."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_NUMBER = re.compile(r"[-+]?(?=\.?[0-9])[0-9]{0,320}(?:\.[0-9]{0,320})?(?:[Ee][-+]?[0-9]{1,3})?")
_AS_EXCEL_SHOWS = Context(prec=15, rounding=ROUND_HALF_UP)
_DECIMALS = 8  # The most that an amount has.
_NOISE = Decimal("1e-9")  # The difference of two balances of a few million is out by less.
_FEWEST_NOISY_DIGITS = 13  # Noise runs to a float's last digits, but 0.0000000001 was typed.


@lru_cache(maxsize=4096)  # A log names the same few amounts many times.
def number_text(saved: str) -> str | None:
    """None if it is no number. A whole one keeps every digit, since it may be an id.

    >>> [*map(number_text, ["39.99999999999989", "1.5E-7", "12345678901234567", "-0.0", "NaN"])]
    ['40', '0.00000015', '12345678901234567', '0', None]
    """
    if not _NUMBER.fullmatch(saved):
        return None
    number = Decimal(saved)
    if number != int(number):
        number = _without_noise(_AS_EXCEL_SHOWS.normalize(number))
    return str(int(number)) if number == int(number) else f"{number.normalize():f}"


def _without_noise(number: Decimal) -> Decimal:
    rounded = Decimal(f"{number:.{_DECIMALS}f}")
    is_long = len(number.as_tuple().digits) >= _FEWEST_NOISY_DIGITS
    return rounded if is_long and abs(number - rounded) < _NOISE else number
