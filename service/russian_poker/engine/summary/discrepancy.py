"""What a log keeps of a box that is mispaid, irregular or unchecked."""

from collections.abc import Sequence

from msgspec import Struct

from russian_poker.game.audit.rulings import if_void
from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Ruling
from russian_poker.words.message import Message

_PLAYED = Ruling.STANDS, Ruling.TRIM


class Discrepancy(Struct, frozen=True):
    """A box that is mispaid, irregular or unchecked."""

    box: int
    player: str | None
    verdict: BoxVerdict
    recorded: Recorded | None
    expected: Money | None
    difference: Money | None
    stakes_checked: bool
    reasons: Sequence[tuple[str, Message]]  # The code and message of each cause or fault.
    due_if: Sequence[tuple[Ruling, Money]]  # Each ruling that would close an irregular box.
    irregular_underpaid: Money
    irregular_overpaid: Money
    unverified: Money

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(code for code, _ in self.reasons))

    @property
    def at_issue(self) -> Money:
        beyond = self.irregular_underpaid or self.irregular_overpaid or self.unverified
        return abs(self.difference or beyond)


def discrepancy_of(audit: Audit, audited: BoxAudit) -> Discrepancy:
    box = audited.box
    faults = [fault for fault in audit.review.faults if box.number in fault.touches]
    reasons = audited.causes if audited.due else faults
    return Discrepancy(
        box.number,
        box.player,
        audited.verdict,
        box.recorded,
        audited.expected,
        audited.difference,
        audited.stakes_checked,
        [(str(reason.code), reason.detail) for reason in reasons],
        [(each.ruling, each.expected) for each in audited.rulings if each.expected is not None],
        *_paid_beyond(audited),
    )


def _paid_beyond(audited: BoxAudit) -> tuple[Money, Money, Money]:
    """An irregular box's `irregular_underpaid`, `irregular_overpaid` and `unverified`."""
    recorded = audited.box.recorded
    if audited.due or not recorded:
        return 0, 0, 0
    differences = [each.difference or 0 for each in audited.rulings]
    below = max(-max(differences, default=0), 0)
    if any(each.ruling in _PLAYED for each in audited.rulings):
        return below, max(min(differences), 0), 0
    return below, 0, max(recorded.amount - getattr(if_void(audited.placed), recorded.measure), 0)
