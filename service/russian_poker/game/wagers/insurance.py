"""Insurance: a strong hand's stake that the dealer will have no game."""

from collections.abc import Iterator, Sequence

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.insurance import is_insurable, most_insurance
from russian_poker.game.ledger import Item, Line, lost, returned, won
from russian_poker.game.money import Amount, Money
from russian_poker.game.play import Play
from russian_poker.game.round import Action, ActionType, Box, Insure, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers.wager import ActionWager, Need, Stake, Whose
from russian_poker.i18n.message import say


class InsuranceWager(ActionWager):
    item = Item.INSURANCE
    action = ActionType.INSURE

    def cost(self, action: Action, box: Box, earlier: Sequence[Action], rules: Rules) -> Money:
        assert isinstance(action, Insure)
        return action.amount

    def most(self, stake: Stake, play: Play, table: Table, rules: Rules) -> Money | None:
        if not is_insurable(play.seen_hand):
            return None  # It comes back whole, on its own line.
        return most_insurance(play.ante, play.combinations, rules)

    def is_capped(self, rules: Rules) -> bool:
        return True

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        yield Need(
            Whose.FINAL, say("The final cards of box {box} are needed, because it is insured.")
        )
        yield Need(
            Whose.DEALER, say("The dealer's cards are needed for box {box}, because it is insured.")
        )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        play, outcome, amount = showdown.play, showdown.outcome, stake.amount
        insurance = Amount(amount)
        if not is_insurable(play.seen_hand):
            note = say(
                "The player's {hand} is too weak to insure, "
                "so the insurance of {insurance} is returned.",
                hand=play.seen_hand,
                insurance=insurance,
            )
            yield returned(self.item, amount, _why_returned(play, rules), note)
        elif outcome is Outcome.NO_GAME or play.buys_game:  # Either way the first hand failed.
            note = say(
                "The dealer's first hand, {dealer}, does not qualify, "
                "so the insurance of {insurance} wins 1 to 1.",
                dealer=showdown.first_hand,
                insurance=insurance,
            )
            yield won(self.item, amount, 1, "insurance_wins", note)
        elif outcome is Outcome.WIN or rules.insurance_if_dealer_qualifies == "lost":
            note = say(
                "The dealer's {dealer} qualifies, so the insurance of {insurance} is lost.",
                dealer=showdown.first_hand,
                insurance=insurance,
            )
            yield lost(self.item, amount, "insurance_if_dealer_qualifies", note)
        else:
            note = say(
                "The dealer qualifies but the player does not win, "
                "so the insurance of {insurance} is returned.",
                insurance=insurance,
            )
            yield returned(self.item, amount, "insurance_if_dealer_qualifies", note)


def _why_returned(play: Play, rules: Rules) -> str:
    if play.box.blind:
        return "blind_insurance"
    if play.ruling and rules.insurance_on_weak_hand == "refused":
        return play.ruling
    return "insurance_on_weak_hand"
