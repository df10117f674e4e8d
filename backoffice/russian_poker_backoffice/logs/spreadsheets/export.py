"""One spreadsheet, from its sheets to its rounds."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby, islice, repeat
from operator import attrgetter
from typing import NamedTuple

from msgspec import msgpack

from russian_poker.batches.reader import RoundText
from russian_poker.documents.answers import Operation
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.moments import Moment
from russian_poker.rows.amounts import mark_of
from russian_poker.rows.fields import AMOUNTS, PAYMENTS, ROUND_FIELDS
from russian_poker_backoffice.logs.notes import ReadingNotes, unreadable
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.classifier import RowClassifier, Section
from russian_poker_backoffice.logs.spreadsheets.currencies import MarksInTotals, marks_of_round
from russian_poker_backoffice.logs.spreadsheets.grouping import are_one_round, rounds_among
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    BoxRow,
    Damage,
    Flaw,
    Heading,
    Layout,
    RoundRows,
    Sheet,
)
from russian_poker_backoffice.logs.supplied import SuppliedFields
from russian_poker_backoffice.storage import DiskList

_ROWS_AT_A_TIME = 200  # Few enough to be stored while they are still in the CPU's cache.
_NEVER_ALL_ZERO = frozenset(["ante", "bet", *PAYMENTS])
_MOST_MEBIBYTES_FOR_AN_ID = 16
_IN_FILE_ORDER = attrgetter("heading", "number")


class _Run(NamedTuple):
    """Neighbouring rows of one id, which wait on disk in the form in which a worker takes them."""

    text: RoundText
    is_one_round: bool


class Export:
    """A spreadsheet being read: call `gather`, then `layout`, and then `texts` or `rounds`.

    A round's rows can be anywhere, so all of them wait on disk until the last has been read.
    """

    def __init__(self, profile: Profile, operation: Operation, notes: ReadingNotes) -> None:
        self._profile, self._notes = profile, notes
        self._runs = DiskList[_Run](msgpack.Encoder().encode, msgpack.Decoder(list[_Run]).decode)
        self._runs_given = 0
        self._classifier = RowClassifier(profile, operation, notes)
        self._headings: list[Heading] = []
        self._damage: list[dict[int, Damage]] = []  # For each section, by a row's width.
        self._has_marks = False
        # By section and field, the columns in which every cell may be a formula that holds 0.
        self._uncalculated: set[tuple[int, str]] = set()

    @property
    def unread(self) -> list[Message]:
        return self._classifier.unread

    @property
    def share_given(self) -> float:
        """The share of the rows that `texts` has yielded so far."""
        return self._runs_given / len(self._runs)

    def gather(self, sheets: Iterable[Sheet]) -> Iterator[None]:
        """Reads every row. It yields now and then, so that progress can be shown."""
        rows = self._classifier.rows_of_rounds(sheets)
        while some := [*islice(rows, _ROWS_AT_A_TIME)]:
            self._runs.extend((key, _run_of(run)) for key, run in groupby(some, _id_of))
            self._has_marks = self._has_marks or self._has_a_mark(some)
            self._uncalculated.update(
                (row.heading, field)
                for row in some
                for field in row.zero_formulas
                if field in _NEVER_ALL_ZERO
            )
            yield
        if self._runs.has_group_over(_MOST_MEBIBYTES_FOR_AN_ID * 2**20):
            too_many = say(
                "The rows of one round_id come to more than {most} MiB. Is that the right column?",
                most=_MOST_MEBIBYTES_FOR_AN_ID,
            )
            refusal = Refusal(too_many, Cure.MATCH_FIELD, say("See --column."), field="round_id")
            raise Problem(TOO_LARGE, refusal.message)

    def _has_a_mark(self, rows: Sequence[BoxRow]) -> bool:
        rounds, boxes = [row.round for row in rows], [row.box for row in rows]
        headers = (each.columns.header.fields for each in self._classifier.sections)
        for field in AMOUNTS.intersection(chain(*headers)):
            column = map(dict.get, rounds if field in ROUND_FIELDS else boxes, repeat(field))
            if any(map(mark_of, filter(None, {*column}))):
                return True
        return any(row.marks for row in rows)

    def layout(self, totals: MarksInTotals) -> Layout:
        """Checks the file as a whole, and raises a `Problem` if no round of it can be trusted."""
        sections, headings = self._classifier.sections, self._headings
        has_sheets = len({section.sheet for section in sections}) > 1
        for section in sections:
            sheet = section.sheet if has_sheets else None
            headings.append(section.columns.heading(sheet))
            self._damage.append(damage := section.damage.by_width())
            self._notes.columns |= dict.fromkeys(section.columns.uses())
            _check_columns(section, sheet, damage)
        self._keep_only_uncalculated()
        totals.admit(self._marks_and_currencies())
        return Layout(headings, self._has_marks)

    def _keep_only_uncalculated(self) -> None:
        """Clears each column that has any other figure. A library saves 0 for every formula."""
        for rows in map(_rows_in, self._runs.groups()) if self._uncalculated else ():
            for row in (row for row in rows if "box" in row.box):
                doubtful = {*row.zero_formulas, *(field for field, _ in row.flaws)}
                self._uncalculated -= {(row.heading, field) for field in row.box.keys() - doubtful}
            if not self._uncalculated:
                return

    def texts(self) -> Iterator[RoundText]:
        """Yields each round for a worker. A run that is a whole round already is left unopened."""
        has_faults = any(self._damage) or self._uncalculated
        for runs in self._runs.groups():
            self._runs_given += len(runs)
            if len(runs) == 1 and runs[0].is_one_round and not has_faults:
                yield runs[0].text
            else:
                yield from map(RoundRows.text, self._rounds_in(runs))

    def rounds(self) -> Iterator[RoundRows]:
        return chain.from_iterable(map(self._rounds_in, self._runs.groups()))

    def _rounds_in(self, runs: Sequence[_Run]) -> list[RoundRows]:
        rows = _rows_in(runs)
        for row in rows:
            row.damage = row.damage or self._damage[row.heading].get(row.width)
            for field in row.zero_formulas:
                if (row.heading, field) in self._uncalculated:
                    row.flaws = [*row.flaws, (field, Flaw.UNCALCULATED)]
        return rounds_among(rows, self._profile.round_key, self._moment_of)

    def _moment_of(self, row: BoxRow) -> Moment:
        return self._profile.moment_of(row.labels, self._headings[row.heading].labels)

    def _marks_and_currencies(self) -> Iterator[tuple[list[str], str | None]]:
        """Yields those of each round, and of each undeclared column that is named as a currency."""
        for section, damage in zip(self._classifier.sections, self._damage, strict=True):
            if "currency" not in {*section.columns.header.fields, *self._profile.supplied_fields}:
                yield section.undeclared.currencies(damage), None
        supplied = SuppliedFields(self._profile, ReadingNotes())
        for round in self.rounds() if self._has_marks else ():
            labels = {name: text for row in round.rows for name, text in row.labels.items()}
            try:
                shared = {**supplied.to_round(labels)}
            except Problem:  # It will be refused by itself.
                continue
            for row in round.rows:
                shared |= row.round
            sound = [row for row in round.rows if not row.damage]
            yield marks_of_round(sound, shared), shared.get("currency")


@contextmanager
def full_disk_explained() -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        no_room = say(
            "The rows cannot be kept in a temporary file: {error}. "
            "Set TMPDIR to a folder with room.",
            error=str(error),
        )
        raise Problem(TOO_LARGE, no_room) from None


def _run_of(run: Iterable[BoxRow]) -> _Run:
    rows = sorted(run, key=_IN_FILE_ORDER)  # A wrong total comes last.
    return _Run(RoundRows(rows).text(), are_one_round(rows))


def _rows_in(runs: Iterable[_Run]) -> list[BoxRow]:
    return sorted((row for run in runs for row in RoundRows.of(run.text).rows), key=_IN_FILE_ORDER)


def _id_of(row: BoxRow) -> str | int:
    """Returns the id of a row's round or, if it has none, a number that no other row has."""
    return row.round_id() or (row.heading << 40) + row.number


def _check_columns(section: Section, sheet: str | None, damage: dict[int, Damage]) -> None:
    if objections := [*section.undeclared.objections(damage)]:
        where = [say("The sheet {sheet} has a column to declare.", sheet=Quoted(sheet))]
        raise unreadable([*where, *objections] if sheet else objections)
