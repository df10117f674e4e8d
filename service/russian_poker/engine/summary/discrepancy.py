"""What a log keeps of a box that is mispaid, irregular or unchecked."""

from collections.abc import Sequence

from msgspec import Struct

from russian_poker.game.audit.judgement import OTHER_MEASURE, Judgement, judge_box
from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Ruling
from russian_poker.words.message import Message


class Discrepancy(Struct, frozen=True):
    """A box that is mispaid, irregular or unchecked."""

    box: int
    player: str | None
    verdict: BoxVerdict
    recorded: Recorded | None
    expected: Money | None
    difference: Money | None  # None unless the box is mispaid.
    stakes_checked: bool
    judgement: Judgement
    fits_other_measure: bool  # No box is excused by it, but many show a column that is misread.
    faults: Sequence[tuple[str, Message]]  # The code and message of each that touches the box.
    due_if: Sequence[tuple[Ruling, Money]]  # Each ruling that would close an irregular box.

    @property
    def reasons(self) -> Sequence[tuple[str, Message]]:
        """The code and message of each cause, or of each fault if the box is irregular."""
        return self.faults or self.judgement.causes

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(code for code, _ in self.reasons))

    @property
    def irregular_underpaid(self) -> Money:
        return 0 if self.difference else self.judgement.underpaid

    @property
    def irregular_overpaid(self) -> Money:
        return 0 if self.difference else self.judgement.overpaid

    @property
    def unverified(self) -> Money:
        return self.judgement.unverified

    @property
    def at_issue(self) -> Money:
        return abs(self.judgement.difference) or self.unverified


def discrepancy_of(audit: Audit, audited: BoxAudit) -> Discrepancy:
    box = audited.box
    faults = () if audited.due else audit.review.faults
    return Discrepancy(
        box.number,
        box.player,
        audited.verdict,
        box.recorded,
        audited.expected,
        audited.difference,
        audited.stakes_checked,
        judge_box(audited, from_log=True),
        any(cause.code == OTHER_MEASURE for cause in audited.causes),
        [(str(fault.code), fault.detail) for fault in faults if box.number in fault.touches],
        [(each.ruling, each.expected) for each in audited.rulings if each.expected is not None],
    )
