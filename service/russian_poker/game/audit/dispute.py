"""A mispaid box, and the small changes that mistakes make to its real settlement."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from russian_poker.game.ledger import Item, Line, Result, Totals, lost, returned, total_of, won
from russian_poker.game.legality import Review
from russian_poker.game.money import Money
from russian_poker.game.round import Recorded, Round
from russian_poker.game.settlement import BoxSettlement, above_the_cap


class Dispute:
    def __init__(
        self, round: Round, review: Review, due: BoxSettlement, recorded: Recorded
    ) -> None:
        self.round, self.review, self.due, self.recorded = round, review, due, recorded
        self.wagers = [line for line in due.lines if line.item is not Item.CAP]
        self._by_result: dict[Result, list[Line]] = {}
        for line in due.lines:
            self._by_result.setdefault(line.result, []).append(line)
        self._measured: Callable[[Totals], Money] = attrgetter(recorded.measure)

    def lines(self, result: Result, *items: Item) -> Sequence[Line]:
        """The lines due with this result: those of these items, or all if none is named."""
        lines = self._by_result.get(result, ())
        return [line for line in lines if line.item in items] if lines and items else lines

    def fits(self, totals: Totals) -> bool:
        return self._measured(totals) == self.recorded.amount

    def fits_wagers(self, wagers: Sequence[Line]) -> bool:
        """A mistake made at a capped table is still capped, which takes as much off any measure."""
        totals = total_of(wagers)
        surplus = self._measured(totals) - self.recorded.amount
        return surplus >= 0 and surplus == above_the_cap(wagers, totals, self.round)

    def fits_change(self, due: Line, *instead: Line) -> bool:
        """Whether the record is explained by these lines in place of one that was due."""
        wagers = [*self.wagers, *instead]
        wagers.remove(due)
        return self.fits_wagers(wagers)


def at_odds(line: Line, odds: int) -> Line:
    return replace(line, odds=odds, amount=(line.rides_on or line.stake) * odds)


def as_result(line: Line, result: Result) -> Line:
    """The same stake won at 1 to 1, lost or returned."""
    if result is Result.WON:
        return won(line.item, line.stake, 1, line.rule, line.note)
    return (lost if result is Result.LOST else returned)(
        line.item, line.stake, line.rule, line.note
    )
