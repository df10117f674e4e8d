"""Gives each row of a file its fate. Those of rounds go on, and the rest are counted here."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from russian_poker.check.amounts import readings_of
from russian_poker.check.cells import BLANKS, read_box_number
from russian_poker.check.fields import PAYMENTS, Cells
from russian_poker.documents.answers import Operation
from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.labels import as_label
from russian_poker_backoffice.logs.errors import unreadable
from russian_poker_backoffice.logs.notes import (
    MOST_ROWS_SHOWN,
    ReadingNotes,
    RowKind,
    RowNumber,
    WhyUnread,
)
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.columns import Columns, Undeclared
from russian_poker_backoffice.logs.spreadsheets.damage import Widths, why_damaged
from russian_poker_backoffice.logs.spreadsheets.header import (
    MOST_ROWS_ABOVE,
    Header,
    likeliest_header,
    text_of,
)
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, Damage, Row, Sheet
from russian_poker_backoffice.logs.spreadsheets.totals import MONEY_FIELDS, Totals, says_total

_MOST_HEADERS = 1000
_MOST_REASONS = 20
_WORD = re.compile(r"[^\W_]")  # Which a line of dashes has not.

DRAFT_ONE = say("russian-poker profile FILE drafts a profile, which says all this once.")


class Section(NamedTuple):
    """The rows under one header."""

    sheet: str | None
    columns: Columns
    widths: Widths
    undeclared: Undeclared
    payments: dict[str, str]  # The header of each that an audit could use, in the order of choice.


class _Context:
    """What a row's fate depends on, besides the row and its header."""

    def __init__(self, profile: Profile) -> None:
        self.profile, self.signs = profile, profile.signs
        self.titles: set[tuple[str, ...]] = set()  # Each page may repeat them.
        self.round_above: Cells = {}


class _RowUnderHeader:
    """The questions that `_RULES` asks of a row."""

    def __init__(self, row: Row, section: Section, context: _Context) -> None:
        self.row, self._columns, self._context = row, section.columns, context
        self.read = section.columns.box_row(row)
        self.read.damage = section.widths.plain_damage(row)

    @cached_property
    def cells(self) -> list[str]:
        """Those that are filled, and not merged down from a row above."""
        row = self.row
        return [cell[:1000] for at, cell in enumerate(row.cells) if cell and at not in row.merged]

    @cached_property
    def figures(self) -> dict[str, str]:
        """The amounts in its columns of money, by field."""
        row, box, columns = self.row, self.read.box, self._columns.header.fields
        unknown = {*row.merged, *row.flaws, *row.zero_formulas}  # Libraries save a formula as 0.
        filled = (field for field in MONEY_FIELDS if field in box and readings_of(box[field]))
        return {field: box[field] for field in filled if unknown.isdisjoint(columns[field])}

    @cached_property
    def header(self) -> Header:
        return Header(self.row, self._context.profile)

    def has_nuls(self) -> bool:
        return self.read.damage is Damage.ZEROED

    def is_skipped(self) -> bool:
        return self._columns.is_skipped(self.row)

    def has_box_and_cards(self) -> bool:
        return "cards" in self.read.box and self._has_box()

    def has_cards_anywhere(self) -> bool:
        return self._context.signs.holds_cards(text_of(self.cells))

    def has_box_and_round_id(self) -> bool:
        """A total may sum the box numbers too, and have its label in the place of an id."""
        round_id = self.read.round.get("round_id")
        return round_id is not None and self._has_box() and not says_total([round_id])

    def _has_box(self) -> bool:
        return isinstance(read_box_number(self.read.box.get("box", "")), int)

    def names_the_fields(self) -> bool:
        return not self.figures and self.header.is_one

    def has_money_and_no_round(self) -> bool:
        """A row is its round's if it is the one to give a field, such as a ruling or the cap."""
        own, above = self.read.round, self._context.round_above
        given = {field for field in own if own[field] != above.get(field)}
        is_of_a_round = "round_id" in own and given - {"round_id", "currency"}
        return bool(self.figures) and (not is_of_a_round or self.says_total())

    def is_cut_short(self) -> bool:
        return self.read.damage is Damage.CUT

    def has_one_cell(self) -> bool:
        return sum(cell not in BLANKS and bool(_WORD.search(cell)) for cell in self.cells) <= 1

    def repeats_a_title(self) -> bool:
        return (*self.cells,) in self._context.titles

    def has_words_for_box_and_ante(self) -> bool:
        has_words = all(_WORD.search(self.read.box.get(field, "")) for field in ("box", "ante"))
        return has_words and not any(map(readings_of, self.cells))

    def says_total(self) -> bool:
        return says_total(self.cells)


