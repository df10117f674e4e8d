"""The bonuses: what they are staked on, what they pay, and what they return."""

from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.categories import Category
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.returns import returns_of
from russian_poker.game.ruleset import Rules
from russian_poker.papers.rules_sheet.section import Parts, odds_table
from russian_poker.words.message import say

_MEANINGS = {
    BonusCategory.FIVE_PICTURES: say("Five pictures are five cards that are all J, Q or K."),
    BonusCategory.ACE_KING_QUEEN: say(
        "Ace-king-queen is any hand that holds all three, with or without a pair."
    ),
    BonusCategory.ONE_COLOUR: say("One colour is five red cards, or five black."),
    BonusCategory.ONE_COLOUR_STRAIGHT: say(
        "A one colour straight is five cards in sequence that are all red or all black."
    ),
}


def bonuses(rules: Rules) -> Parts:
    table = rules.bonus_pay_table
    if not table:
        return
    yield say(
        "Before the deal, a box may stake a bonus on its own first five cards. "
        "It wins on the hands below, whatever the dealer holds, and loses on any other."
    )
    if rules.dealer_bonus_offered:
        yield say(
            "It may also stake a dealer's bonus on the dealer's first five, at the same odds. "
            "Nothing that happens after the deal affects that one."
        )
    yield odds_table(
        table, sorted([*BonusCategory, *Category], key=lambda each: table.get(each, 0))
    )
    if meanings := [meaning for category, meaning in _MEANINGS.items() if category in table]:
        yield from meanings
        yield say("A hand that fits several rows is paid once, at the highest odds.")
    sixth_card_pays = "buy_sixth" in rules.offered_actions and rules.sixth_card_bonus_pay_table
    if sixth_card_pays:
        yield say(
            "If the five dealt win nothing and the box buys a sixth card, the bonus on its "
            "own cards has a second chance: it wins at these odds on the best five of the six."
        )
        yield odds_table(rules.sixth_card_bonus_pay_table, Category)
    if rules.bonus_on_fold == "lost":
        yield say("A box that folds loses the bonus on its own cards.")
    else:
        yield say("A bonus is settled even if the box folds.")

    for item, found in returns_of(rules).items():
        yield say(
            "Over all {hands} hands, the {wager} returns {percent} of what is staked on it.",
            hands=found.hands,
            wager=ITEM_NAMES[item],
            percent=found,
        )
    yield say("A return is for the five cards dealt, before any fold or maximum payout.")
    if sixth_card_pays:
        yield say("It leaves out what a sixth card wins.")
