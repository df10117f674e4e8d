"""Gives each row of a file its fate. Those of rounds go on, and the rest are counted here."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.results import Operation
from russian_poker.formats.rows.account import Account, RowFate, RowNumber, WhyUnread
from russian_poker.formats.rows.amounts import readings_of
from russian_poker.formats.rows.box_row import BoxRow
from russian_poker.formats.rows.cells import BLANKS, read_box_number
from russian_poker.formats.rows.columns import Columns
from russian_poker.formats.rows.header import MOST_ROWS_ABOVE, Header, likeliest_header, text_of
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.sheet import Damage, Row, Sheet
from russian_poker.formats.rows.undeclared import Undeclared
from russian_poker.formats.rows.unreadable import unreadable
from russian_poker.formats.rows.widths import Widths
from russian_poker.words.message import Message, say
from russian_poker.words.values import Quoted

_MOST_HEADERS = 1000
_MOST_REASONS = 20
_WORD = re.compile(r"[^\W_]")  # Which a line of dashes has not.
_TOTAL_WORD = r"(?:(?:grand |sub-?)?totals?|sum|итого?|всего|сумма)"
_TOTAL = re.compile(rf"^\W*{_TOTAL_WORD}\b|\b{_TOTAL_WORD}\W*$", re.IGNORECASE)
# Beside a round's id, a remark such as "wrong sum" may be all that explains a payment.
_TOTAL_OF_A_ROUND = re.compile(
    rf"\W*(?:round |hand )?{_TOTAL_WORD}(?: (?:for|по|за) (?:round|hand|раздач.)\b.*)?\W*",
    re.IGNORECASE,
)

DRAFT_ONE = say("russian-poker profile FILE drafts a profile, which says all this once.")


class Section(NamedTuple):
    """The rows under one header."""

    sheet: str | None
    columns: Columns
    widths: Widths
    undeclared: Undeclared


class Fates:
    def __init__(self, profile: Profile, operation: Operation, account: Account) -> None:
        self._profile, self._operation, self._account = profile, operation, account
        self._signs = profile.signs
        self.sections: list[Section] = []
        self.unread: list[Message] = []  # Why rows that may be of rounds were not read.
        self._titles: set[tuple[str, ...]] = set()

        # Where the reading of the present sheet stands.
        self._sheet: str | None = None
        self._section: Section | None = None
        self._ended_by: Header | None = None  # One that cannot be followed, below one that could.
        self._is_losing_rows = False

    def rows_of_rounds(self, sheets: Iterable[Sheet]) -> Iterator[BoxRow]:
        """Raises a `Problem` if no sheet has a header that can be followed."""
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
            if len(self.sections) == before and (self._profile.sheet or self._is_losing_rows):
                self.unread += self._no_header(header, name)
        if not self.sections:
            header, sheet = max(nearest, key=lambda each: each[0].likeness)
            advice = [] if header.other_shape() else [DRAFT_ONE]
            raise unreadable([*self._no_header(header, sheet), *advice])
        del self.unread[_MOST_REASONS:]

    def _take(self, row: Row) -> BoxRow | None:
        self._account.rows += 1
        section = self._section
        if section is None:
            fate = self._under_no_header(row)
        elif section.columns.is_skipped(row):
            fate = RowFate.SKIPPED
        else:
            read = section.columns.box_row(row)
            read.damage = section.widths.plain_damage(row)
            if (fate := self._under_a_header(row, read)) is RowFate.ROUND:
                if not read.damage:
                    section.widths.add(row)
                    section.undeclared.watch(row)
                return read  # Whoever answers its round counts it.
        self._account.fates[fate] += 1
        return None

    def _under_a_header(self, row: Row, read: BoxRow) -> RowFate:
        has_box = isinstance(read_box_number(read.box.get("box", "")), int)
        if has_box and "cards" in read.box:
            return RowFate.ROUND
        own = [cell[:1000] for at, cell in enumerate(row.cells) if cell and at not in row.merged]
        if self._signs.holds_cards(text_of(own)):
            return RowFate.ROUND
        round_id = read.round.get("round_id", "")
        if has_box:  # A row of totals may sum the box numbers too.
            return RowFate.FURNITURE if _TOTAL.search(round_id) else RowFate.ROUND
        header = Header(row, self._profile)
        if header.is_one:
            self._follow(header)
            return RowFate.HEADER
        filled = [cell for cell in own if cell not in BLANKS and _WORD.search(cell)]
        is_alone = len(filled) <= 1 and read.damage is not Damage.CUT
        if is_alone or (*own,) in self._titles:
            return RowFate.FURNITURE
        # Before looking for a total, since one of a header's columns may be called that.
        if read.box.keys() >= {"box", "ante"} and not any(map(readings_of, own)):
            self._section, self._ended_by = None, header
            return RowFate.HEADER
        has_id = round_id and not _TOTAL.search(round_id)
        is_total = any(map(_TOTAL_OF_A_ROUND.fullmatch if has_id else _TOTAL.search, own))
        return RowFate.FURNITURE if is_total else RowFate.ROUND

    def _under_no_header(self, row: Row) -> RowFate:
        holds_cards = self._signs.holds_cards(text_of(row.cells))
        if not holds_cards and (header := Header(row, self._profile)).is_one:
            self._follow(header)
            return RowFate.HEADER
        if not holds_cards and not self._ended_by:
            if len(self._titles) < MOST_ROWS_ABOVE:  # Each page may repeat them.
                self._titles.add(tuple(filter(None, row.cells)))
            return RowFate.FURNITURE
        if not self._is_losing_rows:
            self._is_losing_rows = True
            self.unread += self._why_unread(RowNumber(self._sheet, row.number))
        return RowFate.REFUSED

    def _follow(self, header: Header) -> None:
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
        self._section = Section(self._sheet, columns, Widths(header.row), undeclared)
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
