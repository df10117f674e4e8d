"""Cells that are merged down a sheet. The file holds their value in the first row only."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise

from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.rows.sheet import Row
from russian_poker.formats.rows.workbook.archive import Archive
from russian_poker.formats.rows.workbook.book import Tab
from russian_poker.formats.rows.workbook.places import Area, area_at
from russian_poker.words.message import say
from russian_poker.words.values import Quoted

_MOST_MERGES = 500_000
# In UTF-8, and in UTF-16 of either byte order.
_TAGS = (b"mergeCell", "mergeCell".encode("utf-16-le")[:-1])


def merges_in(archive: Archive, tab: Tab) -> list[Area]:
    """They follow the last row, so they cost a reading of their own where there are any."""
    merges: list[Area] = []
    if not _mentions_merges(archive.chunks(tab.part)):
        return merges
    for merge in archive.elements(tab.part, "mergeCells", "mergeCell"):
        if (area := area_at(merge.attrib["ref"])) and area.last_row > area.first_row:
            merges.append(area)
        if len(merges) > _MOST_MERGES:
            detail = say(
                "The sheet {sheet} has more than {limit} merged cells. "
                "Export it with a value in every row.",
                sheet=Quoted(tab.name),
                limit=_MOST_MERGES,
            )
            raise Problem(TOO_LARGE, detail)
    return merges


def filled_down(rows: Iterable[Row], merges: Iterable[Area]) -> Iterator[Row]:
    waiting = sorted(merges, reverse=True)
    above: dict[int, tuple[Row, int]] = {}  # By column: the row with the value, and the last.
    for row in rows:
        if above:
            above = {at: (top, last) for at, (top, last) in above.items() if row.number <= last}
            if sources := {at: top for at, (top, _) in above.items() if not _holds(row, at)}:
                _fill(row, sources)
        while waiting and waiting[-1].first_row <= row.number:
            merge = waiting.pop()
            if merge.first_row == row.number and _holds(row, merge.first_column):
                above[merge.first_column] = row, merge.last_row
        yield row


def _mentions_merges(chunks: Iterable[bytes]) -> bool:
    overlapping = (before[-32:] + chunk for before, chunk in pairwise(chain([b""], chunks)))
    return any(tag in chunk for chunk in overlapping for tag in _TAGS)


def _holds(row: Row, column: int) -> bool:
    return column < len(row.cells) and bool(row.cells[column])


def _fill(row: Row, sources: Mapping[int, Row]) -> None:
    row.cells += [""] * (max(sources) + 1 - len(row.cells))
    for at, top in sources.items():
        row.cells[at] = top.cells[at]
    row.merged = {at: top.number for at, top in sources.items()}
    flaws = {at: top.flaws[at] for at, top in sources.items() if at in top.flaws}
    fractions = [at for at, top in sources.items() if at in top.fractions]
    row.flaws, row.fractions = {**row.flaws, **flaws}, sorted([*row.fractions, *fractions])
