"""Where a cell is, from a name such as AB12."""

import re
from functools import cache
from typing import NamedTuple

_RANGE = re.compile(r"([A-Z]*)([0-9]*)(?::([A-Z]{0,3})([0-9]*))?")


class Area(NamedTuple):
    first_row: int
    last_row: int
    first_column: int
    last_column: int


@cache
def column_at(letters: str) -> int:
    """From zero."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError(f"{letters!r} names no column.")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def area_at(name: str) -> Area | None:
    """Of a cell, or a range such as A2:B5. Whole rows and whole columns give None."""
    found = _RANGE.fullmatch(name.upper().replace("$", ""))
    if not found:
        raise ValueError(f"{name!r} names no cells.")
    left, top, right, bottom = found.groups()
    if not (left and top):
        return None
    return Area(int(top), int(bottom or top), column_at(left), column_at(right or left))
