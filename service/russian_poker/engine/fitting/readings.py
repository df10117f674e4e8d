"""Which parts of the rules the engine read to judge a round. No other can alter its judgement."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, TypeAlias, cast

from russian_poker.engine.fitting.cases import Case, House, Judgement, judge
from russian_poker.game.ruleset import Rules

# An option, a table's entry as (option, key), or whether a table is empty as (option, None).
Part: TypeAlias = str | tuple[str, object]

CAP = "max_payout"


def judge_and_watch(case: Case, house: House) -> tuple[Judgement, frozenset[Part]]:
    read: set[Part] = {CAP}
    watched = cast(Rules, _WatchedRules(house.rules, read))
    return judge(case, House(watched, house.cap)), frozenset(read)


def parts_that_differ(one: House, other: House) -> set[Part]:
    parts: set[Part] = set() if one.cap == other.cap else {CAP}
    for option in (each.name for each in fields(one.rules)):
        old, new = getattr(one.rules, option), getattr(other.rules, option)
        if old != new:
            parts.add(option)
            if isinstance(old, Mapping):
                parts |= {(option, key) for key in {*old, *new} if old.get(key) != new.get(key)}
                parts |= set() if old and new else {(option, None)}
    return parts


class _WatchedRules:
    def __init__(self, rules: Rules, read: set[Part]) -> None:
        self._rules, self._read = rules, read

    def __getattr__(self, option: str) -> Any:
        value = getattr(self._rules, option)
        if isinstance(value, dict):
            value = _WatchedTable(option, value, self._read)
        else:
            self._read.add(option)
        setattr(self, option, value)  # Noting it once is enough.
        return value


class _WatchedTable(Mapping[object, object]):
    def __init__(self, option: str, table: Mapping[object, object], read: set[Part]) -> None:
        self._option, self._table, self._read = option, table, read

    def __getitem__(self, key: object) -> object:
        self._read.add((self._option, key))
        return self._table[key]

    def __bool__(self) -> bool:
        self._read.add((self._option, None))
        return bool(self._table)

    def __iter__(self) -> Iterator[object]:
        self._read.add(self._option)
        return iter(self._table)

    def __len__(self) -> int:
        self._read.add(self._option)
        return len(self._table)
