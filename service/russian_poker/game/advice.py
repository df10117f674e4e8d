"""What a live table asks during play. The answers come from the functions that settle."""

from collections.abc import Sequence

from msgspec import Struct

from russian_poker.game.cards import Card, Cards
from russian_poker.game.combinations import Combinations, paid_combinations
from russian_poker.game.dealer import buy_game, card_given_up, must_draw_again
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.insurance import InsuranceLimits, bet_payout, insurance_on_offer
from russian_poker.game.legality.dealer import already_qualifies, check_redraws, check_seen
from russian_poker.game.legality.deck import Packet, check_deck
from russian_poker.game.money import Money
from russian_poker.game.round import ANTES_IN_A_BET, BuyGame
from russian_poker.game.ruleset import Rules


class PlayerAdvice(Struct, frozen=True):
    hand: Hand
    combinations: Combinations
    bet: Money
    bet_payout: Money
    insurance: InsuranceLimits | None


class DealerAdvice(Struct, frozen=True):
    hand: Hand
    replace: Card | None
    must_draw: bool


def check_player_cards(cards: Cards) -> list[Fault]:
    return _check_packets([Packet(cards, ("cards",), "the hand")])


def advise_player(cards: Cards, ante: Money, rules: Rules) -> PlayerAdvice:
    hand = best_hand(cards)
    combinations = paid_combinations(cards, hand, rules)
    insurance = insurance_on_offer(ante, hand, combinations, rules)
    bet = ANTES_IN_A_BET * ante
    return PlayerAdvice(hand, combinations, bet, bet_payout(ante, combinations), insurance)


def check_dealer_cards(cards: Cards, draws: Cards, rules: Rules) -> list[Fault]:
    packets = [Packet(cards, ("cards",), "the hand"), Packet(draws, ("draws",), "the draws")]
    if (faults := _check_packets(packets)) or not draws:
        return faults
    if (hand := best_hand(cards)).qualifies:
        return [already_qualifies(hand, ("draws",))]
    return [*check_redraws(cards, draws, rules, ("draws",))]


def advise_dealer(cards: Cards, draws: Cards, rules: Rules) -> DealerAdvice:
    if draws and not must_draw_again(cards, draws, rules):
        return DealerAdvice(buy_game(cards, draws, rules).hand, replace=None, must_draw=False)
    # A draw that does not stand never joins the hand.
    hand = best_hand(cards)
    for_sale = not hand.qualifies and BuyGame.type in rules.offered_actions
    replace = card_given_up(cards, rules) if for_sale else None
    return DealerAdvice(hand, replace, must_draw=bool(draws))


def _check_packets(packets: Sequence[Packet]) -> list[Fault]:
    gaps = [gap for packet in packets for gap in check_seen(packet.cards, packet.path)]
    return [*gaps, *check_deck(packets)]
