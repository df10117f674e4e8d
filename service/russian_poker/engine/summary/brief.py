"""What a summary needs of one audit: little enough to send between processes."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from msgspec import Struct

from russian_poker.engine.summary.luck import PLAYER, RoundLuck, luck_of
from russian_poker.formats.rows.labels import Key, key_of
from russian_poker.game.audit.rulings import if_void
from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict, Verdict
from russian_poker.game.cards import UNSEEN
from russian_poker.game.money import Money
from russian_poker.game.round import Measure, Recorded, Ruling
from russian_poker.words.message import Message

_PLAYED = Ruling.STANDS, Ruling.TRIM

# A player's part in a round: the player, their checked boxes, their stakes and net due.
Seat: TypeAlias = tuple[str | None, int, Money, Money]
# Its name, its digest, and whether it differs from the known ruleset of that name.
RulesetName: TypeAlias = tuple[str, str, bool]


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


class AuditBrief(Struct, frozen=True, gc=False):
    round_id: str | None
    deal: str | Key  # What tells it from another with its id: cards or, with none seen, labels.
    digest: str
    paid: str  # Each box's measure, with its figure unless that follows from the digest.
    labels: Mapping[str, str]
    varying: Sequence[str]  # The labels that differed from row to row, of which it has the first.
    currency: str | None
    ruleset: RulesetName
    cap: Money | None
    verdict: Verdict
    staked: Money
    net: Money  # Due to the players.
    checked: int
    measure: Measure | None  # That of its last checked box.
    stakes_unchecked: int
    unchecked: Sequence[Discrepancy]  # Nothing was recorded for these, which may be irregular too.
    discrepancies: Sequence[Discrepancy]  # The mispaid and the irregular.
    seats: Sequence[Seat]  # Empty unless the summary is by player.
    luck: RoundLuck | None  # None unless the summary is by some key.

    def discrepancies_of(self, player: str | None) -> list[Discrepancy]:
        return [box for box in self.discrepancies if self.labels.get(PLAYER, box.player) == player]


def audit_brief(
    audit: Audit, digest: str, by: Sequence[str], round_key: tuple[str, ...], varying: Sequence[str]
) -> AuditBrief:
    round, ruleset = audit.round, audit.round.ruleset
    paid = ""
    staked = net = checked = stakes_unchecked = 0
    measure = None
    unchecked: tuple[Discrepancy, ...] = ()
    discrepancies: tuple[Discrepancy, ...] = ()
    for audited in audit.boxes:
        recorded, due = audited.box.recorded, audited.due
        paid += recorded.measure if recorded else "-"
        if due:
            staked += due.totals.staked
            net += due.totals.net
        if not recorded:
            unchecked += (_discrepancy(audit, audited),)
        elif due:
            measure = recorded.measure
            checked += 1
            stakes_unchecked += not audited.stakes_checked
        if audited.difference or not due:
            discrepancies += (_discrepancy(audit, audited),)
            paid += str(recorded and recorded.amount)
    return AuditBrief(
        round.round_id,
        _deal(audit) or key_of(round.labels, round_key),
        digest,
        paid,
        round.labels,
        varying,
        round.currency,
        (ruleset.name, ruleset.digest, ruleset.differs),
        round.table.max_payout,
        audit.verdict,
        staked,
        net,
        checked,
        measure,
        stakes_unchecked,
        unchecked,
        discrepancies,
        _seats(audit) if PLAYER in by else (),
        luck_of(audit) if by else None,
    )


def _deal(audit: Audit) -> str:
    """The dealer's hand, or the first that was seen if the dealer's never was."""
    hands = chain([audit.round.dealer.cards], (audited.box.cards for audited in audit.boxes))
    return next(("".join(sorted(cards)) for cards in hands if cards and UNSEEN not in cards), "")


def _seats(audit: Audit) -> list[Seat]:
    labels = audit.round.labels
    seats: dict[str | None, Seat] = {}
    for audited in audit.boxes:
        player = labels.get(PLAYER, audited.box.player)
        _, checked, staked, net = seats.get(player, (player, 0, 0, 0))
        if due := audited.due:
            checked += audited.difference is not None
            staked += due.totals.staked
            net += due.totals.net
        seats[player] = player, checked, staked, net
    return [*seats.values()]


def _discrepancy(audit: Audit, audited: BoxAudit) -> Discrepancy:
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
