"""Totals over many audits: by currency, by cause, and by a key such as the dealer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TypeAlias

from russian_poker.engine.summary.brief import PLAYER, AuditBrief, Discrepancy
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Money

UNEXPLAINED = "unexplained"

Currency: TypeAlias = str | None


@dataclass(slots=True)
class Tally:
    """Amounts in different currencies are never added, so each has tallies of its own."""

    rounds: int = 0  # Those with a box that was checked.
    boxes: int = 0  # Those checked.
    staked: Money = 0
    house_due: Money = 0
    mispaid_rounds: int = 0
    underpaid_boxes: int = 0
    overpaid_boxes: int = 0
    irregular_boxes: int = 0
    underpaid: Money = 0
    overpaid: Money = 0
    irregular_underpaid: Money = 0
    irregular_overpaid: Money = 0
    unverified: Money = 0

    @property
    def mispaid_boxes(self) -> int:
        return self.underpaid_boxes + self.overpaid_boxes

    @property
    def mispaid(self) -> Money:
        return self.underpaid + self.overpaid

    def add_round(
        self, checked: int, staked: Money, net: Money, discrepancies: Sequence[Discrepancy]
    ) -> None:
        self.rounds += checked > 0
        self.boxes += checked
        self.staked += staked
        self.house_due -= net
        if discrepancies:
            self.mispaid_rounds += any(box.difference for box in discrepancies)
            for box in discrepancies:
                self.add_box(box)

    def add_box(self, box: Discrepancy) -> None:
        if box.difference is None:
            self.irregular_boxes += 1
            self.irregular_underpaid += box.irregular_underpaid
            self.irregular_overpaid += box.irregular_overpaid
            self.unverified += box.unverified
        elif box.difference < 0:
            self.underpaid_boxes += 1
            self.underpaid -= box.difference
        else:
            self.overpaid_boxes += 1
            self.overpaid += box.difference

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))


class AuditTotals:
    def __init__(self, by: Sequence[str] = ()) -> None:
        self.verdicts = dict.fromkeys(Verdict, 0)
        self.unchecked_boxes = 0
        self.stakes_unchecked = 0
        self.by_currency: defaultdict[Currency, Tally] = defaultdict(Tally)
        self._by_key: dict[str, defaultdict[tuple[Currency, str | None], Tally]] = {
            key: defaultdict(Tally) for key in by
        }
        self._by_causes: defaultdict[tuple[Currency, tuple[str, ...]], Tally] = defaultdict(Tally)

    def add(self, round: AuditBrief) -> None:
        currency, discrepancies = round.currency, round.discrepancies
        self.verdicts[round.verdict] += 1
        self.unchecked_boxes += round.unchecked
        self.stakes_unchecked += round.stakes_unchecked
        self.by_currency[currency].add_round(round.checked, round.staked, round.net, discrepancies)
        for box in discrepancies:
            if box.difference:
                self._by_causes[currency, box.codes].add_box(box)
        for key, groups in self._by_key.items():
            if key == PLAYER:
                for player, checked, staked, net in round.seats:
                    own = discrepancies and round.discrepancies_of(player)
                    groups[currency, player].add_round(checked, staked, net, own)
            else:
                group = groups[currency, round.labels.get(key)]
                group.add_round(round.checked, round.staked, round.net, discrepancies)

    # The rest is asked once every round is in.

    def by_key(self) -> dict[str, defaultdict[tuple[Currency, str | None], Tally]]:
        """The groups of each key that some round has."""
        return {
            key: groups
            for key, groups in self._by_key.items()
            if any(value is not None for _, value in groups)
        }

    def by_cause(self) -> dict[tuple[Currency, str], Tally]:
        totals: defaultdict[tuple[Currency, str], Tally] = defaultdict(Tally)
        for (currency, causes), tally in self._by_causes.items():
            totals[currency, self.likeliest(causes)] += tally
        return totals

    def likeliest(self, causes: Sequence[str]) -> str:
        """Several mistakes can give one figure. Those that this log shows alone are the real ones.

        1. The answer is one of `causes`, or `UNEXPLAINED` if there are none.
        2. No other of them is the only cause of more boxes, counted over every currency.
        3. A tie goes to the earliest, since causes come with the most specific first.
        4. Only boxes with one cause are counted, so no choice sways another, and the order of the
           log's rounds makes no difference.
        """
        return max(causes, key=self._seen_alone.__getitem__, default=UNEXPLAINED)

    @cached_property
    def _seen_alone(self) -> Counter[str]:
        alone: Counter[str] = Counter()
        for (_, causes), tally in self._by_causes.items():
            if len(causes) == 1:
                alone[causes[0]] += tally.mispaid_boxes
        return alone
