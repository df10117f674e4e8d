"""The bet: two antes against the dealer's hand, paid for up to two combinations."""

from collections.abc import Iterator, Sequence

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Category
from russian_poker.game.ledger import Item, Line, lost, returned, won, won_on
from russian_poker.game.money import Money, format_money
from russian_poker.game.play import Play
from russian_poker.game.round import ANTES_IN_A_BET, Action, ActionType, Bet, Box, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import LOSE, NO_GAME, PUSH, WIN, Showdown, hand_faced
from russian_poker.game.wagers.wager import ActionWager, Need, Stake, Whose


class BetWager(ActionWager):
    item = Item.BET
    action = ActionType.BET

    def is_offered(self, rules: Rules) -> bool:
        return True

    def is_open_to_blind(self, rules: Rules) -> bool:
        return True

    def cost(self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules) -> Money:
        assert isinstance(action, Bet)
        return action.amount or box.bet

    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money:
        return ANTES_IN_A_BET * play.ante

    def is_capped(self, rules: Rules) -> bool:
        return True

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        yield Need(Whose.DEALER, "it bet")
        if dealer and (faced := hand_faced(play, dealer)).qualifies:
            yield Need(Whose.FINAL, f"it bet against the dealer's {faced}")

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        play, outcome, amount = showdown.play, showdown.outcome, stake.amount
        bet = f"the bet of {format_money(amount)}"
        if outcome is NO_GAME:
            note = f"The dealer has no game, so {bet} is returned."
            yield returned(self.item, amount, "no_game", note)
        elif outcome is WIN:
            odds = play.combinations[0].odds
            note = (
                f"The player's {play.hand} beats the dealer's {showdown.faced}, "
                f"so {bet} wins {odds} to 1: {format_money(amount * odds)}."
            )
            yield won(self.item, amount, odds, "pay_table", note)
            if len(play.combinations) > 1:
                yield _second_combination(amount, play)
        elif outcome is LOSE:
            beaten = f"The dealer's {showdown.faced} beats the player's {play.hand}"
            yield lost(self.item, amount, "lose", f"{beaten}, so {bet} is lost.")
        elif outcome is PUSH:
            tied = f"The player's {play.hand} ties the dealer's {showdown.faced}"
            yield returned(self.item, amount, "push", f"{tied}, so {bet} is returned.")
        else:
            raise ValueError(f"A bet cannot end as {outcome}.")


def _second_combination(bet: Money, play: Play) -> Line:
    first, second = play.combinations
    paired_straight = (first.category, second.category) == (Category.STRAIGHT, Category.PAIR)
    rule = "paired_straight" if paired_straight else "second_combination"
    note = (
        f"The second combination, {second}, wins {second.odds} to 1 "
        f"on the same bet of {format_money(bet)}: {format_money(bet * second.odds)}."
    )
    return won_on(bet, Item.SECOND_COMBINATION, second.odds, rule, note)
