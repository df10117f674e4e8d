"""What a report needs of one round, made in whichever process answered it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.engine.summary.log import Brief
from russian_poker.engine.summary.luck import PLAYER, Luck
from russian_poker.formats.results import RefusedRound
from russian_poker.formats.rows.account import RowNumber
from russian_poker.formats.rows.labels import label_for
from russian_poker.formats.rows.moments import Moment
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money
from russian_poker.words.message import say
from russian_poker.words.voice import Value


class Place(NamedTuple):
    file: str
    line: int  # In a spreadsheet, the row.

    @classmethod
    def of(cls, file: str, at: RowNumber) -> "Place":
        return cls(file if at.sheet is None else f"{file}[{at.sheet}]", at.row)


class RoundFacts(Struct, frozen=True):
    """Enough to find a round again, in the log and on camera."""

    number: int  # Among all that were read.
    round_id: str | None
    labels: Mapping[str, str]
    currency: str | None
    digest: str
    moment: Moment

    def label(self, usual_name: str) -> str:
        return self.labels.get(label_for(usual_name, [*self.labels]) or "", "")

    @property
    def when(self) -> Value:
        """The date and time in words, or "" if the log gives neither."""
        date, time = str(self.moment.date), self.moment.clock
        if not self.moment.is_gaming_day:
            return f"{date} {time}".strip()
        if not time:
            return say("gaming day {day}", day=date)
        return say("gaming day {day}, clock time {time}", day=date, time=time)


class BoxReport(NamedTuple):
    place: Place
    round: RoundFacts
    box: Discrepancy

    @property
    def player(self) -> str | None:
        """Whom the money is owed to."""
        return self.box.player or self.round.labels.get(PLAYER)


class Exhibit(NamedTuple):
    """A box that a finding may rest on."""

    place: Place
    round: RoundFacts
    box: int
    player: str | None
    kind: BoxVerdict | Luck
    amount: Money  # What it was mispaid by or, if it was lucky, its net.
    causes: tuple[str, ...] = ()


class RoundReport(Struct, frozen=True, gc=False):
    place: Place
    brief: Brief
    box_places: Mapping[int, Place] | None = None

    @property
    def refused(self) -> bool:
        return isinstance(self.brief, RefusedRound)

    def place_of(self, box: int) -> Place:
        return (self.box_places or {}).get(box, self.place)

    def boxes(self, facts: RoundFacts, boxes: Iterable[Discrepancy]) -> list[BoxReport]:
        return [BoxReport(self.place_of(box.box), facts, box) for box in boxes]


def facts_of(brief: AuditBrief, number: int = 0) -> RoundFacts:
    return RoundFacts(
        number, brief.round_id, brief.labels, brief.currency, brief.digest, brief.moment
    )


def has_boxes_to_list(brief: AuditBrief) -> bool:
    return bool(brief.discrepancies or brief.unchecked or (brief.luck and brief.luck.boxes))


def report_round(
    brief: Brief, place: Place, file: str, box_rows: Mapping[int, RowNumber] | None
) -> RoundReport:
    """`box_rows` gives the row of each box of a round from a spreadsheet."""
    if box_rows and isinstance(brief, AuditBrief) and has_boxes_to_list(brief):
        return RoundReport(place, brief, {box: Place.of(file, box_rows[box]) for box in box_rows})
    return RoundReport(place, brief)
