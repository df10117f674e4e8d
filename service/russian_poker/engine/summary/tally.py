"""The counts and sums of some rounds in one currency."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import isqrt
from typing import TypeAlias

from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.game.money import Money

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
