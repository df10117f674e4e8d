"""A profile, in which a user says what an export leaves open, and its TOML file."""

import codecs
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import time
from decimal import Decimal
from pathlib import Path
from typing import IO, Any, Literal, Self, TypeAlias, get_args

import msgspec
from marshmallow import ValidationError
from msgspec import Struct
from msgspec.structs import replace

from russian_poker.documents.codec import decode_toml
from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.game.cards import RANKS, SUITS
from russian_poker.game.ruleset import Between
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES
from russian_poker.i18n.message import Quoted, one_of, say
from russian_poker.labels import ROUND_KEY, read_name
from russian_poker.moments import Moment, moment_of
from russian_poker.rows.amounts import DecimalMark, unambiguous
from russian_poker.rows.fields import (
    FIELDS,
    ROUND_FIELDS,
    Cells,
    FieldKind,
    field_named,
    name_key,
    unknown_field,
)
from russian_poker.schemas.base import Field, FieldFault, ObjectSchema, reject
from russian_poker.schemas.fields import ListOf, MapOf, Nested, Text
from russian_poker_backoffice.toml import toml_line, toml_table

UpCard: TypeAlias = Literal["first", "last"]  # Which of the dealer's five was face up.

_RANKS = "10|[2-9TJQKAtjqka]"
_SUITS = "[shdcSHDC♠♤♥♡♦♢♣♧]"
_BETWEEN = r"""[\s,;|'"()\[\]{}\ufe0e\ufe0f]*+"""

_LARGEST = 1024 * 1024
_MOST = 1000
_PLAYER_KEYS = ("player", "игрок", "гость", "клиент")
_MOST_LABELS = 4  # In `round_key`, or under `when`.
_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::([0-5][0-9]))?")


class CardSigns:
    """Finds cards in text, and turns an export's own signs for ranks and suits into ours."""

    def __init__(self, ranks: Mapping[str, str], suits: Mapping[str, str]) -> None:
        self._ranks, self._suits = ranks, suits
        # By its place in a card, one letter can be both a rank and a suit.
        card = f"({_either(ranks, _RANKS)}){' ?' if suits else ''}({_either(suits, _SUITS)})"
        self._card = re.compile(card)
        self._only_cards = re.compile(rf"{_BETWEEN}(?:(?:{card}|\?\?){_BETWEEN})++")
        # Fewer than three together could be a table's name, or a word.
        self._some_cards = re.compile(rf"(?<!\w)(?:(?:{card}|\?\?){_BETWEEN}){{3}}")

    def __bool__(self) -> bool:
        return bool(self._ranks or self._suits)

    def as_ours(self, text: str) -> str:
        return self._card.sub(self._our_card, text)

    def _our_card(self, card: re.Match[str]) -> str:
        rank, suit = card.groups()
        return self._ranks.get(rank, rank) + self._suits.get(suit, suit)

    def are_cards(self, text: str) -> bool:
        return bool(self._only_cards.fullmatch(text))

    def holds_cards(self, text: str) -> bool:
        return bool(self._some_cards.search(text))


class Profile(Struct, frozen=True):
    """Every option of reading, under its name in a profile's file."""

    house: str | None = None  # The name at the head of a report.
    encoding: str | None = None
    decimal: DecimalMark | None = None
    lang: str = ENGLISH
    sheet: Sequence[str] = ()
    by: Sequence[str] = ()
    round_key: tuple[str, ...] = ROUND_KEY
    day_starts: time | None = None  # Given if the dates are gaming days.
    up_card: UpCard | None = None
    ignore: Sequence[str] = ()
    set: Cells = msgspec.field(default_factory=dict)  # Fields for the rounds that have none.
    # The same, ahead of `set`, for the rounds with some value of some label.
    when: Mapping[str, Mapping[str, Cells]] = msgspec.field(default_factory=dict)
    # The headers of each field or label, whose cells are joined if there are several.
    columns: Mapping[str, Sequence[str]] = msgspec.field(default_factory=dict)
    labels: Mapping[str, Sequence[str]] = msgspec.field(default_factory=dict)
    # The export's own words: `values` by field, and `skip` by header.
    values: Mapping[str, Mapping[str, str]] = msgspec.field(default_factory=dict)
    skip: Mapping[str, Sequence[str]] = msgspec.field(default_factory=dict)
    cards: Mapping[str, Mapping[str, str]] = msgspec.field(default_factory=dict)
    # Only from the command line:
    extra: Sequence[str] = ()  # Labels, which a file need not have.
    rulesets: Path | None = None

    @property
    def supplied_fields(self) -> frozenset[str]:
        """The fields that are supplied to all rounds or to some."""
        return frozenset(field for _, fields in self.supplied() for field in fields)

    def supplied(self) -> Iterator[tuple[tuple[str, ...], Cells]]:
        """Yields each table of supplied fields, with its keys in a profile's file."""
        yield ("set",), self.set
        for label, values in self.when.items():
            yield from ((("when", label, value), fields) for value, fields in values.items())

    @property
    def signs(self) -> CardSigns:
        return CardSigns(self.cards.get("ranks", {}), self.cards.get("suits", {}))

    def moment_of(
        self, labels: Mapping[str, str], headers: Mapping[str, str] | None = None
    ) -> Moment:
        """Reads a round's date and time. A sheet gives the `headers` of its labels."""
        headers = headers or {name: each[0] for name, each in self.labels.items()}
        return moment_of(labels, self.day_starts, headers)

    def overruled_by(
        self, set: Cells, columns: Cells, extra: Sequence[str], **options: Any
    ) -> Self:
        """Returns it with the command line's options, headers and labels in place of its own."""
        claimed = {*map(name_key, [*columns.values(), *extra])}

        def is_kept(headers: Sequence[str]) -> bool:
            return claimed.isdisjoint(map(name_key, headers))

        given = replace(self, **{name: value for name, value in options.items() if value})
        return replace(
            given,
            by=_keys_of(given.by),
            set={**self.set, **set},
            columns={name: each for name, each in self.columns.items() if is_kept(each)}
            | {name: [header] for name, header in columns.items()},
            ignore=[header for header in self.ignore if is_kept([header])],
            extra=extra,
        )


