"""Insurance, a strong hand's stake that the dealer will have no game: its limits and lines."""

from collections.abc import Iterator, Sequence

from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Category, Hand
from russian_poker.game.ledger import Item, Line, lost, returned, won
from russian_poker.game.money import Amount, Money
from russian_poker.game.play import Play
from russian_poker.game.round import Action, ActionType, Box, Insure, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers.bet import bet_payout
from russian_poker.game.wagers.wager import ActionWager, Need, Stake, WhichCards
from russian_poker.i18n.message import say

_INSURABLE = frozenset(Category.THREE_OF_A_KIND.and_better())


def is_insurable(hand: Hand) -> bool:
    return hand.category in _INSURABLE


def covered_combinations(combinations: Combinations, rules: Rules) -> Combinations:
    return combinations[:1] if rules.insurance_covers == "first_combination" else combinations


def least_insurance(ante: Money, rules: Rules) -> Money:
    return rules.insurance_min_antes * ante


def most_insurance(ante: Money, combinations: Combinations, rules: Rules) -> Money:
    """Returns the most insurance that a hand may take. The table's cap does not lower it.

    Three queens on an ante of 10 would win 60 on the bet, so they can be insured for 10 to 30:

    >>> from russian_poker.game.cards import cards_of
    >>> from russian_poker.game.combinations import Combination
    >>> queens = Combination(Category.THREE_OF_A_KIND, cards_of("Qs Qh Qd"), odds=3)
    >>> least_insurance(10, Rules()), most_insurance(10, (queens,), Rules())
    (10, 30)
    """
    payout = bet_payout(ante, covered_combinations(combinations, rules))
    # A bet is two antes, so half of its payout is always whole.
    return payout // 2 if rules.insurance_max == "half_payout" else payout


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
            WhichCards.FINAL, say("The final cards of box {box} are needed, because it is insured.")
        )
        yield Need(
            WhichCards.DEALER,
            say("The dealer's cards are needed for box {box}, because it is insured."),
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
    """Returns the id of the rule that hands back insurance on a weak hand."""
    if play.box.blind:
        return "blind_insurance"
    if play.ruling and rules.insurance_on_weak_hand == "refused":
        return play.ruling
    return "insurance_on_weak_hand"
