"""Fields for words, names, numbers and collections. They are strict, where marshmallow's guess."""

import re
from collections.abc import Callable, Collection, Iterable
from decimal import Decimal
from typing import TypeVar

import msgspec
from marshmallow import ValidationError

from russian_poker.game.ruleset import Between
from russian_poker.i18n.message import Message, Quoted, say, say_as, say_count
from russian_poker.schemas.base import Field, FieldFault, ObjectSchema, expected, reject

T = TypeVar("T")
K = TypeVar("K", bound=str)
W = TypeVar("W", bound=str)

LONGEST_TEXT = 128
_CACHE_SIZE = 2048
_LONGEST_CACHE_KEY = 256
_to_json = msgspec.json.Encoder(decimal_format="number").encode
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Whole(Field[int]):
    def __init__(
        self, bounds: Between, *, required: bool = False, data_key: str | None = None
    ) -> None:
        super().__init__(required=required, data_key=data_key)
        self.low, self.high = bounds

    def read(self, value: object) -> int:
        number = _whole(value, most_digits=10)
        if number is None or not self.low <= number <= self.high:
            raise expected(
                say("a whole number from {low} to {high}", low=self.low, high=self.high), value
            )
        return number


class Flag(Field[bool]):
    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise expected(say("true or false"), value)
        return value


class Text(Field[str]):
    """A caller's own name for something, kept as it came. A whole number becomes a string."""

    def __init__(self, longest: int = LONGEST_TEXT, *, required: bool = False) -> None:
        super().__init__(required=required)
        self.longest = longest

    def read(self, value: object) -> str:
        if not isinstance(value, str):
            number = _whole(value, self.longest)
            if number is None:
                raise expected(say("a string or a whole number"), value)
            value = str(number)
        if len(value) > self.longest:
            detail = say_count(
                "{text} has {count} character; the most is {most}.",
                "{text} has {count} characters; the most is {most}.",
                len(value),
                text=Quoted(value),
                most=self.longest,
            )
            raise reject(detail)
        if not value.isascii() and _SURROGATE.search(value):
            raise reject(say("{text} holds half of a surrogate pair.", text=Quoted(value)))
        return value


class Word(Field[W]):
    """One of a few known words, whatever its case or outer spaces."""

    def __init__(
        self,
        what: Message,
        words: Iterable[W],
        code: str = "invalid_value",
        *,
        required: bool = False,
    ) -> None:
        super().__init__(required=required)
        self.what, self.code = what, code
        self.words = {str(word): word for word in words}

    def find(self, text: str) -> W | None:
        return self.words.get(text.strip().lower())

    def read(self, value: object) -> W:
        if not isinstance(value, str):
            detail = say(
                "Expected the name of {what}, not {value}.", what=self.what, value=Quoted(value)
            )
            raise reject(detail, self.code)
        word = self.find(value)
        if word is None:
            detail = say("{value} is not {what}.", value=Quoted(value), what=self.what)
            raise ValidationError([FieldFault(self.code, detail, value, self.words)])
        return word


class OrBlank(Field[T | None]):
    """A field for which a blank string means not given, as exports write what they lack."""

    def __init__(self, field: Field[T]) -> None:
        super().__init__()
        self.field = field

    def read(self, value: object) -> T | None:
        return None if isinstance(value, str) and not value.strip() else self.field.read(value)


class Nested(Field[T]):
    def __init__(self, schema: ObjectSchema[T], *, required: bool = False) -> None:
        super().__init__(required=required)
        self.schema = schema

    def read(self, value: object) -> T:
        return self.schema.read(value)


class ListOf(Field[Collection[T]]):
    def __init__(
        self,
        item: Field[T],
        length: Between,
        into: Callable[[Iterable[T]], Collection[T]] = tuple,
        *,
        required: bool = False,
    ) -> None:
        super().__init__(required=required)
        self.item, self.length, self.into = item, length, into

    def read(self, value: object) -> Collection[T]:
        if not isinstance(value, list):
            raise expected(say_as("a JSON value", "a list"), value)
        # First, so that a huge list is refused quickly.
        if not self.length.low <= len(value) <= self.length.high:
            raise _wrong_length(len(value), self.length)
        items, messages = [], {}
        for index, item in enumerate(value):
            try:
                items.append(self.item.read(item))
            except ValidationError as error:
                messages[index] = error.messages
        if messages:
            raise ValidationError(messages)
        return self.into(items)


class MapOf(Field[dict[K, T]]):
    """An object whose keys are data. An entry that is null is not given."""

    def __init__(
        self, key: Field[K], item: Field[T], most: int, order: Callable[[K], str | int] = str
    ) -> None:
        super().__init__()
        self.order = order
        self.key, self.item, self.length = key, item, Between(0, most)

    def read(self, value: object) -> dict[K, T]:
        if not isinstance(value, dict):
            raise expected(say_as("a JSON value", "an object"), value)
        if len(value) > self.length.high:
            raise _wrong_length(len(value), self.length)
        entries, messages = {}, {}
        for name, item in value.items():
            try:
                key = self.key.read(name)
                if key in entries:
                    raise reject(say("{key} is given twice.", key=Quoted(key)))
                if item is not None:
                    entries[key] = self.item.read(item)
            except ValidationError as error:
                messages[name] = error.messages
        if messages:
            raise ValidationError(messages)
        # The order in which keys were written must not change an answer.
        return {key: entries[key] for key in sorted(entries, key=self.order)}


class Cached(Field[T]):
    """A field that reads each distinct value once, and then returns the same result for it.

    It is for speed, on values that round after round repeats, such as a table's limits. Only what
    the inner field accepted is kept, and results are shared, so none may be changed.
    """

    def __init__(self, field: Field[T]) -> None:
        super().__init__(required=field.required, data_key=field.data_key)
        self.field = field
        self._cache: dict[str | bytes, T] = {}

    def read(self, value: object) -> T:
        try:
            # Unlike the value, its JSON tells 1 from true.
            key = value if isinstance(value, str) else _to_json(value)
        except (RecursionError, UnicodeError):
            return self.field.read(value)
        if (known := self._cache.get(key)) is not None:
            return known
        result = self.field.read(value)
        if len(self._cache) >= _CACHE_SIZE:
            self._cache.clear()
        if len(key) <= _LONGEST_CACHE_KEY:
            self._cache[key] = result
        return result


def _whole(value: object, most_digits: int) -> int | None:
    """Returns the value as an integer if it is whole, since JSON's 7.0 is 7, or else None."""
    if type(value) is int:
        return value
    if isinstance(value, Decimal) and value.is_finite() and value.adjusted() < most_digits:
        return int(value) if value == int(value) else None
    return None


def _wrong_length(found: int, length: Between) -> ValidationError:
    detail = say_count(
        "Expected {low} to {count} entry, not {found}.",
        "Expected {low} to {count} entries, not {found}.",
        length.high,
    )
    return reject(detail.with_values(low=length.low, found=found))
