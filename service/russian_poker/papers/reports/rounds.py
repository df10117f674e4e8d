"""What a report needs of one round, made in whichever process answered it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from russian_poker.engine.summary.figures import AuditFigures, Discrepancy
from russian_poker.engine.summary.log import Figures, figures_of
from russian_poker.formats.results import Entry, Refused
from russian_poker.words.text import isolated


class Place(NamedTuple):
    file: str
    line: int  # In a spreadsheet, the row.

    def __str__(self) -> str:
        return f"{isolated(self.file)}:{self.line}"


class BoxReport(NamedTuple):
    place: Place
    round: AuditFigures
    box: Discrepancy


class RoundReport(Struct, frozen=True, gc=False):
    file: str
    line: int
    figures: Figures
    box_rows: Mapping[int, int] | None = None

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    @property
    def refused(self) -> bool:
        return isinstance(self.figures, Refused)

    def discrepancies(self) -> Iterator[BoxReport]:
        if isinstance(self.figures, AuditFigures):
            for box in self.figures.discrepancies:
                line = (self.box_rows or {}).get(box.box, self.line)
                yield BoxReport(Place(self.file, line), self.figures, box)


def report_round(
    entry: Entry,
    file: str,
    line: int,
    by: Sequence[str] = (),
    box_rows: Mapping[int, int] | None = None,
) -> RoundReport:
    """`box_rows` gives the row of each box of a round from a spreadsheet."""
    figures = figures_of(entry, by)
    if isinstance(figures, AuditFigures) and figures.discrepancies:
        return RoundReport(file, line, figures, box_rows)
    return RoundReport(file, line, figures)
