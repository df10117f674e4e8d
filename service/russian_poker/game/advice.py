"""What a live table asks: about a player's hand, the dealer's hand or a round in progress.

The answers come from the judge and the wagers, so they cannot differ from a settlement.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.actions.judge import judge
from russian_poker.game.actions.offers import (
    InsuranceOffer,
    Offer,
    insurance_offer,
    offers_after_showing,
    offers_before_showing,
)
from russian_poker.game.actions.state import BoxState, Stage
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Card, Cards
from russian_poker.game.combinations import Combinations, paid_combinations
from russian_poker.game.dealer import buy_game, card_given_up, most_draws, must_draw_again
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.legality.box import ReviewedBox
from russian_poker.game.legality.cards import CardGroup, check_dealer_seen, check_deck, check_seen
from russian_poker.game.legality.dealer import check_redraws
from russian_poker.game.legality.review import Review, is_waiting
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import NO_DEALER, Box, BuyGame, Round, Table, cards_taken
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import stakes_of
from russian_poker.game.wagers.bet import bet_payout
from russian_poker.i18n.message import say

_IN_THE_HAND = say("card {place} of the hand")
_IN_THE_DRAWS = say("card {place} of the draws")


class PlayerAdvice(Struct, frozen=True):
    hand: Hand
    combinations: Combinations
    bet: Money
    bet_payout: Money
    insurance: InsuranceOffer | None


class DealerAdvice(Struct, frozen=True):
    hand: Hand
    replace: Card | None
    must_draw: bool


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


def check_player_cards(cards: Cards) -> list[Fault]:
    return _check_groups([CardGroup(cards, ("cards",), _IN_THE_HAND)])


def advise_player(cards: Cards, ante: Money, table: Table | None, rules: Rules) -> PlayerAdvice:
    box, hand = Box(1, ante, cards), best_hand(cards)
    combinations = paid_combinations(cards, hand, rules)
    play = Play(box, None, Decision.BET, ante, cards, hand, combinations)
    insurance = insurance_offer(BoxState(box, Stage.BET), play, table or Table(None), rules)
    return PlayerAdvice(hand, combinations, box.bet, bet_payout(ante, combinations), insurance)


def check_dealer_cards(cards: Cards, draws: Cards, rules: Rules) -> list[Fault]:
    groups = [
        CardGroup(cards, ("cards",), _IN_THE_HAND),
        CardGroup(draws, ("draws",), _IN_THE_DRAWS),
    ]
    if (faults := _check_groups(groups)) or not draws:
        return faults
    return _why_no_sale(best_hand(cards), rules) or [
        *check_redraws(cards, draws, rules, ("draws",))
    ]


def advise_dealer(cards: Cards, draws: Cards, rules: Rules) -> DealerAdvice:
    if draws and not must_draw_again(cards, draws, rules):
        return DealerAdvice(buy_game(cards, draws, rules).hand, replace=None, must_draw=False)
    # A draw that does not stand never joins the hand.
    hand = best_hand(cards)
    given_up = None if _why_no_sale(hand, rules) else card_given_up(cards, rules)
    return DealerAdvice(hand, given_up, must_draw=bool(draws))


def progress_of(round: Round, review: Review) -> Progress:
    """Returns what each box may do and the dealer must. The review has no permanent fault."""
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

    boxes = [_box_progress(each.play, allowed(each), rules) for each in review.in_play]
    boxes += [
        _box_progress(p, [], rules) for p in review.plays if p.decision is Decision.OUT_OF_PLAY
    ]
    dealer = DealerProgress() if waiting else _dealer_progress(round, review)
    missing = [fault for fault in review.faults if fault.is_gap]
    return Progress(not review.faults, dealer, sorted(boxes, key=lambda box: box.number), missing)


def _why_no_sale(hand: Hand, rules: Rules) -> list[Fault]:
    """Returns the faults of buying a game against this hand, for any open box that has bet."""
    faults = judge(BoxState(Box(1, ante=1), Stage.BET), BuyGame(), hand, rules)
    not_sold = say("This house sells no game, so the dealer draws no card.")
    return [
        replace(fault, path=("draws",), detail=not_sold)
        if fault.code is Violation.ACTION_NOT_OFFERED
        else replace(fault, path=("draws",))
        for fault in faults
    ]


def _check_groups(groups: Sequence[CardGroup]) -> list[Fault]:
    gaps = [gap for group in groups for gap in check_seen(group.cards, group.path)]
    return [*gaps, *check_deck(groups)]


def _cards_left(round: Round) -> int:
    """Counts the cards still in the deck, which a full table can use up."""
    return len(DECK) - HAND_SIZE - sum(len(cards_taken(box)) for box in round.boxes)


def _can_finish_a_game(round: Round, cards_left: int) -> bool:
    """Whether the deck is sure to last. Any card that is not face up may be drawn."""
    face_up = {*round.dealer.cards}
    for box in round.boxes:
        face_up.update(() if box.blind else cards_taken(box))
    undealt = (card for card in DECK if card not in face_up)
    return most_draws(round.dealer.cards, undealt, round.ruleset.rules) <= cards_left


def _box_progress(play: Play, allowed: Sequence[Offer], rules: Rules) -> BoxProgress:
    box = play.box
    must_act, instant = play.decision is Decision.UNDECIDED, play.decision is Decision.INSTANT
    staked = sum(stake.amount for stake in stakes_of(box, rules))
    if box.blind:
        play = replace(play, cards=(UNSEEN,) * len(play.cards), hand=None, combinations=())
    return BoxProgress(
        box.number, play.cards, play.hand, play.combinations, staked, must_act, instant, allowed
    )


def _dealer_progress(round: Round, review: Review) -> DealerProgress:
    rules = round.ruleset.rules
    if review.dealer is None:
        needed = check_dealer_seen(NO_DEALER, review.in_play, rules)
        return DealerProgress("cards" if needed else None)
    is_bought = any(each.play.buys_game for each in review.in_play)
    stopped_too_soon = any(fault.too_soon for fault in review.faults)
    if stopped_too_soon or (is_bought and not review.dealer.bought_game):
        return DealerProgress("draw", card_given_up(round.dealer.cards, rules))
    return DealerProgress()
