"""Writes tables as a workbook, a row at a time. Text stays text, and no amount is rounded."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain, count, islice
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

import xlsxwriter

from russian_poker.game.money import Amount, format_money
from russian_poker.papers.reports.sheets import Cell, Sheet
from russian_poker.papers.voices import TextVoice

_MOST_ROWS = 1_048_575  # Below the heading.
_MOST_DIGITS = 15
_MOST_CHARACTERS = 32_767
_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)  # So that the same audit gives the same bytes.
_STYLES = {
    "heading": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"},
    "text": {"num_format": "@"},
    "day": {"num_format": "yyyy-mm-dd", "align": "left"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"},
    "amount": {"num_format": "#,##0.00######"},
    "long_amount": {"num_format": "@", "align": "right", "font_color": "#B3202A"},
}


def write_workbook(stream: IO[bytes], sheets: Iterable[Sheet], lang: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as copy:
        book = xlsxwriter.Workbook(
            copy, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        )
        book.set_properties({"author": "russian-poker", "created": _NO_DATE})
        writer = _Writer(book, TextVoice.of(lang))
        for sheet in sheets:
            writer.add(sheet)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OSError(str(error)) from None
        copy.seek(0)
        copyfileobj(copy, stream)


class _Writer:
    def __init__(self, book: Any, voice: TextVoice) -> None:
        self._book, self._voice = book, voice
        self._styles = {name: book.add_format(style) for name, style in _STYLES.items()}

    def add(self, sheet: Sheet) -> None:
        """Rows beyond Excel's limit go on to another sheet."""
        rows, name = iter(sheet.rows), self._voice(sheet.name)
        for part in count(1):
            page = self._book.add_worksheet(name if part == 1 else f"{name} {part}")
            page.freeze_panes(1, 0)
            for column, (heading, width) in enumerate(sheet.columns):
                page.set_column(column, column, width)
                self._text(page, 0, column, self._voice(heading), "heading")
            row = 0
            for row, cells in enumerate(islice(rows, _MOST_ROWS), 1):
                for column, cell in enumerate(cells):
                    self._cell(page, row, column, cell)
            page.autofilter(0, 0, row, len(sheet.columns) - 1)
            if (following := next(rows, None)) is None:
                return
            rows = chain([following], rows)

    def _cell(self, page: Any, row: int, column: int, cell: Cell) -> None:
        if isinstance(cell, Amount):
            digits = format_money(cell.money)
            if len(digits.replace(".", "").strip("-0")) <= _MOST_DIGITS:
                page.write_number(row, column, Decimal(digits), self._styles["amount"])
            else:
                self._text(page, row, column, self._voice(cell), "long_amount")
        elif isinstance(cell, date):
            style = "time" if isinstance(cell, datetime) else "day"
            page.write_datetime(row, column, cell, self._styles[style])
        elif isinstance(cell, int):
            page.write_number(row, column, cell)
        elif cell:
            self._text(page, row, column, self._voice(cell), "text")

    def _text(self, page: Any, row: int, column: int, text: str, style: str) -> None:
        if len(text) > _MOST_CHARACTERS:
            text = f"{text[: _MOST_CHARACTERS - 3]}..."
        if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
            page.write_rich_string(row, column, text[0], text[1], text[2:], self._styles[style])
        else:
            page.write_string(row, column, text, self._styles[style])
