"""One cell's XML into its text."""

from typing import NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from russian_poker.formats.rows.sheet import Flaw
from russian_poker.formats.rows.workbook.book import Book
from russian_poker.formats.rows.workbook.dates import iso_text
from russian_poker.formats.rows.workbook.markup import Tags
from russian_poker.formats.rows.workbook.numbers import number_text
from russian_poker.formats.rows.workbook.strings import text_of, unescaped
from russian_poker.formats.rows.workbook.styles import Style


class Number(NamedTuple):
    """What a number's text does not tell."""

    is_fraction: bool
    mark: str | None  # The currency that its format shows.
    is_zero_formula: bool


# Its text, why that is not its value, and what more there is to say if it is a number.
Cell: TypeAlias = tuple[str, Flaw | None, Number | None]

_BOOLEANS = {"1": "True", "true": "True", "0": "False", "false": "False"}
_PLAIN = Style()


def read_cell(book: Book, cell: Element, tags: Tags) -> Cell:
    kind = cell.get("t")
    if kind == "inlineStr" and (item := cell.find(tags.inline)) is not None:
        return text_of(item, tags), None, None
    saved, formula = cell.findtext(tags.value), cell.findtext(tags.formula)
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
            return _number(book, cell, saved, is_formula=formula is not None)
        case "b":
            return _BOOLEANS[saved.lower()], None, None
        case "d":
            return iso_text(saved), None, None
        case _:
            return unescaped(saved).strip(), None, None


def _is_result(saved: str | None, kind: str | None, book: Book) -> bool:
    """A library that cannot calculate saves nothing, or else 0 and a request to Excel."""
    if saved is None:
        return False
    if not saved.strip():
        return kind == "str"  # A result of "".
    return not (book.asks_to_be_calculated and kind != "s" and number_text(saved.strip()) == "0")


def _number(book: Book, cell: Element, saved: str, is_formula: bool) -> Cell:
    text = number_text(saved)
    if text is None:
        return saved, Flaw.ERROR, None  # Such as the NaN or INF of the program that wrote it.
    style = book.styles.get(cell.get("s", "0"), _PLAIN)
    if style.date and (date := style.date.text(float(saved))):
        return date, None, None
    facts = "." in text, style.mark, is_formula and text == "0"
    return text, None, Number(*facts) if any(facts) else None
