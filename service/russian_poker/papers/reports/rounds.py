"""What a report needs of one round, made in whichever process answered it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from russian_poker.engine.summary.brief import AuditBrief, Discrepancy
from russian_poker.engine.summary.log import Brief, brief_of
from russian_poker.formats.results import RefusedRound, Reply
from russian_poker.words.text import isolated


class Place(NamedTuple):
    file: str
    line: int  # In a spreadsheet, the row.

    def __str__(self) -> str:
        return f"{isolated(self.file)}:{self.line}"


class BoxReport(NamedTuple):
    place: Place
    round: AuditBrief
    box: Discrepancy


class RoundReport(Struct, frozen=True, gc=False):
    file: str
    line: int
    brief: Brief
    box_rows: Mapping[int, int] | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def refused(self) -> bool:
        return isinstance(self.brief, RefusedRound)

    def discrepancies(self) -> Iterator[BoxReport]:
        if isinstance(self.brief, AuditBrief):
            for box in self.brief.discrepancies:
                line = (self.box_rows or {}).get(box.box, self.line)
                yield BoxReport(Place(self.file, line), self.brief, box)


def report_round(
    reply: Reply,
    file: str,
    line: int,
    by: Sequence[str] = (),
    box_rows: Mapping[int, int] | None = None,
) -> RoundReport:
    """`box_rows` gives the row of each box of a round from a spreadsheet."""
    brief = brief_of(reply, by)
    if isinstance(brief, AuditBrief) and brief.discrepancies:
        return RoundReport(file, line, brief, box_rows)
    return RoundReport(file, line, brief)
