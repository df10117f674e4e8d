"""The causes and the debt that are reported for an audited box.

Every report and statement prints this judgement, and none works out one of its own.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from russian_poker.game.audit.mistakes import Cause
from russian_poker.game.audit.rulings import if_void
from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Ruling

OTHER_MEASURE = "other_measure"  # The one cause under which the right money changed hands.
UNEXPLAINED = "unexplained"
_BROAD = "wrong_odds", "wrong_outcome"  # They try so many figures that they often fit by chance.
_PLAYED = Ruling.STANDS, Ruling.TRIM


class Certainty(Enum):
    CERTAIN = auto()
    AT_LEAST = auto()  # The box is irregular, and no ruling leaves a smaller debt.
    IN_DOUBT = auto()  # Only a mistake in the record fits, and none in the payment.


class Judgement(Struct, frozen=True):
    causes: Sequence[Cause] = ()  # The most specific first.
    difference: Money = 0  # The debt: paid less due, so above zero the player owes it.
    certainty: Certainty = Certainty.CERTAIN
    unverified: Money = 0  # Paid above a void on a box that no ruling lets play. It is no debt.

    @property
    def codes(self) -> tuple[str, ...]:
        """The set of causes, in order. One mistake can fit in several ways."""
        return tuple(dict.fromkeys(cause.code for cause in self.causes))

    @property
    def cause(self) -> str:
        """The code that stands for the set, where there is room for only one."""
        return self.causes[0].code if self.causes else UNEXPLAINED

    @property
    def underpaid(self) -> Money:
        return max(-self.difference, 0)

    @property
    def overpaid(self) -> Money:
        return max(self.difference, 0)


def judge_box(audited: BoxAudit, *, from_log: bool) -> Judgement:
    """Returns the judgement of a box, which depends on its own round alone.

    A log's column has one measure, so a figure from a log is never excused as another measure.
    """
    recorded = audited.box.recorded
    if recorded is None or audited.difference == 0:
        return Judgement()
    if audited.difference is None:
        return _before_a_ruling(audited, recorded)
    in_payment = [cause for cause in audited.causes if cause.code != OTHER_MEASURE]
    in_record = [cause for cause in audited.causes if cause.code == OTHER_MEASURE and not from_log]
    specific = [cause for cause in in_payment if cause.code not in _BROAD]
    certainty = Certainty.IN_DOUBT if in_record and not in_payment else Certainty.CERTAIN
    return Judgement([*(specific or in_payment), *in_record], audited.difference, certainty)


def _before_a_ruling(audited: BoxAudit, recorded: Recorded) -> Judgement:
    """Returns what is owed on an irregular box whichever way it is ruled."""
    differences = [each.difference or 0 for each in audited.rulings]
    if (harshest := max(differences, default=0)) < 0:
        return Judgement((), harshest, Certainty.AT_LEAST)
    if any(each.ruling in _PLAYED for each in audited.rulings):
        return Judgement((), max(min(differences), 0), Certainty.AT_LEAST)
    above_void = recorded.amount - getattr(if_void(audited.placed), recorded.measure)
    return Judgement((), 0, Certainty.AT_LEAST, unverified=max(above_void, 0))
