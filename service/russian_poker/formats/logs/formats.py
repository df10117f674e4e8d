"""Tells JSON from a spreadsheet, and reads the rounds of either."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.files import content_of
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.logs.reader import RoundText, in_groups, read_rounds
from russian_poker.formats.results import Operation
from russian_poker.formats.rows.sheets.delimited import delimited_sheet
from russian_poker.formats.rows.sheets.grouping import row_store, rows_of_boxes
from russian_poker.formats.rows.sheets.header import Sheet
from russian_poker.formats.rows.sheets.layout import Layout, layout_of

_ZIP = b"PK\3\4"
_OLD_OR_LOCKED_WORKBOOK = b"\xd0\xcf\x11\xe0"
# An object or an array, or else a later line that starts a round, as after one that was cut.
_JSON = re.compile(rb'\A[\s\xef\xbb\xbf\xfe\xff]*+(?:\{|\[(?![A-Za-z]))|\n[ \t]*+\{\s*+"')

# About how much of the time goes on reading a sheet, before any round can be answered.
_READING_TEXT, _READING_A_WORKBOOK = 0.2, 0.7
_ROWS_AT_A_TIME = 2000


class SomeRounds(NamedTuple):
    """Some rounds of a log. There are none while a sheet's rows are still being gathered."""

    rounds: list[RoundText]
    share_done: float
    layout: Layout | None = None


def read_log(
    file: IO[bytes], name: str, options: LogOptions, operation: Operation
) -> Iterator[SomeRounds]:
    """Raises a `Problem` where it can read no further."""
    with content_of(file) as content:
        if content.head.startswith(_OLD_OR_LOCKED_WORKBOOK):
            detail = "This is an .xls workbook, or has a password. Save it as plain .xlsx or CSV."
            raise Problem(MALFORMED, detail)
        if content.head.startswith(_ZIP):
            from russian_poker.formats.rows.sheets.workbook import workbook_sheet  # Slow to import.

            with TemporaryFile() as copy:  # A zip file is read from its end, which no pipe can be.
                shutil.copyfileobj(content.stream, copy)
                sheet = workbook_sheet(copy, options)
                layout = layout_of(sheet.header, options, operation)
                yield from _sheet_portions(sheet, layout, copy, _READING_A_WORKBOOK)
        elif _is_json(name, content.head):
            for rounds in _in_portions(read_rounds(content.stream.read, options.encoding)):
                yield SomeRounds(rounds, _share_read(file))
        else:
            sheet = delimited_sheet(content, options)
            layout = layout_of(sheet.header, options, operation)
            yield from _sheet_portions(sheet, layout, file, _READING_TEXT)


def _is_json(name: str, head: bytes) -> bool:
    suffix = name.lower().removesuffix(".gz").rpartition(".")[2]
    text = head.replace(b"\0", b"")
    if not text.strip() or suffix in ("json", "jsonl", "ndjson"):
        return True  # That reader also refuses an empty file.
    return suffix not in ("csv", "tsv") and bool(_JSON.search(text))


def _sheet_portions(
    sheet: Sheet, layout: Layout, file: IO[bytes], reading: float
) -> Iterator[SomeRounds]:
    rows, last_row = rows_of_boxes(sheet, layout), 0
    with row_store(layout) as store:
        while some := [*islice(rows, _ROWS_AT_A_TIME)]:
            store.add(some)
            last_row = some[-1][0]
            yield SomeRounds([], reading * _share_read(file), layout)
        for rounds in _in_portions(store.rounds()):
            yield SomeRounds(rounds, reading + (1 - reading) * rounds[-1].line / last_row, layout)


def _in_portions(rounds: Iterable[RoundText]) -> Iterator[list[RoundText]]:
    return in_groups(rounds, most_rounds=400, most_characters=1024 * 1024)


def _share_read(file: IO[bytes]) -> float:
    size = file.seekable() and os.fstat(file.fileno()).st_size
    return file.tell() / size if size else 0
