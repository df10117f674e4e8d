"""Values that any message may hold. The game has its own: amounts, cards and hands."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import force_setattr

from russian_poker.words.message import say, say_as
from russian_poker.words.text import quote
from russian_poker.words.voice import Value, Voice


class Quoted(Struct, frozen=True):
    """Something that a caller sent, short enough for a message."""

    value: object

    def __post_init__(self) -> None:
        """What a list or an object holds is never said, and may be too deep to pickle."""
        if isinstance(self.value, (list, dict)):
            force_setattr(self, "value", type(self.value)())

    def worded(self, voice: Voice) -> str:
        match self.value:
            case list():
                return voice(say_as("a JSON value", "a list"))
            case dict():
                return voice(say_as("a JSON value", "an object"))
            case str() | int() | Decimal() | None:
                return voice.text(quote(self.value))
            case _:  # TOML has dates as well.
                return voice(say_as("a TOML value", "a {type}", type=type(self.value).__name__))


class Capitalized(Struct, frozen=True):
    """A name that stands by itself, or at the start of a line."""

    name: Value

    def worded(self, voice: Voice) -> str:
        name = voice(self.name)
        return name[:1].upper() + name[1:]


class Listed(Struct, frozen=True):
    """Such as "1, 2, 4"."""

    items: Sequence[Value]

    def worded(self, voice: Voice) -> str:
        return ", ".join(map(voice, self.items))


def all_of(items: Sequence[Value]) -> Value:
    """Such as "1, 2 and 4"."""
    *others, last = items
    return say("{others} and {last}", others=Listed(others), last=last) if others else last


def one_of(items: Sequence[Value]) -> Value:
    *others, last = items
    return say("{others} or {last}", others=Listed(others), last=last) if others else last
