"""The sheets of an .xlsx workbook, each cell as the text that a person sees in it.

They are read with the standard library's XML parser. The fast readers give a blank for an error
or for a formula with no result, and a blank bet is a fold.
"""

from collections.abc import Iterator, Sequence
from typing import IO

from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.i18n.message import Listed, Message, Quoted, say
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.sheet import Row, Sheet
from russian_poker_backoffice.logs.xlsx.archive import Archive, damage_explained
from russian_poker_backoffice.logs.xlsx.book import Book, Tab, read_book
from russian_poker_backoffice.logs.xlsx.worksheet import as_shown, merges_in, rows_in


def workbook_sheets(file: IO[bytes], wanted: Sequence[str]) -> Iterator[Sheet]:
    """Yields each sheet of cells. Those that are wanted are read, or else all that are visible."""
    with damage_explained():
        book = read_book(Archive(file))
    read = {*(_named(book.tabs, wanted) if wanted else _visible(book.tabs))}
    for tab in book.tabs:
        is_read = tab in read
        yield Sheet(tab.name, _rows(book, tab) if is_read else iter(()), is_read, tab.is_hidden)


def _rows(book: Book, tab: Tab) -> Iterator[Row]:
    with damage_explained():
        yield from as_shown(rows_in(book, tab), merges_in(book.archive, tab))


def _visible(tabs: Sequence[Tab]) -> list[Tab]:
    if visible := [tab for tab in tabs if not tab.is_hidden]:
        return visible
    raise _no_sheet(say("Every sheet of cells is hidden."), tabs)


def _named(tabs: Sequence[Tab], wanted: Sequence[str]) -> list[Tab]:
    known = {_folded(tab.name) for tab in tabs}
    for name in wanted:
        if _folded(name) not in known:
            raise _no_sheet(say("There is no sheet {name}.", name=Quoted(name)), tabs)
    return [tab for tab in tabs if _folded(tab.name) in map(_folded, wanted)]


def _folded(name: str) -> str:
    return name.strip().casefold()


def _no_sheet(cause: Message, tabs: Sequence[Tab]) -> Problem:
    advice = say("--sheet can be: {names}.", names=Listed([Quoted(tab.name) for tab in tabs]))
    return Problem(MALFORMED, Refusal(cause, Cure.SHEET, advice).message)
