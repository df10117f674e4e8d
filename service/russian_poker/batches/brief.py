"""What a summary needs of one audit: little enough to send between processes."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.audit.judgement import OTHER_MEASURE, Judgement, judge_box
from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict, Verdict
from russian_poker.game.cards import UNSEEN
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Ruling
from russian_poker.i18n.message import Message
from russian_poker.labels import digest_as_read, read_name, read_player
from russian_poker.moments import Key, Moment, key_of, moment_of
from russian_poker_backoffice.audit.screens import PLAYER, RoundLuck, luck_of

# MERGED discrepancy: What a log keeps of a box that is mispaid, irregular or unchecked.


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


# MERGED brief: What a summary needs of one audit: little enough to send between processes.

# A player's part in a round: the player, their checked boxes, their stakes and net due.
Seat: TypeAlias = tuple[str | None, int, Money, Money]
RulesetName: TypeAlias = tuple[str, str]  # Its name and its digest.


class AuditBrief(Struct, frozen=True, gc=False):
    """Its names and labels are as read, so they can be compared as they are."""

    round_id: str | None  # As written, so that it can be found in the log.
    deal: str | Key  # What tells it from another with its id: cards or, with none seen, labels.
    digest: str
    digest_as_read: str  # The same for every spelling of its id and players.
    paid: str  # Each box's measure, with its figure unless that follows from the digest.
    labels: Mapping[str, str]
    varying: Sequence[str]  # The labels that differed from row to row, of which it has the first.
    moment: Moment
    players: Sequence[str | None]  # Of each box.
    currency: str | None
    ruleset: RulesetName
    cap: Money | None
    verdict: Verdict
    staked: Money
    net: Money  # Due to the players.
    checked: int
    stakes_unchecked: int
    unchecked: Sequence[Discrepancy]  # Nothing was recorded for these, which may be irregular too.
    discrepancies: Sequence[Discrepancy]  # The mispaid and the irregular.
    seats: Sequence[Seat]  # Empty unless the summary is by player.
    luck: RoundLuck | None  # None unless the summary is by some key.

    def discrepancies_of(self, player: str | None) -> list[Discrepancy]:
        return [box for box in self.discrepancies if self.labels.get(PLAYER, box.player) == player]


def audit_brief(
    audit: Audit,
    digest: str,
    by: Sequence[str],
    round_key: tuple[str, ...],
    varying: Sequence[str],
    moment: Moment | None = None,
) -> AuditBrief:
    round, ruleset = audit.round, audit.round.ruleset
    labels = {name: read_name(text) for name, text in round.labels.items()}
    players = [read_player(audited.box.player) for audited in audit.boxes]
    paid = ""
    staked = net = checked = stakes_unchecked = 0
    unchecked: tuple[Discrepancy, ...] = ()
    discrepancies: tuple[Discrepancy, ...] = ()
    for audited, player in zip(audit.boxes, players, strict=True):
        recorded, due = audited.box.recorded, audited.due
        paid += recorded.measure if recorded else "-"
        if due:
            staked += due.totals.staked
            net += due.totals.net
        if not recorded:
            unchecked += (replace(discrepancy_of(audit, audited), player=player),)
        elif due:
            checked += 1
            stakes_unchecked += not audited.stakes_checked
        if audited.difference or not due:
            discrepancies += (replace(discrepancy_of(audit, audited), player=player),)
            paid += str(recorded and recorded.amount)
    return AuditBrief(
        round.round_id,
        _deal(audit) or key_of(labels, round_key),
        digest,
        digest_as_read(round, digest),
        paid,
        labels,
        varying,
        moment or moment_of(labels),
        players,
        round.currency,
        (ruleset.name, ruleset.digest),
        round.table.max_payout,
        audit.verdict,
        staked,
        net,
        checked,
        stakes_unchecked,
        unchecked,
        discrepancies,
        _seats(audit, [labels.get(PLAYER, each) for each in players]) if PLAYER in by else (),
        luck_of(audit, labels) if by else None,
    )


def _deal(audit: Audit) -> str:
    """The dealer's hand, or the first that was seen if the dealer's never was."""
    hands = chain([audit.round.dealer.cards], (audited.box.cards for audited in audit.boxes))
    return next(("".join(sorted(cards)) for cards in hands if cards and UNSEEN not in cards), "")


def _seats(audit: Audit, players: Sequence[str | None]) -> list[Seat]:
    seats: dict[str | None, Seat] = {}
    for audited, player in zip(audit.boxes, players, strict=True):
        _, checked, staked, net = seats.get(player, (player, 0, 0, 0))
        if due := audited.due:
            checked += audited.difference is not None
            staked += due.totals.staked
            net += due.totals.net
        seats[player] = player, checked, staked, net
    return [*seats.values()]
