"""Messages: a whole sentence and its values, not yet in any language.

`make messages` finds each sentence by the name of the function that it is given to, so it must
be written out there as a literal.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import force_setattr

from russian_poker.i18n.escaping import quote
from russian_poker.i18n.formatter import ENGLISH, Formatter, Value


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
        return formatter.fill(template, self.values)

    def with_values(self, **values: Value) -> "Message":
        """Returns a copy with more values, for a sentence chosen before they were known."""
        return Message(self.english, {**self.values, **values}, self.plural, self.context)

    def __hash__(self) -> int:
        return hash(self.english)

    def __str__(self) -> str:
        """Returns the English, for a log or a traceback."""
        return self.localize(Formatter.of(ENGLISH))


class Quoted(Struct, frozen=True):
    """Something that a caller sent, short enough for a message."""

    value: object

    def __post_init__(self) -> None:
        """Empties a list or an object, whose content is never shown and may not pickle."""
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
    """A name with a capital first letter, to stand by itself or start a line."""

    name: Value

    def localize(self, formatter: Formatter) -> str:
        name = formatter(self.name)
        return name[:1].upper() + name[1:]


class Listed(Struct, frozen=True):
    """Values with commas between them, such as "1, 2, 4"."""

    items: Sequence[Value]

    def localize(self, formatter: Formatter) -> str:
        return ", ".join(map(formatter, self.items))


def say(english: str, /, **values: Value) -> Message:
    return Message(english, values)


def say_count(one: str, several: str, count: int, /, **values: Value) -> Message:
    """Returns a message whose form depends on its `{count}`."""
    return Message(one, {"count": count, **values}, several)


def say_as(context: str, english: str, /, **values: Value) -> Message:
    """Returns a message with a context for translators, where the English alone is ambiguous."""
    return Message(english, values, None, context)


def sentences(*messages: Value) -> Message:
    """Joins whole sentences into one message."""
    values = {f"s{at}": message for at, message in enumerate(messages)}
    return Message(" ".join(f"{{{name}}}" for name in values), values)


def all_of(items: Sequence[Value]) -> Value:
    """Joins values as in "1, 2 and 4"."""
    *others, last = items
    return say("{others} and {last}", others=Listed(others), last=last) if others else last


def one_of(items: Sequence[Value]) -> Value:
    """Joins values as in "1, 2 or 4"."""
    *others, last = items
    return say("{others} or {last}", others=Listed(others), last=last) if others else last
