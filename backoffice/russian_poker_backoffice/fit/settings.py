"""The things that can be changed one at a time, derived from the options' types in `Rules`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.money import to_money
from russian_poker.game.ruleset import Among, Between, contradictions
from russian_poker_backoffice.fit.cases import CAP, OWN, House

_MOST_TRIED = 9  # Of a count's values. Any higher one has to show in the payments.
_CAPS = Between(1, to_money("9" * 15, ""))


@dataclass(frozen=True)
class Setting:
    """An option with a few values."""

    option: str
    choices: Sequence[Any] = ()
    bounds: Between | None = None  # Of a number that may have to be read off the payments.
    key: Any = None

    @property
    def name(self) -> str:
        return self.option if self.key is None else f"{self.option}.{self.key}"

    def of(self, house: House) -> Any:
        return getattr(house.rules, self.option)

    def put(self, house: House, value: Any) -> House:
        """Returns the house with this alone changed, even if no table could follow the result."""
        return House(replace(house.rules, **{self.option: value}), house.cap)

    def tried(self, house: House, value: Any) -> House | None:
        """Returns the house with the value and all that it needs, or None if it cannot be."""
        return _if_possible(self.put(house, value))

    def others(self, value: Any) -> list[Any]:
        """Returns the values to try in its place, the likeliest first."""
        return [each for each in self.choices if each != value]

    def step_back(self, value: Any, start: Any) -> Any:
        """Returns the next value on the way back to `start`."""
        return start


class Count(Setting):
    """A whole number, which is most often a limit."""

    def others(self, value: Any) -> list[Any]:
        return sorted(super().others(value), key=lambda each: abs(each - value))

    def beside(self, value: int) -> list[int]:
        low, high = self.bounds or (self.choices[0], self.choices[-1])
        return [each for each in (value - 1, value + 1) if low <= each <= high]

    def step_back(self, value: Any, start: Any) -> Any:
        if value not in self.choices or start not in self.choices:
            return start
        return value - 1 if value > start else value + 1


class Member(Setting):
    """Whether a set holds the key."""

    def of(self, house: House) -> Any:
        return self.key in super().of(house)

    def put(self, house: House, value: Any) -> House:
        members = super().of(house)
        return super().put(house, members | {self.key} if value else members - {self.key})


class Price(Setting):
    """A number that money follows from, or None where the house has none."""


class MaxPayout(Price):
    def of(self, house: House) -> Any:
        return house.cap

    def put(self, house: House, value: Any) -> House:
        return House(house.rules, value)


@dataclass(frozen=True)
class ListEntry(Price):
    """An entry of a list, whose key counts from 1. A list ends at the first entry that it lacks."""

    longest: int = 0

    def of(self, house: House) -> Any:
        entries = super().of(house)
        return entries[self.key - 1] if self.key <= len(entries) else None

    def put(self, house: House, value: Any) -> House:
        entries = super().of(house)
        rest = () if value is None else (value, *entries[self.key :])
        return super().put(house, (*entries[: self.key - 1], *rest))

    def tried(self, house: House, value: Any) -> House | None:
        """Fills up a list that grows, since one entry more may only move a round's fault."""
        entries = super().of(house)
        if self.key <= len(entries):
            return super().tried(house, value)
        if self.key > len(entries) + 1 or value is None:
            return None
        return _if_possible(super().put(house, entries + (value,) * (self.longest - len(entries))))


@dataclass(frozen=True)
class TableEntry(Price):
    keys: Sequence[Any] = ()  # All that the table may have, in their proper order.

    def table(self, house: House) -> Mapping[Any, int]:
        table: Mapping[Any, int] = super().of(house)
        return table

    def of(self, house: House) -> Any:
        return self.table(house).get(self.key)

    def put(self, house: House, value: Any) -> House:
        return self._with(house, {**self.table(house), self.key: value})

    def tried(self, house: House, value: Any) -> House | None:
        """Also adds every better hand, or drops every worse one, if the table needs that."""
        if (alone := super().tried(house, value)) or self.key not in PAYING_CATEGORIES:
            return alone
        table, at = self.table(house), PAYING_CATEGORIES.index(self.key)
        if value is None:
            entries = {**table, **dict.fromkeys(PAYING_CATEGORIES[: at + 1])}
        else:
            entries = {**dict.fromkeys(PAYING_CATEGORIES[at:], value), **table, self.key: value}
        return _if_possible(self._with(house, entries))

    def _with(self, house: House, entries: Mapping[Any, int | None]) -> House:
        table = {key: entries[key] for key in self.keys if entries.get(key) is not None}
        return super().put(house, table)


def settings_of(house: House) -> list[Setting]:
    """Returns the settings in their declared order, and the cap last if it is to be fitted."""
    declared = type(house.rules)
    settings = [
        setting
        for option, kind in get_type_hints(declared, include_extras=True).items()
        for setting in _settings(option, kind, getattr(declared(), option))
    ]
    return settings if house.cap == OWN else [*settings, MaxPayout(CAP, [None], _CAPS)]


def _settings(option: str, kind: Any, default: Any) -> Iterator[Setting]:
    """Yields an option's settings. An unknown type raises, so no new option is passed over."""
    origin, parts, limit = _split_type(kind)
    match limit:
        case None if origin is bool or origin is Literal:
            yield Setting(option, _values_of(kind))
        case None if origin is frozenset:
            yield from (Member(option, (False, True), key=key) for key in _values_of(parts[0]))
        case None if origin is Mapping:
            *_, bounds = _split_type(parts[1])
            for key in (keys := _values_of(parts[0])):
                yield TableEntry(option, () if key in default else (None,), bounds, key, keys)
        case Between(low, high) if origin is int:
            tried = range(low, high + 1)[:_MOST_TRIED]
            yield Count(option, tried, None if high in tried else limit)
        case Between(low, high) if origin is tuple:
            *_, bounds = _split_type(parts[0])
            for key in range(1, high + 1):
                yield ListEntry(option, () if key <= low else (None,), bounds, key, high)
        case _:
            raise TypeError(f"{option} cannot be fitted: {kind} is not a known type.")


def _values_of(kind: Any) -> Sequence[Any]:
    origin, parts, limit = _split_type(kind)
    return limit.words if isinstance(limit, Among) else (False, True) if origin is bool else parts


def _split_type(kind: Any) -> tuple[Any, tuple[Any, ...], Any]:
    kind, limit = get_args(kind) if get_origin(kind) is Annotated else (kind, None)
    return get_origin(kind) or kind, get_args(kind), limit


def _if_possible(house: House) -> House | None:
    return None if contradictions(house.rules) else house
