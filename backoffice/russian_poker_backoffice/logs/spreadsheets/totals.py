"""Checks each total against its rows, so that money which does not add up is refused.

A total must be the sum of one run of rows, directly above or below it. A run is one round, or
reaches to another total, a header or an end of the file. Here row 4 adds up, and row 6 is the sum
of neither the one row above it nor all three:

>>> def row(number, round_id, net):
...     return BoxRow(0, number, {"round_id": round_id}, {"net": net}, {}, 0, None)
>>> totals = Totals(Profile())
>>> totals.add_row(row(2, "R1", "60"))
>>> totals.add_row(row(3, "R1", "-10"))
>>> totals.add_total(row(4, "Total", "50"), {"net": "50"}, is_labelled=True)
>>> totals.add_row(row(5, "R2", "20"))
>>> totals.add_total(row(6, "Total", "75"), {"net": "75"}, is_labelled=True)
>>> [(each.number, each.wrong_total) for each in totals.wrong()]
[(6, WrongTotal(rows=3, are_above=True, sums={'net': '70.00'}))]

No row is kept. Each column has a running sum from the start of the file, so a run comes to the
difference between the sums at its two ends.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from itertools import groupby, repeat
from operator import add, sub
from typing import NamedTuple, TypeAlias

from marshmallow import ValidationError
from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.money import DECIMALS, Money, format_money
from russian_poker.rows.amounts import DecimalMark, read_amount, readings_of
from russian_poker.rows.fields import AMOUNTS, BOX_FIELDS
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, WrongTotal

MONEY_FIELDS = tuple(field for field in BOX_FIELDS if field in AMOUNTS)
_ANTE = MONEY_FIELDS.index("ante")
_ROWS_AT_A_TIME = 200
_MOST_EXACT_DIGITS = 12  # A sum of floats runs to more, as 1234.5600000000002 does.

_WORD = r"(?:(?:grand |sub-?)?totals?|итого?|всего)"
_SAYS_TOTAL = re.compile(
    rf"\A\W*{_WORD}\b"  # The row starts with it,
    rf"|\b{_WORD}[^\w\n]*$"  # or a cell ends with it,
    rf"|^[^\w\n]*{_WORD} (?:(?:for|по|за) |.*\d)"  # or says what it is the total of,
    r"|^[^\w\n]*(?:sum|сумма)[^\w\n]*$",  # or is this word alone, as "wrong sum" is not.
    re.IGNORECASE | re.MULTILINE,
)

Figures: TypeAlias = tuple[Money, ...]


def says_total(cells: Iterable[str]) -> bool:
    return bool(_SAYS_TOTAL.search("\n".join(cell[:128] for cell in cells)))


class Totals:
    """Takes a file's rows, totals and headers in order, and then gives the wrong totals."""

    def __init__(self, profile: Profile) -> None:
        self._decimal = profile.decimal
        self._amount_in = lru_cache(maxsize=16_384)(partial(_amount_in, profile.decimal))
        # A total may count the rows that the profile leaves out, or not. The second counts them.
        self._all_sums = [_RunningSums() for _ in range(2 if profile.skip else 1)]
        self._rows: list[BoxRow] = []  # They wait, since many are added faster than each by itself.

    def add_row(self, row: BoxRow) -> None:
        if "cards" in row.box or any(self._sums_of([row])):
            self._rows.append(row)
            if len(self._rows) == _ROWS_AT_A_TIME:
                self._flush()

    def add_skipped_row(self, row: BoxRow) -> None:
        self._flush()
        if any(sums := self._sums_of([row])):
            self._all_sums[1].add_rows(row.round_id(), 1, sums)

    def add_boundary(self) -> None:
        """Marks a place where a run may end, such as a header."""
        self._flush()
        for running in self._all_sums:
            running.add_boundary()

    def add_total(self, row: BoxRow, figures: dict[str, str], *, is_labelled: bool) -> None:
        self._flush()
        columns = tuple(map(MONEY_FIELDS.index, figures))
        readings = _readings((*figures.values(),), self._decimal)
        for running in self._all_sums:
            running.add_total(row, is_labelled, columns, readings)

    def wrong(self) -> Iterator[BoxRow]:
        """Yields each total that does not add up, with the sums that it came nearest to."""
        self._flush()
        misses = [running.misses() for running in self._all_sums]
        for place in sorted(misses[0]):
            if all(place in each for each in misses):
                yield min((each[place] for each in misses), key=_Run.distance).refused_row()

    def _flush(self) -> None:
        """Adds the waiting rows. Only the first and last of their rounds can lie beside a total."""
        rows, self._rows = self._rows, []
        start = _rows_in_first_round(rows)
        end = len(rows) - _rows_in_first_round(rows[start:][::-1])
        first, between, last = rows[:start], rows[start:end], rows[end:]
        for part in filter(None, [first, between, last]):
            round_id, sums = None if part is between else part[0].round_id(), self._sums_of(part)
            for running in self._all_sums:
                running.add_rows(round_id, len(part), sums)

    def _sums_of(self, rows: Sequence[BoxRow]) -> list[Money]:
        boxes = [row.box for row in rows]
        columns = (filter(None, map(dict.get, boxes, repeat(field))) for field in MONEY_FIELDS)
        return [sum(map(self._amount_in, cells)) for cells in columns]