# The first rule that holds gives a row its fate. A row that meets none goes to its round, where it
# gives the round's own fields or is refused. A damaged row costs its round.
_RULES: tuple[tuple[Callable[[_RowUnderHeader], bool], RowKind], ...] = (
    (_RowUnderHeader.has_nuls, RowKind.ROUND),
    (_RowUnderHeader.is_skipped, RowKind.SKIPPED),
    (_RowUnderHeader.has_box_and_cards, RowKind.ROUND),
    (_RowUnderHeader.has_cards_anywhere, RowKind.ROUND),
    (_RowUnderHeader.has_box_and_round_id, RowKind.ROUND),
    (_RowUnderHeader.names_the_fields, RowKind.HEADER),
    (_RowUnderHeader.has_money_and_no_round, RowKind.TOTAL),  # Refused later, unless it adds up.
    (_RowUnderHeader.repeats_a_title, RowKind.PASSED_OVER),
    (_RowUnderHeader.has_words_for_box_and_ante, RowKind.HEADER),  # In names that are not known.
    (_RowUnderHeader.says_total, RowKind.PASSED_OVER),  # With no figure to check.
    (_RowUnderHeader.is_cut_short, RowKind.ROUND),
    (_RowUnderHeader.has_one_cell, RowKind.PASSED_OVER),
)


def _fate_of(row: _RowUnderHeader) -> RowKind:
    for holds, fate in _RULES:
        if holds(row):
            return fate
    return RowKind.ROUND


