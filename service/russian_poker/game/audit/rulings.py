"""What a box would be due if a supervisor ruled otherwise."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.faults import Violation
from russian_poker.game.ledger import Line, Totals
from russian_poker.game.legality.review import Review, review_again
from russian_poker.game.round import Box, Round, Ruling
from russian_poker.game.settlement import settle_box
from russian_poker.game.wagers.wager import Stake


def settle_by_ruling(
    round: Round, review: Review, box: Box, stakes: Sequence[Stake]
) -> Iterator[tuple[Ruling, Totals, Sequence[Line]]]:
    """Yields each ruling that, put on this box alone, leaves no fault touching it.

    With it come the box's totals and, if the ruling lets it play, its lines.
    """
    if review.faults and review.faults[0].code is Violation.DUPLICATE_BOX:
        return
    for ruling in Ruling.STANDS, Ruling.TRIM:
        # Its present ruling has either left a fault, or given the figure that is due.
        is_other = ruling is not (round.ruling or box.ruling)
        if is_other and (sound := review_again(round, review, box, ruling)):
            settled = settle_box(round, *sound)
            yield ruling, settled.totals, settled.lines
    yield Ruling.VOID, (void := if_void(stakes)), ()
    yield Ruling.FORFEIT, replace(void, total_return=0, net=-void.staked), ()


def if_void(stakes: Sequence[Stake]) -> Totals:
    """Returns the totals of a box that gets all these stakes back."""
    staked = sum([stake.amount for stake in stakes])
    return Totals(staked, payout=0, cap_adjustment=0, total_return=staked, net=0)
