"""Cells that are merged down a sheet. The file holds their value in the first row only."""

from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from xml.parsers.expat import ParserCreate

from openpyxl.utils import range_boundaries

from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.rows.names import AMOUNTS, BOX_FIELDS
from russian_poker.formats.rows.sheets.header import Header

_MOST_MERGES = 500_000
_BOX_AMOUNTS = {*AMOUNTS} & {*BOX_FIELDS}


class Merge(NamedTuple):
    first_row: int
    last_row: int
    column: int  # From zero.


def merges_in(sheet: IO[bytes]) -> list[Merge]:
    """They come after the last row of the XML, and openpyxl's streaming reader drops them."""
    merges: list[Merge] = []

    def note(tag: str, attributes: dict[str, str]) -> None:
        if not tag.endswith("mergeCell"):
            return
        column, first_row, _, last_row = range_boundaries(attributes["ref"])
        if column and first_row and last_row and last_row > first_row:
            merges.append(Merge(first_row, last_row, column - 1))
        if len(merges) > _MOST_MERGES:
            detail = f"This sheet has more than {_MOST_MERGES:,} merged cells."
            raise Problem(TOO_LARGE, f"{detail} Export it with a value in every row.")

    parser = ParserCreate()
    parser.StartElementHandler = note
    parser.ParseFile(sheet)
    return merges


def filled_down(
    rows: Iterable[list[str]], merges: Iterable[Merge], header: Header
) -> Iterator[list[str]]:
    """The rows below the header, each with what a person sees in it."""
    width, box = len(header.cells), header.fields.index("box")
    waiting = sorted(
        (each for each in merges if each.first_row > header.row and each.column < width),
        reverse=True,
    )
    above: dict[int, tuple[Merge, str]] = {}
    for number, cells in enumerate(rows, header.row + 1):
        cells += [""] * (width - len(cells))
        above = {
            at: (merge, text) for at, (merge, text) in above.items() if number <= merge.last_row
        }
        for at, (merge, text) in above.items():
            # Over two boxes, 20 could be each one's or their sum. These words get it refused.
            is_amount = header.fields[at] in _BOX_AMOUNTS and any(map(str.isdigit, text))
            is_ambiguous = is_amount and box not in above
            shown = f"a cell merged with row {merge.first_row}" if is_ambiguous else text
            cells[at] = cells[at] or shown
        while waiting and waiting[-1].first_row == number:
            merge = waiting.pop()
            above[merge.column] = merge, cells[merge.column]
        yield cells
