"""Could this round have been played under its rules, and does the record say enough to settle it?

Every fault that stands by itself is found, and none that merely follows from another.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.hands import hand_of
from russian_poker.game.legality.box import ReviewedBox, review_box, with_ruling
from russian_poker.game.legality.cards import (
    check_box_seen,
    check_dealer_seen,
    check_dealing,
    has_duplicate,
)
from russian_poker.game.legality.dealer import review_draws, without_undone_draws
from russian_poker.game.legality.seating import check_numbers, check_seating
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import NO_DEALER, OUT_OF_PLAY, Box, Round, Ruling

_box_number = attrgetter("box.number")
_index_and_box = attrgetter("index", "box")


class Review(Struct, frozen=True):
    faults: Sequence[Fault]
    dealer: DealerPlay | None  # None if the dealer's cards cannot be read, or the round is void.
    plays: Sequence[Play]  # Of the boxes that no fault touches, in box order.
    in_play: Sequence[ReviewedBox]  # Sound or not, in the record's order.


def review_round(round: Round) -> Review:
    """Returns the faults of a round, and the plays of its sound boxes. For any record:

    1. A box has a play if and only if no fault touches it, and that play can be settled.
    2. A box ruled void or forfeit is out of play. Its cards, stakes and actions raise no fault,
       and only a repeated box number touches it.
    3. Every fault touches a box.
    4. Faults are in a steady order: box numbers, seating, the deck, each box as recorded, and
       then the dealer.
    """
    rules = round.ruleset.rules
    hand = None if round.ruling else hand_of(round.dealer.cards)
    seated: dict[int, Box] = {}
    in_play: list[ReviewedBox] = []
    ruled_out: list[Play] = []
    for index, box in enumerate(round.boxes):
        if (ruling := round.ruling or box.ruling) in OUT_OF_PLAY:
            ruled_out.append(Play(box, ruling, Decision.OUT_OF_PLAY, box.ante, box.cards))
        else:
            seated[index] = box
            in_play.append(review_box(index, box, hand, round.table, rules))

    record = without_undone_draws(round.dealer, in_play, round.boxes)
    dealer, draw_faults = review_draws(record, hand, in_play, rules)
    faults = [*check_seating(seated, round.boxes, rules), *check_dealing(record, in_play)]
    for reviewed in in_play:
        gap = check_box_seen(reviewed, dealer, rules)
        for fault in [*reviewed.faults, gap] if gap else reviewed.faults:
            faults.append(fault.of_box(reviewed.index, reviewed.box))
    if hand is None:
        faults += check_dealer_seen(record, in_play, rules)
    faults += draw_faults
    if ruled_out:
        faults = [*_limited_to(faults, {reviewed.box.number for reviewed in in_play})]
    faults[:0] = check_numbers(round.boxes)

    plays = [reviewed.play for reviewed in in_play] + ruled_out
    if faults:
        touched = {number for fault in faults for number in fault.touches}
        plays = [play for play in plays if play.box.number not in touched]
    return Review(faults, dealer, sorted(plays, key=_box_number), in_play)


def review_so_far(round: Round) -> Review:
    """Reviews a round in progress, by the cards that the table can see.

    A blind box's are face down throughout. The dealer's are until they are shown, which is never
    while a box must act. Only two things are asked of such cards: whether one is there twice, and
    whether a blind box that may exchange holds its discards.
    """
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
    """Whether a box has yet to bet or fold."""
    return any(each.play.decision is Decision.UNDECIDED for each in review.in_play)


def permanent_faults(review: Review) -> list[Fault]:
    """Returns the faults that would remain after any more play, or any more of the record."""
    return [fault for fault in review.faults if not (fault.is_gap or fault.too_soon)]


def review_again(
    round: Round, review: Review, box: Box, ruling: Ruling
) -> tuple[DealerPlay | None, Play] | None:
    """Reviews one box as ruled to stand or to be trimmed. The others stay as they were reviewed.

    Returns what `settle_box` needs, or None if a fault would touch the box.
    """
    # What is out of play now may have any number of cards, and only five can be played.
    if len(box.cards) != HAND_SIZE:
        return None
    rules, index = round.ruleset.rules, round.boxes.index(box)
    box = replace(box, ruling=ruling)
    others = {each.index: each for each in review.in_play}
    earlier = others.pop(index, None)  # None if the box is now out of play.
    if ruling is not Ruling.STANDS:  # Which cures every fault of seating that touches the box.
        seated = dict(sorted([(index, box), *map(_index_and_box, others.values())]))
        if _touch(check_seating(seated, round.boxes, rules), box):
            return None

    dealt = round.dealer if len(round.dealer.cards) in (0, HAND_SIZE) else NO_DEALER
    hand = hand_of(dealt.cards)
    again = earlier and with_ruling(earlier, box, round.table)
    again = again or review_box(index, box, hand, round.table, rules)
    if again.faults:
        return None
    in_play = [again, *others.values()]
    record = without_undone_draws(dealt, in_play, round.boxes)
    dealer, faults = review_draws(record, hand, in_play, rules)
    if has_duplicate(record, in_play) or check_box_seen(again, dealer, rules):
        return None
    if hand is None:
        faults += check_dealer_seen(record, [again], rules)
    return None if _touch(faults, box) else (dealer, again.play)


def _touch(faults: Iterable[Fault], box: Box) -> bool:
    return any(box.number in fault.touches for fault in faults)


def _limited_to(faults: Iterable[Fault], in_play: Collection[int]) -> Iterator[Fault]:
    """Yields each fault that touches a box in play, as touching only those."""
    for fault in faults:
        if touches := [number for number in fault.touches if number in in_play]:
            yield replace(fault, touches=touches)