def read_profile(stream: IO[bytes]) -> Profile:
    """Reads a TOML file, or raises a `Problem` whose faults point at the keys that are wrong."""
    if len(file := stream.read(_LARGEST + 1)) > _LARGEST:
        raise Problem(MALFORMED, say("This is too large to be a profile."))
    return _ProfileSchema().read_request(decode_toml(file))


def profile_toml(profile: Profile) -> str:
    """Returns the file from which `read_profile` reads this profile."""
    tables = [
        *profile.supplied(),
        (("columns",), unlisted(profile.columns)),
        (("labels",), unlisted(profile.labels)),
        *((("values", field), words) for field, words in profile.values.items()),
        (("skip",), profile.skip),
        (("cards",), profile.cards),
    ]
    ignore = [toml_line("ignore", profile.ignore)] if profile.ignore else []
    parts = [[*option_lines(profile), *ignore]]
    parts += [
        [toml_table(*keys), *(toml_line(*each) for each in table.items())]
        for keys, table in tables
        if table or keys[0] == "when"  # An empty one tells a value from another that looks like it.
    ]
    return "\n".join("\n".join(lines) + "\n" for lines in parts if lines)


def option_lines(profile: Profile) -> Iterator[str]:
    """Yields a line of TOML for each simple option that is not at its default."""
    names = "house encoding decimal lang sheet by round_key day_starts up_card"
    for name in names.split():
        if (value := getattr(profile, name)) and value != getattr(Profile(), name):
            yield toml_line(name, value)
    if not profile.round_key:
        yield toml_line("round_key", [])


def unlisted(headers: Mapping[str, Sequence[str]]) -> dict[str, str | Sequence[str]]:
    """Returns each name's headers as a profile's file has them, a single one with no brackets."""
    return {name: each[0] if len(each) == 1 else each for name, each in headers.items()}


def _keys_of(by: Sequence[str]) -> tuple[str, ...]:
    """Returns each key once. A label's other names are known where its rounds are read."""
    return (*dict.fromkeys("player" if name_key(key) in _PLAYER_KEYS else key for key in by),)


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


class _LabelValue(Text):
    def read(self, value: object) -> str:
        return read_name(super().read(value))


class _OneOrMore(ListOf[str]):
    def __init__(self, item: Field[str], least: int = 0, most: int = _MOST) -> None:
        super().__init__(item, Between(least, most))

    def read(self, value: object) -> Collection[str]:
        return super().read(value if isinstance(value, list) else [value])


class _Supplied(Field[str | Decimal]):
    def read(self, value: object) -> str | Decimal:
        if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 30:
            return value
        return _Name().read(value)


class _SignsSchema(ObjectSchema[Mapping[str, Mapping[str, str]]]):
    ranks = MapOf(_Name(), _Choice(*RANKS, "10"), _MOST)
    suits = MapOf(_Name(), _Choice(*SUITS), _MOST)

    def build(self, loaded: dict[str, Any]) -> Mapping[str, Mapping[str, str]]:
        return loaded


class _ProfileSchema(ObjectSchema[Profile]):
    house = _Name()
    encoding = Encoding()
    decimal = _Choice(*get_args(DecimalMark))
    lang = _Choice(*LANGUAGES)
    sheet = _OneOrMore(_Name())
    by = _OneOrMore(_Name())
    round_key = _OneOrMore(_Name(), most=_MOST_LABELS)
    day_starts = TimeOfDay()
    up_card = _Choice(*get_args(UpCard))
    ignore = _OneOrMore(_Name(_MOST))
    set = MapOf(FieldName(ROUND_FIELDS), _Supplied(), _MOST)
    when = MapOf(_Name(), MapOf(_LabelValue(), set, _MOST), _MOST_LABELS)
    columns = MapOf(FieldName(), _OneOrMore(_Name(_MOST), least=1), _MOST)
    labels = MapOf(_Name(), _OneOrMore(_Name(_MOST), least=1), _MOST)
    values = MapOf(FieldName(), MapOf(Text(), Text(), _MOST), _MOST)
    skip = MapOf(_Name(_MOST), _OneOrMore(Text()), _MOST)
    cards = Nested(_SignsSchema())

    def build(self, loaded: dict[str, Any]) -> Profile:
        for field, headers in loaded.get("columns", {}).items():
            # Joined, 1 and 200 would be 1 200.
            if len(headers) > 1 and FIELDS[field].kind not in (FieldKind.TEXT, FieldKind.CARDS):
                why = say("Only cards and text can be joined from several columns.")
                raise ValidationError({"columns": {field: [FieldFault("invalid_value", why)]}})
        conditional = (
            each for values in loaded.get("when", {}).values() for each in values.values()
        )
        for fields in loaded.get("set", {}), *conditional:
            for field, value in fields.items():
                if isinstance(value, Decimal):
                    fields[field] = unambiguous(f"{value:f}", loaded.get("decimal"))
        loaded["by"] = _keys_of(loaded.get("by", ()))
        return Profile(**loaded)


def _either(theirs: Mapping[str, str], ours: str) -> str:
    return "|".join([*map(re.escape, sorted(theirs, key=len, reverse=True)), ours])
