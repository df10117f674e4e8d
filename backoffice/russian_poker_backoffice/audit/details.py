"""What a log's summary and report keep of one round: little enough to send between processes."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

from russian_poker.batches.repeats import identity_of
from russian_poker.batches.summary import (
    AuditFigures,
    Currency,
    SettlementFigures,
    audit_figures,
    settlement_figures,
)
from russian_poker.documents.answers import Audited, RefusedRound, Reply
from russian_poker.game.audit.judgement import OTHER_MEASURE, Judgement, judge_box
from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict
from russian_poker.game.cards import Card
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Ruling
from russian_poker.i18n.message import Message
from russian_poker.labels import ROUND_KEY, read_name, read_player
from russian_poker.moments import Moment, moment_of
from russian_poker_backoffice.audit.decisions import RoundChoices, choices_of, up_card_of
from russian_poker_backoffice.audit.screens import PLAYER, RoundLuck, luck_of, value_of

# A player's part in a round: the player, their checked boxes, their stakes and net due.
Seat: TypeAlias = tuple[str | None, int, Money, Money]
RulesetName: TypeAlias = tuple[str, str]  # Its name and its digest.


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
    def at_issue(self) -> Money:
        return abs(self.judgement.difference) or self.judgement.unverified


class AuditDetails(Struct, frozen=True, gc=False):
    """An audited round. Its names and labels are as read, so they can be compared as they are."""

    figures: AuditFigures
    round_id: str | None  # As written, so that it can be found in the log.
    digest: str
    labels: Mapping[str, str]
    moment: Moment
    players: Sequence[str | None]  # Of each box.
    currency: Currency
    ruleset: RulesetName
    cap: Money | None
    checked: int  # The boxes that have both a recorded figure and one that is due.
    unchecked: Sequence[Discrepancy]  # Nothing was recorded for these, which may be irregular too.
    discrepancies: Sequence[Discrepancy]  # The mispaid and the irregular.
    seats: Sequence[Seat]  # Empty unless the summary is by player.
    luck: RoundLuck | None  # None unless the summary is by some key.
    up: Card | None  # The dealer's up card, if it was asked for and the log gives it.
    choices: RoundChoices | None  # None unless up cards were asked for, and some key.

    def discrepancies_of(self, player: str | None) -> list[Discrepancy]:
        return [
            box for box in self.discrepancies if value_of(PLAYER, self.labels, box.player) == player
        ]


RoundDetails: TypeAlias = AuditDetails | SettlementFigures | RefusedRound


def details_of(
    reply: Reply,
    by: Sequence[str] = (),
    round_key: tuple[str, ...] = ROUND_KEY,
    varying: Sequence[str] = (),
    moment: Moment | None = None,
    up_card: str | None = None,
) -> RoundDetails:
    """Returns what is kept of a round. `varying` names the labels that differ among its rows."""
    if isinstance(reply, RefusedRound):
        return reply
    if not isinstance(reply, Audited):
        return settlement_figures(reply)
    audit, round = reply.audit, reply.round
    labels = {name: read_name(text) for name, text in round.labels.items()}
    moment = moment or moment_of(labels)
    players = [read_player(audited.box.player) for audited in audit.boxes]
    up = up_card_of(round, up_card) if up_card else None
    checked = 0
    unchecked: tuple[Discrepancy, ...] = ()
    discrepancies: tuple[Discrepancy, ...] = ()
    for audited in audit.boxes:
        checked += audited.difference is not None
        if not audited.box.recorded:
            unchecked += (_discrepancy(audit, audited),)
        if audited.difference or not audited.due:
            discrepancies += (_discrepancy(audit, audited),)
    return AuditDetails(
        audit_figures(audit, identity_of(reply, round_key, varying, moment)),
        round.round_id,
        reply.digest,
        labels,
        moment,
        players,
        round.currency,
        (round.ruleset.name, round.ruleset.digest),
        round.table.max_payout,
        checked,
        unchecked,
        discrepancies,
        _seats(audit, [value_of(PLAYER, labels, each) for each in players]) if PLAYER in by else (),
        luck_of(audit, labels, up if PLAYER in by else None) if by else None,
        up,
        choices_of(audit, labels, up) if up_card and by else None,
    )


def _discrepancy(audit: Audit, audited: BoxAudit) -> Discrepancy:
    box = audited.box
    faults = () if audited.due else audit.review.faults
    return Discrepancy(
        box.number,
        read_player(box.player),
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
