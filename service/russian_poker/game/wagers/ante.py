"""The ante, which every box stakes."""

from collections.abc import Iterator

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Violation
from russian_poker.game.instant import may_be_instant
from russian_poker.game.ledger import Item, Line, fee, lost, returned, won
from russian_poker.game.money import Money, format_money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import FOLD, LOSE, NO_GAME, PUSH, WIN, Showdown, hand_faced
from russian_poker.game.wagers.wager import Need, OpeningWager, Stake, Whose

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
            yield Need(Whose.DEALT, "this house pays some hands at once")
        no_game = (
            play.decision is Decision.BET and dealer and not hand_faced(play, dealer).qualifies
        )
        if no_game and rules.no_game_pay_table and _wins_on_no_game(play, rules):
            yield Need(Whose.FINAL, "its ante wins by its hand when the dealer has no game")

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> tuple[Line]:
        return (_line(stake.amount, showdown, rules),)


def _is_the_fee(play: Play, rules: Rules) -> bool:
    return play.buys_game and rules.buy_game_fee == "ante_forfeited"


def _wins_on_no_game(play: Play, rules: Rules) -> bool:
    if play.buys_game:
        return rules.ante_after_failed_buy == "paid" and not _is_the_fee(play, rules)
    return True


def _line(stake: Money, showdown: Showdown, rules: Rules) -> Line:
    play, outcome, ante = showdown.play, showdown.outcome, f"the ante of {format_money(stake)}"
    if _is_the_fee(play, rules):
        note = f"The house keeps {ante} as the fee for buying the dealer a game."
        return fee(_ANTE, stake, "buy_game_fee", note)
    if outcome is NO_GAME:
        return _on_no_game(stake, ante, showdown, rules)
    if outcome is FOLD:
        return lost(_ANTE, stake, "fold", f"The player folded, so {ante} is lost.")
    if outcome is WIN:
        return _on_win(stake, ante, play, rules)
    if outcome is LOSE:
        return lost(_ANTE, stake, "lose", f"The dealer wins, so {ante} is lost.")
    if outcome is PUSH:
        return returned(_ANTE, stake, "push", f"The hands tie, so {ante} is returned.")
    odds = rules.instant_pay_table[play.seen_hand.category]
    note = (
        f"The player was dealt a hand that is paid at once, {play.hand}, "
        f"so {ante} wins {odds} to 1: {format_money(stake * odds)}."
    )
    return won(_ANTE, stake, odds, "instant_pay_table", note)


def _on_no_game(stake: Money, ante: str, showdown: Showdown, rules: Rules) -> Line:
    play = showdown.play
    if play.buys_game:
        rule = "ante_after_failed_buy"
        why = f"The dealer's {showdown.faced} still does not qualify after the bought game"
    else:
        rule, why = "no_game", f"The dealer's {showdown.faced} does not qualify"
    if not _wins_on_no_game(play, rules):
        return returned(_ANTE, stake, rule, f"{why}, so {ante} is returned.")
    if rules.no_game_pay_table and (odds := rules.no_game_pay_table.get(play.seen_hand.category)):
        note = (
            f"{why}, so on the player's {play.hand} "
            f"{ante} wins {odds} to 1: {format_money(stake * odds)}."
        )
        return won(_ANTE, stake, odds, "no_game_pay_table", note)
    return won(_ANTE, stake, 1, rule, f"{why}, so {ante} wins 1 to 1.")


def _on_win(stake: Money, ante: str, play: Play, rules: Rules) -> Line:
    if rules.ante_on_win == "returned":
        when = "on a win"
    elif rules.ante_on_win == "paid_unless_drew" and play.draws:
        when = "on a win after a draw"
    else:
        note = f"This house pays the ante on a win, so {ante} wins 1 to 1."
        return won(_ANTE, stake, 1, "ante_on_win", note)
    note = f"This house does not pay the ante {when}, so {ante} is returned."
    return returned(_ANTE, stake, "ante_on_win", note)
