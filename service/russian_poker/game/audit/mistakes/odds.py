"""Mistakes in what a winning stake is paid for."""

from collections.abc import Iterator

from msgspec.structs import replace

from russian_poker.game.audit.dispute import Dispute, as_result, at_odds
from russian_poker.game.categories import PAYING_CATEGORIES
from russian_poker.game.combinations import held_combinations
from russian_poker.game.ledger import Item, Line, Result, won_on
from russian_poker.game.money import Amount
from russian_poker.game.names import CATEGORY_NAMES, ITEM_NAMES
from russian_poker.game.round import ANTES_IN_A_BET
from russian_poker.game.ruleset import BonusTable, PayTable
from russian_poker.game.showdown import Outcome
from russian_poker.words.message import Message, say
from russian_poker.words.values import all_of, one_of
from russian_poker.words.voice import Value


def second_combination_missed(dispute: Dispute) -> Iterator[Message]:
    for line in dispute.lines(Result.WON, Item.SECOND_COMBINATION):
        if dispute.fits_change(line):
            second = dispute.due.showdown.play.combinations[1]
            yield say(
                "The figure fits if the table left out the second combination, {second}, "
                "worth {winnings}.",
                second=second,
                winnings=Amount(line.amount),
            )


def second_combination_not_due(dispute: Dispute) -> Iterator[Message]:
    play, rules = dispute.due.showdown.play, dispute.round.ruleset.rules
    if dispute.due.showdown.outcome is not Outcome.WIN or play.combinations[1:]:
        return
    [bet] = dispute.lines(Result.WON, Item.BET)

    def fits(odds: int) -> bool:
        second = won_on(bet.stake, Item.SECOND_COMBINATION, odds, bet.rule, bet.note)
        return dispute.fits_wagers([*dispute.wagers, second])

    held = held_combinations(play.cards, play.seen_hand, rules)
    if held[1:] and fits(held[1].odds):
        yield say(
            "The figure fits if the table paid {second} as a second combination, "
            "which this house does not pay here.",
            second=held[1],
        )
        return
    no_better = PAYING_CATEGORIES[: PAYING_CATEGORIES.index(play.seen_hand.category) + 1]
    pay_table = {each: rules.pay_table[each] for each in no_better}
    for odds in dict.fromkeys(pay_table.values()):
        if fits(odds):
            yield say(
                "The figure fits if the table paid a second combination "
                "({categories}, {odds} to 1) not earned by {hand}.",
                categories=_paid_at(odds, pay_table),
                odds=odds,
                hand=play.seen_hand,
            )


def instant_not_paid(dispute: Dispute) -> Iterator[Message]:
    showdown, rules = dispute.due.showdown, dispute.round.ruleset.rules
    if showdown.outcome is not Outcome.INSTANT:
        return
    [ante], hand = dispute.lines(Result.WON, Item.ANTE), showdown.play.seen_hand
    usual = rules.pay_table[hand.category]
    for instead, detail in [
        (
            at_odds(ante, 1),
            say(
                "The figure fits if the table paid 1 to 1 on the ante, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            at_odds(ante, usual),
            say(
                "The figure fits if the table paid the bet's usual {usual} to 1 on the ante, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            at_odds(ante, ANTES_IN_A_BET * usual),
            say(
                "The figure fits if the table paid the usual {usual} to 1 on a bet of two antes, "
                "and not the {due} to 1 due at once for {hand}."
            ),
        ),
        (
            as_result(ante, Result.RETURNED),
            say(
                "The figure fits if the table handed back the ante, "
                "without the {due} to 1 due at once for {hand}."
            ),
        ),
    ]:
        if dispute.fits_change(ante, instead):
            yield detail.with_values(usual=usual, due=ante.odds or 0, hand=hand)


def no_game_odds_missed(dispute: Dispute) -> Iterator[Message]:
    for ante in dispute.lines(Result.WON, Item.ANTE):
        if ante.rule == "no_game_pay_table" and dispute.fits_change(ante, at_odds(ante, 1)):
            yield say(
                "The figure fits if the table paid the ante at 1 to 1, "
                "and not at the {due} to 1 due for {hand}.",
                due=ante.odds or 0,
                hand=dispute.due.showdown.play.seen_hand,
            )


def odds_on_ante(dispute: Dispute) -> Iterator[Message]:
    play = dispute.due.showdown.play
    paid = dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    short = [at_odds(replace(line, rides_on=play.ante), line.odds or 0) for line in paid]
    if paid and dispute.fits_wagers([line for line in dispute.wagers if line not in paid] + short):
        yield say(
            "The figure fits if the table paid the odds for {combinations} on the ante of {ante}, "
            "not on the bet of {bet}.",
            combinations=all_of(play.combinations),
            ante=Amount(play.ante),
            bet=Amount(paid[0].stake),
        )


def wrong_odds(dispute: Dispute) -> Iterator[Message]:
    rules = dispute.round.ruleset.rules
    on_the_bet = dispute.lines(Result.WON, Item.BET, Item.SECOND_COMBINATION)
    for line, held in zip(on_the_bet, dispute.due.showdown.play.combinations, strict=False):
        detail = say(
            "The figure fits if the table paid {combination} as {categories}, "
            "at {odds} to 1, not at {due} to 1.",
            combination=held,
        )
        yield from _at_other_odds(dispute, line, rules.pay_table, detail)
    for line in dispute.lines(Result.WON):
        if line.rule.endswith("_pay_table"):  # Such a rule is the option that holds its table.
            detail = say(
                "The figure fits if the table paid the {item} as {categories}, "
                "at {odds} to 1, not at {due} to 1.",
                item=ITEM_NAMES[line.item],
            )
            yield from _at_other_odds(dispute, line, getattr(rules, line.rule), detail)


def _at_other_odds(
    dispute: Dispute, line: Line, pay_table: PayTable | BonusTable, detail: Message
) -> Iterator[Message]:
    for odds in dict.fromkeys(pay_table.values()):
        if dispute.fits_change(line, at_odds(line, odds)):
            yield detail.with_values(
                categories=_paid_at(odds, pay_table), odds=odds, due=line.odds or 0
            )


def _paid_at(odds: int, pay_table: PayTable | BonusTable) -> Value:
    return one_of(
        [CATEGORY_NAMES[category] for category, each in pay_table.items() if each == odds]
    )
