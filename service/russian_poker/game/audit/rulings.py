"""What a box would be due if a supervisor ruled otherwise."""

from collections.abc import Iterator

from msgspec.structs import replace

from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.ledger import Totals
from russian_poker.game.legality import review_round
from russian_poker.game.round import NO_DEALER, OUT_OF_PLAY, Box, Round, Ruling
from russian_poker.game.settlement import settle_box


def totals_by_ruling(round: Round, box: Box) -> Iterator[tuple[Ruling, Totals]]:
    """Each ruling that, put on this box alone, leaves no fault touching it."""
    # What is out of play now may have any number of cards, and only five can be played.
    dealer = round.dealer if len(round.dealer.cards) == HAND_SIZE else NO_DEALER
    for ruling in Ruling:
        if ruling not in OUT_OF_PLAY and len(box.cards) != HAND_SIZE:
            continue
        # Out of play, it has nothing to do with the others, so they need no review.
        others = Ruling.VOID if ruling in OUT_OF_PLAY else round.ruling
        boxes = tuple(
            replace(each, ruling=ruling if each is box else others or each.ruling)
            for each in round.boxes
        )
        ruled = replace(round, ruling=None, dealer=dealer, boxes=boxes)
        review = review_round(ruled)
        for play in review.plays:
            if play.box.number == box.number:
                yield ruling, settle_box(ruled, review.dealer, play).totals
