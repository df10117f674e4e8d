"""One cell's XML into its text."""

from typing import TypeAlias
from xml.etree.ElementTree import Element

from russian_poker.formats.rows.sheet import Flaw
from russian_poker.formats.rows.workbook.book import Book
from russian_poker.formats.rows.workbook.dates import iso_text
from russian_poker.formats.rows.workbook.markup import Tags
from russian_poker.formats.rows.workbook.numbers import number_text
from russian_poker.formats.rows.workbook.strings import text_of, unescaped

# Its text, why that is not its value, and whether it is a number with a decimal point.
Cell: TypeAlias = tuple[str, Flaw | None, bool]

_BOOLEANS = {"1": "True", "true": "True", "0": "False", "false": "False"}


def read_cell(book: Book, cell: Element, tags: Tags) -> Cell:
    kind = cell.get("t")
    if kind == "inlineStr" and (item := cell.find(tags.inline)) is not None:
        return text_of(item, tags), None, False
    saved, formula = cell.findtext(tags.value), cell.findtext(tags.formula)
    if formula is not None and not _is_result(saved, kind, book):
        return f"={formula}".strip(), Flaw.UNCALCULATED, False
    saved = saved.strip() if saved else ""
    if kind == "e":
        return saved or "#N/A", Flaw.ERROR, False
    if not saved:
        return "", None, False
    match kind:
        case "s":
            if not saved.isdigit():
                raise ValueError(f"{saved!r} is not the number of a shared string.")
            return book.strings[int(saved)], None, False
        case None | "n":
            return _number(book, cell, saved)
        case "b":
            return _BOOLEANS[saved.lower()], None, False
        case "d":
            return iso_text(saved), None, False
        case _:
            return unescaped(saved).strip(), None, False


def _is_result(saved: str | None, kind: str | None, book: Book) -> bool:
    """A library that cannot calculate saves nothing, or else 0 and a request to Excel."""
    if saved is None:
        return False
    if not saved.strip():
        return kind == "str"  # A result of "".
    return not (book.asks_to_be_calculated and kind != "s" and number_text(saved.strip()) == "0")


def _number(book: Book, cell: Element, saved: str) -> Cell:
    text = number_text(saved)
    if text is None:
        return saved, Flaw.ERROR, False  # Such as the NaN or INF of the program that wrote it.
    style = book.date_styles.get(cell.get("s", "0"))
    if style and (date := style.text(float(saved))):
        return date, None, False
    return text, None, "." in text
