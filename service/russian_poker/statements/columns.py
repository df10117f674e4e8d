"""Laying text out for an 80-column terminal."""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from russian_poker.text import END_ISOLATE, ISOLATE

WIDTH = 80
_NARROWEST = 8  # However long its label, a line takes some of the text.

# Latin and Cyrillic letters and the four suits take one column each. Others must be looked up.
_UNCOMMON = re.compile("[^ -\u02ff\u0400-\u0482♠♥♦♣]")


def width_of(text: str) -> int:
    """In columns: an ideograph takes two, and an accent or a joiner none."""
    if text.isascii():
        return len(text)
    return len(text) + sum(map(_extra_width, _UNCOMMON.findall(text)))


def wrap(text: str, indent: int = 0, label: str = "", width: int = WIDTH) -> str:
    """A paragraph that starts at `indent`, with the label hanging in the margin."""
    margin, lines = _left(label, indent), []
    while width_of(text) > (room := max(width - width_of(margin), _NARROWEST)):
        end = _fitting(text, room)
        space = text.rfind(" ", 1, end + 1)
        cut = space if space > 0 else end
        line, text = text[:cut].rstrip(" "), text[cut:].lstrip(" ")
        if line.count(ISOLATE) > line.count(END_ISOLATE):  # An isolate ends with its line.
            line, text = line + END_ISOLATE, ISOLATE + text
        lines.append(margin + line)
        margin = " " * indent
    return "\n".join([*lines, margin + text])


def spread(left: str, right: str) -> str:
    """One text at each edge, on two lines if they would touch."""
    room = WIDTH - width_of(left)
    if width_of(right) < room:
        return left + _right(right, room)
    return f"{wrap(left)}\n{wrap(_right(right, WIDTH))}"


def table(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """The first `names` columns go to the left, and the figures after them to the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return [
        spread(
            "  ".join(map(_left, row[:names], widths)).rstrip(),
            "  ".join(map(_right, row[names:], [max(width, 9) for width in widths[names:]])),
        )
        for row in rows
    ]


def _left(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def _fitting(text: str, room: int) -> int:
    """How many characters fit in so many columns."""
    end = room
    while (over := width_of(text[:end]) - room) > 0:
        end -= (over + 1) // 2
    return end


def _extra_width(char: str) -> int:
    if category(char) in {"Mn", "Me", "Cf"}:
        return -1
    return 1 if east_asian_width(char) in {"W", "F"} else 0
