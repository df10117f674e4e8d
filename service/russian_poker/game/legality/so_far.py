"""A round in progress, judged only by the cards that the table can see.

A blind box's are face down throughout. The dealer's are until they are shown, which is never while
a box must act. Only two things are asked of such cards: whether one is there twice, and whether a
blind box that may exchange holds its discards.
"""

from msgspec.structs import replace

from russian_poker.game.faults import Fault, Violation
from russian_poker.game.legality import Review, review_round
from russian_poker.game.play import Decision
from russian_poker.game.round import NO_DEALER, Round


def review_so_far(round: Round) -> Review:
    boxes = tuple(replace(box, face_down=True) if box.blind else box for box in round.boxes)
    round = replace(round, boxes=boxes)
    known = review_round(round)
    if round.dealer is NO_DEALER or not (round.dealer.face_down or is_waiting(known)):
        return known
    seen = review_round(replace(round, dealer=NO_DEALER))
    faults = [fault for fault in known.faults if fault.code is Violation.DUPLICATE_CARD]
    faults += [fault for fault in seen.faults if fault.code is not Violation.DUPLICATE_CARD]
    return replace(seen, faults=faults)


def is_waiting(review: Review) -> bool:
    return any(each.play.decision is Decision.UNDECIDED for each in review.in_play)


def beyond_mending(review: Review) -> list[Fault]:
    """The faults that no more play, and no more of the record, could mend."""
    return [fault for fault in review.faults if not (fault.is_gap or fault.too_soon)]
