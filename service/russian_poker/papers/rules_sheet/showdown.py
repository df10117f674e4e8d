"""From the showdown to the payment: who wins, at what odds, and up to how much."""

from russian_poker.game.categories import Category
from russian_poker.game.names import CATEGORY_NAMES
from russian_poker.game.ruleset import Rules
from russian_poker.papers.rules_sheet import house
from russian_poker.papers.rules_sheet.section import Parts, odds_table
from russian_poker.words.message import Message, say


def showdown(rules: Rules) -> Parts:
    yield say(
        "If the dealer has a game, the hands compare as in poker, down to the last card. "
        "Suits never decide. An ace can be the top or the bottom of a straight."
    )
    yield say("If the box is higher, the bet wins by the pay table.")
    yield _ante_on_win(rules)
    yield say("If the dealer is higher, the ante and the bet are lost.")
    yield say("If the hands are equal, the ante and the bet are returned.")


def _ante_on_win(rules: Rules) -> Message:
    if rules.ante_on_win == "returned":
        return say("The ante of a winning box is returned, and is not paid.")
    if rules.ante_on_win == "paid_unless_drew":
        match "buy_sixth" in rules.offered_actions, "exchange" in rules.offered_actions:
            case True, True:
                return say(
                    "The ante of a winning box wins 1 to 1, "
                    "but is only returned after a sixth card or an exchange."
                )
            case True, False:
                return say(
                    "The ante of a winning box wins 1 to 1, "
                    "but is only returned after a sixth card."
                )
            case False, True:
                return say(
                    "The ante of a winning box wins 1 to 1, but is only returned after an exchange."
                )
    return say("The ante of a winning box wins 1 to 1.")


def dealers_game(rules: Rules) -> Parts:
    yield say("The dealer has a game with an ace and a king, or any better hand.")
    yield say("If the dealer has no game, the ante wins 1 to 1 and the bet is returned.")
    table = rules.no_game_pay_table
    if len(table) > 1 and len(set(table.values())) == 1:
        lowest = next(category for category in Category if category in table)
        yield say(
            "On a final hand of {hand} or better, the ante wins {odds} to 1 instead.",
            hand=CATEGORY_NAMES[lowest],
            odds=table[lowest],
        )
    elif table:
        yield say("On these final hands, the ante wins at the odds below in place of 1 to 1.")
        yield odds_table(table, Category)


def bought_game(rules: Rules) -> Parts:
    if "buy_game" not in rules.offered_actions:
        return
    ante_is_the_fee = rules.buy_game_fee == "ante_forfeited"
    yield say("If the dealer has no game, a box that has bet may buy the dealer one.")
    if ante_is_the_fee:
        yield say("The price is the box's own ante, which the house keeps whatever follows.")
    else:
        yield say("The price is one more ante, which the house keeps whatever follows.")
    if rules.buy_game_replaces == "highest":
        yield say("The dealer gives up the highest card and draws another.")
    else:
        yield say("The dealer gives up the lowest card and draws another.")
    yield _REDRAWS[rules.buy_game_redraw]
    if rules.max_boxes > 1:
        yield say("Boxes that bought face the new hand. The others are settled on the first.")
    if ante_is_the_fee:
        yield say("If the dealer still has no game, the bet is returned.")
    elif rules.ante_after_failed_buy == "paid":
        yield say(
            "If the dealer still has no game, the ante wins as it would have without the purchase, "
            "and the bet is returned."
        )
    else:
        yield say("If the dealer still has no game, the ante and the bet are only returned.")


_REDRAWS = {
    "same_rank": say("A new card of the same rank is replaced again, as often as that happens."),
    "same_rank_once": say(
        "A new card of the same rank is replaced once more, and the next card stands."
    ),
    "unchanged_hand": say(
        "A new card of the same rank is replaced again, as often as that happens, "
        "unless it makes a flush."
    ),
    "never": say("The new card stands, whatever its rank."),
}


def pay_table(rules: Rules) -> Parts:
    yield odds_table(rules.pay_table, Category)
    if not house.pays_second_combination(rules):
        yield say("A winning bet is paid for its best combination only.")
        return
    if rules.second_combination == "six_cards":
        yield say(
            "A winning bet on six cards, but not on five, is paid for a second combination too."
        )
    else:
        yield say("A winning bet is paid for a second combination too, if the hand has one.")
    yield say(
        "The second is the highest combination with at least one card outside the first. "
        "Kickers are part of neither, and the second need not beat the dealer."
    )
    if "buy_sixth" not in rules.offered_actions:
        return
    if rules.paired_straight == "two_straights":
        yield say("A straight with one rank twice, such as 4 5 6 7 8 8, is paid as two straights.")
    else:
        yield say(
            "A straight with one rank twice, such as 4 5 6 7 8 8, is paid as a straight and a pair."
        )


def limits(rules: Rules) -> Parts:
    yield say("The least and the most that may be staked are set for each table.")
    yield say(
        "If the table has a maximum payout, it limits what one box wins in a round. "
        "Stakes that come back do not count towards it, and nothing lost or paid offsets it."
    )
    if rules.bonus_pay_table and rules.cap_covers_bonus:
        yield say("Bonus winnings count towards the maximum payout.")
    elif rules.bonus_pay_table:
        yield say("Bonus winnings are paid in full, on top of the maximum payout.")
