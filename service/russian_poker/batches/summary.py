"""The last line of a batch: its counts, and its totals by currency."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from russian_poker.batches.repeats import Recurrence, RoundIdentity, SeenRounds, identity_of
from russian_poker.documents.answers import (
    Audited,
    Document,
    Operation,
    RefusedRound,
    Reply,
    Settled,
)
from russian_poker.documents.codec import encode_line
from russian_poker.game.audit.judgement import Judgement, judge_box
from russian_poker.game.audit.verdicts import Audit, BoxVerdict, Verdict
from russian_poker.game.ledger import Totals
from russian_poker.game.money import Money, format_money
from russian_poker.labels import digest_as_read

Currency: TypeAlias = str | None


class SettlementFigures(Struct, frozen=True):
    """What a summary counts of one settled round."""

    digest: str | None  # None if the round has no id, since such rounds can be alike by chance.
    currency: Currency
    totals: Totals


class AuditFigures(Struct, frozen=True, gc=False):
    """What a summary counts of one audited round."""

    identity: RoundIdentity | None
    currency: Currency
    verdict: Verdict
    staked: Money
    net: Money  # Due to the players.
    unchecked_boxes: int
    stakes_unchecked: int
    judgements: Sequence[tuple[BoxVerdict, Judgement]]  # Of the mispaid and irregular boxes.


class AuditAmounts(Struct):
    """The sums of some audited rounds in one currency, in the order of the summary's line."""

    staked: Money = 0
    underpaid: Money = 0
    overpaid: Money = 0
    irregular_overpaid: Money = 0
    unverified: Money = 0
    house_due: Money = 0
    irregular_underpaid: Money = 0

    def add_stakes(self, staked: Money, net: Money) -> None:
        self.staked += staked
        self.house_due -= net

    def add_judgement(self, verdict: BoxVerdict, judgement: Judgement) -> None:
        if verdict is BoxVerdict.IRREGULAR:
            self.irregular_underpaid += judgement.underpaid
            self.irregular_overpaid += judgement.overpaid
            self.unverified += judgement.unverified
        else:
            self.underpaid += judgement.underpaid
            self.overpaid += judgement.overpaid


class BatchSummary:
    """Adds up the rounds of a batch. A repeat or a conflict is counted, and left out of totals.

    It takes a round's figures as well as its reply, so that another process can make them.
    """

    def __init__(self, operation: Operation) -> None:
        self.auditing = operation == "audit"
        self.rounds = 0
        self.errors = 0
        self.recurrences: Counter[Recurrence] = Counter()
        self.settlements: dict[Currency, Totals] = {}
        self.verdicts = dict.fromkeys(Verdict, 0)
        self.unchecked_boxes = 0
        self.stakes_unchecked = 0
        self._causes: Counter[str] = Counter()
        self._amounts: defaultdict[Currency, AuditAmounts] = defaultdict(AuditAmounts)
        self._settled: set[int] = set()  # The hashes of their digests.
        self._audited = SeenRounds()

    def add_reply(self, reply: Reply) -> None:
        if isinstance(reply, Audited):
            self.add_audit(audit_figures(reply.audit, identity_of(reply)))
        elif isinstance(reply, RefusedRound):
            self.add_refusal()
        else:
            self.add_settlement(settlement_figures(reply))

    def add_refusal(self) -> None:
        self.rounds += 1
        self.errors += 1

    def add_settlement(self, round: SettlementFigures) -> None:
        self.rounds += 1
        if round.digest:
            if hash(round.digest) in self._settled:
                self.recurrences[Recurrence.REPEAT] += 1
                return
            self._settled.add(hash(round.digest))
        so_far = self.settlements.get(round.currency)
        self.settlements[round.currency] = so_far + round.totals if so_far else round.totals

    def add_audit(self, round: AuditFigures) -> tuple[Recurrence, int] | None:
        """Adds a round. If its id came before, returns how, and that round's number from 1."""
        self.rounds += 1
        earlier = self._audited.add(round.identity, self.rounds) if round.identity else None
        if earlier:
            self.recurrences[earlier[0]] += 1
        if is_totalled(earlier):
            self.verdicts[round.verdict] += 1
            self.unchecked_boxes += round.unchecked_boxes
            self.stakes_unchecked += round.stakes_unchecked
            amounts = self._amounts[round.currency]
            amounts.add_stakes(round.staked, round.net)
            for verdict, judgement in round.judgements:
                amounts.add_judgement(verdict, judgement)
                if verdict is not BoxVerdict.IRREGULAR:
                    self._causes[judgement.cause] += 1
        return earlier

    def line(self) -> bytes:
        return encode_line({"summary": self.document()})

    def document(self) -> Document:
        """Returns the summary for JSON, sorted so that the order of the rounds does not show."""
        counts: Document = {
            "rounds": self.rounds,
            "errors": self.errors,
            "repeats": self.recurrences[Recurrence.REPEAT],
        }
        if not self.auditing:
            return {**counts, "currencies": _currencies(self.settlements)}
        return {
            **counts,
            "conflicts": self.recurrences[Recurrence.CONFLICT],
            "reused_ids": self.recurrences[Recurrence.REUSED_ID],
            **{verdict: self.verdicts[verdict] for verdict in Verdict},
            "causes": dict(sorted(self._causes.items(), key=lambda each: (-each[1], each[0]))),
            "stakes_unchecked": self.stakes_unchecked,
            "unchecked_boxes": self.unchecked_boxes,
            "currencies": _currencies(self._amounts),
        }


def is_totalled(earlier: tuple[Recurrence, int] | None) -> bool:
    """Returns whether a round is in the totals, given what `add_audit` returned for it."""
    return not earlier or earlier[0] is Recurrence.REUSED_ID


def settlement_figures(answer: Settled) -> SettlementFigures:
    round = answer.round
    digest = digest_as_read(round, answer.digest) if round.round_id else None
    return SettlementFigures(digest, round.currency, answer.settlement.totals)


def audit_figures(audit: Audit, identity: RoundIdentity | None) -> AuditFigures:
    staked = net = unchecked_boxes = stakes_unchecked = 0
    judgements: tuple[tuple[BoxVerdict, Judgement], ...] = ()
    for audited in audit.boxes:
        if due := audited.due:
            staked += due.totals.staked
            net += due.totals.net
        if not audited.box.recorded:
            unchecked_boxes += 1
        elif due:
            stakes_unchecked += not audited.stakes_checked
        if audited.difference or not due:
            judgements += ((audited.verdict, judge_box(audited, from_log=True)),)
    return AuditFigures(
        identity,
        audit.round.currency,
        audit.verdict,
        staked,
        net,
        unchecked_boxes,
        stakes_unchecked,
        judgements,
    )


def _currencies(totals: Mapping[Currency, Totals | AuditAmounts]) -> list[Document]:
    return [
        {"currency": currency}
        | {name: format_money(amount) for name, amount in asdict(totals[currency]).items()}
        for currency in sorted(totals, key=lambda currency: currency or "")
    ]
