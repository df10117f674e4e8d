"""The summary of a log: the service's summary of a batch, with groups, patterns and screens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from operator import add
from typing import TypeAlias

from msgspec.structs import astuple

from russian_poker.batches.repeats import Recurrence
from russian_poker.batches.summary import (
    AuditAmounts,
    BatchSummary,
    Currency,
    SettlementFigures,
    is_totalled,
)
from russian_poker.documents.answers import Document, Operation
from russian_poker.documents.codec import encode_line
from russian_poker.game.audit.judgement import UNEXPLAINED
from russian_poker.game.audit.verdicts import BoxVerdict, Verdict
from russian_poker.game.money import DECIMALS, Money, format_money
from russian_poker_backoffice.audit.decisions import Decisions, DecisionTally
from russian_poker_backoffice.audit.details import AuditDetails, Discrepancy, RoundDetails
from russian_poker_backoffice.audit.patterns import Pattern, WhoPlayed, find_patterns
from russian_poker_backoffice.audit.screens import PLAYER, Screen, Screens, value_of
from russian_poker_backoffice.names import sort_key

FEW_ROUNDS = 10  # Fewer than these give no rate or spread worth having.

# The codes of the mistakes that each give a box's figure, the most specific first. Never empty.
CauseSet: TypeAlias = tuple[str, ...]
Groups: TypeAlias = defaultdict[tuple[Currency, str | None], "Tally"]  # By currency and value.


class Tally(AuditAmounts):
    """The sums of some rounds in one currency, with the counts that a report gives too."""

    rounds: int = 0  # Those with a box that was checked.
    boxes: int = 0  # Those checked.
    settled_rounds: int = 0  # Those that are in `staked`.
    squares: int = 0  # Of the result of each of them.
    mispaid_rounds: int = 0
    underpaid_boxes: int = 0
    overpaid_boxes: int = 0
    irregular_boxes: int = 0

    @property
    def mispaid_boxes(self) -> int:
        return self.underpaid_boxes + self.overpaid_boxes

    @property
    def mispaid(self) -> Money:
        return self.underpaid + self.overpaid

    @property
    def house_paid(self) -> Money:
        """The house's result as recorded. An unchecked box is taken to have been paid as due."""
        return self.house_due + self.underpaid - self.overpaid

    @property
    def swing(self) -> Money | None:
        """Two standard deviations of `house_due`, to two digits, since it is only an estimate."""
        rounds = self.settled_rounds
        if rounds < FEW_ROUNDS:
            return None
        swing = isqrt(4 * (rounds * self.squares - self.house_due**2) // (rounds - 1))
        return round(swing, 2 - len(str(swing)))

    def add_round(
        self, checked: int, staked: Money, net: Money, discrepancies: Sequence[Discrepancy]
    ) -> None:
        self.rounds += checked > 0
        self.boxes += checked
        self.add_stakes(staked, net)
        self.settled_rounds += staked > 0
        self.squares += net * net
        if discrepancies:
            self.mispaid_rounds += any(box.difference for box in discrepancies)
            for box in discrepancies:
                self.add_box(box)

    def add_box(self, box: Discrepancy) -> None:
        self.add_judgement(box.verdict, box.judgement)
        self.underpaid_boxes += box.verdict is BoxVerdict.UNDERPAID
        self.overpaid_boxes += box.verdict is BoxVerdict.OVERPAID
        self.irregular_boxes += box.verdict is BoxVerdict.IRREGULAR

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, astuple(self), astuple(other)))


class Causes:
    """The mispaid boxes of a log, totalled by their sets of causes."""

    def __init__(self) -> None:
        self.tallies: defaultdict[tuple[Currency, CauseSet], Tally] = defaultdict(Tally)
        self.boxes: Counter[CauseSet] = Counter()  # Over all currencies.
        self.fit_other_measure = 0

    def add(self, round: AuditDetails) -> None:
        for box in round.discrepancies:
            if box.difference:
                causes = causes_of(box)
                self.tallies[round.currency, causes].add_box(box)
                self.boxes[causes] += 1
                self.fit_other_measure += box.fits_other_measure


class AuditTotals:
    """The tallies of a log: by currency, by cause, and by each key such as the dealer."""

    def __init__(self, by: Sequence[str]) -> None:
        self.by_currency: defaultdict[Currency, Tally] = defaultdict(Tally)
        self._by_key: dict[str, Groups] = {key: defaultdict(Tally) for key in by}
        self.causes = Causes()

    def add(self, round: AuditDetails) -> None:
        currency, discrepancies = round.currency, round.discrepancies
        whole = round.checked, round.figures.staked, round.figures.net, discrepancies
        self.by_currency[currency].add_round(*whole)
        self.causes.add(round)
        for key, groups in self._by_key.items():
            if key == PLAYER:
                for player, checked, staked, net in round.seats:
                    own = discrepancies and round.discrepancies_of(player)
                    groups[currency, player].add_round(checked, staked, net, own)
            else:
                groups[currency, value_of(key, round.labels)].add_round(*whole)

    @property
    def overall(self) -> Tally:
        """The tally of all currencies together, of which only the counts mean anything."""
        return sum(self.by_currency.values(), Tally())

    def by_key(self) -> dict[str, Groups]:
        """Returns the groups of each key that some round has."""
        return {
            key: groups
            for key, groups in self._by_key.items()
            if any(value is not None for _, value in groups)
        }


