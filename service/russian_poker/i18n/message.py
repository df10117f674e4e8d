"""What the code has to say: a whole sentence and its values, not yet in any language.

`make messages` finds each sentence by the name of the function that it is given to, so it must
be written out there as a literal.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import force_setattr

from russian_poker.i18n.escaping import quote
from russian_poker.i18n.formatter import ENGLISH, Formatter, Value

# MERGED message: What the code has to say: a whole sentence and its values, not yet in any langu
# MERGED `make messages` finds each sentence by the name of the function that it is given to, so
# MERGED be written out there as a literal.


class Message(Struct, frozen=True):
    english: str  # Also its key in the catalogues.
    values: Mapping[str, Value]
    plural: str | None = None  # The English for a `count` other than 1.
    context: str | None = None

    def localize(self, formatter: Formatter) -> str:
        if self.plural:
            count = self.values["count"]
            assert isinstance(count, int)
            template = formatter.translations.ngettext(self.english, self.plural, count)
        elif self.context:
            template = formatter.pgettext(self.context, self.english)
        else:
            template = formatter.gettext(self.english)
        return formatter.filled(template, self.values)

    def with_values(self, **values: Value) -> "Message":
        """For a sentence that was chosen before its values were known."""
        return Message(self.english, {**self.values, **values}, self.plural, self.context)

    def __hash__(self) -> int:
        return hash(self.english)

    def __str__(self) -> str:
        """In English, for a log or a traceback."""
        return self.localize(Formatter.of(ENGLISH))


def say(english: str, /, **values: Value) -> Message:
    return Message(english, values)


def say_count(one: str, several: str, count: int, /, **values: Value) -> Message:
    """A sentence whose form depends on its `{count}`."""
    return Message(one, {"count": count, **values}, several)


def say_as(context: str, english: str, /, **values: Value) -> Message:
    """For words that English uses in two senses, or that a translator could not place."""
    return Message(english, values, None, context)


def sentences(*messages: Value) -> Message:
    """Whole sentences, one after another."""
    values = {f"s{at}": message for at, message in enumerate(messages)}
    return Message(" ".join(f"{{{name}}}" for name in values), values)


# MERGED values: Values that any message may hold. The game has its own: amounts, cards and hands


class Quoted(Struct, frozen=True):
    """Something that a caller sent, short enough for a message."""

    value: object

    def __post_init__(self) -> None:
        """What a list or an object holds is never said, and may be too deep to pickle."""
        if isinstance(self.value, (list, dict)):
            force_setattr(self, "value", type(self.value)())

    def localize(self, formatter: Formatter) -> str:
        match self.value:
            case list():
                return formatter(say_as("a JSON value", "a list"))
            case dict():
                return formatter(say_as("a JSON value", "an object"))
            case str() | int() | Decimal() | None:
                return formatter.text(quote(self.value))
            case _:  # TOML has dates as well.
                return formatter(say_as("a TOML value", "a {type}", type=type(self.value).__name__))


class Capitalized(Struct, frozen=True):
    """A name that stands by itself, or at the start of a line."""

    name: Value

    def localize(self, formatter: Formatter) -> str:
        name = formatter(self.name)
        return name[:1].upper() + name[1:]


class Listed(Struct, frozen=True):
    """Such as "1, 2, 4"."""

    items: Sequence[Value]

    def localize(self, formatter: Formatter) -> str:
        return ", ".join(map(formatter, self.items))


def all_of(items: Sequence[Value]) -> Value:
    """Such as "1, 2 and 4"."""
    *others, last = items
    return say("{others} and {last}", others=Listed(others), last=last) if others else last


def one_of(items: Sequence[Value]) -> Value:
    *others, last = items
    return say("{others} or {last}", others=Listed(others), last=last) if others else last
