"""What a live table asks about one hand. The answers come from the judge and the wagers."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.actions.judge import judge
from russian_poker.game.actions.offers import InsuranceOffer, insurance_offer
from russian_poker.game.actions.stages import Stage
from russian_poker.game.actions.state import BoxState
from russian_poker.game.cards import Card, Cards
from russian_poker.game.combinations import Combinations, paid_combinations
from russian_poker.game.dealer import buy_game, card_given_up, must_draw_again
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.insurance import bet_payout
from russian_poker.game.legality.dealer import check_redraws
from russian_poker.game.legality.deck import Packet, check_deck
from russian_poker.game.legality.unseen import check_seen
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Box, BuyGame, Table
from russian_poker.game.ruleset import Rules
from russian_poker.words.message import say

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


def check_player_cards(cards: Cards) -> list[Fault]:
    return _check_packets([Packet(cards, ("cards",), _IN_THE_HAND)])


def advise_player(cards: Cards, ante: Money, table: Table | None, rules: Rules) -> PlayerAdvice:
    box, hand = Box(1, ante, cards), best_hand(cards)
    combinations = paid_combinations(cards, hand, rules)
    play = Play(box, None, Decision.BET, ante, cards, hand, combinations)
    insurance = insurance_offer(BoxState(box, Stage.BET), play, table or Table(None), rules)
    return PlayerAdvice(hand, combinations, box.bet, bet_payout(ante, combinations), insurance)


def check_dealer_cards(cards: Cards, draws: Cards, rules: Rules) -> list[Fault]:
    packets = [Packet(cards, ("cards",), _IN_THE_HAND), Packet(draws, ("draws",), _IN_THE_DRAWS)]
    if (faults := _check_packets(packets)) or not draws:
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


def _why_no_sale(hand: Hand, rules: Rules) -> list[Fault]:
    """What the judge would say to any open box that has bet, and now asks for a game."""
    faults = judge(BoxState(Box(1, ante=1), Stage.BET), BuyGame(), hand, rules)
    not_sold = say("This house sells no game, so the dealer draws no card.")
    return [
        replace(fault, path=("draws",), detail=not_sold)
        if fault.code is Violation.ACTION_NOT_OFFERED
        else replace(fault, path=("draws",))
        for fault in faults
    ]


def _check_packets(packets: Sequence[Packet]) -> list[Fault]:
    gaps = [gap for packet in packets for gap in check_seen(packet.cards, packet.path)]
    return [*gaps, *check_deck(packets)]
