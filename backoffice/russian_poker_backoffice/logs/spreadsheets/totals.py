"""Checks each total against its rows, so that no other money is passed over as one.

The sums of the columns of money run on from the start of the file. A run of rows then comes to
the difference between the sums at its two ends, and no row need be kept.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import groupby
from operator import add
from typing import NamedTuple, TypeAlias

from marshmallow import ValidationError
from msgspec import Struct
from msgspec.structs import replace

from russian_poker.check.amounts import DecimalMark, read_amount, readings_of
from russian_poker.check.fields import AMOUNTS, BOX_FIELDS
from russian_poker.game.money import Money, format_money, to_money
from russian_poker.labels import read_round_id
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, WrongTotal

MONEY_FIELDS = tuple(field for field in BOX_FIELDS if field in AMOUNTS)
_ANTE = MONEY_FIELDS.index("ante")
_UNIT = to_money("1", "")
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


class _Total(Struct, gc=False):
    """A row that has money and belongs to no round."""

    row: BoxRow
    is_labelled: bool  # Whether it says that it is a total.
    columns: tuple[int, ...]  # Those of MONEY_FIELDS in which it has a figure.
    readings: tuple[Figures, ...]  # Several, where a figure such as 1,250 could mean two things.


class Totals:
    """Is told of a file's rows, totals and headers in order, and then gives the wrong totals."""

    def __init__(self, profile: Profile) -> None:
        self._decimal = profile.decimal
        self._amount_in = lru_cache(maxsize=16_384)(partial(_amount_in, profile.decimal))
        # A total may count the rows that the profile leaves out, or not.
        self._without_skipped = _Runs()
        self._with_skipped = [_Runs()] if profile.skip else []
        self._both = [self._without_skipped, *self._with_skipped]
        self._rows: list[BoxRow] = []  # They wait, since many are added faster than each by itself.

    def add_row(self, row: BoxRow) -> None:
        if "cards" in row.box or any(self._sums_of([row])):
            self._rows.append(row)
            if len(self._rows) == _ROWS_AT_A_TIME:
                self._add_rows()

    def add_skipped_row(self, row: BoxRow) -> None:
        self._add_rows()
        if any(sums := self._sums_of([row])):
            for runs in self._with_skipped:
                runs.add_rows(_round_id_of(row), 1, sums)

    def _add_rows(self) -> None:
        """Only the first and the last of their rounds can lie beside a total."""
        rows, self._rows = self._rows, []
        start = _rows_in_first_round(rows)
        end = len(rows) - _rows_in_first_round(rows[start:][::-1])
        first, between, last = rows[:start], rows[start:end], rows[end:]
        for part in filter(None, [first, between, last]):
            round_id, sums = None if part is between else _round_id_of(part[0]), self._sums_of(part)
            for runs in self._both:
                runs.add_rows(round_id, len(part), sums)

    def _sums_of(self, rows: Sequence[BoxRow]) -> list[Money]:
        boxes = [row.box for row in rows]
        columns = ([box[field] for box in boxes if field in box] for field in MONEY_FIELDS)
        return [sum(map(self._amount_in, cells)) for cells in columns]

    def add_boundary(self) -> None:
        """Marks a place where a run may end, such as a header."""
        self._add_rows()
        for runs in self._both:
            runs.add_boundary()

    def add_total(self, row: BoxRow, figures: dict[str, str], *, is_labelled: bool) -> None:
        self._add_rows()
        columns = tuple(map(MONEY_FIELDS.index, figures))
        total = _Total(row, is_labelled, columns, _readings((*figures.values(),), self._decimal))
        for runs in self._both:
            runs.add_total(total)

    def wrong(self) -> Iterator[BoxRow]:
        """Yields each total that does not add up, with the sums that it came nearest to."""
        self._add_rows()
        misses, *others = [runs.misses() for runs in self._both]
        for place in sorted(misses):
            if all(place in each for each in others):
                miss = min((each[place] for each in (misses, *others)), key=_Miss.distance)
                yield replace(miss.total.row, wrong_total=miss.explained())


