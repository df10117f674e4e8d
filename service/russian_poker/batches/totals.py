"""Totals over many audits: by currency, by cause, and by a key such as the dealer."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import isqrt
from typing import TypeAlias

from russian_poker.batches.brief import AuditBrief, Discrepancy
from russian_poker.game.audit.judgement import UNEXPLAINED
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Money
from russian_poker_backoffice.audit.screens import PLAYER

# MERGED tally: The counts and sums of some rounds in one currency.

FEW_ROUNDS = 10  # Fewer than these give no rate or spread worth having.

Currency: TypeAlias = str | None


@dataclass(slots=True)
class Tally:
    """Amounts in different currencies are never added, so each has tallies of its own."""

    rounds: int = 0  # Those with a box that was checked.
    boxes: int = 0  # Those checked.
    staked: Money = 0
    house_due: Money = 0
    settled_rounds: int = 0  # Those that are in `staked`.
    squares: int = 0  # Of the result of each of them.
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

    @property
    def house_paid(self) -> Money:
        """A box that was not checked is taken to have been paid as due."""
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
        self.staked += staked
        self.house_due -= net
        self.settled_rounds += staked > 0
        self.squares += net * net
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


# MERGED causes: The mispaid boxes of a log, totalled by their sets of causes.

# The codes of the mistakes that each give a box's figure, the most specific first. Never empty.
CauseSet: TypeAlias = tuple[str, ...]


def causes_of(box: Discrepancy) -> CauseSet:
    """Returns the causes of a mispaid box, or `UNEXPLAINED` alone."""
    return box.judgement.codes or (UNEXPLAINED,)


class Causes:
    def __init__(self) -> None:
        self.tallies: defaultdict[tuple[Currency, CauseSet], Tally] = defaultdict(Tally)
        self.boxes: Counter[CauseSet] = Counter()  # Over all currencies.
        self.fit_other_measure = 0

    def add(self, round: AuditBrief) -> None:
        for box in round.discrepancies:
            if box.difference:
                causes = causes_of(box)
                self.tallies[round.currency, causes].add_box(box)
                self.boxes[causes] += 1
                self.fit_other_measure += box.fits_other_measure


# MERGED totals: Totals over many audits: by currency, by cause, and by a key such as the dealer.


class AuditTotals:
    def __init__(self, by: Sequence[str] = ()) -> None:
        self.verdicts = dict.fromkeys(Verdict, 0)
        self.unchecked_boxes = 0
        self.stakes_unchecked = 0
        self.by_currency: defaultdict[Currency, Tally] = defaultdict(Tally)
        self._by_key: dict[str, defaultdict[tuple[Currency, str | None], Tally]] = {
            key: defaultdict(Tally) for key in by
        }
        self.causes = Causes()

    def add(self, round: AuditBrief) -> None:
        currency, discrepancies = round.currency, round.discrepancies
        self.verdicts[round.verdict] += 1
        self.unchecked_boxes += len(round.unchecked)
        self.stakes_unchecked += round.stakes_unchecked
        self.by_currency[currency].add_round(round.checked, round.staked, round.net, discrepancies)
        self.causes.add(round)
        for key, groups in self._by_key.items():
            if key == PLAYER:
                for player, checked, staked, net in round.seats:
                    own = discrepancies and round.discrepancies_of(player)
                    groups[currency, player].add_round(checked, staked, net, own)
            else:
                group = groups[currency, round.labels.get(key)]
                group.add_round(round.checked, round.staked, round.net, discrepancies)

    @property
    def overall(self) -> Tally:
        """For its counts alone, since it adds every currency."""
        return sum(self.by_currency.values(), Tally())

    def by_key(self) -> dict[str, defaultdict[tuple[Currency, str | None], Tally]]:
        """The groups of each key that some round has."""
        return {
            key: groups
            for key, groups in self._by_key.items()
            if any(value is not None for _, value in groups)
        }
