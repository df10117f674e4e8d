"""The summary of many rounds, which also shows that an answer is whole."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from msgspec import Struct

from russian_poker.batches.brief import AuditBrief, audit_brief
from russian_poker.batches.repeats import Recurrence, SeenRounds
from russian_poker.batches.totals import AuditTotals, Currency, Tally
from russian_poker.documents.answers import Audited, Document, Operation, RefusedRound, Reply
from russian_poker.documents.codec import encode_line
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.ledger import Totals
from russian_poker.game.money import format_money
from russian_poker.labels import ROUND_KEY, digest_as_read, sort_key
from russian_poker.moments import Moment
from russian_poker_backoffice.audit.patterns import Pattern, WhoPlayed, find_patterns
from russian_poker_backoffice.audit.screens import Screen, Screens


class SettlementBrief(Struct, frozen=True):
    digest: str | None  # None if the round has no id, since such rounds can be alike by chance.
    currency: Currency
    totals: Totals


Brief: TypeAlias = AuditBrief | SettlementBrief | RefusedRound


def brief_of(
    reply: Reply,
    by: Sequence[str] = (),
    round_key: tuple[str, ...] = ROUND_KEY,
    varying: Sequence[str] = (),
    moment: Moment | None = None,
) -> Brief:
    if isinstance(reply, Audited):
        return audit_brief(reply.audit, reply.digest, by, round_key, varying, moment)
    if isinstance(reply, RefusedRound):
        return reply
    round = reply.round
    digest = digest_as_read(round, reply.digest) if round.round_id else None
    return SettlementBrief(digest, round.currency, reply.settlement.totals)


class LogSummary:
    def __init__(self, operation: Operation, by: Sequence[str] = ()) -> None:
        self.auditing = operation == "audit"
        self.by = by
        self.rounds = 0
        self.errors = 0
        self.recurrences: Counter[Recurrence] = Counter()
        self.settlements: dict[Currency, Totals] = {}
        self.audits = AuditTotals(by)
        self._settled: set[int] = set()
        self._register = SeenRounds()
        self._who_played = WhoPlayed(by)
        self._screens = Screens(by)

    def add_reply(self, reply: Reply) -> None:
        self.add(brief_of(reply, self.by))

    def add(self, brief: Brief) -> tuple[Recurrence, int] | None:
        """Counts a round. If it has been audited before, returns how, and that round's number."""
        self.rounds += 1
        if isinstance(brief, AuditBrief):
            return self._add_audit(brief)
        if isinstance(brief, SettlementBrief):
            self._add_settlement(brief)
        else:
            self.errors += 1
        return None

    def _add_audit(self, brief: AuditBrief) -> tuple[Recurrence, int] | None:
        if earlier := self._register.enter(brief, self.rounds):
            self.recurrences[earlier[0]] += 1
        if not earlier or earlier[0] is Recurrence.REUSED_ID:
            self.audits.add(brief)
            if self.by:
                self._who_played.add(brief)
            if brief.luck:
                self._screens.add(brief.labels, brief.luck)
        return earlier

    def _add_settlement(self, brief: SettlementBrief) -> None:
        if brief.digest:
            if hash(brief.digest) in self._settled:
                self.recurrences[Recurrence.REPEAT] += 1
                return
            self._settled.add(hash(brief.digest))
        so_far = self.settlements.get(brief.currency)
        self.settlements[brief.currency] = so_far + brief.totals if so_far else brief.totals

    @property
    def checked(self) -> int:
        """The rounds that were audited and totalled: no refusal, repeat or conflict."""
        return sum(self.audits.verdicts.values())

    @property
    def seems_in_another_measure(self) -> bool:
        """Whether most mispaid boxes would be right in another measure, and they are many.

        A loss that was handed back fits one too, and one dealer's slips are no misnamed column.
        """
        fitting, overall = self.audits.causes.fit_other_measure, self.audits.overall
        return 2 * fitting > overall.mispaid_boxes and 10 * fitting > overall.boxes

    @property
    def has_findings(self) -> bool:
        verdicts, conflicts = self.audits.verdicts, self.recurrences[Recurrence.CONFLICT]
        return bool(verdicts[Verdict.MISPAID] or verdicts[Verdict.IRREGULAR] or conflicts)

    @cached_property
    def patterns(self) -> list[Pattern]:
        return find_patterns(self._who_played)

    @cached_property
    def screens(self) -> list[Screen]:
        return self._screens.found()

    def line(self) -> bytes:
        summary: Document = {
            "rounds": self.rounds,
            "errors": self.errors,
            "repeats": self.recurrences[Recurrence.REPEAT],
        }
        if not self.auditing:
            summary["currencies"] = [
                {"currency": currency, **_amounts(totals, *Totals.__struct_fields__)}
                for currency, totals in sorted(self.settlements.items(), key=_by_name)
            ]
        else:
            summary |= self._audited()
        if self.by:
            summary["groups"] = self._groups()
            summary["patterns"] = [each._asdict() | _rounded(each) for each in self.patterns]
            summary["screens"] = [*map(_screen, self.screens)]
        return encode_line({"summary": summary})

    def _audited(self) -> Document:
        audits = self.audits
        causes: Counter[str] = Counter()
        for (first, *_), boxes in audits.causes.boxes.items():
            causes[first] += boxes
        money = ["staked", "underpaid", "overpaid", "irregular_overpaid", "unverified"]
        money += ["house_due", "irregular_underpaid"]
        return {
            "conflicts": self.recurrences[Recurrence.CONFLICT],
            "reused_ids": self.recurrences[Recurrence.REUSED_ID],
            **{verdict: audits.verdicts[verdict] for verdict in Verdict},
            "causes": dict(sorted(causes.items(), key=lambda each: (-each[1], each[0]))),
            "stakes_unchecked": audits.stakes_unchecked,
            "unchecked_boxes": audits.unchecked_boxes,
            "currencies": [
                {"currency": currency, **_amounts(tally, *money)}
                for currency, tally in sorted(audits.by_currency.items(), key=_by_name)
            ],
        }

    def _groups(self) -> list[Document]:
        return [
            {
                "by": {key: value},
                "currency": currency,
                "boxes": tally.boxes,
                **_amounts(tally, "staked"),
                "underpaid_boxes": tally.underpaid_boxes,
                "overpaid_boxes": tally.overpaid_boxes,
                **_amounts(tally, "underpaid", "overpaid"),
            }
            for key, groups in self.audits.by_key().items()
            for (currency, value), tally in sorted(groups.items(), key=_by_names)
        ]


def _amounts(totals: Totals | Tally, *names: str) -> dict[str, str]:
    return {name: format_money(getattr(totals, name)) for name in names}


def _screen(screen: Screen) -> Document:
    counts = {"count": screen.lucky, "of": screen.of}
    return {"kind": screen.kind, "who": screen.who, **counts, **_rounded(screen)}


def _rounded(found: Pattern | Screen) -> Document:
    return {"expected": round(found.expected, 2), "p": float(f"{found.p:.2g}")}


# Sorted, so that the order of a log's rounds leaves no mark on its summary.


def _by_name(entry: tuple[str | None, object]) -> str:
    return entry[0] or ""


def _by_names(entry: tuple[tuple[Currency, str | None], object]) -> list[str]:
    return [*map(sort_key, entry[0])]
