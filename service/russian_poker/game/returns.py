"""What each side bet gives back over every hand, found by settling it as a round would."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.game.cards import Cards, cards_of
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import best_hand
from russian_poker.game.ledger import Item, total_of
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Box
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import show_down
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.game.wagers.wager import OpeningWager, Stake, WhichCards
from russian_poker.i18n.formatter import Formatter

# One hand of each class, and the number of hands in it, from low to high. Two hands are of one
# class if they have the same category and fit the same bonus categories. The tests count the
# classes afresh, and fail if a side bet pays two hands of one class differently.
HAND_CLASSES: dict[Cards, int] = {
    cards_of("Ks Jh 9d 8c 7s"): 1_068_480,
    cards_of("Kh Jh 9d 8d 7h"): 66_780,
    cards_of("As Kh Jd 9c 7s"): 115_200,
    cards_of("As Kh Qd 9c 7s"): 42_240,
    cards_of("Ah Kh Jd 9d 7h"): 7_200,
    cards_of("Ah Kh Qd 9d 7h"): 2_640,
    cards_of("9s 9h Kd Jc 7s"): 1_037_760,
    cards_of("9h 9d Kd Jh 7h"): 45_120,
    cards_of("As Ah Kd Qs 7c"): 14_720,
    cards_of("Ah Ad Kd Qh 7h"): 640,
    cards_of("Js Jh 8d 8c 7s"): 119_280,
    cards_of("Jh Jd 8h 8d 7h"): 3_408,
    cards_of("Ks Kh Qd Qs Jc"): 420,
    cards_of("As Ah Kd Kc Qs"): 420,
    cards_of("Kh Kd Qh Qd Jh"): 12,
    cards_of("Ah Ad Kh Kd Qh"): 12,
    cards_of("8s 8h 8d Kc 7s"): 54_528,
    cards_of("Ks Kh Kd Qs Jc"): 192,
    cards_of("As Ah Ad Kc Qs"): 192,
    cards_of("Js Th 9d 8c 7s"): 8_640,
    cards_of("As Kh Qd Jc Ts"): 960,
    cards_of("Jh Th 9d 8d 7h"): 540,
    cards_of("Ah Kh Qd Jd Th"): 60,
    cards_of("Ks Js 9s 8s 7s"): 4_932,
    cards_of("As Ks Qs 9s 7s"): 176,
    cards_of("Ts Th Td 7c 7s"): 3_600,
    cards_of("Ks Kh Kd Jc Js"): 144,
    cards_of("9s 9h 9d 9c 7s"): 600,
    cards_of("Js Jh Jd Jc Ks"): 24,
    cards_of("Jh Th 9h 8h 7h"): 36,
    cards_of("As Ks Qs Js Ts"): 4,
}


class Return(NamedTuple):
    """A side bet's result over all deals of five cards, before any cap, fold or sixth card."""

    hands: int
    net: int  # The stakes won less those lost, over them all.

    @property
    def percent(self) -> str:
        """The share of the stake that comes back, to two decimals."""
        whole, hundredths = divmod(round(Fraction(self.hands + self.net, self.hands) * 10_000), 100)
        return f"{whole}.{hundredths:02}"

    def localize(self, formatter: Formatter) -> str:
        return f"{formatter.figure(self.percent)}%"


def returns_of(rules: Rules) -> dict[Item, Return]:
    """Returns the result of each side bet that the house offers, if one hand decides it."""
    returns = {}
    for wager in SIDE_BETS:
        if wager.is_offered(rules) and _one_hand_decides(wager, rules):
            net = sum(count * net_on(five, wager, rules) for five, count in HAND_CLASSES.items())
            returns[wager.item] = Return(sum(HAND_CLASSES.values()), net)
    return returns


def net_on(five: Cards, wager: OpeningWager, rules: Rules) -> int:
    """Returns what a stake of one nets, if these are the cards that decide it."""
    play, dealer = _dealt_to_both(five, wager, rules)
    return total_of(wager.lines(Stake(wager, 1), show_down(play, dealer), rules)).net


def _one_hand_decides(wager: OpeningWager, rules: Rules) -> bool:
    needed = {
        need.which is WhichCards.DEALER
        for five in HAND_CLASSES
        for need in wager.needs(*_dealt_to_both(five, wager, rules), rules)
    }
    return len(needed) == 1


def _dealt_to_both(five: Cards, wager: OpeningWager, rules: Rules) -> tuple[Play, DealerPlay]:
    """Deals the same five cards to a box and to the dealer, since the wager reads only one."""
    box, hand = replace(Box(1, ante=1, cards=five), **{wager.field: 1}), best_hand(five)
    play = Play(box, None, Decision.BET, box.ante, five, hand, paid_combinations(five, hand, rules))
    return play, DealerPlay(hand)
