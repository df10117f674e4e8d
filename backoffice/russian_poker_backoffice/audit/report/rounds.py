"""What a report needs of one round, made in whichever process answered it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from russian_poker.batches.brief import AuditBrief, Discrepancy
from russian_poker.batches.summary import Brief
from russian_poker.batches.totals import CauseSet
from russian_poker.documents.answers import RefusedRound
from russian_poker.game.audit.judgement import UNEXPLAINED
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Money
from russian_poker.i18n.formatter import Formatter, Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.labels import label_for
from russian_poker.moments import Moment
from russian_poker.rendering.formatters import Beside, Figure
from russian_poker_backoffice.audit.screens import PLAYER, Luck
from russian_poker_backoffice.logs.notes import RowNumber

# MERGED rounds: What a report needs of one round, made in whichever process answered it.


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


# MERGED names: What a report calls a cause, a rate and a place in the input.

CAUSES = {
    "cap_not_applied": say("Cap not applied"),
    "ruling_not_followed": say("Not paid as ruled"),
    "second_combination_missed": say("Second combination missed"),
    "insurance_not_paid": say("Insurance not paid"),
    "insurance_taken_in_error": say("Insurance taken in error"),
    "insurance_not_taken": say("Insurance not taken"),
    "bonus_not_paid": say("Bonus not paid"),
    "dealer_bonus_not_paid": say("Dealer's bonus not paid"),
    "instant_not_paid": say("Instant win not paid"),
    "no_game_odds_missed": say("No-game odds missed"),
    "ante_paid_in_error": say("Ante paid in error"),
    "ante_not_paid": say("Ante not paid"),
    "fee_not_taken": say("Fee not taken"),
    "odds_on_ante": say("Odds on ante"),
    "second_combination_not_due": say("Second combination not due"),
    "wrong_odds": say("Wrong odds"),
    "wrong_outcome": say("Wrong outcome"),
    UNEXPLAINED: say("Unexplained"),
}
KINDS = {
    BoxVerdict.UNDERPAID: say("Underpaid"),
    BoxVerdict.OVERPAID: say("Overpaid"),
    BoxVerdict.IRREGULAR: say_as("a box's verdict", "Irregular"),
    BoxVerdict.UNCHECKED: say_as("a box's verdict", "Not checked"),
    Luck.STRONG_DEALS: say("Strong hand dealt"),
    Luck.STRONG_DEALER_HANDS: say("Dealer's strong hand"),
    Luck.LUCKY_BLUFFS: say("Bluff met no game"),
}
UNNAMED = say_as("in place of a name", "(none)")
IN_CONFLICT = say_as("of one round", "in conflict")
SUMS = {  # The fields of a debt's sums.
    "underpaid": say("Underpaid"),
    "overpaid": say("Overpaid"),
    "irregular_underpaid": say("Irregular, underpaid"),
    "irregular_overpaid": say("Irregular, overpaid"),
}


class _Lowercased(Struct, frozen=True):
    name: Value

    def localize(self, formatter: Formatter) -> str:
        return formatter(self.name).lower()


def causes_name(causes: CauseSet) -> Value:
    """Returns a name such as "Ante paid in error, or fee not taken"."""
    name: Value = CAUSES[causes[0]]
    for code in causes[1:]:
        name = say("{one}, or {other}", one=name, other=_Lowercased(CAUSES[code]))
    return name


def place_name(place: Place) -> Value:
    return Beside([place.file, str(place.line)], ":")


def percent(rate: float) -> Message:
    return per_hundred(f"{100 * rate:.2f}" if 0 < rate < 0.001 else f"{100 * rate:.1f}")


def per_hundred(digits: str) -> Message:
    return say("{number}%", number=Figure(digits))
