"""Several mistakes can give one figure. The rest of the log says which to believe."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.game.round import Measure

UNEXPLAINED = "unexplained"

_OTHER_MEASURE = "other_measure"
_PLAINLY = 10  # So many right figures for each that fits another measure.


class _Fit(NamedTuple):
    measure: Measure | None
    codes: Sequence[str]

    @classmethod
    def of(cls, box: Discrepancy) -> "_Fit":
        return cls(box.recorded.measure if box.recorded else None, box.codes)


class Causes:
    def __init__(self) -> None:
        self._checked: Counter[Measure | None] = Counter()
        self._mispaid: defaultdict[tuple[Currency, _Fit], Tally] = defaultdict(Tally)

    def add(self, round: AuditBrief) -> None:
        self._checked[round.measure] += round.checked
        for box in round.discrepancies:
            if box.difference:
                self._mispaid[round.currency, _Fit.of(box)].add_box(box)

    # The rest is asked once every round is in.

    @property
    def mostly_fit_other_measure(self) -> bool:
        boxes = [(fit.codes, tally.mispaid_boxes) for (_, fit), tally in self._mispaid.items()]
        return 2 * sum(n for codes, n in boxes if _OTHER_MEASURE in codes) > sum(
            n for _, n in boxes
        )

    def by_likeliest(self) -> dict[tuple[Currency, str], Tally]:
        totals: defaultdict[tuple[Currency, str], Tally] = defaultdict(Tally)
        for (currency, fit), tally in self._mispaid.items():
            totals[currency, self._likeliest(fit)] += tally
        return totals

    def believable(self, box: Discrepancy) -> Sequence[str]:
        """Its causes, less another measure where the log plainly uses the one that it names."""
        return self._believable(_Fit.of(box))

    def likeliest(self, box: Discrepancy) -> str:
        """Those that this log shows alone are the real ones.

        1. The answer is one of its believable causes, or `UNEXPLAINED` if there are none.
        2. No other of them is the only one of more boxes, counted over every currency.
        3. A tie goes to the earliest, since causes come with the most specific first.
        4. Only boxes with one cause are counted, so no choice sways another, and the order of the
           log's rounds makes no difference.
        """
        return self._likeliest(_Fit.of(box))

    def _likeliest(self, fit: _Fit) -> str:
        return max(self._believable(fit), key=self._seen_alone.__getitem__, default=UNEXPLAINED)

    def _believable(self, fit: _Fit) -> Sequence[str]:
        if fit.measure in self._plain_measures:
            return [code for code in fit.codes if code != _OTHER_MEASURE]
        return fit.codes

    @cached_property
    def _plain_measures(self) -> set[Measure | None]:
        right, fit_another = self._checked.copy(), Counter[Measure | None]()
        for (_, (measure, codes)), tally in self._mispaid.items():
            right[measure] -= tally.mispaid_boxes
            fit_another[measure] += tally.mispaid_boxes * (_OTHER_MEASURE in codes)
        return {each for each, boxes in fit_another.items() if right[each] >= _PLAINLY * boxes}

    @cached_property
    def _seen_alone(self) -> Counter[str]:
        alone: Counter[str] = Counter()
        for (_, fit), tally in self._mispaid.items():
            if len(codes := self._believable(fit)) == 1:
                alone[codes[0]] += tally.mispaid_boxes
        return alone
