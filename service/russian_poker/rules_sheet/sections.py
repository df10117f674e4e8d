"""The sentences and pay tables that state a ruleset, with one function for each section."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct

from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.hands import Category
from russian_poker.game.names import ACTION_NAMES, CATEGORY_NAMES, ITEM_NAMES
from russian_poker.game.returns import returns_of
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Message, one_of, say, say_as, say_count

_Paid = TypeVar("_Paid", bound=Category | BonusCategory)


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
_BONUS_DEFINITIONS = {
    BonusCategory.FIVE_PICTURES: say("Five pictures are five cards that are all J, Q or K."),
    BonusCategory.ACE_KING_QUEEN: say(
        "Ace-king-queen is any hand that holds all three, with or without a pair."
    ),
    BonusCategory.ONE_COLOUR: say("One colour is five red cards, or five black."),
    BonusCategory.ONE_COLOUR_STRAIGHT: say(
        "A one colour straight is five cards in sequence that are all red or all black."
    ),
}


class OddsTable(Struct, frozen=True):
    rows: Sequence[tuple[Value, Value]]  # A hand and its odds.


Parts: TypeAlias = Iterator[Message | OddsTable]


class Section(Struct, frozen=True):
    title: Message
    parts: Sequence[Message | OddsTable]


def sections_of(rules: Rules) -> list[Section]:
    """Returns the sections in the order of play, without those that these rules leave empty."""
    writers = (
        (say_as("a part of the rules", "The deal"), _deal),
        (say_as("a part of the rules", "Hands paid at once"), _instant_hands),
        (say_as("a part of the rules", "The player's choices"), _decision),
        (say_as("a part of the rules", "The dealer's game"), _dealers_game),
        (say_as("a part of the rules", "The showdown"), _showdown),
        (say_as("a part of the rules", "What the bet wins"), _pay_table),
        (say_as("a part of the rules", "Buying a game"), _bought_game),
        (say_as("a part of the rules", "Insurance"), _insurance),
        (say_as("a part of the rules", "The bonus"), _bonuses),
        (say_as("a part of the rules", "Limits"), _limits),
    )
    return [Section(title, parts) for title, write in writers if (parts := [*write(rules)])]


def to_one(odds: int) -> Message:
    return say("{odds} to 1", odds=odds)


def _deal(rules: Rules) -> Parts:
    yield say(
        "A box is one hand's place at the table. "
        "Each box plays against the dealer, with one deck of 52 cards."
    )
    yield say(
        "A box puts down an opening stake, the ante. "
        "Then it is dealt five cards, and so is the dealer."
    )
    if _most_blind_boxes(rules):
        yield say("A box may be played blind, with its cards unseen until the showdown.")
        allowed = [ACTION_NAMES[each] for each in ACTION_NAMES if each in _blind_actions(rules)]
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
    seen, blind = min(rules.open_boxes_per_player, rules.max_boxes), _most_blind_boxes(rules)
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


def _instant_hands(rules: Rules) -> Parts:
    if not rules.instant_pay_table:
        return
    yield say(
        "A box that is dealt one of these hands wins at once on its ante, whatever the dealer "
        "holds, and does not play on."
    )
    yield _odds_table(rules.instant_pay_table, Category)
    if _most_blind_boxes(rules):
        yield say("A blind box is not paid at once, and plays on as usual.")


def _decision(rules: Rules) -> Parts:
    sixth, exchange = "buy_sixth" in rules.offered_actions, "exchange" in rules.offered_actions
    if sixth:
        yield say("A box may buy a sixth card for one ante. It then plays its best five.")
    if exchange:
        yield from _exchange(rules)
    if sixth and exchange:
        yield say("A box cannot both buy a sixth card and exchange.")
    if sixth or (exchange and any(_exchange_fees(rules))):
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

    fees = _exchange_fees(rules)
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


def _dealers_game(rules: Rules) -> Parts:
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
        yield _odds_table(table, Category)


def _showdown(rules: Rules) -> Parts:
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


def _pay_table(rules: Rules) -> Parts:
    yield _odds_table(rules.pay_table, Category)
    if not _pays_second_combination(rules):
        yield say("A winning bet is paid for its best combination only.")
        return
    if rules.second_combination == "six_cards":
        yield say(
            "A winning bet on six cards, but not on five, is paid for a second combination too."
        )
    else:
        yield say("A winning bet is paid for a second combination too, if the hand has one.")
    yield say("Each combination is paid at its own odds on the same bet.")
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


def _bought_game(rules: Rules) -> Parts:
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


def _insurance(rules: Rules) -> Parts:
    if "insure" not in rules.offered_actions:
        return
    yield say(
        "A box that bets on three of a kind or better may insure once, just before or after "
        "the bet. Insurance wins 1 to 1 if the dealer has no game."
    )
    if rules.insurance_if_dealer_qualifies == "lost":
        yield say("If the dealer has a game, insurance is lost.")
    else:
        yield say(
            "If the dealer has a game, insurance is lost when the box wins, "
            "and returned when it does not."
        )
    yield from _insurance_limits(rules)
    if rules.insurance_on_weak_hand == "refused":
        yield say("Insurance is not accepted on a hand seen to be below three of a kind.")
    else:
        yield say("Insurance placed on a hand below three of a kind is returned.")
    if "buy_game" in rules.offered_actions and rules.buy_game_when_insured:
        yield say("An insured box may buy a game. The dealer's first hand decides its insurance.")
    elif "buy_game" in rules.offered_actions:
        yield say("An insured box cannot buy a game.")
    yield from _blind_insurance(rules)


def _insurance_limits(rules: Rules) -> Parts:
    if rules.insurance_min_antes:
        yield say_count(
            "The least insurance is {count} ante.",
            "The least insurance is {count} antes.",
            rules.insurance_min_antes,
        )
    else:
        yield say("There is no minimum for insurance.")
    if rules.insurance_max == "half_payout":
        yield say("The most is half of what the bet would win, before any maximum payout.")
    else:
        yield say("The most is all that the bet would win, before any maximum payout.")
    if _pays_second_combination(rules):
        if rules.insurance_covers == "both_combinations":
            yield say("A second combination counts towards that limit.")
        else:
            yield say("A second combination does not count towards that limit.")


def _blind_insurance(rules: Rules) -> Parts:
    allowed = _blind_actions(rules)
    if "insure" not in allowed:
        return
    yield say(
        "A blind box may insure whatever it holds. The insurance comes back whole if its "
        "final hand is below three of a kind, and otherwise plays up to the limit."
    )
    if allowed & {"buy_sixth", "exchange"}:
        yield say("A blind box may insure before it takes new cards, and must then bet.")


def _bonuses(rules: Rules) -> Parts:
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
    yield _odds_table(
        table, sorted([*BonusCategory, *Category], key=lambda each: table.get(each, 0))
    )
    if definitions := [text for category, text in _BONUS_DEFINITIONS.items() if category in table]:
        yield from definitions
        yield say("A hand that fits several rows is paid once, at the highest odds.")
    sixth_card_pays = "buy_sixth" in rules.offered_actions and rules.sixth_card_bonus_pay_table
    if sixth_card_pays:
        yield say(
            "If the five dealt win nothing and the box buys a sixth card, the bonus on its "
            "own cards has a second chance: it wins at these odds on the best five of the six."
        )
        yield _odds_table(rules.sixth_card_bonus_pay_table, Category)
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


def _limits(rules: Rules) -> Parts:
    yield say("The least and the most that may be staked are set for each table.")
    yield say(
        "If the table has a maximum payout, it limits what one box wins in a round, "
        "not counting stakes that come back. Lost stakes and fees are taken off after that limit."
    )
    if rules.bonus_pay_table and rules.cap_covers_bonus:
        yield say("Bonus winnings count towards the maximum payout.")
    elif rules.bonus_pay_table:
        yield say("Bonus winnings are paid in full, on top of the maximum payout.")


def _odds_table(pay_table: Mapping[_Paid, int], order: Iterable[_Paid]) -> OddsTable:
    """Returns a pay table with its highest hand first. `order` runs from low to high."""
    rows = [
        (Capitalized(CATEGORY_NAMES[category]), to_one(pay_table[category]))
        for category in order
        if category in pay_table
    ]
    return OddsTable(rows[::-1])


# An option may be set and yet govern nothing that can happen. These give what is really played.


def _most_blind_boxes(rules: Rules) -> int:
    return min(rules.blind_boxes_per_player, rules.max_boxes)


def _blind_actions(rules: Rules) -> frozenset[str]:
    return rules.blind_actions & rules.offered_actions if _most_blind_boxes(rules) else frozenset()


def _exchange_fees(rules: Rules) -> tuple[int, ...]:
    """Returns the fees that can arise, since only a one-card exchange may have a next."""
    return rules.exchange_fees if rules.exchange_min_cards == 1 else rules.exchange_fees[:1]


def _pays_second_combination(rules: Rules) -> bool:
    if rules.second_combination == "six_cards":
        return "buy_sixth" in rules.offered_actions
    return rules.second_combination == "any_hand"
