"""The dealer's bonus: the bonus, staked on the dealer's first five cards instead."""

from collections.abc import Iterator

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.ledger import Item, Line
from russian_poker.game.play import Play
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.game.wagers.bonus import BonusWager, bonus_line
from russian_poker.game.wagers.wager import Need, Stake, Whose


class DealerBonusWager(BonusWager):
    item = Item.DEALER_BONUS

    def is_offered(self, rules: Rules) -> bool:
        return rules.dealer_bonus_offered

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        yield Need(Whose.DEALER, "it has a bonus on them")

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        yield bonus_line(self.item, stake.amount, showdown.first_hand.cards, rules, "dealer's ")
