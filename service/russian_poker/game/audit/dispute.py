"""A mispaid box, and the small changes that mistakes make to its real settlement."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.ledger import Item, Line, Result, Totals, lost, returned, won
from russian_poker.game.legality import Review, review_round
from russian_poker.game.round import Recorded, Round
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.game.settlement import BoxSettlement, capped, settle_box


class OtherHouses:
    """A round as other houses would see it: worked out once, and only if a box is mispaid."""

    def __init__(self, round: Round, review: Review, rulebook: Rulebook) -> None:
        self._round, self._review, self._rulebook = round, review, rulebook

    @cached_property
    def _reviews(self) -> list[tuple[Round, Review]]:
        """Under each other ruleset by which the sound boxes are still sound."""
        sound = {play.box.number for play in self._review.plays}
        others = [
            replace(self._round, ruleset=ruleset)
            for ruleset in self._rulebook.values()
            if ruleset.digest != self._round.ruleset.digest
        ]
        return [
            (round, review)
            for round, review in zip(others, map(review_round, others), strict=True)
            if sound <= {play.box.number for play in review.plays}
        ]

    def totals(self, number: int) -> Iterator[tuple[Ruleset, Totals]]:
        for round, review in self._reviews:
            play = next(play for play in review.plays if play.box.number == number)
            yield round.ruleset, settle_box(round, review.dealer, play).totals


class Dispute(Struct, frozen=True):
    round: Round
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
