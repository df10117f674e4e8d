"""The bet: two antes against the dealer's hand, paid for up to two combinations."""

from collections.abc import Iterator, Sequence

from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Category
from russian_poker.game.ledger import Item, Line, lost, returned, won, won_on
from russian_poker.game.money import Amount, Money
from russian_poker.game.play import Play
from russian_poker.game.round import ANTES_IN_A_BET, Action, ActionType, Bet, Box, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import LOSE, NO_GAME, PUSH, WIN, Showdown, hand_faced
from russian_poker.game.wagers.wager import ActionWager, Need, Stake, WhichCards
from russian_poker.i18n.message import say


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
        yield Need(
            WhichCards.DEALER, say("The dealer's cards are needed for box {box}, because it bet.")
        )
        if dealer and (faced := hand_faced(play, dealer)).qualifies:
            yield Need(
                WhichCards.FINAL,
                say(
                    "The final cards of box {box} are needed, "
                    "because it bet against the dealer's {dealer}.",
                    dealer=faced,
                ),
            )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        play, outcome, amount = showdown.play, showdown.outcome, stake.amount
        bet = Amount(amount)
        if outcome is NO_GAME:
            note = say("The dealer has no game, so the bet of {bet} is returned.", bet=bet)
            yield returned(self.item, amount, "no_game", note)
        elif outcome is WIN:
            odds = play.combinations[0].odds
            note = say(
                "The player's {hand} beats the dealer's {dealer}, "
                "so the bet of {bet} wins {odds} to 1: {winnings}.",
                hand=play.seen_hand,
                dealer=showdown.faced,
                bet=bet,
                odds=odds,
                winnings=Amount(amount * odds),
            )
            yield won(self.item, amount, odds, "pay_table", note)
            if len(play.combinations) > 1:
                yield _second_combination(amount, play)
        elif outcome is LOSE:
            note = say(
                "The dealer's {dealer} beats the player's {hand}, so the bet of {bet} is lost.",
                dealer=showdown.faced,
                hand=play.seen_hand,
                bet=bet,
            )
            yield lost(self.item, amount, "lose", note)
        elif outcome is PUSH:
            note = say(
                "The player's {hand} ties the dealer's {dealer}, so the bet of {bet} is returned.",
                hand=play.seen_hand,
                dealer=showdown.faced,
                bet=bet,
            )
            yield returned(self.item, amount, "push", note)
        else:
            raise ValueError(f"A bet cannot end as {outcome}.")


def bet_payout(ante: Money, combinations: Combinations) -> Money:
    """Returns what a full bet would be paid on a win, before any cap."""
    return ANTES_IN_A_BET * ante * sum(combination.odds for combination in combinations)


def _second_combination(bet: Money, play: Play) -> Line:
    first, second = play.combinations
    paired_straight = (first.category, second.category) == (Category.STRAIGHT, Category.PAIR)
    rule = "paired_straight" if paired_straight else "second_combination"
    note = say(
        "The second combination, {second}, wins {odds} to 1 on the same bet of {bet}: {winnings}.",
        second=second,
        odds=second.odds,
        bet=Amount(bet),
        winnings=Amount(bet * second.odds),
    )
    return won_on(bet, Item.SECOND_COMBINATION, second.odds, rule, note)
