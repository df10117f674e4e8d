"""Says what each row of a file is. Those of rounds are passed on, and the rest are counted."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from russian_poker.documents.answers import Operation
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.rows.amounts import readings_of
from russian_poker.rows.cells import BLANKS, read_box_number
from russian_poker.rows.fields import PAYMENTS, Cells
from russian_poker_backoffice.logs.notes import (
    MOST_ROWS_SHOWN,
    ReadingNotes,
    RowKind,
    RowNumber,
    WhyUnread,
    unreadable,
)
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.columns import Columns
from russian_poker_backoffice.logs.spreadsheets.damage import DamageCheck, why_damaged
from russian_poker_backoffice.logs.spreadsheets.header import (
    MOST_ROWS_ABOVE,
    Header,
    joined_cells,
    likeliest_header,
)
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, Damage, Row, Sheet
from russian_poker_backoffice.logs.spreadsheets.totals import MONEY_FIELDS, Totals, says_total
from russian_poker_backoffice.logs.spreadsheets.undeclared import UndeclaredColumns
from russian_poker_backoffice.names import as_label

_MOST_HEADERS = 1000
_MOST_REASONS = 20
_has_word = re.compile(r"[^\W_]").search  # Which a line of dashes has not.

_NEEDS_A_PROFILE = Refusal(
    say("The file cannot be read until its columns are described."),
    advice=say("russian-poker profile FILE drafts a profile, which says all this once."),
).message


class Section(NamedTuple):
    """The rows under one header."""

    sheet: str | None
    columns: Columns
    damage: DamageCheck
    undeclared: UndeclaredColumns
    payments: dict[str, str]  # The header of each that an audit could use, in the order of choice.


class RowClassifier:
    def __init__(self, profile: Profile, operation: Operation, notes: ReadingNotes) -> None:
        self._profile, self._operation, self._notes = profile, operation, notes
        self._signs, self._totals = profile.signs, Totals(profile)
        self._titles: set[tuple[str, ...]] = set()  # Each page may repeat them.
        self._round_above: Cells = {}
        self._bare_totals: dict[tuple[int, int], RowNumber] = {}  # By their places.
        self.sections: list[Section] = []
        self.unread: list[Message] = []  # Why rows that may be of rounds were not read.

        # Where the reading of the present sheet stands.
        self._sheet: str | None = None
        self._section: Section | None = None
        self._ended_by: Header | None = None  # One that cannot be followed, below one that could.
        self._has_unread_rows = False

    def rows_of_rounds(self, sheets: Iterable[Sheet]) -> Iterator[BoxRow]:
        """Yields the rows of rounds, and then the wrong totals, which are refused as rounds are.

        Raises a `Problem` if no sheet has a header that can be followed.
        """
        nearest = []
        for name, rows, is_read, is_hidden in sheets:
            if name and not is_read:
                why = WhyUnread.HIDDEN if is_hidden else WhyUnread.NOT_NAMED
                self._notes.unread_sheets[name] = why
                continue
            top = [*islice(rows, MOST_ROWS_ABOVE + 1)]
            header, before = likeliest_header(top, self._profile), len(self.sections)
            nearest.append((header, name))
            if name is None and header.needs(self._operation):  # There is no other sheet to try.
                break
            self._sheet, self._section, self._ended_by = name, None, None
            self._has_unread_rows = False
            yield from filter(None, map(self._take, chain(top, rows)))
            if name and len(self.sections) == before:
                self._notes.unread_sheets[name] = WhyUnread.NO_HEADER
                self.unread += self._why_sheet_matters(header, name)
        if not self.sections:
            header, sheet = max(nearest, key=lambda each: each[0].likeness)
            advice = [] if header.other_shape() else [_NEEDS_A_PROFILE]
            raise unreadable([*self._no_header(header, sheet), *advice])
        del self.unread[_MOST_REASONS:]
        for total in self._totals.wrong():
            self._notes.row_counts[RowKind.TOTAL] -= 1
            self._bare_totals.pop(total.place, None)
            if says_total([total.round.get("round_id", "")]):  # So each is refused by itself.
                total.round = {key: text for key, text in total.round.items() if key != "round_id"}
            yield total
        self._notes.bare_totals += self._bare_totals.values()

    def _take(self, row: Row) -> BoxRow | None:
        """Returns a row if it is a round's, to be counted with the reply. Counts any other."""
        self._notes.rows += 1
        if (section := self._section) is None:
            self._notes.row_counts[self._under_no_header(row)] += 1
            return None
        read = section.columns.box_row(row, section.damage.of_row(row))
        if kind := self._kind_of(row, read, section.columns):
            self._note_other_row(row, read, section.columns, kind)
            return None
        self._note_row_of_round(row, read, section)
        return read

    def _kind_of(self, row: Row, read: BoxRow, columns: Columns) -> RowKind | None:
        """Returns what a row under a header is, by the first of these rules that holds.

        It is None if the row goes to its round: as a box, to give its own fields or to be refused.
        """
        if row.has_nuls:
            return None
        if columns.is_skipped(row):
            return RowKind.SKIPPED
        has_box = isinstance(read_box_number(read.box.get("box", "")), int)
        if has_box and "cards" in read.box:  # As nearly every row has.
            return None

        cells, figures = _own_cells(row), _figures(row, read, columns)
        round_id, is_labelled = read.round.get("round_id"), says_total(cells)
        if self._signs.holds_cards(joined_cells(cells)):
            return None
        # A total may sum the box numbers too, and have its label in the place of an id.
        if has_box and round_id is not None and not says_total([round_id]):
            return None
        if figures and (is_labelled or not self._gives_a_round_field(read)):
            return RowKind.TOTAL  # It is refused later, unless it adds up.
        if not figures and Header(row, self._profile).is_header:
            return RowKind.HEADER
        if (*cells,) in self._titles:
            return RowKind.PASSED_OVER
        if _is_a_header_of_unknown_names(read, cells):
            return RowKind.HEADER
        has_one_cell = sum(cell not in BLANKS for cell in filter(_has_word, cells)) <= 1
        if is_labelled or (has_one_cell and read.damage is not Damage.CUT):
            return RowKind.PASSED_OVER  # A total with no figure to check, or a page number.
        return None

    def _gives_a_round_field(self, read: BoxRow) -> bool:
        """Returns whether a row is the one to give its round a field, such as a ruling or a cap."""
        given = {
            field for field, text in read.round.items() if text != self._round_above.get(field)
        }
        return "round_id" in read.round and bool(given - {"round_id", "currency"})

    def _note_other_row(self, row: Row, read: BoxRow, columns: Columns, kind: RowKind) -> None:
        self._notes.row_counts[kind] += 1
        match kind:
            case RowKind.HEADER:
                header = Header(row, self._profile)
                if header.is_header:
                    self._follow(header)
                else:
                    self._section, self._ended_by = None, header
            case RowKind.TOTAL:
                figures, is_labelled = _figures(row, read, columns), says_total(_own_cells(row))
                self._totals.add_total(read, figures, is_labelled=is_labelled)
                if not is_labelled and _is_a_payment_alone(figures):
                    self._bare_totals[read.place] = RowNumber(self._sheet, row.number)
            case RowKind.SKIPPED if "cards" not in read.box and says_total(_own_cells(row)):
                self._totals.add_boundary()
            case RowKind.SKIPPED:
                self._totals.add_skipped_row(read)
            case RowKind.PASSED_OVER if len(shown := self._notes.passed_over) < MOST_ROWS_SHOWN:
                text = as_label(" | ".join(_own_cells(row) or row.cells))
                shown.setdefault(text, RowNumber(self._sheet, row.number))

    def _note_row_of_round(self, row: Row, read: BoxRow, section: Section) -> None:
        self._totals.add_row(read)
        self._round_above = read.round
        if read.damage:
            return
        section.damage.add(row)
        section.undeclared.watch(row)
        if len(section.payments) > 1:
            given = [header for field, header in section.payments.items() if field in read.box]
            self._notes.unused_payments.update((unused, given[0]) for unused in given[1:])

    def _under_no_header(self, row: Row) -> RowKind:
        number = RowNumber(self._sheet, row.number)
        if row.has_nuls:
            self.unread.append(why_damaged(Damage.NULS, number))
            return RowKind.REFUSED
        holds_cards = self._signs.holds_cards(joined_cells(row.cells))
        if not holds_cards and (header := Header(row, self._profile)).is_header:
            self._follow(header)
            return RowKind.HEADER
        if not holds_cards and not self._ended_by:
            if len(self._titles) < MOST_ROWS_ABOVE:
                self._titles.add(tuple(filter(None, row.cells)))
            return RowKind.TITLE
        if not self._has_unread_rows:
            self._has_unread_rows = True
            self.unread += self._why_unread(number)
        return RowKind.REFUSED

    def _follow(self, header: Header) -> None:
        self._totals.add_boundary()
        if self._section and header.names == self._section.columns.header.names:
            return
        if header.needs(self._operation):
            if self._section or self._ended_by:
                self._section, self._ended_by = None, header
            return
        self._ended_by, self._has_unread_rows = None, False
        last = self.sections[-1] if self.sections else None
        if last and (last.sheet, last.columns.header.names) == (self._sheet, header.names):
            self._section = last
            return
        if len(self.sections) == _MOST_HEADERS:
            too_many = say("This file has more than {most} different headers.", most=_MOST_HEADERS)
            raise Problem(TOO_LARGE, too_many)
        columns = Columns(header, self._profile, len(self.sections))
        undeclared = UndeclaredColumns(columns, self._profile)
        headers = columns.heading(self._sheet).fields if self._operation == "audit" else {}
        payments = {field: headers[field] for field in PAYMENTS if field in headers}
        self._section = Section(self._sheet, columns, DamageCheck(header.row), undeclared, payments)
        self.sections.append(self._section)

    def _why_unread(self, first: RowNumber) -> list[Message]:
        if not self._ended_by:
            return [
                say(
                    "Row {row} has cards and no header above it, so it was not read. "
                    "Put the header above every row of its sheet.",
                    row=first,
                )
            ]
        ended = say(
            "Row {row} is another header, and the rows below it were not read. "
            "Put them in a file of their own, or remove the row if it is no header.",
            row=RowNumber(self._sheet, self._ended_by.row.number),
        )
        return [ended, *self._ended_by.needs(self._operation)]

    def _why_sheet_matters(self, nearest: Header, sheet: str) -> list[Message]:
        """Returns why a sheet with no header of rounds leaves the answer incomplete, if it does."""
        if self._profile.sheet or self._has_unread_rows:
            return self._no_header(nearest, sheet)
        fields = nearest.fields.keys()
        if self._operation != "audit" or "round_id" not in fields or fields.isdisjoint(PAYMENTS):
            return []
        payments = say(
            "The sheet {sheet} has payments for rounds, and no cards, so they were not checked.",
            sheet=Quoted(sheet),
        )
        advice = say("Put them in their rounds' rows, or name the other sheets with --sheet.")
        return [Refusal(payments, Cure.SHEET, advice).message]

    def _no_header(self, nearest: Header, sheet: str | None) -> list[Message]:
        needs = nearest.needs(self._operation)
        if sheet is None:
            return needs
        cause = say("The sheet {sheet} has no header that can be read.", sheet=Quoted(sheet))
        advice = say("If it holds no rounds, name the sheets that do with --sheet.")
        return [Refusal(cause, Cure.SHEET, advice).message, *(needs if nearest.names else [])]


def _own_cells(row: Row) -> list[str]:
    """Returns the cells that are filled, and not merged down from a row above."""
    return [cell[:1000] for at, cell in enumerate(row.cells) if cell and at not in row.merged]


def _figures(row: Row, read: BoxRow, columns: Columns) -> dict[str, str]:
    """Returns the amounts in a row's columns of money, by field."""
    box, places = read.box, columns.header.fields
    unknown = {*row.merged, *row.flaws, *row.zero_formulas}  # Libraries save a formula as 0.
    filled = (field for field in MONEY_FIELDS if field in box and readings_of(box[field]))
    return {field: box[field] for field in filled if unknown.isdisjoint(places[field])}


def _is_a_payment_alone(figures: Cells) -> bool:
    fields = {field for field, text in figures.items() if "0" not in readings_of(text).values()}
    return bool(fields) and fields <= {*PAYMENTS}


def _is_a_header_of_unknown_names(read: BoxRow, cells: list[str]) -> bool:
    has_words = all(_has_word(read.box.get(field, "")) for field in ("box", "ante"))
    return has_words and not any(map(readings_of, cells))
