"""The rounds of a search, each with its judgement under the house that fits them best so far.

To try another house, only some rounds need judging again. The parts of the rules that the engine
read for each round are recorded, since a change to any other part cannot alter its judgement.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeAlias, cast

from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.fit.cases import CAP, Case, House, Judgement, judge

# An option, a table's entry as (option, key), or whether a table is empty as (option, None).
Part: TypeAlias = str | tuple[str, object]


_GIVE_UP_AT = -12  # Rounds come in no order, so a change that falls so far behind will not recover.


class Evidence:
    """Cases and their judgements. The methods name a round by its index in `cases`."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.cases: list[Case] = []
        self.judgements: list[Judgement] = []
        self._read: list[frozenset[Part]] = []
        self._interned: dict[frozenset[Part], frozenset[Part]] = {}  # Many rounds read alike.

    def add(self, cases: Iterable[Case]) -> None:
        for case in cases:
            judgement, read = self._watch(case, self.house)
            self.cases.append(case)
            self.judgements.append(judgement)
            self._read.append(read)

    def unexplained(self) -> list[int]:
        return [at for at, judgement in enumerate(self.judgements) if not judgement.is_clean]

    def touched_by(self, other: House, among: Iterable[int] | None = None) -> list[int]:
        """Returns the rounds that the other house could judge differently."""
        parts = parts_that_differ(self.house, other)
        among = range(len(self.cases)) if among is None else among
        return [at for at in among if not parts.isdisjoint(self._read[at])]

    def compared(
        self, other: House, among: Sequence[int] | None = None
    ) -> Iterator[tuple[int, Judgement, Judgement]]:
        """Yields each round that could differ, as judged now and under the other house."""
        for at in self.touched_by(other, among):
            yield at, self.judgements[at], judge(self.cases[at], other)

    def gain(self, other: House, among: Sequence[int] | None = None) -> int:
        return sum(then.score - now.score for _, now, then in self.compared(other, among))

    def spoiled_by(self, other: House) -> Iterator[int]:
        return (at for at, now, then in self.compared(other) if then.score < now.score)

    def adopt_if_better(self, other: House) -> bool:
        gain, watched = 0, {}
        for at in self.touched_by(other):
            judgement, _ = watched[at] = self._watch(self.cases[at], other)
            # A round weighs no more than two boxes here, or a few full tables could end the trial.
            gain += max(-2, min(judgement.score - self.judgements[at].score, 2))
            if gain <= _GIVE_UP_AT:
                return False
        if sum(each.score - self.judgements[at].score for at, (each, _) in watched.items()) <= 0:
            return False
        self._set_house(other, watched)
        return True

    def adopt(self, other: House) -> None:
        self._set_house(
            other, {at: self._watch(self.cases[at], other) for at in self.touched_by(other)}
        )

    def _set_house(
        self, house: House, watched: dict[int, tuple[Judgement, frozenset[Part]]]
    ) -> None:
        self.house = house
        for at in watched:
            self.judgements[at], self._read[at] = watched[at]

    def _watch(self, case: Case, house: House) -> tuple[Judgement, frozenset[Part]]:
        judgement, read = judge_and_watch(case, house)
        return judgement, self._interned.setdefault(read, read)


def judge_and_watch(case: Case, house: House) -> tuple[Judgement, frozenset[Part]]:
    """Returns the judgement, and the parts of the rules that were read to reach it."""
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
    """Stands in for `Rules`, and records each option that is read."""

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