class _Place(NamedTuple):
    """A place between two rows, by what all the rows with money above it come to."""

    rows: int
    sums: Figures

    def of(self, columns: Sequence[int]) -> Figures:
        return tuple(self.sums[at] for at in columns)


class _PlacedTotal(Struct, gc=False):
    total: _Total
    place: _Place
    round_start: _Place  # Of the round directly above it.
    round_end: _Place  # Of the round directly below it.
    is_empty: bool  # Then it needs no rows.

    def sums_to(self, end: _Place) -> Figures:
        """Returns what the rows between it and `end` come to, in the columns of its figures."""
        first, last = sorted([self.place, end])
        return tuple(last.sums[at] - first.sums[at] for at in self.total.columns)

    def rows_to(self, end: _Place) -> int:
        return abs(end.rows - self.place.rows)

    def adds_up_to(self, end: _Place) -> bool:
        return end.rows != self.place.rows and self.sums_to(end) in self.total.readings


class _Miss(NamedTuple):
    """A total, beside a run of rows that it is not the total of."""

    total: _Total
    rows: int
    are_above: bool
    sums: Figures

    def distance(self) -> tuple[bool, int, Money]:
        gaps = [abs(a - b) for a, b in zip(self.sums, self.total.readings[0], strict=True)]
        return not self.rows, sum(map(bool, gaps)), sum(gaps)

    def explained(self) -> WrongTotal:
        each = zip(self.total.columns, self.sums, self.total.readings[0], strict=True)
        sums = {MONEY_FIELDS[at]: format_money(sum) for at, sum, figure in each if sum != figure}
        return WrongTotal(self.rows, self.are_above, sums)


