"""Mistakes in what a winning stake is paid for."""

import dataclasses
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from russian_poker.game.audit.dispute import Dispute, as_result, at_odds
from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.hands import PAYING_CATEGORIES, Category
from russian_poker.game.ledger import Item, Result, won_on
from russian_poker.game.money import format_money
from russian_poker.game.round import ANTES_IN_A_BET
from russian_poker.game.showdown import Outcome


def second_combination_missed(dispute: Dispute) -> Iterator[str]:
    for line in dispute.lines(Result.WON, Item.SECOND_COMBINATION):
        if dispute.fits_change(line):
            second = dispute.due.showdown.play.combinations[1]
            yield f"left out the second combination, {second}, worth {format_money(line.amount)}"


def second_combination_not_due(dispute: Dispute) -> Iterator[str]:
    play, rules = dispute.due.showdown.play, dispute.round.ruleset.rules
    bet = next(dispute.lines(Result.WON, Item.BET), None)
    if not bet or play.combinations[1:]:
        return

    def fits(odds: int) -> bool:
        second = won_on(bet.stake, Item.SECOND_COMBINATION, odds, "", "")
        return dispute.fits_wagers([*dispute.wagers, second])

    generous = dataclasses.replace(rules, second_combination="any_hand")
    held = paid_combinations(play.cards, play.seen_hand, generous)
    if held[1:] and fits(held[1].odds):
        yield f"paid {held[1]} as a second combination, which this house does not pay here"
        return
    no_better = PAYING_CATEGORIES[: PAYING_CATEGORIES.index(play.seen_hand.category) + 1]
    for odds, names in _by_odds({each: rules.pay_table[each] for each in no_better}).items():
        if fits(odds):
            yield f"paid a second combination ({names}, {odds} to 1) not earned by {play.hand}"


def instant_not_paid(dispute: Dispute) -> Iterator[str]:
    showdown, rules = dispute.due.showdown, dispute.round.ruleset.rules
    if showdown.outcome is not Outcome.INSTANT:
        return
    ante, hand = next(dispute.lines(Result.WON, Item.ANTE)), showdown.play.seen_hand
    usual = rules.pay_table[hand.category]
    for odds, paid in [
        (1, "1 to 1 on the ante"),
        (usual, f"the bet's usual {usual} to 1 on the ante"),
        (ANTES_IN_A_BET * usual, f"the usual {usual} to 1 on a bet of two antes"),
    ]:
        if dispute.fits_change(ante, at_odds(ante, odds)):
            yield f"paid {paid}, and not the {ante.odds} to 1 due at once for {hand}"
    if dispute.fits_change(ante, as_result(ante, Result.RETURNED)):
        yield f"handed back the ante, without the {ante.odds} to 1 due at once for {hand}"


def no_game_odds_missed(dispute: Dispute) -> Iterator[str]:
    for ante in dispute.lines(Result.WON, Item.ANTE):
        if ante.rule == "no_game_pay_table" and dispute.fits_change(ante, at_odds(ante, 1)):
            hand = dispute.due.showdown.play.hand
            yield f"paid the ante at 1 to 1, and not at the {ante.odds} to 1 due for {hand}"


def odds_on_ante(dispute: Dispute) -> Iterator[str]:
    play = dispute.due.showdown.play
    paid = [*dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)]
    short = [at_odds(replace(line, rides_on=play.ante), line.odds or 0) for line in paid]
    if paid and dispute.fits_wagers([line for line in dispute.wagers if line not in paid] + short):
        yield (
            f"paid the odds for {' and '.join(map(str, play.combinations))} on the ante of "
            f"{format_money(play.ante)}, not on the bet of {format_money(paid[0].stake)}"
        )


def wrong_odds(dispute: Dispute) -> Iterator[str]:
    rules = dispute.round.ruleset.rules
    on_the_bet = dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    paid = [
        (line, str(held), rules.pay_table)
        for line, held in zip(on_the_bet, dispute.due.showdown.play.combinations, strict=False)
    ] + [
        (line, f"the {line.item.spoken}", getattr(rules, line.rule))
        for line in dispute.lines(Result.WON)
        if line.rule.endswith("_pay_table")  # Such a rule is the option that holds its table.
    ]
    for line, what, pay_table in paid:
        for odds, names in _by_odds(pay_table).items():
            if dispute.fits_change(line, at_odds(line, odds)):
                yield f"paid {what} as {names}, at {odds} to 1, not at {line.odds} to 1"


def _by_odds(
    pay_table: Mapping[Category, int] | Mapping[Category | BonusCategory, int],
) -> dict[int, str]:
    return {
        odds: " or ".join(category.spoken for category, each in pay_table.items() if each == odds)
        for odds in pay_table.values()
    }
