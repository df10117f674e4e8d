"""Turns a worksheet's XML into rows of text, with merged cells as they are shown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from russian_poker.documents.problems import MALFORMED, TOO_LARGE, Problem
from russian_poker.i18n.message import Quoted, say
from russian_poker_backoffice.logs.spreadsheets.sheet import LONGEST_CELL, MOST_COLUMNS, Flaw, Row
from russian_poker_backoffice.logs.xlsx.archive import Archive, Tags, tags_beside
from russian_poker_backoffice.logs.xlsx.book import Book, Tab, text_of, unescaped
from russian_poker_backoffice.logs.xlsx.formats import Style, iso_text, number_text

_BOOLEANS = {"1": "True", "true": "True", "0": "False", "false": "False"}

_RANGE = re.compile(r"([A-Z]*)([0-9]*)(?::([A-Z]{0,3})([0-9]*))?")

_MOST_MERGES = 500_000
# In UTF-8, and in UTF-16 of either byte order.
_TAGS = (b"mergeCell", "mergeCell".encode("utf-16-le")[:-1])
_EMPTY = Row(0, [])


class Number(NamedTuple):
    """What a number's text does not tell."""

    is_fraction: bool
    mark: str | None  # The currency that its format shows.
    is_zero_formula: bool


# Its text, why that is not its value, and what more there is to say if it is a number.
Cell: TypeAlias = tuple[str, Flaw | None, Number | None]


class Area(NamedTuple):
    first_row: int
    last_row: int
    first_column: int
    last_column: int


class Merges(NamedTuple):
    down: list[Area]
    # By row, a bit for each column that is covered from the left. 1C merges nearly every cell so.
    across: defaultdict[int, int]


def rows_in(book: Book, tab: Tab) -> Iterator[Row]:
    """Yields the rows that hold anything, whatever size the sheet states, which is often wrong."""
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
        if row.flaws:
            _check_arrays(book, element, tags, tab)
        if row.zero_formulas or zero_arrays:
            _note_zero_arrays(row, element, tags, zero_arrays)
        yield row


def merges_in(archive: Archive, tab: Tab) -> Merges:
    """Returns a sheet's merges. They follow its last row, so any at all cost a second reading."""
    merges = Merges([], defaultdict(int))
    if not _mentions_merges(archive.chunks(tab.part)):
        return merges
    for merge in archive.elements(tab.part, "mergeCells", "mergeCell"):
        area = _area_at(merge.attrib["ref"])
        if not area or area.first_column >= MOST_COLUMNS:
            continue
        if area.last_row > area.first_row:
            merges.down.append(area)
        else:
            merges.across[area.first_row] |= _later_columns(area)
        if max(len(merges.down), len(merges.across)) > _MOST_MERGES:
            detail = say(
                "The sheet {sheet} has more than {limit} merged cells. "
                "Export it with a value in every row.",
                sheet=Quoted(tab.name),
                limit=_MOST_MERGES,
            )
            raise Problem(TOO_LARGE, detail)
    return merges


def as_shown(rows: Iterable[Row], merges: Merges) -> Iterator[Row]:
    """Yields each row with no stale value, and with the values that are merged down into it."""
    waiting = sorted(merges.down, reverse=True)
    above: dict[int, tuple[Area, Row]] = {}  # By its first column: a merge, and its first row.
    for row in rows:
        while waiting and waiting[-1].first_row <= row.number:
            area = waiting.pop()
            above[area.first_column] = area, row if area.first_row == row.number else _EMPTY
        covered = merges.across.get(row.number, 0)
        if not (above or covered):
            yield row
            continue
        above = {
            at: (area, top) for at, (area, top) in above.items() if row.number <= area.last_row
        }
        for area, _ in above.values():
            covered |= _later_columns(area)
        # A cell that holds the very value that shows keeps it as its own.
        tops = {at: top for at, (_, top) in above.items() if row.cell(at) != top.cell(at)}
        own = [at for at, text in enumerate(row.cells) if text and not covered >> at & 1]
        if any(at not in tops for at in own):
            yield _put_together(row.number, dict.fromkeys(own, row) | tops, covered)


def _row_number(row: Element) -> int | None:
    if stated := row.get("r"):
        return int(stated)
    first_cell = _area_at(row[0].get("r", "")) if len(row) else None
    return first_cell.first_row if first_cell else None


def _row(book: Book, element: Element, tags: Tags, number: int) -> Row:
    cells: list[str] = []
    flaws: dict[int, Flaw] = {}
    fractions: list[int] = []
    marks: dict[int, str] = {}
    zero_formulas: list[int] = []
    column, suffix = -1, str(number)
    for cell in element.findall(tags.cell):
        name = cell.get("r")
        column = _column_at(name.removesuffix(suffix)) if name else column + 1
        text, flaw, facts = _read_cell(book, cell, tags)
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


