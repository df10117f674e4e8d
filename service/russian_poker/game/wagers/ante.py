"""The ante, which every box stakes."""

from collections.abc import Iterator

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Violation
from russian_poker.game.ledger import Item, Line, fee, lost, returned, won
from russian_poker.game.money import Amount, Money
from russian_poker.game.play import Decision, Play, may_be_instant
from russian_poker.game.round import Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import FOLD, LOSE, NO_GAME, PUSH, WIN, Showdown, hand_faced
from russian_poker.game.wagers.wager import Need, OpeningWager, Stake, WhichCards
from russian_poker.i18n.message import say

_ANTE = Item.ANTE


class AnteWager(OpeningWager):
    item = _ANTE
    out_of_limits = Violation.ANTE_OUT_OF_LIMITS

    def is_offered(self, rules: Rules) -> bool:
        return True

    def limits(self, table: Table) -> tuple[Money | None, Money | None]:
        return table.min_ante, table.max_ante

    def is_capped(self, rules: Rules) -> bool:
        return True

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        if may_be_instant(play.box, rules):
            yield Need(
                WhichCards.DEALT,
                say(
                    "The five cards dealt to box {box} are needed, "
                    "because this house pays some hands at once."
                ),
            )
        no_game = (
            play.decision is Decision.BET and dealer and not hand_faced(play, dealer).qualifies
        )
        if no_game and rules.no_game_pay_table and _wins_on_no_game(play, rules):
            yield Need(
                WhichCards.FINAL,
                say(
                    "The final cards of box {box} are needed, "
                    "because its ante wins by its hand when the dealer has no game."
                ),
            )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> tuple[Line]:
        return (_line(stake.amount, showdown, rules),)


def _is_the_fee(play: Play, rules: Rules) -> bool:
    """Whether the house keeps the ante as the price of a bought game."""
    return play.buys_game and rules.buy_game_fee == "ante_forfeited"


def _wins_on_no_game(play: Play, rules: Rules) -> bool:
    if play.buys_game:
        return rules.ante_after_failed_buy == "paid" and not _is_the_fee(play, rules)
    return True


def _line(stake: Money, showdown: Showdown, rules: Rules) -> Line:
    play, outcome, ante = showdown.play, showdown.outcome, Amount(stake)
    if _is_the_fee(play, rules):
        note = say(
            "The house keeps the ante of {ante} as the fee for buying the dealer a game.", ante=ante
        )
        return fee(_ANTE, stake, "buy_game_fee", note)
    if outcome is NO_GAME:
        return _on_no_game(stake, showdown, rules)
    if outcome is FOLD:
        note = say("The player folded, so the ante of {ante} is lost.", ante=ante)
        return lost(_ANTE, stake, "fold", note)
    if outcome is WIN:
        return _on_win(stake, play, rules)
    if outcome is LOSE:
        note = say("The dealer wins, so the ante of {ante} is lost.", ante=ante)
        return lost(_ANTE, stake, "lose", note)
    if outcome is PUSH:
        note = say("The hands tie, so the ante of {ante} is returned.", ante=ante)
        return returned(_ANTE, stake, "push", note)
    odds = rules.instant_pay_table[play.seen_hand.category]
    note = say(
        "The player was dealt a hand that is paid at once, {hand}, "
        "so the ante of {ante} wins {odds} to 1: {winnings}.",
        hand=play.seen_hand,
        ante=ante,
        odds=odds,
        winnings=Amount(stake * odds),
    )
    return won(_ANTE, stake, odds, "instant_pay_table", note)


def _on_no_game(stake: Money, showdown: Showdown, rules: Rules) -> Line:
    play, dealer, ante = showdown.play, showdown.faced, Amount(stake)
    if not _wins_on_no_game(play, rules):
        note = say(
            "The dealer's {dealer} still does not qualify after the bought game, "
            "so the ante of {ante} is returned.",
            dealer=dealer,
            ante=ante,
        )
        return returned(_ANTE, stake, "ante_after_failed_buy", note)
    if rules.no_game_pay_table and (odds := rules.no_game_pay_table.get(play.seen_hand.category)):
        return _at_no_game_odds(stake, odds, showdown)
    if play.buys_game:
        note = say(
            "The dealer's {dealer} still does not qualify after the bought game, "
            "so the ante of {ante} wins 1 to 1.",
            dealer=dealer,
            ante=ante,
        )
        return won(_ANTE, stake, 1, "ante_after_failed_buy", note)
    note = say(
        "The dealer's {dealer} does not qualify, so the ante of {ante} wins 1 to 1.",
        dealer=dealer,
        ante=ante,
    )
    return won(_ANTE, stake, 1, "no_game", note)


def _at_no_game_odds(stake: Money, odds: int, showdown: Showdown) -> Line:
    if showdown.play.buys_game:
        note = say(
            "The dealer's {dealer} still does not qualify after the bought game, "
            "so on the player's {hand} the ante of {ante} wins {odds} to 1: {winnings}."
        )
    else:
        note = say(
            "The dealer's {dealer} does not qualify, "
            "so on the player's {hand} the ante of {ante} wins {odds} to 1: {winnings}."
        )
    note = note.with_values(
        dealer=showdown.faced,
        hand=showdown.play.seen_hand,
        ante=Amount(stake),
        odds=odds,
        winnings=Amount(stake * odds),
    )
    return won(_ANTE, stake, odds, "no_game_pay_table", note)


def _on_win(stake: Money, play: Play, rules: Rules) -> Line:
    ante = Amount(stake)
    if rules.ante_on_win == "returned":
        note = say(
            "This house does not pay the ante on a win, so the ante of {ante} is returned.",
            ante=ante,
        )
    elif rules.ante_on_win == "paid_unless_drew" and play.draws:
        note = say(
            "This house does not pay the ante on a win after a draw, "
            "so the ante of {ante} is returned.",
            ante=ante,
        )
    else:
        note = say(
            "This house pays the ante on a win, so the ante of {ante} wins 1 to 1.", ante=ante
        )
        return won(_ANTE, stake, 1, "ante_on_win", note)
    return returned(_ANTE, stake, "ante_on_win", note)
