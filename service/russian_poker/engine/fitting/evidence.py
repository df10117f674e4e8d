"""Some rounds, each with its judgement under the house that fits them best so far."""

from collections.abc import Iterable, Iterator, Sequence

from russian_poker.engine.fitting.cases import Case, House, Judgement, judge
from russian_poker.engine.fitting.readings import Part, judge_and_watch, parts_that_differ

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