class LogSummary:
    """Adds up the rounds of a log. `batch` has all that the service would say of them."""

    def __init__(
        self, operation: Operation, by: Sequence[str] = (), up_card: str | None = None
    ) -> None:
        self.batch = BatchSummary(operation)
        self.auditing = self.batch.auditing
        self.recurrences = self.batch.recurrences
        self.settlements = self.batch.settlements
        self.by = by
        self.audits = AuditTotals(by)
        self._who_played = WhoPlayed(by)
        self.luck = Screens(by)
        self.decisions = Decisions(by, up_card)

    def add(self, round: RoundDetails) -> tuple[Recurrence, int] | None:
        """Adds a round. If its id was audited before, returns how, and that round's number."""
        if isinstance(round, AuditDetails):
            return self._add_audit(round)
        if isinstance(round, SettlementFigures):
            self.batch.add_settlement(round)
        else:
            self.batch.add_refusal()
        return None

    def _add_audit(self, round: AuditDetails) -> tuple[Recurrence, int] | None:
        earlier = self.batch.add_audit(round.figures)
        if is_totalled(earlier):
            self.audits.add(round)
            if self.by:
                self._who_played.add(round)
            if round.luck:
                self.luck.add(round.labels, round.luck)
            if self.decisions.up_card:
                self.decisions.add(round.labels, round.up, round.choices)
        return earlier

    @property
    def rounds(self) -> int:
        return self.batch.rounds

    @property
    def errors(self) -> int:
        return self.batch.errors

    @property
    def checked(self) -> int:
        """The rounds that were audited and totalled: no refusal, repeat or conflict."""
        return sum(self.batch.verdicts.values())

    @property
    def seems_in_another_measure(self) -> bool:
        """Whether most mispaid boxes would be right in another measure, and they are many.

        A loss that was handed back fits one too, and one dealer's slips are no misnamed column.
        """
        fitting, overall = self.audits.causes.fit_other_measure, self.audits.overall
        return 2 * fitting > overall.mispaid_boxes and 10 * fitting > overall.boxes

    @property
    def has_findings(self) -> bool:
        verdicts, conflicts = self.batch.verdicts, self.recurrences[Recurrence.CONFLICT]
        return bool(verdicts[Verdict.MISPAID] or verdicts[Verdict.IRREGULAR] or conflicts)

    @cached_property
    def patterns(self) -> list[Pattern]:
        return find_patterns(self._who_played)

    @cached_property
    def screens(self) -> list[Screen]:
        return self.luck.found(with_folds=not self.decisions.is_up_card_unfair)

    def line(self) -> bytes:
        summary = self.batch.document()
        if self.by:
            summary["groups"] = self._groups()
            summary["patterns"] = [each._asdict() | _rounded(each) for each in self.patterns]
            summary["screens"] = [*map(_screen, self.screens)]
        return encode_line({"summary": summary})

    def _groups(self) -> list[Document]:
        decisions = self.decisions.tallies
        return [
            {
                "by": {key: value},
                "currency": currency,
                "boxes": tally.boxes,
                "staked": format_money(tally.staked),
                "underpaid_boxes": tally.underpaid_boxes,
                "overpaid_boxes": tally.overpaid_boxes,
                "underpaid": format_money(tally.underpaid),
                "overpaid": format_money(tally.overpaid),
            }
            | ({"decisions": _decisions(decisions[key][currency, value])} if decisions else {})
            for key, groups in self.audits.by_key().items()
            for (currency, value), tally in sorted(groups.items(), key=_by_names)
        ]


def causes_of(box: Discrepancy) -> CauseSet:
    """Returns the causes of a mispaid box, or `UNEXPLAINED` alone."""
    return box.judgement.codes or (UNEXPLAINED,)


def _decisions(tally: DecisionTally) -> Document:
    return {
        "boxes": tally.boxes,
        "antes": format_money(tally.antes),
        "unseen": tally.unseen,
        "cost": float(f"{tally.cost / 10**DECIMALS:.6g}"),
    }


def _screen(screen: Screen) -> Document:
    counts = {"count": screen.lucky, "of": screen.of}
    return {"kind": screen.kind, "who": screen.who, **counts, **_rounded(screen)}


def _rounded(found: Pattern | Screen) -> Document:
    return {"expected": round(found.expected, 2), "p": float(f"{found.p:.2g}")}


def _by_names(entry: tuple[tuple[Currency, str | None], object]) -> list[str]:
    return [*map(sort_key, entry[0])]
