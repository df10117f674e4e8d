"""Totals over many audits: by currency, by cause and by a label such as the dealer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from msgspec import Struct

from russian_poker.audit.verdicts import Audit, Verdict
from russian_poker.game.money import Money

UNEXPLAINED = "unexplained"


class Brief(Struct, frozen=True):
    """All that a summary needs of one audit: little enough to send between processes."""

    fingerprint: bytes | None
    verdict: Verdict
    currency: str | None
    group: str | None
    stakes_unchecked: int
    discrepancies: Sequence[tuple[Money, Sequence[str]]]  # Each mispaid box, with its causes.


def brief_of(audit: Audit, digest: str, label: str | None = None) -> Brief:
    round = audit.round
    checked = [box for box in audit.boxes if box.difference is not None]
    return Brief(
        _fingerprint(audit, digest),
        audit.verdict,
        round.currency,
        round.labels.get(label) if label else None,
        sum(not box.stakes_checked for box in checked),
        [
            (box.difference, [*dict.fromkeys(cause.code for cause in box.causes)])
            for box in checked
            if box.difference
        ],
    )


def _fingerprint(audit: Audit, digest: str) -> bytes | None:
    # Without an id, two rounds of mucked hands can be alike by chance.
    if not audit.round.round_id:
        return None
    figures = [
        (each.box.number, paid.measure, paid.amount)
        for each in audit.boxes
        if (paid := each.box.recorded)
    ]
    # Short, because a million of these are kept.
    return blake2b(f"{digest}{figures}".encode(), digest_size=15).digest()


@dataclass(slots=True)
class Tally:
    """Money in one currency. Amounts in different currencies are never added."""

    rounds: int = 0
    irregular: int = 0
    boxes: int = 0  # Those mispaid.
    underpaid: Money = 0
    overpaid: Money = 0

    def add_box(self, difference: Money) -> None:
        self.boxes += 1
        self.underpaid += max(-difference, 0)
        self.overpaid += max(difference, 0)


class Summary:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self.repeats = 0
        self.stakes_unchecked = 0
        self.by_currency: defaultdict[str | None, Tally] = defaultdict(Tally)
        self.by_cause: defaultdict[tuple[str | None, str], Tally] = defaultdict(Tally)
        self.by_group: defaultdict[tuple[str | None, str | None], Tally] = defaultdict(Tally)
        self._seen: set[bytes] = set()

    def add(self, brief: Brief) -> bool:
        """Totals a round. Returns False for a repeat, as in exports that overlap."""
        if brief.fingerprint in self._seen:
            self.repeats += 1
            return False
        if brief.fingerprint:
            self._seen.add(brief.fingerprint)
        self.verdicts[brief.verdict] += 1
        self.stakes_unchecked += brief.stakes_unchecked
        for tally in self.by_currency[brief.currency], self.by_group[brief.currency, brief.group]:
            tally.rounds += 1
            tally.irregular += brief.verdict is Verdict.IRREGULAR
            for difference, _ in brief.discrepancies:
                tally.add_box(difference)
        for difference, causes in brief.discrepancies:
            for cause in causes or [UNEXPLAINED]:
                self.by_cause[brief.currency, cause].add_box(difference)
        return True