class _Place(NamedTuple):
    """A place between two rows: how many rows with money are above it, and what they come to."""

    rows: int
    sums: Figures

    def sums_in(self, columns: Sequence[int]) -> Figures:
        return tuple(self.sums[at] for at in columns)


class _Total(Struct, gc=False):
    """A row that has money and belongs to no round."""

    row: BoxRow
    is_labelled: bool  # Whether it says that it is a total.
    columns: tuple[int, ...]  # Those of MONEY_FIELDS in which it has a figure.
    readings: tuple[Figures, ...]  # Several, where a figure such as 1,250 could mean two things.
    needs_rows: bool
    place: _Place
    round_start: _Place  # Of the round directly above it.
    round_end: _Place  # Of the round directly below it, once that has ended.

    def run_to(self, end: _Place) -> "_Run":
        first, last = sorted([self.place, end])
        sums = tuple(last.sums[at] - first.sums[at] for at in self.columns)
        return _Run(self, last.rows - first.rows, end < self.place, sums)


class _Run(Struct, gc=False):
    """Some rows directly above or below a total, and their sums in the columns of its figures."""

    total: _Total
    rows: int
    is_above: bool
    sums: Figures

    def adds_up(self) -> bool:
        return self.rows > 0 and self.sums in self.total.readings

    def is_proof(self) -> bool:
        """Returns whether it adds up, and the total cannot be a second payment of one row."""
        return self.adds_up() and (self.rows > 1 or self.total.is_labelled)

    def distance(self) -> tuple[bool, int, Money]:
        gaps = [abs(a - b) for a, b in zip(self.sums, self.total.readings[0], strict=True)]
        return not self.rows, sum(map(bool, gaps)), sum(gaps)

    def refused_row(self) -> BoxRow:
        each = zip(self.total.columns, self.sums, self.total.readings[0], strict=True)
        sums = {MONEY_FIELDS[at]: format_money(sum) for at, sum, figure in each if sum != figure}
        return replace(self.total.row, wrong_total=WrongTotal(self.rows, self.is_above, sums))


