"""Rows of text, split by commas, semicolons or tabs."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from russian_poker.documents.problems import TOO_LARGE, Problem
from russian_poker.i18n.message import say
from russian_poker_backoffice.logs.profile import CardSigns, Profile
from russian_poker_backoffice.logs.spreadsheets.header import MOST_ROWS_ABOVE, likeliest_header
from russian_poker_backoffice.logs.spreadsheets.sheet import MOST_COLUMNS, Flaw, Row, Sheet

_MOST_LINES_IN_A_ROW = 200


def delimited_sheet(lines: Iterator[str], profile: Profile) -> Sheet:
    """Returns the rows of some lines, split by the delimiter that gives the best header."""
    top, signs = [*islice(lines, MOST_ROWS_ABOVE + 1)], profile.signs

    def readable_top(delimiter: str) -> Iterator[Row]:
        with suppress(Problem):
            yield from _rows(top, delimiter, signs)

    def likeness(delimiter: str) -> tuple[int, ...]:
        return likeliest_header(readable_top(delimiter), profile).likeness

    return Sheet(None, _rows(chain(top, lines), max(",;\t", key=likeness), signs))


class _Lines:
    """Remembers the lines of the row being read, to give back those that a stray quote took."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._given_back: deque[str] = deque()
        self.taken: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while len(self.taken) < _MOST_LINES_IN_A_ROW and (
            line := self._given_back.popleft() if self._given_back else next(self._lines, "")
        ):
            self.taken.append(line)
            yield line

    def keep_only_the_first(self) -> str:
        self._given_back.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0]


def _rows(source: Iterable[str], delimiter: str, signs: CardSigns) -> Iterator[Row]:
    lines = _Lines(source)

    def reader() -> Iterator[list[str]]:
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)

    def has_swallowed_rows(cell: str) -> bool:
        is_long = delimiter in cell and len(cell.splitlines()) > 1
        return "\0" in cell or (is_long and signs.holds_cards(cell) and not signs.are_cards(cell))

    records, number, follows_nuls = reader(), 0, False
    while True:
        lines.taken.clear()
        try:
            cells, has_stray_quote = next(records), False
            if len(lines.taken) > 1 and any(map(has_swallowed_rows, cells)):
                raise csv.Error
        except StopIteration:
            return
        except csv.Error:
            # Read with no regard for quotes, the row may still show which round it belongs to.
            line = lines.keep_only_the_first()
            cells = (line.replace('"', "").strip(" \r\n") or line).split(delimiter)
            has_stray_quote, records = True, reader()
        text, number = "".join(lines.taken), number + (not follows_nuls)
        row = _row(number, cells, text)
        row.has_stray_quote = has_stray_quote
        if follows_nuls:  # It may have lost its start, so it too is cut if it is short.
            row.has_line_end = False
        follows_nuls = row.has_nuls
        if row.cells or follows_nuls:
            yield row


def _row(number: int, cells: list[str], text: str) -> Row:
    if has_nuls := text[-1] == "\0":
        cells[-1] = cells[-1].removesuffix("\0")
    end = width = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    if end > MOST_COLUMNS:
        wide = say("Row {row} has more than {most} columns.", row=str(number), most=MOST_COLUMNS)
        raise Problem(TOO_LARGE, wide)
    row = Row(number, cells := [cell.strip() for cell in cells[:end]])
    row.width, row.has_line_end, row.has_nuls = width, text[-1] in "\r\n", has_nuls
    if '"' in text and text.count('"') % 2:  # In the middle of a cell, it is read as a part of it.
        row.flaws = {at: Flaw.STRAY_QUOTE for at, cell in enumerate(cells) if cell.count('"') % 2}
    return row
