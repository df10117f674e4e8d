"""From the ante to the decision: the boxes, the deal, and what a box may do with its cards."""

from russian_poker.game.categories import Category
from russian_poker.game.names import ACTION_NAMES
from russian_poker.game.ruleset import Rules
from russian_poker.papers.rules_sheet import house
from russian_poker.papers.rules_sheet.section import Parts, odds_table
from russian_poker.words.message import say, say_count
from russian_poker.words.values import one_of


def deal(rules: Rules) -> Parts:
    yield say("Each box plays against the dealer, with one deck of 52 cards.")
    yield say("A box stakes an ante. Then it is dealt five cards, and so is the dealer.")
    if house.most_blind_boxes(rules):
        yield say("A box may be played blind, with its cards unseen until the showdown.")
        allowed = [
            ACTION_NAMES[each] for each in ACTION_NAMES if each in house.blind_actions(rules)
        ]
        if allowed:
            yield say("Besides folding or betting, a blind box may {acts}.", acts=one_of(allowed))
        else:
            yield say("A blind box may only fold or bet.")
    yield say_count(
        "A round has at most {count} box.", "A round has at most {count} boxes.", rules.max_boxes
    )
    if rules.max_boxes > 1:
        yield from _seating(rules)


def _seating(rules: Rules) -> Parts:
    seen, blind = min(rules.open_boxes_per_player, rules.max_boxes), house.most_blind_boxes(rules)
    if blind:
        yield say(
            "Of these, one player may have at most {open} open and {blind} blind.",
            open=seen,
            blind=blind,
        )
    else:
        yield say("Of these, one player may have at most {open}.", open=seen)
    if seen + blind > 1 and rules.equal_antes:
        yield say("All of one player's boxes must have the same ante.")
    if seen + blind > 1 and rules.adjacent_boxes:
        yield say("One player's boxes must be next to each other.")


def instant_hands(rules: Rules) -> Parts:
    if not rules.instant_pay_table:
        return
    yield say(
        "A box that is dealt one of these hands wins at once on its ante, whatever the dealer "
        "holds, and does not play on."
    )
    yield odds_table(rules.instant_pay_table, Category)
    if house.most_blind_boxes(rules):
        yield say("A blind box is not paid at once, and plays on as usual.")


def decision(rules: Rules) -> Parts:
    sixth, exchange = "buy_sixth" in rules.offered_actions, "exchange" in rules.offered_actions
    if sixth:
        yield say("A box may buy a sixth card for one ante. It then plays its best five.")
    if exchange:
        yield from _exchange(rules)
    if sixth and exchange:
        yield say("A box cannot both buy a sixth card and exchange.")
    if sixth or (exchange and any(house.exchange_fees(rules))):
        yield say("The house keeps what is paid for cards, whatever follows.")
    yield say("Each box must either fold, which loses its ante, or bet two antes.")


def _exchange(rules: Rules) -> Parts:
    least, most = rules.exchange_min_cards, rules.exchange_max_cards
    if least == most:
        yield say_count(
            "A box may exchange exactly {count} card.",
            "A box may exchange exactly {count} cards.",
            most,
        )
    else:
        yield say("A box may exchange {least} to {most} of its cards.", least=least, most=most)

    fees = house.exchange_fees(rules)
    if len(fees) > 1:
        yield say("A box that has just exchanged a single card may exchange again.")
        for number, fee in enumerate(fees, 1):
            yield (
                say_count(
                    "Exchange number {number} costs {count} ante.",
                    "Exchange number {number} costs {count} antes.",
                    fee,
                    number=number,
                )
                if fee
                else say("Exchange number {number} is free.", number=number)
            )
        yield say("There is no further exchange.")
    elif fees[0]:
        yield say_count(
            "There is one exchange only, which costs {count} ante in all.",
            "There is one exchange only, which costs {count} antes in all.",
            fees[0],
        )
    else:
        yield say("There is one exchange only, which is free.")