class _Runs:
    """The running sums of one choice of rows, and the places at which a run of them may end."""

    def __init__(self) -> None:
        self._rows, self._sums = 0, (0,) * len(MONEY_FIELDS)
        self._round_start = self._rows, self._sums
        self._round_id: str | None = ""
        self._rounds = 0
        # These go by the count of rows above a place.
        self._ends = {0: _Place(*self._round_start)}
        self._outer_ends = {0}  # Where there is more than the total of one round.
        self._totals_below_rounds: set[int] = set()
        self._totals_above_rounds: set[int] = set()

        self._waiting: list[_PlacedTotal] = []  # For the round below them to end.
        self._unproved: list[_PlacedTotal] = []

    def add_rows(self, round_id: str | None, count: int, sums: Sequence[Money]) -> None:
        if round_id != self._round_id:
            if self._waiting:
                self._check_against_rounds()
            self._round_id, self._round_start = round_id, (self._rows, self._sums)
            self._rounds += 1
        self._rows += count
        self._sums = tuple(map(add, self._sums, sums))

    def add_boundary(self) -> None:
        self._ends[self._rows] = _Place(self._rows, self._sums)
        self._outer_ends.add(self._rows)

    def add_total(self, total: _Total) -> None:
        is_after_an_end = self._rows in self._ends
        if is_after_an_end:
            self._outer_ends.add(self._rows)
        here = self._ends.setdefault(self._rows, _Place(self._rows, self._sums))
        # Zeros may be the total of no rows: an empty group, or a formula that was filled down.
        is_empty = not any(total.readings[0]) and (is_after_an_end or not total.is_labelled)
        self._waiting.append(_PlacedTotal(total, here, _Place(*self._round_start), here, is_empty))

    def _check_against_rounds(self, *, is_last: bool = False) -> None:
        """Most totals are those of one round, and need not be kept to the end of the file."""
        here, waiting = _Place(self._rows, self._sums), self._waiting
        self._waiting = []
        for placed in waiting:
            if placed.place == here and not is_last:
                self._waiting.append(placed)
                continue
            placed.round_end = here
            ends = [end for end in (placed.round_start, here) if placed.adds_up_to(end)]
            if placed.round_start in ends:
                self._totals_below_rounds.add(placed.place.rows)
            if here in ends:
                self._totals_above_rounds.add(placed.place.rows)
            if not ends:
                self._outer_ends.add(placed.place.rows)
            is_proved = any(placed.total.is_labelled or placed.rows_to(end) > 1 for end in ends)
            if not is_proved and not placed.is_empty:
                self._unproved.append(placed)

    def misses(self) -> dict[tuple[int, int], _Miss]:
        """Returns, by its row, the nearest miss of each total that is the sum of no run."""
        self.add_boundary()
        self._check_against_rounds(is_last=True)
        ends = [*self._ends.values()]
        outer_ends = [end for end in ends if end.rows in self._outer_ends]
        alike: defaultdict[tuple[tuple[int, ...], bool], list[_PlacedTotal]] = defaultdict(list)
        for placed in self._unproved:
            alike[placed.total.columns, placed.total.is_labelled].append(placed)

        misses = {}
        for (columns, is_labelled), totals in alike.items():
            # Antes only grow, so they fix a run's length. Payments go up and down, so a lone one
            # would often match by chance if a long run could end at the total of any round.
            far = _EndsBySums(ends if is_labelled or _ANTE in columns else outer_ends, columns)
            for placed in totals:
                here = placed.place
                near = [placed.round_start, placed.round_end, ends[0], ends[-1]]
                near += [*_next_to(here, ends), *_next_to(here, outer_ends)]
                tried = [*near, *far.matching(placed)]
                if not any(self._is_total(placed, end) for end in tried):
                    misses[placed.total.row.place] = min(
                        (
                            _Miss(
                                placed.total, placed.rows_to(end), end < here, placed.sums_to(end)
                            )
                            for end in tried
                        ),
                        key=_Miss.distance,
                    )
        return misses

    def _is_total(self, placed: _PlacedTotal, end: _Place) -> bool:
        """A copy of one row's figures could as well be a second payment, so it needs more."""
        totalled = max(len(self._totals_below_rounds), len(self._totals_above_rounds))
        is_only_figure = self._rounds == len(placed.total.columns) == 1
        every_round_has_one = totalled >= self._rounds and not is_only_figure
        return placed.adds_up_to(end) and (
            placed.rows_to(end) > 1 or placed.total.is_labelled or every_round_has_one
        )


class _EndsBySums:
    """Finds in one step where a run would have to end for it to come to a total's figures."""

    def __init__(self, ends: Sequence[_Place], columns: Sequence[int]) -> None:
        self._columns = columns
        self._first = {end.of(columns): end for end in reversed(ends)}
        self._last = {end.of(columns): end for end in ends}

    def matching(self, placed: _PlacedTotal) -> Iterator[_Place]:
        here = placed.place.of(self._columns)
        for figures in placed.total.readings:
            for ends, sign in (self._first, -1), (self._last, 1):
                sums = tuple(a + sign * b for a, b in zip(here, figures, strict=True))
                if sums in ends:
                    yield ends[sums]


def _round_id_of(row: BoxRow) -> str | None:
    return read_round_id(row.round.get("round_id"))


def _rows_in_first_round(rows: Sequence[BoxRow]) -> int:
    _, first = next(groupby(rows, _round_id_of), (None, ()))
    return len([*first])


def _next_to(place: _Place, ends: Sequence[_Place]) -> list[_Place]:
    """Returns the nearest of `ends` on each side of `place`."""
    before, after = bisect_left(ends, place), bisect_right(ends, place)
    return [*ends[max(before - 1, 0) : before], *ends[after : after + 1]]


def _amount_in(decimal: DecimalMark | None, cell: str) -> Money:
    """A word counts for nothing, as it does in a spreadsheet's SUM."""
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
    return round(Fraction(amount) * _UNIT)


def _without_noise(amount: str) -> Money:
    is_noisy = len(amount.replace(".", "").lstrip("-0")) > _MOST_EXACT_DIGITS
    return round(_as_money(amount), -4 if is_noisy else 0)
