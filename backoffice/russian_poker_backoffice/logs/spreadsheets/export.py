"""One spreadsheet, from its sheets to its rounds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from russian_poker.check.amounts import mark_of
from russian_poker.check.fields import AMOUNTS, PAYMENTS, ROUND_FIELDS
from russian_poker.documents.answers import Operation
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.moments import Moment
from russian_poker_backoffice.logs.errors import unreadable
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.classifier import RowClassifier, Section
from russian_poker_backoffice.logs.spreadsheets.currencies import MarksInTotals, marks_of_round
from russian_poker_backoffice.logs.spreadsheets.grouping import RowStore, rounds_among
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    BoxRow,
    Damage,
    Flaw,
    Heading,
    Layout,
    RoundRows,
    Sheet,
)

_ROWS_AT_A_TIME = 200  # Few enough to be stored while they are still in the CPU's cache.
_NEVER_ALL_ZERO = frozenset(["ante", "bet", *PAYMENTS])


class Export:
    """Every row is read before any round is given, since a round's rows can be anywhere."""

    def __init__(
        self, store: RowStore, profile: Profile, operation: Operation, account: ReadingNotes
    ) -> None:
        self._store, self._profile, self._account = store, profile, account
        self._fates = RowClassifier(profile, operation, account)
        self._headings: list[Heading] = []
        self._damage: list[dict[int, Damage]] = []  # For each section, by a row's width.
        self._has_marks = False
        # By section and field, the columns in which every cell may be a formula that holds 0.
        self._uncalculated: set[tuple[int, str]] = set()

    @property
    def unread(self) -> list[Message]:
        return self._fates.unread

    def gather(self, sheets: Iterable[Sheet]) -> Iterator[None]:
        """Pauses now and then, so that progress can be shown."""
        rows = self._fates.rows_of_rounds(sheets)
        while some := [*islice(rows, _ROWS_AT_A_TIME)]:
            self._store.add(some)
            self._has_marks = self._has_marks or self._has_a_mark(some)
            self._uncalculated.update(
                (row.heading, field)
                for row in some
                for field in row.zero_formulas
                if field in _NEVER_ALL_ZERO
            )
            yield

    def _has_a_mark(self, rows: Sequence[BoxRow]) -> bool:
        rounds, boxes = [row.round for row in rows], [row.box for row in rows]
        fields = {*chain.from_iterable(each.columns.header.fields for each in self._fates.sections)}
        for field in fields & AMOUNTS:
            column = {each.get(field, "") for each in (rounds if field in ROUND_FIELDS else boxes)}
            if any(map(mark_of, column)):
                return True
        return any(row.marks for row in rows)

    def layout(self, totals: MarksInTotals) -> Layout:
        """Raises a `Problem` if no round of the file can be trusted."""
        sections, headings = self._fates.sections, self._headings
        has_sheets = len({section.sheet for section in sections}) > 1
        for section in sections:
            sheet = section.sheet if has_sheets else None
            headings.append(section.columns.heading(sheet))
            self._damage.append(damage := section.widths.damage_by_width())
            self._account.columns |= dict.fromkeys(section.columns.fates())
            _check_columns(section, sheet, damage)
        self._keep_only_uncalculated()
        totals.admit(self._marks_and_currencies())
        return Layout(headings, self._has_marks)

    def _keep_only_uncalculated(self) -> None:
        """Clears each column that has any other figure. A library saves 0 for every formula."""
        for rows in self._store.by_id() if self._uncalculated else ():
            for row in (row for row in rows if "box" in row.box):
                doubtful = {*row.zero_formulas, *(field for field, _ in row.flaws)}
                self._uncalculated -= {(row.heading, field) for field in row.box.keys() - doubtful}
            if not self._uncalculated:
                return

    def rounds(self) -> Iterator[RoundRows]:
        has_damage = any(self._damage)
        for rows in self._store.by_id():
            for row in rows if has_damage else ():
                row.damage = row.damage or self._damage[row.heading].get(row.width)
            for row in rows if self._uncalculated else ():
                fields = (f for f in row.zero_formulas if (row.heading, f) in self._uncalculated)
                row.flaws += [(field, Flaw.UNCALCULATED) for field in fields]
            yield from rounds_among(rows, self._profile.round_key, self._moment_of)

    def _moment_of(self, row: BoxRow) -> Moment:
        return self._profile.moment_of(row.labels, self._headings[row.heading].labels)

    def _marks_and_currencies(self) -> Iterator[tuple[list[str], str | None]]:
        """Yields those of each round, and of each undeclared column that is named as a currency."""
        for section, damage in zip(self._fates.sections, self._damage, strict=True):
            if "currency" not in {*section.columns.header.fields, *self._profile.set}:
                yield section.undeclared.currencies(damage), None
        for round in self.rounds() if self._has_marks else ():
            shared = {**self._profile.set}
            for row in round.rows:
                shared |= row.round
            sound = [row for row in round.rows if not row.damage]
            yield marks_of_round(sound, shared), shared.get("currency")


def _check_columns(section: Section, sheet: str | None, damage: dict[int, Damage]) -> None:
    if objections := [*section.undeclared.objections(damage)]:
        where = [say("The sheet {sheet} has a column to declare.", sheet=Quoted(sheet))]
        raise unreadable([*where, *objections] if sheet else objections)
