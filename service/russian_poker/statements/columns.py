"""Laying text out for an 80-column terminal."""

import textwrap
from collections.abc import Sequence

WIDTH = 80


def wrap(text: str, indent: int = 0, label: str = "", width: int = WIDTH) -> str:
    """A paragraph that starts at `indent`, with the label hanging in the margin."""
    margin = label.ljust(indent)
    if len(margin) + len(text) <= width:  # textwrap is slow, and most lines are short.
        return margin + text
    return textwrap.fill(
        text, width, initial_indent=margin, subsequent_indent=" " * indent, break_on_hyphens=False
    )


def spread(left: str, right: str) -> str:
    """One text at each edge, on two lines if they would touch."""
    if len(left) + len(right) < WIDTH:
        return left + right.rjust(WIDTH - len(left))
    return f"{wrap(left)}\n{right:>{WIDTH}}"


def table(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """The first `names` columns go to the left, and the figures after them to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        spread(
            "  ".join(map(str.ljust, row[:names], widths)).rstrip(),
            "  ".join(map(str.rjust, row[names:], [max(width, 9) for width in widths[names:]])),
        )
        for row in rows
    ]
