"""Who is owed what: a verdict for each box, and one for the round."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.game.audit.mistakes import Cause, MispaidBox, find_causes
from russian_poker.game.audit.rulings import settle_by_ruling
from russian_poker.game.ledger import Line, Totals
from russian_poker.game.legality.review import Review
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Round, Ruling
from russian_poker.game.settlement import BoxSettlement, Settlement, settle_box, totalled
from russian_poker.game.wagers import stakes_of
from russian_poker.game.wagers.wager import Stake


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


class RulingFigure(Struct, frozen=True):
    """What an irregular box would be due under one ruling."""

    ruling: Ruling
    totals: Totals
    lines: Sequence[Line]  # Empty if the ruling takes the box out of play.
    expected: Money | None  # In the recorded measure. None if nothing was recorded.
    difference: Money | None


class BoxAudit(Struct, frozen=True):
    box: Box
    verdict: BoxVerdict
    due: BoxSettlement | None = None  # None if the box is irregular.
    expected: Money | None = None
    difference: Money | None = None  # Recorded less expected.
    causes: Sequence[Cause] = ()
    # Only for an irregular box: what it put down, and how it could be closed.
    placed: Sequence[Stake] = ()
    rulings: Sequence[RulingFigure] = ()

    @property
    def stakes_checked(self) -> bool:
        """Whether the record covers stakes. A payout cannot show a lost one left on the table."""
        recorded = self.box.recorded
        return bool(self.due and recorded and recorded.measure != "payout")


class Audit(Struct, frozen=True):
    round: Round
    review: Review
    verdict: Verdict
    boxes: Sequence[BoxAudit]

    @property
    def settlement(self) -> Settlement | None:
        """The settlement that was due, or None if the round is irregular. It is made on demand."""
        if self.review.faults:
            return None
        return totalled(self.round, self.review.dealer, [box.due for box in self.boxes if box.due])


def audit(round: Round, review: Review) -> Audit:
    """Audits a round whose record has no gap. The sound boxes of an irregular one are checked."""
    boxes = [
        _audit_box(round, review, settle_box(round, review.dealer, play)) for play in review.plays
    ]
    if review.faults:
        sound = {play.box.number for play in review.plays}
        boxes += [_irregular(round, review, box) for box in round.boxes if box.number not in sound]
        boxes.sort(key=lambda audited: audited.box.number)
        return Audit(round, review, Verdict.IRREGULAR, boxes)
    mispaid = any(box.difference for box in boxes)
    return Audit(round, review, Verdict.MISPAID if mispaid else Verdict.CORRECT, boxes)


def _audit_box(round: Round, review: Review, due: BoxSettlement) -> BoxAudit:
    recorded = due.box.recorded
    if recorded is None:
        return BoxAudit(due.box, BoxVerdict.UNCHECKED, due)
    expected = getattr(due.totals, recorded.measure)
    difference = recorded.amount - expected
    if not difference:
        return BoxAudit(due.box, BoxVerdict.CORRECT, due, expected, difference)
    verdict = BoxVerdict.OVERPAID if difference > 0 else BoxVerdict.UNDERPAID
    causes = find_causes(MispaidBox(round, review, due, recorded))
    return BoxAudit(due.box, verdict, due, expected, difference, causes)


def _irregular(round: Round, review: Review, box: Box) -> BoxAudit:
    placed = stakes_of(box, round.ruleset.rules)
    rulings = [_figure(box, *each) for each in settle_by_ruling(round, review, box, placed)]
    return BoxAudit(box, BoxVerdict.IRREGULAR, placed=placed, rulings=rulings)


def _figure(box: Box, ruling: Ruling, totals: Totals, lines: Sequence[Line]) -> RulingFigure:
    if box.recorded is None:
        return RulingFigure(ruling, totals, lines, None, None)
    expected = getattr(totals, box.recorded.measure)
    return RulingFigure(ruling, totals, lines, expected, box.recorded.amount - expected)
