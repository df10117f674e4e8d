"""Each dealer's mistakes, by cause and by month, for any log that names its dealers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, time, timedelta
from typing import NamedTuple

from russian_poker.batches.summary import Currency
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say
from russian_poker.moments import Moment
from russian_poker_backoffice.audit.details import AuditDetails
from russian_poker_backoffice.audit.report.names import causes_name, month_name
from russian_poker_backoffice.audit.report.rounds import DEALER, label_value
from russian_poker_backoffice.audit.summary import CauseSet, Tally, causes_of
from russian_poker_backoffice.names import sort_key

_MOST_CAUSES = 5
_MOST_MONTHS = 24


class Rate(NamedTuple):
    mispaid: int
    rounds: int


class Table(NamedTuple):
    """A row for each dealer, those with the most mispaid rounds first."""

    headings: Sequence[Value]
    rows: Sequence[tuple[str, Sequence[int | Rate]]]
    left_out: int


class Dealers:
    """Counts each dealer's checked rounds in each month, and their mispaid boxes by cause."""

    def __init__(self, day_starts: time | None) -> None:
        self._day_starts = day_starts
        # By dealer and month. A month is its first day, or None for rounds with no date.
        self._rounds: Counter[tuple[str, date | None]] = Counter()
        self._mispaid: Counter[tuple[str, date | None]] = Counter()
        self._causes: defaultdict[tuple[str, Currency, CauseSet], Tally] = defaultdict(Tally)

    def add(self, round: AuditDetails) -> None:
        if not (round.checked and (dealer := label_value(DEALER, round.labels))):
            return
        key = dealer, self._month_of(round.moment)
        self._rounds[key] += 1
        if mispaid := [box for box in round.discrepancies if box.difference]:
            self._mispaid[key] += 1
            for box in mispaid:
                self._causes[dealer, round.currency, causes_of(box)].add_box(box)

    def share_of(self, dealer: str) -> float:
        """Returns the dealer's share of the checked rounds that name a dealer."""
        return _by_dealer(self._rounds)[dealer] / max(self._rounds.total(), 1)

    def causes(self) -> list[tuple[str, Currency, CauseSet, Tally]]:
        """Returns each dealer's causes with their totals, the commonest first."""
        found = [(*key, tally) for key, tally in self._causes.items()]
        return sorted(found, key=lambda it: (sort_key(it[0]), -it[3].mispaid_boxes, it[2]))

    def months(self) -> list[tuple[str, date, Rate]]:
        """Returns each dealer's rate in each month, or nothing if there is only one month."""
        found = [
            (dealer, month, Rate(self._mispaid[dealer, month], rounds))
            for (dealer, month), rounds in self._rounds.items()
            if month
        ]
        if len({month for _, month, _ in found}) < 2:
            return []
        return sorted(found, key=lambda it: (sort_key(it[0]), it[1]))

    def causes_table(self, most: int | None) -> Table:
        """Returns the counts of mispaid boxes. The rarer causes share the last column."""
        overall: Counter[CauseSet] = Counter()
        boxes: defaultdict[str, Counter[CauseSet]] = defaultdict(Counter)
        for dealer, _, causes, tally in self.causes():
            overall[causes] += tally.mispaid_boxes
            boxes[dealer][causes] += tally.mispaid_boxes
        ranked = [causes for causes, _ in overall.most_common()]
        columns = [(causes_name(each), [each]) for each in ranked]
        if len(columns) > _MOST_CAUSES + 1:
            columns[_MOST_CAUSES:] = [(say("Other causes"), ranked[_MOST_CAUSES:])]
        rows = [
            (dealer, [sum(boxes[dealer][each] for each in sets) for _, sets in columns])
            for dealer in self._ranked()
            if dealer in boxes
        ]
        return Table([name for name, _ in columns], rows[:most], len(rows) - len(rows[:most]))

    def months_table(self, most: int | None) -> Table:
        """Returns the rates in the latest months."""
        rates = {(dealer, month): rate for dealer, month, rate in self.months()}
        months = sorted({month for _, month in rates})[-_MOST_MONTHS:]
        dealers = self._ranked() if months else []
        rows = [
            (dealer, [rates.get((dealer, month), Rate(0, 0)) for month in months])
            for dealer in dealers[:most]
        ]
        return Table([*map(month_name, months)], rows, len(dealers) - len(rows))

    def _ranked(self) -> list[str]:
        mispaid = _by_dealer(self._mispaid)
        return sorted(_by_dealer(self._rounds), key=lambda name: (-mispaid[name], sort_key(name)))

    def _month_of(self, moment: Moment) -> date | None:
        """Returns the month of the gaming day if that is known, so that its last night is in it."""
        if isinstance(day := moment.date, str):
            return None
        if self._day_starts and (at := moment.at) and at.time() < self._day_starts:
            day = max(day, date.min + timedelta(days=1)) - timedelta(days=1)
        return day.replace(day=1)


def _by_dealer(counts: Counter[tuple[str, date | None]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for (dealer, _), count in counts.items():
        totals[dealer] += count
    return totals
