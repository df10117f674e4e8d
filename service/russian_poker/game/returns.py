"""What each side bet gives back over every hand, found by settling it as a round would."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.game.cards import Cards
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hand_classes import HAND_CLASSES
from russian_poker.game.hands import best_hand
from russian_poker.game.ledger import Item, total_of
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Box
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import show_down
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.game.wagers.wager import OpeningWager, Stake, Whose
from russian_poker.words.voice import Voice


class Return(NamedTuple):
    """For the five cards dealt, before any cap, fold or sixth card."""

    hands: int
    net: int  # The stakes won less those lost, over them all.

    @property
    def percent(self) -> str:
        """Of the stake that comes back, to two decimals."""
        whole, hundredths = divmod(round(Fraction(self.hands + self.net, self.hands) * 10_000), 100)
        return f"{whole}.{hundredths:02}"

    def worded(self, voice: Voice) -> str:
        return f"{voice.figure(self.percent)}%"


def returns_of(rules: Rules) -> dict[Item, Return]:
    """Of each side bet that the house offers, if one hand decides it."""
    returns = {}
    for wager in SIDE_BETS:
        if wager.is_offered(rules) and _one_hand_decides(wager, rules):
            net = sum(count * net_on(five, wager, rules) for five, count in HAND_CLASSES.items())
            returns[wager.item] = Return(sum(HAND_CLASSES.values()), net)
    return returns


def net_on(five: Cards, wager: OpeningWager, rules: Rules) -> int:
    """What a stake of one nets, if these are the cards that decide it."""
    play, dealer = _dealt_to_both(five, wager, rules)
    return total_of(wager.lines(Stake(wager, 1), show_down(play, dealer), rules)).net


def _one_hand_decides(wager: OpeningWager, rules: Rules) -> bool:
    needed = {
        need.whose is Whose.DEALER
        for five in HAND_CLASSES
        for need in wager.needs(*_dealt_to_both(five, wager, rules), rules)
    }
    return len(needed) == 1


def _dealt_to_both(five: Cards, wager: OpeningWager, rules: Rules) -> tuple[Play, DealerPlay]:
    """The wager reads only the box's hand or the dealer's, so one deal serves for either."""
    box, hand = replace(Box(1, ante=1, cards=five), **{wager.field: 1}), best_hand(five)
    play = Play(box, None, Decision.BET, box.ante, five, hand, paid_combinations(five, hand, rules))
    return play, DealerPlay(hand)