def _read_cell(book: Book, cell: Element, tags: Tags) -> Cell:
    kind = cell.get("t")
    if kind == "inlineStr" and (item := cell.find(tags.inline)) is not None:
        return text_of(item, tags), None, None
    saved = cell.findtext(tags.value)
    formula = cell.findtext(tags.formula) if saved is None or len(cell) > 1 else None
    if formula is not None and not _is_result(saved, kind, book):
        return f"={formula}".strip(), Flaw.UNCALCULATED, None
    saved = saved.strip() if saved else ""
    if kind == "e":
        return saved or "#N/A", Flaw.ERROR, None
    if not saved:
        return "", None, None
    match kind:
        case "s":
            if not saved.isdigit():
                raise ValueError(f"{saved!r} is not the number of a shared string.")
            return book.strings[int(saved)], None, None
        case None | "n":
            return _number(saved, book.styles.get(cell.get("s", "0")), formula is not None)
        case "b":
            return _BOOLEANS[saved.lower()], None, None
        case "d":
            return iso_text(saved), None, None
        case _:
            return unescaped(saved).strip(), None, None


def _is_result(saved: str | None, kind: str | None, book: Book) -> bool:
    """Returns whether a formula was calculated. A library saves nothing, or 0 and a flag."""
    if saved is None:
        return False
    if not saved.strip():
        return kind == "str"  # A result of "".
    return not (book.asks_to_be_calculated and kind != "s" and number_text(saved.strip()) == "0")


@lru_cache(maxsize=4096)  # A log names the same few amounts many times.
def _number(saved: str, style: Style | None, is_formula: bool) -> Cell:
    text = number_text(saved)
    if text is None:
        return saved, Flaw.ERROR, None  # Such as the NaN or INF of the program that wrote it.
    style = style or Style()
    if style.date and (date := style.date.text(float(saved))):
        return date, None, None
    facts = "." in text, style.mark, is_formula and text == "0"
    return text, None, Number(*facts) if any(facts) else None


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
    if len("".join(row.cells)) > LONGEST_CELL < max(map(len, row.cells)):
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
        if (area := _area_at(cells)) and area.first_column in row.zero_formulas:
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
        if last not in ("", first) and _read_cell(book, cell, tags)[1] is Flaw.UNCALCULATED:
            detail = say(
                "The formula in the cells {cells} of the sheet {sheet} was never calculated. "
                "Open the workbook in a spreadsheet program, recalculate it and save it.",
                cells=Quoted(cells),
                sheet=Quoted(tab.name),
            )
            raise Problem(MALFORMED, detail)


def _mentions_merges(chunks: Iterable[bytes]) -> bool:
    overlapping = (before[-32:] + chunk for before, chunk in pairwise(chain([b""], chunks)))
    return any(tag in chunk for chunk in overlapping for tag in _TAGS)


def _later_columns(area: Area) -> int:
    """Returns a bit for each of its columns but the first."""
    count = max(min(area.last_column, MOST_COLUMNS) - area.first_column, 0)
    return ((1 << count) - 1) << (area.first_column + 1)


def _put_together(number: int, sources: Mapping[int, Row], covered: int) -> Row:
    """Returns a row that takes each column's cell from the row that is given for it."""
    filled = [(at, sources[at]) for at in sorted(sources) if sources[at].cell(at)]
    return Row(
        number,
        [sources.get(at, _EMPTY).cell(at) for at in range(filled[-1][0] + 1)],
        flaws={at: row.flaws[at] for at, row in filled if at in row.flaws},
        fractions=[at for at, row in filled if at in row.fractions],
        marks={at: row.marks[at] for at, row in filled if at in row.marks},
        zero_formulas=[at for at, row in filled if at in row.zero_formulas],
        merged=[at for at, row in filled if row.number != number],
        covered=covered,
    )


@lru_cache(maxsize=1024)
def _column_at(name: str) -> int:
    """Returns the index, from zero, of a column such as AB, or of a cell in it."""
    if not (found := re.fullmatch("([A-Za-z]{1,3})[0-9]*", name)):
        raise ValueError(f"{name!r} names no column.")
    number = 0
    for letter in found[1].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _area_at(name: str) -> Area | None:
    """Returns the area of a cell or a range such as A2:B5, or None for whole rows or columns."""
    found = _RANGE.fullmatch(name.upper().replace("$", ""))
    if not found:
        raise ValueError(f"{name!r} names no cells.")
    left, top, right, bottom = found.groups()
    if not (left and top):
        return None
    return Area(int(top), int(bottom or top), _column_at(left), _column_at(right or left))
