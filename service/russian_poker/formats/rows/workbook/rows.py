"""A worksheet's XML into rows of text."""

from collections.abc import Iterator
from string import digits
from xml.etree.ElementTree import Element

from russian_poker.formats.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.formats.rows.sheet import LONGEST_CELL, MOST_COLUMNS, Flaw, Row
from russian_poker.formats.rows.workbook.book import Book, Tab
from russian_poker.formats.rows.workbook.cells import read_cell
from russian_poker.formats.rows.workbook.markup import Tags, tags_beside
from russian_poker.formats.rows.workbook.places import area_at, column_at
from russian_poker.words.message import say
from russian_poker.words.values import Quoted


def rows_in(book: Book, tab: Tab) -> Iterator[Row]:
    """The size that a sheet states is often wrong, and is not asked."""
    number = last_filled = 0
    zero_arrays: dict[int, int] = {}  # By column, the last row of an array that starts with 0.
    for element in book.archive.elements(tab.part, "sheetData", "row"):
        number = _row_number(element) or number + 1
        tags = tags_beside(element.tag)
        row = _row(book, element, tags, number)
        if not row.cells:
            continue
        if number <= last_filled:
            raise ValueError(f"Row {number} is out of order.")
        last_filled = number
        _check_size(row, tab)
        if Flaw.UNCALCULATED in row.flaws.values():
            _check_arrays(book, element, tags, tab)
        if row.zero_formulas or zero_arrays:
            _note_zero_arrays(row, element, tags, zero_arrays)
        yield row


def _row_number(row: Element) -> int | None:
    if stated := row.get("r"):
        return int(stated)
    first_cell = area_at(row[0].get("r", "")) if len(row) else None
    return first_cell.first_row if first_cell else None


def _row(book: Book, element: Element, tags: Tags, number: int) -> Row:
    cells: list[str] = []
    flaws: dict[int, Flaw] = {}
    fractions: list[int] = []
    marks: dict[int, str] = {}
    zero_formulas: list[int] = []
    column = -1
    for cell in element.findall(tags.cell):
        name = cell.get("r")
        column = column_at(name.rstrip(digits)) if name else column + 1
        text, flaw, facts = read_cell(book, cell, tags)
        if not text:
            continue
        if column != len(cells):
            if column < len(cells):
                raise ValueError(f"Cell {name} is out of order.")
            cells += [""] * (column - len(cells))
        cells.append(text)
        if flaw:
            flaws[column] = flaw
        if facts:
            if facts.is_fraction:
                fractions.append(column)
            if facts.mark:
                marks[column] = facts.mark
            if facts.is_zero_formula:
                zero_formulas.append(column)
    return Row(number, cells, flaws, fractions, marks, zero_formulas)


def _check_size(row: Row, tab: Tab) -> None:
    if len(row.cells) > MOST_COLUMNS:
        detail = say(
            "Row {row} of the sheet {sheet} has a value past the first {limit} columns. "
            "Delete it, or export the sheet without it.",
            row=str(row.number),
            sheet=Quoted(tab.name),
            limit=MOST_COLUMNS,
        )
        raise Problem(TOO_LARGE, detail)
    if max(map(len, row.cells)) > LONGEST_CELL:
        detail = say(
            "Row {row} of the sheet {sheet} has a cell of more than {limit} characters. "
            "Shorten it, or export the sheet without it.",
            row=str(row.number),
            sheet=Quoted(tab.name),
            limit=LONGEST_CELL,
        )
        raise Problem(TOO_LARGE, detail)


def _arrays(row: Element, tags: Tags) -> Iterator[tuple[Element, str]]:
    """Yields the first cell of each array, which alone has its formula, and the array's range."""
    for cell in row:
        formula = cell.find(tags.formula)
        if formula is not None and formula.get("t") == "array":
            yield cell, formula.get("ref", "")


def _note_zero_arrays(row: Row, element: Element, tags: Tags, last_rows: dict[int, int]) -> None:
    """Counts the zeros of an array as formulas, and adds the arrays that start in this row."""
    for _, cells in _arrays(element, tags):
        if (area := area_at(cells)) and area.first_column in row.zero_formulas:
            columns = range(area.first_column, min(area.last_column + 1, MOST_COLUMNS))
            last_rows |= dict.fromkeys(columns, area.last_row)
    row.zero_formulas = [
        at
        for at, text in enumerate(row.cells)
        if text == "0" and (at in row.zero_formulas or row.number <= last_rows.get(at, 0))
    ]


def _check_arrays(book: Book, row: Element, tags: Tags, tab: Tab) -> None:
    """Refuses an array that has no result, since its later cells would pass for zeros or blanks."""
    for cell, cells in _arrays(row, tags):
        first, _, last = cells.partition(":")
        if last not in ("", first) and read_cell(book, cell, tags)[1] is Flaw.UNCALCULATED:
            detail = say(
                "The formula in the cells {cells} of the sheet {sheet} was never calculated. "
                "Open the workbook in a spreadsheet program, recalculate it and save it.",
                cells=Quoted(cells),
                sheet=Quoted(tab.name),
            )
            raise Problem(MALFORMED, detail)
