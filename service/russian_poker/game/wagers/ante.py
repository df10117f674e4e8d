"""One function for each wager and fee, each giving its lines with the rule and the reason."""

from collections.abc import Iterator

from russian_poker.game.cards import spell
from russian_poker.game.hands import Category, best_hand
from russian_poker.game.insurance import is_insurable
from russian_poker.game.ledger import Item, Line, Result, fee, lost, returned, won
from russian_poker.game.money import format_money
from russian_poker.game.play import Play
from russian_poker.game.round import BuySixth
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Outcome, Showdown


def settle_wagers(showdown: Showdown, rules: Rules) -> list[Line]:
    """Every line of a box but the cap, in the order that statements show them."""
    play = showdown.play
    return [
        _ante(showdown, rules),
        *_bonus(play, rules),
        *_draw_fees(play, rules),
        *_bet(showdown),
        *_insurance(showdown, rules),
        *_buy_game_fee(showdown, rules),
    ]


def _ante(showdown: Showdown, rules: Rules) -> Line:
    play, faced, outcome = showdown.play, showdown.faced, showdown.outcome
    stake = play.box.ante
    ante = f"the ante of {format_money(stake)}"
    if play.buys_game and rules.buy_game_fee == "ante_forfeited":
        note = f"The house keeps {ante} as the fee for buying the dealer a game."
        return fee(Item.ANTE, stake, "buy_game_fee", note)
    match outcome:
        case Outcome.FOLD:
            return lost(Item.ANTE, stake, "fold", f"The player folded, so {ante} is lost.")
        case Outcome.LOSE:
            return lost(Item.ANTE, stake, "lose", f"The dealer wins, so {ante} is lost.")
        case Outcome.PUSH:
            return returned(Item.ANTE, stake, "push", f"The hands tie, so {ante} is returned.")
        case Outcome.NO_GAME if play.buys_game:
            rule, paid = "ante_after_failed_buy", rules.ante_after_failed_buy == "paid"
            why = f"The dealer's {faced} still does not qualify after the bought game"
        case Outcome.NO_GAME:
            rule, paid = "no_game", True
            why = f"The dealer's {faced} does not qualify"
        case Outcome.WIN if play.draws and rules.ante_on_win == "paid_unless_drew":
            rule, paid = "ante_on_win", False
            why = "This house does not pay the ante on a win after a draw"
        case Outcome.WIN:
            rule, paid = "ante_on_win", rules.ante_on_win != "returned"
            why = f"This house {'pays' if paid else 'does not pay'} the ante on a win"
    if paid:
        return won(Item.ANTE, stake, 1, rule, f"{why}, so {ante} wins 1 to 1.")
    return returned(Item.ANTE, stake, rule, f"{why}, so {ante} is returned.")


def _bonus(play: Play, rules: Rules) -> Iterator[Line]:
    stake = play.box.bonus
    if stake is None:
        return
    bonus = f"the bonus of {format_money(stake)}"
    if play.forfeits_bonus(rules):
        yield lost(Item.BONUS, stake, "bonus_on_fold", f"The player folded, so {bonus} is lost.")
        return
    dealt = best_hand(play.box.cards)
    if odds := rules.bonus_pay_table.get(dealt.category):
        note = (
            f"On the {dealt} first dealt, {bonus} wins {odds} to 1: {format_money(stake * odds)}."
        )
        yield won(Item.BONUS, stake, odds, "bonus_pay_table", note)
    else:
        note = f"The {dealt} first dealt is below the bonus pay table, so {bonus} is lost."
        yield lost(Item.BONUS, stake, "bonus_pay_table", note)


