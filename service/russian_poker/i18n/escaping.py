"""Escapes a user's text, so that it stays plain text wherever it is shown."""

import re
from decimal import Decimal
from unicodedata import bidirectional

ISOLATE, END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"

# Controls, line separators, embeddings and overrides, isolates, and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u206f\ud800-\udfff]")
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})
_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """Escapes whatever could move a cursor, reorder a line or break an encoder."""
    return text if text.isprintable() else _UNSAFE.sub(lambda found: _escaped(found[0]), text)


def isolated(text: str) -> str:
    """Returns the text escaped and, if it runs right to left, inside a Unicode isolate.

    Otherwise a Hebrew name would pull the next figure on its line to its left.
    """
    text = printable(text)
    if text.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, text)):
        return text
    return f"{ISOLATE}{text}{END_ISOLATE}"


def quote(value: object) -> str:
    """Returns a JSON value as text, short enough for a message."""
    match value:
        case str():  # An invisible character may be the very thing that is wrong with it.
            shown = (char if char.isprintable() else _escaped(char) for char in _shorten(value))
            return f'"{"".join(shown)}"'
        case bool():
            return "true" if value else "false"
        case int() | Decimal():
            return _shorten(str(value))
        case list():
            return "a list"
        case dict():
            return "an object"
        case None:
            return "null"
        case _:
            return f"a {type(value).__name__}"  # TOML has dates as well.


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def _escaped(char: str) -> str:
    return ascii(char)[1:-1]
