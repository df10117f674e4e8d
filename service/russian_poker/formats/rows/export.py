"""One spreadsheet, from its sheets to its rounds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from russian_poker.formats.results import Operation
from russian_poker.formats.rows.account import Account
from russian_poker.formats.rows.box_row import BoxRow, Layout, RoundRows
from russian_poker.formats.rows.currencies import mark_of
from russian_poker.formats.rows.fates import Fates, Section
from russian_poker.formats.rows.fields import AMOUNTS, ROUND_FIELDS, Cells
from russian_poker.formats.rows.grouping import rounds_among
from russian_poker.formats.rows.marks import MarksInTotals, marks_in
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.sheet import Damage, Sheet
from russian_poker.formats.rows.store import RowStore
from russian_poker.formats.rows.unreadable import unreadable
from russian_poker.words.message import Message, say
from russian_poker.words.values import Quoted

_ROWS_AT_A_TIME = 200  # Few enough to be stored while they are still in the CPU's cache.


class Export:
    """Every row is read before any round is given, since a round's rows can be anywhere."""

    def __init__(
        self, store: RowStore, profile: Profile, operation: Operation, account: Account
    ) -> None:
        self._store, self._profile, self._account = store, profile, account
        self._fates = Fates(profile, operation, account)
        self._damage: list[dict[int, Damage]] = []  # For each section, by a row's width.
        self._has_marks = False

    @property
    def unread(self) -> list[Message]:
        return self._fates.unread

    def gather(self, sheets: Iterable[Sheet]) -> Iterator[None]:
        """Pauses now and then, so that progress can be shown."""
        rows = self._fates.rows_of_rounds(sheets)
        while some := [*islice(rows, _ROWS_AT_A_TIME)]:
            self._store.add(some)
            self._has_marks = self._has_marks or self._has_a_mark(some)
            yield

    def _has_a_mark(self, rows: Sequence[BoxRow]) -> bool:
        rounds, boxes = [row.round for row in rows], [row.box for row in rows]
        fields = {*chain.from_iterable(each.columns.header.fields for each in self._fates.sections)}
        for field in fields & AMOUNTS:
            column = {each.get(field, "") for each in (rounds if field in ROUND_FIELDS else boxes)}
            if any(map(mark_of, column)):
                return True
        return False

    def layout(self, totals: MarksInTotals) -> Layout:
        """Raises a `Problem` if no round of the file can be trusted."""
        sections, headings = self._fates.sections, []
        has_sheets = len({section.sheet for section in sections}) > 1
        for section in sections:
            sheet = section.sheet if has_sheets else None
            headings.append(section.columns.heading(sheet))
            self._damage.append(damage := section.widths.damage_by_width())
            self._account.columns |= dict.fromkeys(section.columns.fates())
            _check_columns(section, sheet, damage)
        if self._has_marks:
            totals.admit(map(self._marks_and_currency, self.rounds()))
        return Layout(headings, self._has_marks)

    def rounds(self) -> Iterator[RoundRows]:
        has_damage = any(self._damage)
        for rows in self._store.by_id():
            for row in rows if has_damage else ():
                row.damage = row.damage or self._damage[row.heading].get(row.width)
            yield from rounds_among(rows, self._profile.round_key)

    def _marks_and_currency(self, round: RoundRows) -> tuple[list[str], str | None]:
        currencies = (
            cells.get("currency") for cells in [*_cells_of(round.rows), self._profile.set]
        )
        sound = [row for row in round.rows if not row.damage]
        return marks_in(_cells_of(sound)), next(filter(None, currencies), None)


def _cells_of(rows: Iterable[BoxRow]) -> Iterator[Cells]:
    return chain.from_iterable((row.round, row.box) for row in rows)


def _check_columns(section: Section, sheet: str | None, damage: dict[int, Damage]) -> None:
    if objections := [*section.undeclared.objections(lambda width: width not in damage)]:
        where = [say("The sheet {sheet} has a column to declare.", sheet=Quoted(sheet))]
        raise unreadable([*where, *objections] if sheet else objections)
