"""What a box would be due if a supervisor ruled otherwise."""

from collections.abc import Iterator

from russian_poker.game.ledger import Totals
from russian_poker.game.legality import Review
from russian_poker.game.legality.again import review_again
from russian_poker.game.round import Box, Round, Ruling
from russian_poker.game.settlement import settle_box


def totals_by_ruling(round: Round, review: Review, box: Box) -> Iterator[tuple[Ruling, Totals]]:
    """Each ruling that, put on this box alone, leaves no fault touching it."""
    for ruling in Ruling:
        if sound := review_again(round, review, box, ruling):
            yield ruling, settle_box(round, *sound).totals
