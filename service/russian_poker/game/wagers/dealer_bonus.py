"""The dealer's bonus: the bonus, staked on the dealer's first five cards instead."""

from collections.abc import Iterator

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.ledger import Item, Line
from russian_poker.game.play import Play
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.game.wagers.bonus import BonusNotes, BonusWager, bonus_line
from russian_poker.game.wagers.wager import Need, Stake, Whose
from russian_poker.words.message import say

_NOTES = BonusNotes(
    say(
        "The dealer's {hand} first dealt is below the bonus pay table, "
        "so the dealer's bonus of {bonus} is lost."
    ),
    say(
        "On the dealer's {hand} first dealt, "
        "the dealer's bonus of {bonus} wins {odds} to 1: {winnings}."
    ),
    say(
        "On the dealer's {hand} first dealt, "
        "the dealer's bonus of {bonus} wins {odds} to 1 as {category}: {winnings}."
    ),
)


class DealerBonusWager(BonusWager):
    item = Item.DEALER_BONUS

    def is_offered(self, rules: Rules) -> bool:
        return rules.dealer_bonus_offered

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        yield Need(
            Whose.DEALER,
            say("The dealer's cards are needed for box {box}, because it has a bonus on them."),
        )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        yield bonus_line(self.item, stake.amount, showdown.first_hand.cards, rules, _NOTES)
