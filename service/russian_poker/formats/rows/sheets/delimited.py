"""Rows of text, split by commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from russian_poker.formats.documents.problems import MALFORMED, Problem
from russian_poker.formats.logs.files import Content
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.logs.window import encoding_of
from russian_poker.formats.rows.sheets.header import (
    MOST_ROWS_ABOVE,
    NO_HEADER,
    Header,
    Sheet,
    find_header,
)

_LONGEST_LINE = 256 * 1024
_WIDE_LETTERS = re.compile(rb"\0\w\0\w\0")  # UTF-16 with no mark, which is also valid UTF-8.


def delimited_sheet(content: Content, options: LogOptions) -> Sheet:
    lines = _lines(content, options.encoding)
    top = [*islice(lines, MOST_ROWS_ABOVE + 1)]
    delimiter = max(",;\t", key=lambda each: _header(top, each, options).likeness)
    lines = chain(top, lines)
    header = _header(lines, delimiter, options)  # Again, to leave `lines` just below it.
    return Sheet(header, _rows(lines, delimiter, header.row))


def _lines(content: Content, named: str | None) -> Iterator[str]:
    encoding = encoding_of(content.head, named or "utf-8")
    if encoding == "utf-8" and _WIDE_LETTERS.search(content.head):
        raise _not_in(encoding, "utf-16-le")
    text = io.TextIOWrapper(content.stream, encoding, newline="")
    try:
        for line in iter(partial(text.readline, _LONGEST_LINE), ""):
            # Files joined end to end keep their byte order marks, and log rotation leaves NULs.
            if line := line.lstrip("\ufeff\0"):
                yield line
    except UnicodeError:
        raise _not_in(encoding, "cp1251 (Cyrillic) or --encoding cp1252 (Western)") from None


def _not_in(encoding: str, likely: str) -> Problem:
    name = encoding.upper().removesuffix("-SIG")
    return Problem(MALFORMED, f"This is not {name}. Name its encoding, as in --encoding {likely}.")


def _header(lines: Iterable[str], delimiter: str, options: LogOptions) -> Header:
    with suppress(csv.Error):
        return find_header(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), options)
    return NO_HEADER


def _rows(lines: Iterator[str], delimiter: str, row: int) -> Iterator[list[str]]:
    # If not strict, a quotation mark that is never closed would swallow the rows after it.
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            row += 1
            yield cells
    except csv.Error as error:
        detail = f"Row {row + 1} has a quotation mark out of place, or a cell too long: {error}."
        raise Problem(MALFORMED, detail) from None
