"""Finds a sheet's header among the rows at its top."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.rows.names import FIELD_BY_FOLDED_NAME, folded

MOST_ROWS_ABOVE = 100
NEEDED = ("round_id", "box", "bet")


class Header(NamedTuple):
    row: int
    cells: list[str]
    fields: list[str | None]  # For each cell.

    @property
    def is_whole(self) -> bool:
        return {*self.fields}.issuperset(NEEDED)

    @property
    def likeness(self) -> tuple[bool, int]:
        """The higher, the more it looks like a header."""
        return self.is_whole, len({*self.fields} - {None})


NO_HEADER = Header(0, [], [])


class Sheet(NamedTuple):
    header: Header
    rows: Iterator[list[str]]  # Those below it.
    name: str | None = None


def find_header(rows: Iterable[list[str]], options: LogOptions) -> Header:
    """Takes the rows up to the header. If there is none, gives the row that comes nearest."""
    renamed = {folded(header): field for field, header in options.columns.items()}
    extras = {*map(folded, options.extras)}
    best = NO_HEADER
    for number, cells in enumerate(islice(rows, MOST_ROWS_ABOVE + 1), 1):
        names = [*map(folded, cells)]
        taken = {*map(renamed.get, names)}
        own = [None if name in extras else FIELD_BY_FOLDED_NAME.get(name) for name in names]
        fields = [
            renamed.get(name) or (None if field in taken else field)
            for name, field in zip(names, own, strict=True)
        ]
        best = max(best, Header(number, cells, fields), key=lambda header: header.likeness)
        if best.is_whole:
            break
    return best
