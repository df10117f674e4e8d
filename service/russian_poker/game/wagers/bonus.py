"""The side bets: the bonus on the box's own cards, and the dealer's bonus on the dealer's."""

from collections.abc import Iterator

from msgspec import Struct

from russian_poker.game.bonuses import BonusCategory, best_bonus
from russian_poker.game.cards import Cards, are_readable
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Violation
from russian_poker.game.hands import best_hand
from russian_poker.game.ledger import Item, Line, lost, won
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import CATEGORY_NAMES
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import BuySixth, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.game.wagers.wager import Need, OpeningWager, Stake, WhichCards
from russian_poker.i18n.message import Message, say


class _Notes(Struct, frozen=True):
    lost: Message
    won: Message
    won_as: Message  # For a category that the hand's own name does not show.


_BONUS_NOTES = _Notes(
    say("The {hand} first dealt is below the bonus pay table, so the bonus of {bonus} is lost."),
    say("On the {hand} first dealt, the bonus of {bonus} wins {odds} to 1: {winnings}."),
    say(
        "On the {hand} first dealt, "
        "the bonus of {bonus} wins {odds} to 1 as {category}: {winnings}."
    ),
)
_DEALER_BONUS_NOTES = _Notes(
    say(
        "The dealer's {hand} first dealt is below the bonus pay table, "
        "so the dealer's bonus of {bonus} is lost."
    ),
    say(
        "On the dealer's {hand} first dealt, "
        "the dealer's bonus of {bonus} wins {odds} to 1: {winnings}."
    ),
    say(
        "On the dealer's {hand} first dealt, "
        "the dealer's bonus of {bonus} wins {odds} to 1 as {category}: {winnings}."
    ),
)


class BonusWager(OpeningWager):
    item = Item.BONUS
    out_of_limits = Violation.BONUS_OUT_OF_LIMITS

    def is_offered(self, rules: Rules) -> bool:
        return bool(rules.bonus_pay_table)

    def limits(self, table: Table) -> tuple[Money | None, Money | None]:
        return table.min_bonus, table.max_bonus

    def is_capped(self, rules: Rules) -> bool:
        return rules.cap_covers_bonus

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        if _is_forfeited(play, rules):
            return
        box = play.box
        yield Need(
            WhichCards.DEALT,
            say("The five cards dealt to box {box} are needed, because it has a bonus to settle."),
        )
        if box.face_down and _sixth_card_counts(play, rules):
            yield Need(
                WhichCards.FINAL,
                say(
                    "The final cards of box {box} are needed, "
                    "because its sixth card may decide its bonus."
                ),
            )
        elif are_readable(box.cards) and _sixth_card_decides(play, rules):
            yield Need(
                WhichCards.FINAL,
                say(
                    "The final cards of box {box} are needed, "
                    "because its sixth card decides its bonus."
                ),
            )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        play, amount = showdown.play, stake.amount
        bonus = Amount(amount)
        if _is_forfeited(play, rules):
            note = say("The player folded, so the bonus of {bonus} is lost.", bonus=bonus)
            yield lost(self.item, amount, "bonus_on_fold", note)
        elif not _sixth_card_decides(play, rules):
            yield _bonus_line(self.item, amount, play.box.cards, rules, _BONUS_NOTES)
        elif odds := rules.sixth_card_bonus_pay_table.get(play.seen_hand.category):
            note = say(
                "On the {hand} made with the sixth card, "
                "the bonus of {bonus} wins {odds} to 1: {winnings}.",
                hand=play.seen_hand,
                bonus=bonus,
                odds=odds,
                winnings=Amount(amount * odds),
            )
            yield won(self.item, amount, odds, "sixth_card_bonus_pay_table", note)
        else:
            note = say(
                "Neither the five cards dealt nor the {hand} held after the sixth card "
                "wins a bonus, so the bonus of {bonus} is lost.",
                hand=play.seen_hand,
                bonus=bonus,
            )
            yield lost(self.item, amount, "bonus_pay_table", note)


class DealerBonusWager(BonusWager):
    item = Item.DEALER_BONUS

    def is_offered(self, rules: Rules) -> bool:
        return rules.dealer_bonus_offered

    def needs(self, play: Play, dealer: DealerPlay | None, rules: Rules) -> Iterator[Need]:
        yield Need(
            WhichCards.DEALER,
            say("The dealer's cards are needed for box {box}, because it has a bonus on them."),
        )

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        yield _bonus_line(
            self.item, stake.amount, showdown.first_hand.cards, rules, _DEALER_BONUS_NOTES
        )


def _bonus_line(item: Item, stake: Money, five: Cards, rules: Rules, notes: _Notes) -> Line:
    """Settles a stake on five cards as they were dealt, by the bonus pay table."""
    hand, bonus = best_hand(five), Amount(stake)
    best = best_bonus(five, rules.bonus_pay_table)
    if best is None:
        return lost(item, stake, "bonus_pay_table", notes.lost.with_values(hand=hand, bonus=bonus))
    note = notes.won
    if isinstance(best.category, BonusCategory):
        note = notes.won_as.with_values(category=CATEGORY_NAMES[best.category])
    note = note.with_values(
        hand=hand, bonus=bonus, odds=best.odds, winnings=Amount(stake * best.odds)
    )
    return won(item, stake, best.odds, "bonus_pay_table", note)


def _is_forfeited(play: Play, rules: Rules) -> bool:
    return play.decision is Decision.FOLD and rules.bonus_on_fold == "lost"


def _sixth_card_counts(play: Play, rules: Rules) -> bool:
    return bool(rules.sixth_card_bonus_pay_table) and BuySixth in map(type, play.draws)


def _sixth_card_decides(play: Play, rules: Rules) -> bool:
    return _sixth_card_counts(play, rules) and not best_bonus(play.box.cards, rules.bonus_pay_table)
