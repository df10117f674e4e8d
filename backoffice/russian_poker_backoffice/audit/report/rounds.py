"""What a report keeps of one round and its boxes, made in the process that audited it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from russian_poker.documents.answers import RefusedRound
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import say
from russian_poker.labels import label_for
from russian_poker.moments import Moment
from russian_poker.rendering.formatters import Joined
from russian_poker_backoffice.audit.details import AuditDetails, Discrepancy, RoundDetails
from russian_poker_backoffice.audit.report.names import day_name
from russian_poker_backoffice.audit.screens import PLAYER, Luck
from russian_poker_backoffice.logs.notes import RowNumber

DEALER = "dealer"


class Place(NamedTuple):
    """Where a round or a box is in the input."""

    file: str
    line: int  # In a spreadsheet, the row.

    @classmethod
    def of(cls, file: str, at: RowNumber) -> "Place":
        return cls(file if at.sheet is None else f"{file}[{at.sheet}]", at.row)


class RoundFacts(Struct, frozen=True):
    """What it takes to find a round again, in the log and on camera."""

    number: int  # Its position among all the rounds read, from 1.
    round_id: str | None
    labels: Mapping[str, str]
    currency: str | None
    digest: str
    moment: Moment

    def label(self, usual_name: str) -> str:
        return label_value(usual_name, self.labels)

    @property
    def when(self) -> list[Value]:
        """The date and time as far as the log gives them. A gaming day is apart from its time."""
        day, time = day_name(self.moment.date), self.moment.clock
        if not self.moment.is_gaming_day:
            return [Joined([*filter(None, [day, time])])] if day or time else []
        gaming_day = say("gaming day {day}", day=day)
        return [gaming_day, say("clock time {time}", time=time)] if time else [gaming_day]


class BoxReport(NamedTuple):
    """A box that was mispaid, irregular or not checked, with its round and its place."""

    place: Place
    round: RoundFacts
    box: Discrepancy

    @property
    def player(self) -> str | None:
        """The player to whom the money is owed: the box's own, or else the round's."""
        return self.box.player or self.round.labels.get(PLAYER)


class BoxToCheck(NamedTuple):
    """A box that a finding may rest on."""

    place: Place
    round: RoundFacts
    box: int
    player: str | None
    kind: BoxVerdict | Luck
    amount: Money  # What it was mispaid by or, if it was lucky, its net.
    causes: tuple[str, ...] = ()


class RoundReport(Struct, frozen=True, gc=False):
    """One round's result, with its place in the input."""

    place: Place
    details: RoundDetails
    box_places: Mapping[int, Place] | None = None

    @property
    def refused(self) -> bool:
        return isinstance(self.details, RefusedRound)

    def place_of(self, box: int) -> Place:
        return (self.box_places or {}).get(box, self.place)

    def boxes(self, facts: RoundFacts, boxes: Iterable[Discrepancy]) -> list[BoxReport]:
        return [BoxReport(self.place_of(box.box), facts, box) for box in boxes]


def label_value(usual_name: str, labels: Mapping[str, str]) -> str:
    """Returns a label's value, whatever the log calls that label, or "" if it has none."""
    return labels.get(_label_for(usual_name, *labels), "")


@lru_cache(maxsize=256)
def _label_for(usual_name: str, *names: str) -> str:
    return label_for(usual_name, names) or ""


def facts_of(details: AuditDetails, number: int = 0) -> RoundFacts:
    return RoundFacts(
        number, details.round_id, details.labels, details.currency, details.digest, details.moment
    )


def has_boxes_to_list(details: AuditDetails) -> bool:
    return bool(details.discrepancies or details.unchecked or (details.luck and details.luck.boxes))


def report_round(
    details: RoundDetails, place: Place, file: str, box_rows: Mapping[int, RowNumber] | None
) -> RoundReport:
    """Returns the result with its place. `box_rows` gives each box's row in a spreadsheet."""
    if box_rows and isinstance(details, AuditDetails) and has_boxes_to_list(details):
        return RoundReport(place, details, {box: Place.of(file, box_rows[box]) for box in box_rows})
    return RoundReport(place, details)


def place_name(place: Place) -> Value:
    return Joined([place.file, str(place.line)], ":")
