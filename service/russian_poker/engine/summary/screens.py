"""Whose cards were luckier than chance allows. docs/statistics.md gives the method."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from russian_poker.engine.summary.chance import FALSE_ALARMS, LEAST_P, chance_at_rate
from russian_poker.engine.summary.luck import PLAYER, Chances, Luck, RoundLuck, value_of

_OWN_CARDS = Luck.STRONG_DEALS
_STRONG_HANDS = 74_628 / 2_598_960
# A bluff meets no game 44 times in 100, and 59 at most for one who knows what to look for.
_RATES = {
    Luck.STRONG_DEALS: _STRONG_HANDS,
    Luck.STRONG_DEALER_HANDS: _STRONG_HANDS,
    Luck.LUCKY_BLUFFS: 0.6,
}


class Screen(NamedTuple):
    kind: Luck
    who: Mapping[str, str]
    lucky: int
    of: int
    expected: float
    p: float


class Screens:
    def __init__(self, by: Sequence[str]) -> None:
        self._chances: dict[str, dict[str | None, Chances]] = {key: {} for key in by}
        self._lucky: defaultdict[tuple[str, Luck], Counter[str | None]] = defaultdict(Counter)

    def add(self, labels: Mapping[str, str], luck: RoundLuck) -> None:
        for key, so_far in self._chances.items():
            shares = luck.by_player if key == PLAYER else {labels.get(key): luck.chances}
            for value, (boxes, rounds, bluffs) in shares.items():
                had = so_far.get(value, (0, 0, 0))
                so_far[value] = had[0] + boxes, had[1] + rounds, had[2] + bluffs
            if luck.boxes:
                # Boxes that met one dealer's hand had only one chance between them.
                strokes = {
                    (
                        box.kind,
                        value_of(key, labels, box.player),
                        box.kind is _OWN_CARDS and box.box,
                    )
                    for box in luck.boxes
                }
                for kind, value, _ in strokes:
                    self._lucky[key, kind][value] += 1

    def found(self) -> list[Screen]:
        """The strongest first."""
        varieties = {key: len(each) - (None in each) for key, each in self._chances.items()}
        searches = len(Luck) * sum(map(bool, varieties.values()))
        found = [
            screen
            for key, variety in varieties.items()
            for screen in self._search(key, searches * variety)
        ]
        return sorted(found, key=lambda it: (it.p, it.expected - it.lucky, *it.who.items()))

    def _search(self, key: str, tests: int) -> Iterator[Screen]:
        """Each key and kind has an equal share of the false alarms, divided among its values."""
        for place, kind in enumerate(Luck):
            for value, lucky in self._lucky[key, kind].items():
                of, rate = self._chances[key][value][place], _RATES[kind]
                p = max(chance_at_rate(lucky, of, rate) * tests, LEAST_P)
                if value is not None and p < FALSE_ALARMS:
                    yield Screen(kind, {key: value}, lucky, of, of * rate, p)