def _draw_fees(play: Play, rules: Rules) -> Iterator[Line]:
    ante = play.box.ante
    for turn, draw in enumerate(play.draws):
        if isinstance(draw, BuySixth):
            note = f"The sixth card ({draw.card}) costs one ante, {format_money(ante)}."
            yield fee(Item.SIXTH_CARD_FEE, ante, "sixth_card_fee", note)
        else:
            cost = ante * rules.exchange_fees[turn]
            note = (
                f"Exchanging {spell(draw.discard)} for {spell(draw.draw)} "
                f"costs {format_money(cost)}."
            )
            yield fee(Item.EXCHANGE_FEE, cost, "exchange_fees", note)


def _bet(showdown: Showdown) -> Iterator[Line]:
    play, faced, outcome = showdown.play, showdown.faced, showdown.outcome
    if not play.bets:
        return
    stake = play.box.bet
    bet = f"the bet of {format_money(stake)}"
    match outcome:
        case Outcome.NO_GAME:
            note = f"The dealer has no game, so {bet} is returned."
            yield returned(Item.BET, stake, "no_game", note)
        case Outcome.PUSH:
            note = f"The player's {play.hand} ties the dealer's {faced}, so {bet} is returned."
            yield returned(Item.BET, stake, "push", note)
        case Outcome.LOSE:
            note = f"The dealer's {faced} beats the player's {play.hand}, so {bet} is lost."
            yield lost(Item.BET, stake, "lose", note)
        case Outcome.WIN:
            odds = play.combinations[0].odds
            note = (
                f"The player's {play.hand} beats the dealer's {faced}, "
                f"so {bet} wins {odds} to 1: {format_money(stake * odds)}."
            )
            yield won(Item.BET, stake, odds, "pay_table", note)
            yield from _second_combination(play)


def _second_combination(play: Play) -> Iterator[Line]:
    if len(play.combinations) < 2:
        return
    first, second = play.combinations
    amount = play.box.bet * second.odds
    paired_straight = (first.category, second.category) == (Category.STRAIGHT, Category.PAIR)
    rule = "paired_straight" if paired_straight else "second_combination"
    note = (
        f"The second combination, {second}, wins {second.odds} to 1 "
        f"on the same bet of {format_money(play.box.bet)}: {format_money(amount)}."
    )
    # It rides on the bet, so it has no stake of its own.
    yield Line(Item.SECOND_COMBINATION, Result.WON, 0, second.odds, amount, rule, note)


def _insurance(showdown: Showdown, rules: Rules) -> Iterator[Line]:
    play, first_hand, outcome = showdown.play, showdown.first_hand, showdown.outcome
    stake = play.insurance
    if stake is None:
        return
    insurance = f"the insurance of {format_money(stake)}"
    if play.hand and not is_insurable(play.hand):
        rule = "blind_insurance" if play.box.blind else "insurance_on_weak_hand"
        note = f"The player's {play.hand} is too weak to insure, so {insurance} is returned."
        yield returned(Item.INSURANCE, stake, rule, note)
    elif outcome is Outcome.NO_GAME or play.buys_game:  # Either way the first hand failed.
        note = (
            f"The dealer's first hand, {first_hand}, does not qualify, so {insurance} wins 1 to 1."
        )
        yield won(Item.INSURANCE, stake, 1, "insurance_wins", note)
    elif outcome is Outcome.WIN or rules.insurance_if_dealer_qualifies == "lost":
        note = f"The dealer's {first_hand} qualifies, so {insurance} is lost."
        yield lost(Item.INSURANCE, stake, "insurance_if_dealer_qualifies", note)
    else:
        note = f"The dealer qualifies but the player does not win, so {insurance} is returned."
        yield returned(Item.INSURANCE, stake, "insurance_if_dealer_qualifies", note)


def _buy_game_fee(showdown: Showdown, rules: Rules) -> Iterator[Line]:
    if showdown.play.buys_game and rules.buy_game_fee == "extra_ante":
        ante = showdown.play.box.ante
        note = f"Buying the dealer a game costs one ante, {format_money(ante)}."
        yield fee(Item.BUY_GAME_FEE, ante, "buy_game_fee", note)
