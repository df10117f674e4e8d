"""Merged cells. The first of them shows its value, and any that the others still hold is stale."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from typing import NamedTuple

from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.rows.sheet import MOST_COLUMNS, Row
from russian_poker.formats.rows.workbook.archive import Archive
from russian_poker.formats.rows.workbook.book import Tab
from russian_poker.formats.rows.workbook.places import Area, area_at
from russian_poker.words.message import say
from russian_poker.words.values import Quoted

_MOST_MERGES = 500_000
# In UTF-8, and in UTF-16 of either byte order.
_TAGS = (b"mergeCell", "mergeCell".encode("utf-16-le")[:-1])
_EMPTY = Row(0, [])


class Merges(NamedTuple):
    down: list[Area]
    # By row, a bit for each column that is covered from the left. 1C merges nearly every cell so.
    across: defaultdict[int, int]


def merges_in(archive: Archive, tab: Tab) -> Merges:
    """They follow the last row, so they cost a reading of their own where there are any."""
    merges = Merges([], defaultdict(int))
    if not _mentions_merges(archive.chunks(tab.part)):
        return merges
    for merge in archive.elements(tab.part, "mergeCells", "mergeCell"):
        area = area_at(merge.attrib["ref"])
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
        tops = {at: top for at, (_, top) in above.items() if _text(row, at) != _text(top, at)}
        own = [at for at, text in enumerate(row.cells) if text and not covered >> at & 1]
        if any(at not in tops for at in own):
            yield _put_together(row.number, dict.fromkeys(own, row) | tops)


def _mentions_merges(chunks: Iterable[bytes]) -> bool:
    overlapping = (before[-32:] + chunk for before, chunk in pairwise(chain([b""], chunks)))
    return any(tag in chunk for chunk in overlapping for tag in _TAGS)


def _later_columns(area: Area) -> int:
    """Returns a bit for each of its columns but the first."""
    count = max(min(area.last_column, MOST_COLUMNS) - area.first_column, 0)
    return ((1 << count) - 1) << (area.first_column + 1)


def _text(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def _put_together(number: int, sources: Mapping[int, Row]) -> Row:
    """Returns a row that takes each column's cell from the row that is given for it."""
    filled = [(at, sources[at]) for at in sorted(sources) if _text(sources[at], at)]
    return Row(
        number,
        [_text(sources.get(at, _EMPTY), at) for at in range(filled[-1][0] + 1)],
        flaws={at: row.flaws[at] for at, row in filled if at in row.flaws},
        fractions=[at for at, row in filled if at in row.fractions],
        marks={at: row.marks[at] for at, row in filled if at in row.marks},
        zero_formulas=[at for at, row in filled if at in row.zero_formulas],
        merged={at: row.number for at, row in filled if row.number != number},
    )
