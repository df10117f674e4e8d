"""One round of a log, judged under rules that it may have been played by."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, Literal, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.legality.review import review_round
from russian_poker.game.money import Money
from russian_poker.game.play import is_instant
from russian_poker.game.round import Box, Fold, Round
from russian_poker.game.ruleset import Rules
from russian_poker.game.settlement import settle_box

# MERGED cases: One round of a log, judged under rules that it may have been played by.

Cap: TypeAlias = Money | Literal["own"] | None
OWN: Literal["own"] = "own"  # Each round keeps the cap that it was recorded with.

_FOLDED = (Fold(),)


class House(Struct, frozen=True):
    rules: Rules
    cap: Cap


class Case(Struct, frozen=True):
    round: Round
    name: str  # Its id, or else its place in the log.
    from_rows: bool = False  # Then a fold stands for any box that made no bet.


class Judgement(Struct, frozen=True):
    faults: int
    differences: dict[int, Money]  # Recorded less due, for each checked box that no fault touches.
    right: int

    @property
    def explained(self) -> int:
        """Rules explain no box of a round that breaks them."""
        return 0 if self.faults else self.right

    @property
    def is_clean(self) -> bool:
        return not self.faults and self.right == len(self.differences)

    @property
    def merit(self) -> int:
        """Unlike `explained`, it rises when only one of a round's faults is cured."""
        return self.right - self.faults


def judge(case: Case, house: House) -> Judgement:
    round = played_at(house, case)
    review = review_round(round)
    differences = {}
    for play in review.plays:
        if recorded := play.box.recorded:
            due = getattr(settle_box(round, review.dealer, play).totals, recorded.measure)
            differences[play.box.number] = recorded.amount - due
    return Judgement(len(review.faults), differences, [*differences.values()].count(0))


def played_at(house: House, case: Case) -> Round:
    round, rules = case.round, house.rules
    table, boxes = round.table, round.boxes
    if house.cap != OWN:
        table = replace(table, max_payout=house.cap)
    if case.from_rows:
        boxes = tuple(_as_read_under(rules, box) for box in boxes)
    return replace(round, ruleset=replace(round.ruleset, rules=rules), table=table, boxes=boxes)


def _as_read_under(rules: Rules, box: Box) -> Box:
    if box.actions[:1] == _FOLDED and is_instant(box.cards, box.blind, rules):
        return replace(box, actions=box.actions[1:])
    return box


# MERGED readings: Which parts of the rules the engine read to judge a round. No other can alter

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


# MERGED evidence: Some rounds, each with its judgement under the house that fits them best so fa

_HOPELESS = -12  # Rounds come in no order, so a change that falls so far behind will not recover.


class Evidence:
    """A round is known by its place among the cases."""

    def __init__(self, house: House) -> None:
        self.house = house
        self.cases: list[Case] = []
        self.judgements: list[Judgement] = []
        self._read: list[frozenset[Part]] = []
        self._readings: dict[frozenset[Part], frozenset[Part]] = {}  # Many rounds read alike.

    def add(self, cases: Iterable[Case]) -> None:
        for case in cases:
            judgement, read = self._watch(case, self.house)
            self.cases.append(case)
            self.judgements.append(judgement)
            self._read.append(read)

    def unexplained(self) -> list[int]:
        return [at for at, judgement in enumerate(self.judgements) if not judgement.is_clean]

    def touched_by(self, other: House, among: Iterable[int] | None = None) -> list[int]:
        """The rounds that the other house could judge differently."""
        parts = parts_that_differ(self.house, other)
        among = range(len(self.cases)) if among is None else among
        return [at for at in among if not parts.isdisjoint(self._read[at])]

    def compared(
        self, other: House, among: Sequence[int] | None = None
    ) -> Iterator[tuple[int, Judgement, Judgement]]:
        """Each round that could differ, as it is judged now and under the other house."""
        for at in self.touched_by(other, among):
            yield at, self.judgements[at], judge(self.cases[at], other)

    def gain(self, other: House, among: Sequence[int] | None = None) -> int:
        return sum(then.merit - now.merit for _, now, then in self.compared(other, among))

    def spoiled_by(self, other: House) -> Iterator[int]:
        return (at for at, now, then in self.compared(other) if then.merit < now.merit)

    def adopt_if_better(self, other: House) -> bool:
        gain, watched = 0, {}
        for at in self.touched_by(other):
            judgement, _ = watched[at] = self._watch(self.cases[at], other)
            # A round weighs no more than two boxes here, or a few full tables could end the trial.
            gain += max(-2, min(judgement.merit - self.judgements[at].merit, 2))
            if gain <= _HOPELESS:
                return False
        if sum(each.merit - self.judgements[at].merit for at, (each, _) in watched.items()) <= 0:
            return False
        self._take(other, watched)
        return True

    def adopt(self, other: House) -> None:
        self._take(other, {at: self._watch(self.cases[at], other) for at in self.touched_by(other)})

    def _take(self, house: House, watched: dict[int, tuple[Judgement, frozenset[Part]]]) -> None:
        self.house = house
        for at in watched:
            self.judgements[at], self._read[at] = watched[at]

    def _watch(self, case: Case, house: House) -> tuple[Judgement, frozenset[Part]]:
        judgement, read = judge_and_watch(case, house)
        return judgement, self._readings.setdefault(read, read)
