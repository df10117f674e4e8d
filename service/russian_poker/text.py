"""Keeping a caller's text as text when we repeat it."""

from decimal import Decimal

_LONGEST_QUOTE = 40


def printable(text: str) -> str:
    """Spells out whatever could move a cursor, reorder a line or break an encoder."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quote(value: object) -> str:
    """A JSON value, short enough for a message."""
    match value:
        case str():
            return f'"{printable(_shorten(value))}"'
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
            return f"a {type(value).__name__}"  # TOML has dates and floats as well.


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
