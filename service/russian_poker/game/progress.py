"""A round that is still being played: what each box may do, and what the dealer must."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from russian_poker.game.actions.offers import Offer, offers_after_showing, offers_before_showing
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Card, Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import card_given_up
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.legality import Review
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.legality.deck import cards_drawn
from russian_poker.game.legality.unseen import check_dealer_seen
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Box, Round
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import stakes_of


class BoxProgress(Struct, frozen=True):
    number: int
    cards: Cards
    hand: Hand | None
    combinations: Combinations
    staked: Money
    must_act: bool
    allowed: Sequence[Offer]


class DealerProgress(Struct, frozen=True):
    needs: Literal["cards", "draw"] | None = None
    replace: Card | None = None


class Progress(Struct, frozen=True):
    complete: bool
    dealer: DealerProgress
    boxes: Sequence[BoxProgress]


def faults_so_far(review: Review) -> list[Fault]:
    """Those that no more play, and no more of the record, could mend."""
    faults = [fault for fault in review.faults if not (fault.is_gap or fault.too_soon)]
    if _is_waiting(review) or review.dealer is None:
        # To let these pass now would tell the table that a blind hand is weak.
        faults += [
            f.of_box(each.index, each.box) for each in review.in_play for f in each.until_shown
        ]
    return faults


def _is_waiting(review: Review) -> bool:
    return any(each.play.decision is Decision.UNDECIDED for each in review.in_play)


def progress_of(round: Round, review: Review) -> Progress:
    """Of a round with no fault so far."""
    rules = round.ruleset.rules
    waiting = _is_waiting(review)
    cards_left = _cards_left(round)

    def allowed(reviewed: ReviewedBox) -> list[Offer]:
        state, play = reviewed.state, reviewed.play
        if play.decision is Decision.INSTANT:
            return []
        if waiting or review.dealer is None:
            return [*offers_before_showing(state, play, cards_left, round.table, rules)]
        if round.dealer.draws or cards_left < 1:
            return []
        return [*offers_after_showing(state, review.dealer.hand, rules)]

    boxes = [_box(each.play, allowed(each), rules) for each in review.in_play]
    boxes += [_box(p, [], rules) for p in review.plays if p.decision is Decision.OUT_OF_PLAY]
    dealer = DealerProgress() if waiting else _dealer(round, review)
    return Progress(not review.faults, dealer, sorted(boxes, key=lambda box: box.number))


def _cards_left(round: Round) -> int:
    """A full table can run through the deck, and a card that is not there cannot be sold."""

    def taken(box: Box) -> int:
        return len(box.cards) + len(cards_drawn(box))

    return len(DECK) - HAND_SIZE - sum(map(taken, round.boxes))


def _box(play: Play, allowed: Sequence[Offer], rules: Rules) -> BoxProgress:
    box, must_act = play.box, play.decision is Decision.UNDECIDED
    staked = sum(stake.amount for stake in stakes_of(box, rules))
    if box.blind:
        face_down = (UNSEEN,) * len(play.cards)
        return BoxProgress(box.number, face_down, None, (), staked, must_act, allowed)
    hand, combinations = play.hand, play.combinations
    return BoxProgress(box.number, play.cards, hand, combinations, staked, must_act, allowed)


def _dealer(round: Round, review: Review) -> DealerProgress:
    rules = round.ruleset.rules
    if review.dealer is None:
        needed = check_dealer_seen(round.dealer, review.in_play, rules)
        return DealerProgress("cards" if needed else None)
    if not review.dealer.bought_game and any(each.play.buys_game for each in review.in_play):
        return DealerProgress("draw", card_given_up(round.dealer.cards, rules))
    return DealerProgress()
