"""Lays out paragraphs and tables for an 80-column terminal."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category, east_asian_width

from russian_poker.i18n.escaping import END_ISOLATE, ISOLATE

WIDTH = 80
_MIN_FIGURE_WIDTH = 9

# Latin and Cyrillic, the dashes and the four suits take one column each. Others must be looked up.
_UNCOMMON = re.compile("[^ -\u02ff\u0400-\u0482\u2010-\u2015♠♥♦♣]")


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    """Returns the width in columns: an ideograph takes two, and an accent or a joiner none."""
    if text.isascii() or not _UNCOMMON.search(text):
        return len(text)
    return sum(map(_columns_of, text))


def wrap(text: str, indent: int = 0, label: str = "", width: int = WIDTH) -> str:
    """Wraps a paragraph that starts at `indent`, with the label hanging in the margin.

    Lines break at plain spaces only, so a no-break space keeps a figure whole.
    """
    text = pad_right(label, indent) + text
    is_simple = text.isascii() or not _UNCOMMON.search(text)  # One column for each character.
    done = ""
    while len(text) > (end := width if is_simple else _characters_that_fit(text, width)):
        space = text.rfind(" ", indent + 1, end + 1)
        cut = space if space > 0 else end
        line, rest = text[:cut].rstrip(" "), text[cut:].lstrip(" ")
        if not is_simple and line.count(ISOLATE) > line.count(END_ISOLATE):
            line, rest = line + END_ISOLATE, ISOLATE + rest  # An isolate ends with its line.
        done, text = f"{done}{line}\n", " " * indent + rest
    return done + text


def bullet(sentence: str) -> str:
    return wrap(sentence, 4, "  - ")


def spread(start: str, end: str) -> str:
    """Puts one text at each edge of a line, or on two lines if they would run together."""
    gap = WIDTH - width_of(start + end)
    return start + " " * gap + end if gap > 1 else f"{wrap(start)}\n{wrap(_pad_left(end, WIDTH))}"


def table(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """Lays out rows, with the first `names` columns at the left and the figures at the right."""
    widths = _widths(rows, names)
    return [
        spread(
            "  ".join(map(pad_right, row[:names], widths)).rstrip(),
            "  ".join(map(_pad_left, row[names:], widths[names:])),
        )
        for row in rows
    ]


def stacked_table(rows: Sequence[Sequence[str]], names: int) -> list[list[str]]:
    """Lays out a table that is too wide for `table`, whose first row is its headings.

    Returns a block of lines for each other row: its names, then each figure beside its heading.
    """
    headings, *body = rows
    blocks = []
    for row in body:
        figures = zip(headings[names:], row[names:], strict=True)
        lines = [spread(f"  {heading}", figure) for heading, figure in figures if figure]
        blocks.append([wrap(" ".join(filter(None, row[:names]))), *lines])
    return blocks


def room_for_names(rows: Sequence[Sequence[str]], names: int) -> int:
    """Returns the width that a table's other columns leave for its first."""
    return WIDTH - sum(width + 2 for width in _widths(rows, names)[1:])


@lru_cache(maxsize=4096)
def pad_right(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def _widths(rows: Sequence[Sequence[str]], names: int) -> list[int]:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return widths[:names] + [max(width, _MIN_FIGURE_WIDTH) for width in widths[names:]]


@lru_cache(maxsize=4096)
def _pad_left(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def _characters_that_fit(text: str, width: int) -> int:
    for count, char in enumerate(text):
        width -= _columns_of(char)
        if width < 0:
            return count
    return len(text)


def _columns_of(char: str) -> int:
    if category(char) in {"Mn", "Me", "Cf"}:
        return 0
    return 2 if east_asian_width(char) in {"W", "F"} else 1
