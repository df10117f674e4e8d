"""Who is owed what: a verdict for each box, and one for the round."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.audit.dispute import Dispute
from russian_poker.audit.mistakes import Cause, find_causes
from russian_poker.game.legality import Review
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Round
from russian_poker.game.ruleset import Rulebook
from russian_poker.game.settlement import BoxSettlement, Settlement, settle


class Verdict(StrEnum):
    CORRECT = auto()
    MISPAID = auto()
    IRREGULAR = auto()


class BoxVerdict(StrEnum):
    CORRECT = auto()
    UNDERPAID = auto()
    OVERPAID = auto()
    UNCHECKED = auto()
    IRREGULAR = auto()


class BoxAudit(Struct, frozen=True):
    box: Box
    verdict: BoxVerdict
    due: BoxSettlement | None = None  # None if the box is irregular.
    expected: Money | None = None
    difference: Money | None = None  # Recorded less expected.
    causes: Sequence[Cause] = ()

    @property
    def stakes_checked(self) -> bool:
        """A payout cannot show a lost stake that the dealer left on the table."""
        recorded = self.box.recorded
        return bool(self.due and recorded and recorded.measure != "payout")


class Audit(Struct, frozen=True):
    round: Round
    review: Review
    verdict: Verdict
    boxes: Sequence[BoxAudit]
    settlement: Settlement | None  # None if the round is irregular.


def audit(round: Round, review: Review, rulebook: Rulebook) -> Audit:
    """Audits a round whose record has no gap. The sound boxes of an irregular one are checked."""
    settlement = (
        settle(round, review.dealer, review.plays) if review.dealer and review.plays else None
    )
    sound = {due.box.number: due for due in settlement.boxes} if settlement else {}
    boxes = [
        _audit_box(round, review, sound[box.number], rulebook)
        if box.number in sound
        else BoxAudit(box, BoxVerdict.IRREGULAR)
        for box in sorted(round.boxes, key=lambda box: box.number)
    ]
    if review.faults:
        return Audit(round, review, Verdict.IRREGULAR, boxes, None)
    mispaid = any(box.difference for box in boxes)
    return Audit(round, review, Verdict.MISPAID if mispaid else Verdict.CORRECT, boxes, settlement)


def _audit_box(round: Round, review: Review, due: BoxSettlement, rulebook: Rulebook) -> BoxAudit:
    recorded = due.box.recorded
    if recorded is None:
        return BoxAudit(due.box, BoxVerdict.UNCHECKED, due)
    expected = getattr(due.totals, recorded.measure)
    difference = recorded.amount - expected
    if not difference:
        return BoxAudit(due.box, BoxVerdict.CORRECT, due, expected, difference)
    verdict = BoxVerdict.OVERPAID if difference > 0 else BoxVerdict.UNDERPAID
    causes = find_causes(Dispute(round, review, due, recorded, rulebook))
    return BoxAudit(due.box, verdict, due, expected, difference, causes)