class _RunningSums:
    """The running sums of one choice of rows, and the places at which a run of them may end."""

    def __init__(self) -> None:
        self._here = self._round_start = _Place(0, (0,) * len(MONEY_FIELDS))
        self._round_id: str | None = ""
        self._rounds = 0
        # These go by the count of rows above a place.
        self._ends = {0: self._here}
        self._outer_ends = {0}  # Where there is more than the total of one round.
        self._round_totals: dict[bool, set[int]] = {True: set(), False: set()}  # By `is_above`.

        self._waiting: list[_Total] = []  # For the round below them to end.
        self._unproved: list[_Total] = []

    def add_rows(self, round_id: str | None, count: int, sums: Sequence[Money]) -> None:
        if round_id != self._round_id:
            self._end_round()
            self._round_id, self._round_start = round_id, self._here
            self._rounds += 1
        self._here = _Place(self._here.rows + count, tuple(map(add, self._here.sums, sums)))

    def add_boundary(self) -> None:
        self._ends[self._here.rows] = self._here
        self._outer_ends.add(self._here.rows)

    def add_total(
        self,
        row: BoxRow,
        is_labelled: bool,
        columns: tuple[int, ...],
        readings: tuple[Figures, ...],
    ) -> None:
        here = self._here
        if follows_an_end := here.rows in self._ends:
            self._outer_ends.add(here.rows)
        self._ends[here.rows] = here
        # Zeros may be the total of no rows: an empty group, or a formula that was filled down.
        needs_rows = any(readings[0]) or (is_labelled and not follows_an_end)
        self._waiting.append(
            _Total(row, is_labelled, columns, readings, needs_rows, here, self._round_start, here)
        )

    def misses(self) -> dict[tuple[int, int], _Run]:
        """Returns, by its row, the nearest run to each total that is the sum of none."""
        self.add_boundary()
        self._end_round(is_last=True)
        every_round_has_one = max(map(len, self._round_totals.values())) >= self._rounds
        misses = {}
        for total, ends in self._ends_to_try():
            runs = [*map(total.run_to, ends)]
            may_be_a_copy = every_round_has_one and not self._rounds == len(total.columns) == 1
            if not any(map(_Run.adds_up if may_be_a_copy else _Run.is_proof, runs)):
                misses[total.row.place] = min(runs, key=_Run.distance)
        return misses

    def _end_round(self, *, is_last: bool = False) -> None:
        """Tries the waiting totals on the rounds beside them. Most need then be kept no longer."""
        waiting, self._waiting = self._waiting, []
        for total in waiting:
            if total.place == self._here and not is_last:
                self._waiting.append(total)
                continue
            total.round_end = self._here
            runs = [*filter(_Run.adds_up, map(total.run_to, (total.round_start, self._here)))]
            for run in runs:
                self._round_totals[run.is_above].add(total.place.rows)
            if not runs:
                self._outer_ends.add(total.place.rows)
            if total.needs_rows and not any(map(_Run.is_proof, runs)):
                self._unproved.append(total)

    def _ends_to_try(self) -> Iterator[tuple[_Total, list[_Place]]]:
        """Yields each unproved total with the ends near it, and any far one that would fit it."""
        ends = [*self._ends.values()]
        outer_ends = [end for end in ends if end.rows in self._outer_ends]
        alike: defaultdict[tuple[tuple[int, ...], bool], list[_Total]] = defaultdict(list)
        for total in self._unproved:
            alike[total.columns, total.is_labelled].append(total)
        for (columns, is_labelled), totals in alike.items():
            # Antes only grow, so they fix a run's length. Payments go up and down, so a lone one
            # would often match by chance if a long run could end at the total of any round.
            far = ends if is_labelled or _ANTE in columns else outer_ends
            first_with = {end.sums_in(columns): end for end in reversed(far)}
            last_with = {end.sums_in(columns): end for end in far}
            for total in totals:
                tried = [total.round_start, total.round_end, ends[0], ends[-1]]
                tried += [*_next_to(total.place, ends), *_next_to(total.place, outer_ends)]
                here = total.place.sums_in(columns)
                for figures in total.readings:
                    start = first_with.get(tuple(map(sub, here, figures)))
                    end = last_with.get(tuple(map(add, here, figures)))
                    tried += filter(None, [start, end])
                yield total, tried


def _rows_in_first_round(rows: Sequence[BoxRow]) -> int:
    _, first = next(groupby(rows, BoxRow.round_id), (None, ()))
    return len([*first])


def _next_to(place: _Place, ends: Sequence[_Place]) -> list[_Place]:
    """Returns the nearest of `ends` on each side of `place`."""
    before, after = bisect_left(ends, place), bisect_right(ends, place)
    return [*ends[max(before - 1, 0) : before], *ends[after : after + 1]]


def _amount_in(decimal: DecimalMark | None, cell: str) -> Money:
    """Returns a cell's amount. A word counts for nothing, as it does in a spreadsheet's SUM."""
    try:
        return _as_money(read_amount(decimal, cell))
    except ValidationError:
        return 0


@lru_cache(maxsize=4096)
def _readings(cells: Sequence[str], decimal: DecimalMark | None) -> tuple[Figures, ...]:
    """Returns what the cells mean with each decimal mark, and what they do without float noise."""
    meanings = [*map(readings_of, cells)]
    readings = []
    for mark in [decimal] if decimal else ["point", "comma"]:
        amounts = [each.get(mark) or min(each.values()) for each in meanings]
        readings += [(*map(_as_money, amounts),), (*map(_without_noise, amounts),)]
    return (*dict.fromkeys(readings),)


def _as_money(amount: str) -> Money:
    return round(Decimal(f"{amount}e{DECIMALS}"))


def _without_noise(amount: str) -> Money:
    is_noisy = len(amount.replace(".", "").lstrip("-0")) > _MOST_EXACT_DIGITS
    return round(_as_money(amount), -4 if is_noisy else 0)
