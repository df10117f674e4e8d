"""Laying text out for an 80-column terminal."""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from russian_poker.words.text import END_ISOLATE, ISOLATE

WIDTH = 80

# Latin and Cyrillic letters and the four suits take one column each. Others must be looked up.
_UNCOMMON = re.compile("[^ -\u02ff\u0400-\u0482♠♥♦♣]")


def width_of(text: str) -> int:
    """In columns: an ideograph takes two, and an accent or a joiner none."""
    if text.isascii() or not _UNCOMMON.search(text):
        return len(text)
    return sum(map(_columns_of, text))


def wrap(text: str, indent: int = 0, label: str = "", width: int = WIDTH) -> str:
    """A paragraph that starts at `indent`, with the label hanging in the margin."""
    text = (label.ljust(indent) if label.isascii() else _left(label, indent)) + text
    even = text.isascii() or not _UNCOMMON.search(text)  # One column for each character.
    done = ""
    while len(text) > (end := width if even else _fitting(text, width)):
        space = text.rfind(" ", indent + 1, end + 1)
        cut = space if space > 0 else end
        line, rest = text[:cut].rstrip(" "), text[cut:].lstrip(" ")
        if not even and line.count(ISOLATE) > line.count(END_ISOLATE):
            line, rest = line + END_ISOLATE, ISOLATE + rest  # An isolate ends with its line.
        done, text = f"{done}{line}\n", " " * indent + rest
    return done + text


def spread(left: str, right: str) -> str:
    """One text at each edge, on two lines if they would touch."""
    gap = WIDTH - width_of(left + right)
    return left + " " * gap + right if gap > 0 else f"{wrap(left)}\n{wrap(_right(right, WIDTH))}"


def table(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """The first `names` columns go to the left, and the figures after them to the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    figures = [max(width, 9) for width in widths[names:]]
    return [
        spread(
            "  ".join(map(_left, row[:names], widths)).rstrip(),
            "  ".join(map(_right, row[names:], figures)),
        )
        for row in rows
    ]


def _left(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def _fitting(text: str, width: int) -> int:
    """How many characters fit in so many columns."""
    for count, char in enumerate(text):
        width -= _columns_of(char)
        if width < 0:
            return count
    return len(text)


def _columns_of(char: str) -> int:
    if category(char) in {"Mn", "Me", "Cf"}:
        return 0
    return 2 if east_asian_width(char) in {"W", "F"} else 1
