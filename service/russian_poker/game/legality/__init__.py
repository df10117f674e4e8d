"""Could this round have been played under its rules, and does the record say enough to settle it?

Every fault that stands by itself is found, and none that merely follows from another.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import hand_of
from russian_poker.game.legality.box import ReviewedBox, review_box
from russian_poker.game.legality.dealer import review_draws, without_idle_draws
from russian_poker.game.legality.deck import check_dealing
from russian_poker.game.legality.seating import check_numbers, check_seating
from russian_poker.game.legality.unseen import check_box_seen, check_dealer_seen
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import OUT_OF_PLAY, Round

_box_number = attrgetter("box.number")


class Review(Struct, frozen=True):
    faults: Sequence[Fault]
    dealer: DealerPlay | None  # None if the dealer's cards cannot be read, or the round is void.
    plays: Sequence[Play]  # Of the boxes that no fault touches, in box order.
    in_play: Sequence[ReviewedBox]  # Sound or not, in the record's order.


def review_round(round: Round) -> Review:
    """Whatever the record holds:

    1. A box has a play if and only if no fault touches it, and that play can be settled.
    2. A box ruled void or forfeit is out of play. Its cards, stakes and actions raise no fault,
       and only a repeated box number touches it.
    3. Every fault touches a box.
    4. Faults are in a steady order: box numbers, seating, the deck, each box as recorded, and
       then the dealer.
    """
    rules = round.ruleset.rules
    hand = None if round.ruling else hand_of(round.dealer.cards)
    in_play: list[ReviewedBox] = []
    ruled_out: list[Play] = []
    for index, box in enumerate(round.boxes):
        if (ruling := round.ruling or box.ruling) in OUT_OF_PLAY:
            ruled_out.append(Play(box, ruling, Decision.OUT_OF_PLAY, box.ante, box.cards))
        else:
            in_play.append(review_box(index, box, hand, round.table, rules))
    out_of_play = [play.box for play in ruled_out]

    record = without_idle_draws(round.dealer, in_play, round.boxes)
    dealer, draw_faults = review_draws(record, hand, in_play, rules)
    faults = [*check_seating(in_play, out_of_play, rules), *check_dealing(record, in_play)]
    for reviewed in in_play:
        gap = check_box_seen(reviewed, dealer, rules)
        for fault in [*reviewed.faults, gap] if gap else reviewed.faults:
            faults.append(fault.of_box(reviewed.index, reviewed.box))
    if hand is None:
        faults += check_dealer_seen(record, in_play, rules)
    faults += draw_faults
    if ruled_out:
        faults = [*_confined(faults, {reviewed.box.number for reviewed in in_play})]
    faults[:0] = check_numbers(round.boxes)

    plays = [reviewed.play for reviewed in in_play] + ruled_out
    if faults:
        touched = {number for fault in faults for number in fault.touches}
        plays = [play for play in plays if play.box.number not in touched]
    return Review(faults, dealer, sorted(plays, key=_box_number), in_play)


def _confined(faults: Iterable[Fault], in_play: Collection[int]) -> Iterator[Fault]:
    """A box out of play is beyond a fault's reach, and a fault that reaches no box is none."""
    for fault in faults:
        if touches := [number for number in fault.touches if number in in_play]:
            yield replace(fault, touches=touches)
