"""The search: one setting at a time, tried first on the rounds that are not yet explained."""

from collections.abc import Callable, Iterator, Sequence

from russian_poker.engine.fitting.cases import Case, House, Judgement
from russian_poker.engine.fitting.evidence import Evidence
from russian_poker.engine.fitting.prices import likely_values
from russian_poker.engine.fitting.readings import Part, judge_and_watch
from russian_poker.engine.fitting.settings import Setting, TableEntry, settings_of

# How many rounds are in hand, and on how many of the unexplained a change is tried. Common rules
# show in a few rounds, where they are cheap to find, and leave only the rare ones for the rest.
_STAGES = ((200, 30), (1000, 40), (None, 150))


def search(cases: Sequence[Case], start: House, show: Callable[[Evidence], None]) -> Evidence:
    """The cases must be in no order. Whatever explains more is taken, however little."""
    evidence = Evidence(start)
    for rounds, most_suspects in _STAGES:
        evidence.add(cases[len(evidence.cases) : rounds])
        _Climb(evidence, most_suspects).run(show)
    return evidence


class _Climb:
    def __init__(self, evidence: Evidence, most_suspects: int) -> None:
        self._evidence, self._most_suspects = evidence, most_suspects
        self._tried_on: dict[str, dict[int, Judgement]] = {}
        self._lookups: dict[tuple[str, int], frozenset[Part]] = {}
        settings = settings_of(evidence.house)
        # A table is built from its best hand down, since a worse hand cannot be paid without it.
        entries = [each for each in settings if isinstance(each, TableEntry)]
        self._settings = [each for each in settings if each not in entries] + entries[::-1]

    def run(self, show: Callable[[Evidence], None]) -> None:
        before = None
        while before is not self._evidence.house:
            before = self._evidence.house
            for setting in self._settings:
                show(self._evidence)
                self._improve(setting)

    def _improve(self, setting: Setting) -> None:
        evidence, tried_on = self._evidence, self._tried_on.setdefault(setting.name, {})
        judged = {at: evidence.judgements[at] for at in self._suspects(setting)}
        if not (suspects := [at for at in judged if judged[at] != tried_on.get(at)]):
            return
        tried_on |= judged

        values = setting.others(setting.of(evidence.house))
        if setting.bounds:
            values += likely_values(setting, setting.bounds, evidence, suspects)
        houses = filter(None, [setting.tried(evidence.house, v) for v in dict.fromkeys(values)])
        gains = [(evidence.gain(house, suspects), house) for house in houses]
        for gain, house in sorted(gains, key=lambda each: -each[0]):
            if gain > 0 and any(map(evidence.adopt_if_better, self._variants(house))):
                self._lookups.clear()
                tried_on.clear()
                return

    def _variants(self, house: House) -> Iterator[House]:
        """A change may fail by an option that it wakes, as a cap does by what it covers."""
        yield house
        woken = self._evidence.newly_read(house)
        for setting in self._settings:
            if setting.option in woken:
                values = setting.others(setting.of(house))
                yield from filter(None, [setting.tried(house, value) for value in values])

    def _suspects(self, setting: Setting) -> list[int]:
        """Unexplained rounds that the setting has a part in."""
        evidence, house = self._evidence, self._evidence.house
        values = [*setting.others(setting.of(house)), *(setting.bounds or ())]
        others = (setting.tried(house, each) for each in values if each != setting.of(house))
        if (other := next(filter(None, others), None)) is None:
            return []
        suspects = evidence.touched_by(other, evidence.unexplained())
        if isinstance(setting, TableEntry) and not setting.table(house):
            # Any entry of an empty table touches every round, so see which would look this one up.
            some = suspects[: 10 * self._most_suspects]
            suspects = [at for at in some if self._would_read(setting, at, other)]
        return suspects[: self._most_suspects]

    def _would_read(self, entry: TableEntry, at: int, opened: House) -> bool:
        if (key := (entry.option, at)) not in self._lookups:
            _, self._lookups[key] = judge_and_watch(self._evidence.cases[at], opened)
        return (entry.option, entry.key) in self._lookups[key]
