"""Could this round have been played under its rules, and does the record say enough to settle it?

Every fault that stands by itself is found, and none that merely follows from another.
"""

from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.legality.box import card_needed, review_box
from russian_poker.game.legality.dealer import review_dealer
from russian_poker.game.legality.deck import check_deck, dealing
from russian_poker.game.legality.seating import check_seating
from russian_poker.game.play import Play
from russian_poker.game.round import Round


class Review(Struct, frozen=True):
    faults: Sequence[Fault]
    dealer: DealerPlay | None  # None if the dealer's cards cannot be read.
    plays: Sequence[Play]  # Of the boxes that no fault touches, in box order.


def review_round(round: Round) -> Review:
    rules = round.ruleset.rules
    boxes = [review_box(box, round.table, rules) for box in round.boxes]
    dealer, dealer_faults = review_dealer(round.dealer, boxes, rules)
    faults = [*check_seating(round.boxes, rules), *check_deck(dealing(round.dealer, boxes))]
    for index, reviewed in enumerate(boxes):
        for fault in reviewed.faults:
            faults.append(fault.of_box(index, reviewed.play.box))
        if gap := card_needed(reviewed, dealer, rules):
            faults.append(gap.of_box(index, reviewed.play.box))
    faults += dealer_faults

    touched = {number for fault in faults for number in fault.touches}
    plays = [reviewed.play for reviewed in boxes if reviewed.play.box.number not in touched]
    return Review(faults, dealer, sorted(plays, key=attrgetter("box.number")))
