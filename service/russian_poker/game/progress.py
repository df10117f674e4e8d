"""A round that is still being played: what each box may do, and what the dealer must."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.actions.offers import Offer, offers_after_showing, offers_before_showing
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Card, Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import card_given_up, most_draws
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand
from russian_poker.game.legality import Review
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.legality.so_far import is_waiting
from russian_poker.game.legality.unseen import check_dealer_seen
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import NO_DEALER, Round, cards_taken
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import stakes_of


class BoxProgress(Struct, frozen=True):
    number: int
    cards: Cards
    hand: Hand | None
    combinations: Combinations
    staked: Money
    must_act: bool
    instant: bool
    allowed: Sequence[Offer]


class DealerProgress(Struct, frozen=True):
    needs: Literal["cards", "draw"] | None = None
    replace: Card | None = None


class Progress(Struct, frozen=True):
    complete: bool
    dealer: DealerProgress
    boxes: Sequence[BoxProgress]
    missing: Sequence[Fault]


def progress_of(round: Round, review: Review) -> Progress:
    """From its review so far, in which no fault is beyond mending."""
    rules = round.ruleset.rules
    waiting = is_waiting(review)
    cards_left = _cards_left(round)
    shown = None if waiting else review.dealer
    may_sell_a_game = shown and not round.dealer.draws and _can_finish_a_game(round, cards_left)

    def allowed(reviewed: ReviewedBox) -> list[Offer]:
        state, play = reviewed.state, reviewed.play
        if play.decision is Decision.INSTANT:
            return []
        if shown is None:
            return [*offers_before_showing(state, play, cards_left, round.table, rules)]
        return [*offers_after_showing(state, shown.hand, rules)] if may_sell_a_game else []

    boxes = [_box(each.play, allowed(each), rules) for each in review.in_play]
    boxes += [_box(p, [], rules) for p in review.plays if p.decision is Decision.OUT_OF_PLAY]
    dealer = DealerProgress() if waiting else _dealer(round, review)
    missing = [fault for fault in review.faults if fault.is_gap]
    return Progress(not review.faults, dealer, sorted(boxes, key=lambda box: box.number), missing)


def _cards_left(round: Round) -> int:
    """A full table can run through the deck, and a card that is not there cannot be sold."""
    return len(DECK) - HAND_SIZE - sum(len(cards_taken(box)) for box in round.boxes)


def _can_finish_a_game(round: Round, cards_left: int) -> bool:
    """Whatever is drawn. Any card that is not face up may be in the deck."""
    face_up = {*round.dealer.cards}
    for box in round.boxes:
        face_up.update(() if box.blind else cards_taken(box))
    undealt = (card for card in DECK if card not in face_up)
    return most_draws(round.dealer.cards, undealt, round.ruleset.rules) <= cards_left


def _box(play: Play, allowed: Sequence[Offer], rules: Rules) -> BoxProgress:
    box = play.box
    must_act, instant = play.decision is Decision.UNDECIDED, play.decision is Decision.INSTANT
    staked = sum(stake.amount for stake in stakes_of(box, rules))
    if box.blind:
        play = replace(play, cards=(UNSEEN,) * len(play.cards), hand=None, combinations=())
    return BoxProgress(
        box.number, play.cards, play.hand, play.combinations, staked, must_act, instant, allowed
    )


def _dealer(round: Round, review: Review) -> DealerProgress:
    rules = round.ruleset.rules
    if review.dealer is None:
        needed = check_dealer_seen(NO_DEALER, review.in_play, rules)
        return DealerProgress("cards" if needed else None)
    is_bought = any(each.play.buys_game for each in review.in_play)
    must_draw_again = any(fault.too_soon for fault in review.faults)
    if must_draw_again or (is_bought and not review.dealer.bought_game):
        return DealerProgress("draw", card_given_up(round.dealer.cards, rules))
    return DealerProgress()
