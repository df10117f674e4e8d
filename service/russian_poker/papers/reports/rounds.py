"""What a report needs of one round, made in whichever process answered it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct

from russian_poker.engine.summary.brief import AuditBrief, Discrepancy
from russian_poker.engine.summary.log import Brief
from russian_poker.formats.results import RefusedRound
from russian_poker.formats.rows.account import RowNumber


class Place(NamedTuple):
    file: str
    line: int  # In a spreadsheet, the row.

    @classmethod
    def of(cls, file: str, at: RowNumber) -> "Place":
        return cls(file if at.sheet is None else f"{file}[{at.sheet}]", at.row)


class BoxReport(NamedTuple):
    place: Place
    round: AuditBrief
    box: Discrepancy


class RoundReport(Struct, frozen=True, gc=False):
    place: Place
    brief: Brief
    box_places: Mapping[int, Place] | None = None

    @property
    def refused(self) -> bool:
        return isinstance(self.brief, RefusedRound)

    def discrepancies(self) -> Iterator[BoxReport]:
        if isinstance(self.brief, AuditBrief):
            for box in self.brief.discrepancies:
                yield BoxReport((self.box_places or {}).get(box.box, self.place), self.brief, box)


def report_round(
    brief: Brief, place: Place, file: str, box_rows: Mapping[int, RowNumber] | None
) -> RoundReport:
    """`box_rows` gives the row of each box of a round from a spreadsheet."""
    if box_rows and isinstance(brief, AuditBrief) and brief.discrepancies:
        return RoundReport(place, brief, {box: Place.of(file, box_rows[box]) for box in box_rows})
    return RoundReport(place, brief)
