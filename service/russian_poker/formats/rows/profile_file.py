"""A profile from its TOML file."""

import codecs
import re
from collections.abc import Collection, Mapping
from datetime import time
from decimal import Decimal
from typing import IO, Any, get_args

from marshmallow import ValidationError

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.documents.toml import decode_toml
from russian_poker.formats.rows.amounts import DecimalMark, unmistakable
from russian_poker.formats.rows.fields import FIELDS, ROUND_FIELDS, Kind, field_named, unknown_field
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.schemas.base import Field, FieldFault, ObjectSchema, reject
from russian_poker.formats.schemas.values import ListOf, MapOf, Nested, Text
from russian_poker.game.cards import RANKS, SUITS
from russian_poker.game.ruleset import Between
from russian_poker.words.languages import LANGUAGES
from russian_poker.words.message import say
from russian_poker.words.values import Quoted, one_of

_LARGEST = 1024 * 1024
_MOST = 1000
_MOST_IN_A_ROUND_KEY = 4
_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?")


def read_profile(stream: IO[bytes]) -> Profile:
    """Raises a `Problem` whose faults point at the keys that are wrong."""
    if len(file := stream.read(_LARGEST + 1)) > _LARGEST:
        raise Problem(MALFORMED, say("This is too large to be a profile."))
    return _ProfileSchema().read_request(decode_toml(file))


class Encoding(Text):
    def read(self, value: object) -> str:
        name = super().read(value)
        try:
            "".encode(name)  # Unlike a lookup, this refuses codecs that are not for text.
        except (LookupError, ValueError):
            why = say("{name} is not a known encoding, such as cp1251.", name=Quoted(name))
            raise reject(why) from None
        return codecs.lookup(name).name


class TimeOfDay(Field[time]):
    def read(self, value: object) -> time:
        if isinstance(value, time):  # TOML's own, with no quotes.
            return value
        if found := _TIME_OF_DAY.fullmatch(str(value).strip()):
            hour, minute, second = map(int, found.groups("0"))
            return time(hour, minute, second)
        why = say("{value} is not a time of day, such as 08:00.", value=Quoted(value))
        raise reject(why)


class FieldName(Text):
    def __init__(self, among: Collection[str] = FIELDS) -> None:
        super().__init__()
        self.among = among

    def read(self, value: object) -> str:
        name = super().read(value)
        field = field_named(name)
        if field is None:
            raise reject(unknown_field(name, self.among))
        if field not in self.among:
            raise reject(say("{field} is a field of a box, not of the round.", field=field))
        return field


class _Choice(Text):
    def __init__(self, *choices: str) -> None:
        super().__init__()
        self.choices = {choice.lower(): choice for choice in choices}

    def read(self, value: object) -> str:
        if choice := self.choices.get(super().read(value).strip().lower()):
            return choice
        choices = one_of([*self.choices.values()])
        raise reject(say("Expected {choices}, not {value}.", choices=choices, value=Quoted(value)))


class _Name(Text):
    def read(self, value: object) -> str:
        if name := super().read(value).strip():
            return name
        raise reject(say("This cannot be empty."))


class _OneOrMore(ListOf[str]):
    def __init__(self, item: Field[str], least: int = 0, most: int = _MOST) -> None:
        super().__init__(item, Between(least, most))

    def read(self, value: object) -> Collection[str]:
        return super().read(value if isinstance(value, list) else [value])


class _Supplied(Field[str | Decimal]):
    def read(self, value: object) -> str | Decimal:
        is_fraction = (
            isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30
        )
        return value if isinstance(value, Decimal) and is_fraction else _Name().read(value)


class _SignsSchema(ObjectSchema[Mapping[str, Mapping[str, str]]]):
    ranks = MapOf(_Name(), _Choice(*RANKS, "10"), _MOST)
    suits = MapOf(_Name(), _Choice(*SUITS), _MOST)

    def build(self, loaded: dict[str, Any]) -> Mapping[str, Mapping[str, str]]:
        return loaded


class _ProfileSchema(ObjectSchema[Profile]):
    encoding = Encoding()
    decimal = _Choice(*get_args(DecimalMark))
    lang = _Choice(*LANGUAGES)
    sheet = _OneOrMore(_Name())
    by = _OneOrMore(_Name())
    round_key = _OneOrMore(_Name(), most=_MOST_IN_A_ROUND_KEY)
    day_starts = TimeOfDay()
    ignore = _OneOrMore(_Name(_MOST))
    set = MapOf(FieldName(ROUND_FIELDS), _Supplied(), _MOST)
    columns = MapOf(FieldName(), _OneOrMore(_Name(_MOST), least=1), _MOST)
    labels = MapOf(_Name(), _OneOrMore(_Name(_MOST), least=1), _MOST)
    values = MapOf(FieldName(), MapOf(Text(), Text(), _MOST), _MOST)
    skip = MapOf(_Name(_MOST), _OneOrMore(Text()), _MOST)
    cards = Nested(_SignsSchema())

    def build(self, loaded: dict[str, Any]) -> Profile:
        for field, headers in loaded.get("columns", {}).items():
            # Joined, 1 and 200 would be 1 200.
            if len(headers) > 1 and FIELDS[field].kind not in (Kind.TEXT, Kind.CARDS):
                why = say("Only cards and text can be joined from several columns.")
                raise ValidationError({"columns": {field: [FieldFault("invalid_value", why)]}})
        for field, value in loaded.get("set", {}).items():
            if isinstance(value, Decimal):
                loaded["set"][field] = unmistakable(f"{value:f}", loaded.get("decimal"))
        return Profile(**loaded)
