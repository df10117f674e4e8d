"""A mispaid box, and the small changes that mistakes make to its real settlement."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.audit.other_houses import OtherHouses
from russian_poker.game.ledger import Item, Line, Result, Totals, lost, returned, won
from russian_poker.game.legality import Review
from russian_poker.game.round import Recorded, Round
from russian_poker.game.settlement import BoxSettlement, capped


class Dispute(Struct, frozen=True):
    round: Round
    review: Review
    due: BoxSettlement
    recorded: Recorded
    other_houses: OtherHouses

    @property
    def wagers(self) -> list[Line]:
        """The lines that were due, before the cap."""
        return [line for line in self.due.lines if line.item is not Item.CAP]

    def lines(self, result: Result, *items: Item) -> Iterator[Line]:
        """The lines due with this result: those of these items, or all if none is named."""
        for line in self.due.lines:
            if line.result is result and (line.item in items or not items):
                yield line

    def fits(self, totals: Totals) -> bool:
        return bool(getattr(totals, self.recorded.measure) == self.recorded.amount)

    def fits_wagers(self, wagers: list[Line]) -> bool:
        """A mistake made at a capped table is still capped."""
        _, totals = capped(wagers, self.round)
        return self.fits(totals)

    def fits_change(self, due: Line, *instead: Line) -> bool:
        """Whether the record is explained by these lines in place of one that was due."""
        return self.fits_wagers([*(line for line in self.wagers if line is not due), *instead])


def at_odds(line: Line, odds: int) -> Line:
    return replace(line, odds=odds, amount=(line.rides_on or line.stake) * odds)


def as_result(line: Line, result: Result) -> Line:
    """The same stake won at 1 to 1, lost or returned."""
    if result is Result.WON:
        return won(line.item, line.stake, 1, line.rule, line.note)
    return (lost if result is Result.LOST else returned)(
        line.item, line.stake, line.rule, line.note
    )