class RowClassifier:
    def __init__(self, profile: Profile, operation: Operation, account: ReadingNotes) -> None:
        self._profile, self._operation, self._account = profile, operation, account
        self._context, self._totals = _Context(profile), Totals(profile)
        self.sections: list[Section] = []
        self.unread: list[Message] = []  # Why rows that may be of rounds were not read.

        # Where the reading of the present sheet stands.
        self._sheet: str | None = None
        self._section: Section | None = None
        self._ended_by: Header | None = None  # One that cannot be followed, below one that could.
        self._is_losing_rows = False

    def rows_of_rounds(self, sheets: Iterable[Sheet]) -> Iterator[BoxRow]:
        """Yields them, and then the totals that do not add up, which are refused as rounds are.

        Raises a `Problem` if no sheet has a header that can be followed.
        """
        nearest = []
        for name, rows, is_read, is_hidden in sheets:
            if name and not is_read:
                why = WhyUnread.HIDDEN if is_hidden else WhyUnread.NOT_NAMED
                self._account.unread_sheets[name] = why
                continue
            top = [*islice(rows, MOST_ROWS_ABOVE + 1)]
            header, before = likeliest_header(top, self._profile), len(self.sections)
            nearest.append((header, name))
            if name is None and header.needs(self._operation):  # There is no other sheet to try.
                break
            self._sheet, self._section, self._ended_by = name, None, None
            self._is_losing_rows = False
            yield from filter(None, map(self._take, chain(top, rows)))
            if name and len(self.sections) == before:
                self._account.unread_sheets[name] = WhyUnread.NO_HEADER
                self.unread += self._why_sheet_matters(header, name)
        if not self.sections:
            header, sheet = max(nearest, key=lambda each: each[0].likeness)
            advice = [] if header.other_shape() else [DRAFT_ONE]
            raise unreadable([*self._no_header(header, sheet), *advice])
        del self.unread[_MOST_REASONS:]
        for total in self._totals.wrong():
            self._account.fates[RowKind.TOTAL] -= 1
            if says_total([total.round.get("round_id", "")]):  # So each is refused by itself.
                del total.round["round_id"]
            yield total

    def _take(self, row: Row) -> BoxRow | None:
        self._account.rows += 1
        if self._section is None:
            self._account.fates[self._under_no_header(row)] += 1
            return None
        under = _RowUnderHeader(row, self._section, self._context)
        match fate := _fate_of(under):
            case RowKind.ROUND:
                self._note_row_of_round(row, under.read, self._section)
                return under.read  # Whoever answers its round counts it.
            case RowKind.HEADER if under.header.is_one:
                self._follow(under.header)
            case RowKind.HEADER:
                self._section, self._ended_by = None, under.header
            case RowKind.TOTAL:
                self._totals.add_total(under.read, under.figures, is_labelled=under.says_total())
            case RowKind.SKIPPED if "cards" not in under.read.box and under.says_total():
                self._totals.add_boundary()
            case RowKind.SKIPPED:
                self._totals.add_skipped_row(under.read)
            case RowKind.PASSED_OVER if len(shown := self._account.passed_over) < MOST_ROWS_SHOWN:
                text = as_label(" | ".join(under.cells or row.cells))
                shown.setdefault(text, RowNumber(self._sheet, row.number))
        self._account.fates[fate] += 1
        return None

    def _note_row_of_round(self, row: Row, read: BoxRow, section: Section) -> None:
        self._totals.add_row(read)
        self._context.round_above = read.round
        if read.damage:
            return
        section.widths.add(row)
        section.undeclared.watch(row)
        if len(section.payments) > 1:
            given = [header for field, header in section.payments.items() if field in read.box]
            self._account.unused_payments.update((unused, given[0]) for unused in given[1:])

    def _under_no_header(self, row: Row) -> RowKind:
        number = RowNumber(self._sheet, row.number)
        if row.damage is Damage.ZEROED:
            self.unread.append(why_damaged(row.damage, number))
            return RowKind.REFUSED
        holds_cards = self._context.signs.holds_cards(text_of(row.cells))
        if not holds_cards and (header := Header(row, self._profile)).is_one:
            self._follow(header)
            return RowKind.HEADER
        if not holds_cards and not self._ended_by:
            if len(self._context.titles) < MOST_ROWS_ABOVE:
                self._context.titles.add(tuple(filter(None, row.cells)))
            return RowKind.TITLE
        if not self._is_losing_rows:
            self._is_losing_rows = True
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
        self._ended_by, self._is_losing_rows = None, False
        last = self.sections[-1] if self.sections else None
        if last and (last.sheet, last.columns.header.names) == (self._sheet, header.names):
            self._section = last
            return
        if len(self.sections) == _MOST_HEADERS:
            too_many = say("This file has more than {most} different headers.", most=_MOST_HEADERS)
            raise Problem(TOO_LARGE, too_many)
        columns = Columns(header, self._profile, len(self.sections))
        undeclared = Undeclared(columns, self._profile)
        headers = columns.heading(self._sheet).fields if self._operation == "audit" else {}
        payments = {field: headers[field] for field in PAYMENTS if field in headers}
        self._section = Section(self._sheet, columns, Widths(header.row), undeclared, payments)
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
        if self._profile.sheet or self._is_losing_rows:
            return self._no_header(nearest, sheet)
        fields = nearest.fields.keys()
        if self._operation != "audit" or "round_id" not in fields or fields.isdisjoint(PAYMENTS):
            return []
        payments = say(
            "The sheet {sheet} has payments for rounds, and no cards, so they were not checked. "
            "Put them in their rounds' rows, or name the other sheets with --sheet.",
            sheet=Quoted(sheet),
        )
        return [payments]

    def _no_header(self, nearest: Header, sheet: str | None) -> list[Message]:
        needs = nearest.needs(self._operation)
        if sheet is None:
            return needs
        unread = say(
            "The sheet {sheet} has no header that can be read. "
            "If it holds no rounds, name the sheets that do with --sheet.",
            sheet=Quoted(sheet),
        )
        return [unread, *(needs if nearest.names else [])]
