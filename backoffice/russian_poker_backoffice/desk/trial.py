"""A trial of a profile on an export's first rows, through the reader and engine of an audit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from russian_poker.documents.answers import Audited, RefusedRound
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine
from russian_poker.game.audit.verdicts import BoxAudit, BoxVerdict
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Rulebook
from russian_poker.moments import Moment
from russian_poker_backoffice.audit.pipeline import LogJob, Task
from russian_poker_backoffice.audit.report.log import RefusedRounds
from russian_poker_backoffice.audit.report.rounds import Place
from russian_poker_backoffice.desk.outcome import Notice, notices_of
from russian_poker_backoffice.logs.notes import ReadingNotes, unreadable
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.currencies import MarksInTotals
from russian_poker_backoffice.logs.spreadsheets.export import Export
from russian_poker_backoffice.logs.spreadsheets.rounds import PlacedReply
from russian_poker_backoffice.profile_draft.survey import Top, tops_of

_MOST_ROWS = 300  # Of each sheet.


class BoxRead(NamedTuple):
    """A row, as it was read."""

    cells: Sequence[str]
    row: int
    round: Round
    moment: Moment | None
    audit: BoxAudit


class Trial(NamedTuple):
    boxes: Sequence[BoxRead] = ()
    notices: Sequence[Notice] = ()

    @property
    def correct(self) -> int:
        return sum(box.audit.verdict is BoxVerdict.CORRECT for box in self.boxes)


class FirstRows:
    """The top of each sheet, read once so that several profiles can be tried on it."""

    def __init__(self, export: Path, profile: Profile) -> None:
        self.tops = _tops_of(export, export.stat().st_mtime_ns, profile.encoding, (*profile.sheet,))
        self._sheets = [(sheet, rows[:_MOST_ROWS]) for sheet, rows in self.tops]
        self._is_cut = any(len(rows) == _MOST_ROWS for _, rows in self._sheets)

    def cells(self, number: int, sheet: str | None = None) -> Sequence[str]:
        """Returns a row's cells, or none if it is not among these or its sheet is in doubt."""
        named = (rows for each, rows in self._sheets if sheet in (None, each.name))
        found = [row.cells for rows in named for row in rows if row.number == number]
        return found[0] if len(found) == 1 else ()

    def tried(self, profile: Profile, rulebook: Rulebook) -> Trial:
        boxes, refused = [], RefusedRounds()
        try:
            for placed in self._replies(profile, rulebook):
                if isinstance(reply := placed.reply, Audited) and placed.boxes:
                    for box in reply.audit.boxes:
                        at = placed.boxes[box.box.number]
                        cells = self.cells(at.row, at.sheet)
                        boxes.append(BoxRead(cells, at.row, reply.round, placed.moment, box))
                elif isinstance(reply, RefusedRound) and not self._may_be_for_the_cut(reply):
                    refused.add(Place("", placed.first.row), reply)
        except Problem as problem:
            return Trial(notices=Notice.each_of(problem))
        return Trial(boxes, notices_of(refused))

    def _replies(self, profile: Profile, rulebook: Rulebook) -> Iterator[PlacedReply]:
        export = Export(profile, "audit", ReadingNotes())
        for _ in export.gather(sheet._replace(rows=iter(rows)) for sheet, rows in self._sheets):
            pass
        layout = export.layout(MarksInTotals())
        cut_at = {rows[-1].number for _, rows in self._sheets if len(rows) == _MOST_ROWS}
        texts = [round.text() for round in export.rounds() if round.rows[-1].number not in cut_at]
        if export.unread:
            raise unreadable(export.unread)
        job, task = LogJob(rulebook, "audit", profile), Task("", 0, texts, layout)
        source = job.source_for(task)
        for text, reply in job.replies(Engine(rulebook), task, source):
            yield source.placed(text, reply)

    def _may_be_for_the_cut(self, refused: RefusedRound) -> bool:
        """Whether it is a total, whose rows may go on below those that were read."""
        return self._is_cut and any(each.code == "wrong_total" for each in refused.problem.errors)


@lru_cache(maxsize=2)  # A large workbook takes seconds to open.
def _tops_of(export: Path, _written: int, encoding: str | None, sheet: Sequence[str]) -> list[Top]:
    return tops_of(str(export), Profile(encoding=encoding, sheet=sheet))
