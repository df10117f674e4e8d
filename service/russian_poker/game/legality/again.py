"""One box of a reviewed round, judged again under another ruling."""

from operator import attrgetter

from msgspec.structs import replace

from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import hand_of
from russian_poker.game.legality import Review
from russian_poker.game.legality.box import review_box
from russian_poker.game.legality.dealer import review_draws, without_idle_draws
from russian_poker.game.legality.deck import has_duplicate
from russian_poker.game.legality.seating import check_seating
from russian_poker.game.legality.unseen import check_box_seen, check_dealer_seen
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import NO_DEALER, OUT_OF_PLAY, Box, Round, Ruling


def review_again(
    round: Round, review: Review, box: Box, ruling: Ruling | None
) -> tuple[DealerPlay | None, Play] | None:
    """What settles the box, or None if a fault would touch it. The others stay as reviewed."""
    if ruling in OUT_OF_PLAY:
        return None, Play(box, ruling, Decision.OUT_OF_PLAY, box.ante, box.cards)
    # What is out of play now may have any number of cards, and only five can be played.
    if len(box.cards) != HAND_SIZE:
        return None
    dealt = round.dealer if len(round.dealer.cards) in (0, HAND_SIZE) else NO_DEALER
    rules, hand = round.ruleset.rules, hand_of(dealt.cards)
    index = round.boxes.index(box)
    again = review_box(index, replace(box, ruling=ruling), hand, round.table, rules)
    if again.faults:
        return None

    others = [each for each in review.in_play if each.index != index]
    in_play = sorted([again, *others], key=attrgetter("index"))
    record = without_idle_draws(dealt, in_play, round.boxes)
    dealer, faults = review_draws(record, hand, in_play, rules)
    if has_duplicate(record, in_play) or check_box_seen(again, dealer, rules):
        return None
    if hand is None:
        faults += check_dealer_seen(record, [again], rules)
    if ruling is not Ruling.STANDS:  # Which cures every fault of seating that touches the box.
        playing = {each.index for each in in_play}
        out_of_play = [each for at, each in enumerate(round.boxes) if at not in playing]
        faults += check_seating(in_play, out_of_play, rules)
    return None if any(box.number in fault.touches for fault in faults) else (dealer, again.play)
