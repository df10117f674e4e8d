"""Rows of an Excel workbook, each cell as the text that it would be in a CSV file."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from decimal import Decimal
from functools import cached_property
from itertools import islice
from typing import IO, Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader

from russian_poker.formats.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.rows.cells import unmistakable
from russian_poker.formats.rows.names import AMOUNTS
from russian_poker.formats.rows.sheets.header import Sheet, find_header
from russian_poker.formats.rows.sheets.merged import Merge, filled_down, merges_in
from russian_poker.words.text import printable, quote

_MOST_MEBIBYTES = 256
_MOST_ROWS = 2**20  # Excel's own limit.


def workbook_sheet(file: IO[bytes], options: LogOptions) -> Sheet:
    warnings.filterwarnings("ignore", module="openpyxl")  # They are of things lost on saving.
    with _damage_explained():
        if sum(part.file_size for part in ZipFile(file).infolist()) > _MOST_MEBIBYTES * 2**20:
            detail = f"This workbook expands to more than {_MOST_MEBIBYTES} MiB."
            raise Problem(TOO_LARGE, f"{detail} Save the sheet as CSV, which can be of any size.")
        workbook = _Workbook(file)
    sheets = [_sheet(workbook, name, options) for name in _named(workbook.names, options.sheet)]
    if len(whole := [sheet.name for sheet in sheets if sheet.header.is_whole]) > 1:
        names = ", ".join(map(quote, whole))
        raise Problem(MALFORMED, f"Several sheets hold rounds: {names}. Choose one with --sheet.")
    return max(sheets, key=lambda sheet: sheet.header.likeness)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except Problem:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        detail = "This is a damaged workbook, or a zip file that is not .xlsx"
        raise Problem(MALFORMED, f"{detail}: {printable(str(error))}.") from None


def _named(names: list[str], wanted: str | None) -> list[str]:
    found = [name for name in names if not wanted or name.strip().lower() == wanted.strip().lower()]
    if not found:
        detail = f"There is no sheet {quote(wanted) if wanted else 'of cells'}."
        raise Problem(MALFORMED, f"{detail} --sheet can be: {', '.join(map(quote, names))}.")
    return found


class _Workbook:
    """openpyxl gives formulas or their results, never both, and a missing result as a blank.

    A blank bet is a fold, so a formula that was never calculated has to stay a formula.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._reader = ExcelReader(file, read_only=True, keep_links=False)
        self._reader.read()
        self._formulas = self._reader.wb
        self.names = [sheet.title for sheet in self._formulas.worksheets]

    @cached_property
    def _results(self) -> Any:
        return load_workbook(self._file, read_only=True, keep_links=False, data_only=True)

    def merges(self, name: str) -> Iterator[Merge]:
        parts = {sheet.name: link.target for sheet, link in self._reader.parser.find_sheets()}
        with _damage_explained(), self._reader.archive.open(parts[name]) as xml:
            yield from merges_in(xml)

    def rows(self, name: str) -> Iterator[list[object]]:
        results = None  # The second reading is slow, so it waits for the first formula.
        with _damage_explained():
            for at, cells in enumerate(_cells(self._formulas[name])):
                if results is None and any(cell.data_type == "f" for cell in cells):
                    results = islice(_cells(self._results[name]), at, None)
                if results is None:
                    yield [cell.value for cell in cells]
                else:
                    yield [*map(_result, cells, next(results))]


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state too few rows, and openpyxl would stop there.
    return islice(sheet.iter_rows(), _MOST_ROWS)


def _result(formula: Any, result: Any) -> object:
    is_missing = result.value is None and result.data_type != "str"  # "str" is a result of "".
    return formula.value if is_missing else result.value


def _sheet(workbook: _Workbook, name: str, options: LogOptions) -> Sheet:
    rows = workbook.rows(name)
    header = find_header(([*map(_text, values)] for values in rows), options)
    amounts = [at for at, field in enumerate(header.fields) if field in AMOUNTS]
    mark = "," if options.decimal == "comma" else "."

    def texts(values: list[object]) -> list[str]:
        cells = [*map(_text, values[: len(header.cells)])]  # Further right are only remarks.
        for at in amounts:
            if at < len(values) and isinstance(values[at], float):  # A number is never ambiguous.
                cells[at] = unmistakable(cells[at]).replace(".", mark)
        return cells

    return Sheet(header, filled_down(map(texts, rows), workbook.merges(name), header), name)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"  # What Excel shows: 0.3 for 0.1 + 0.2.
    if isinstance(value, datetime) and value.time() == time.min:
        return str(value.date())
    return str(value)
