"""The bonus: a side bet on the box's own cards, whatever the dealer holds."""

from collections.abc import Iterator

from russian_poker.game.bonuses import BonusCategory, best_bonus
from russian_poker.game.cards import Cards, are_readable
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Violation
from russian_poker.game.hands import best_hand
from russian_poker.game.ledger import Item, Line, lost, won
from russian_poker.game.money import Money, format_money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import BuySixth, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import Showdown
from russian_poker.game.wagers.wager import Need, OpeningWager, Stake, Whose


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
        if not _is_forfeited(play, rules):
            yield Need(Whose.DEALT, "it has a bonus to settle")
            if are_readable(play.box.cards) and _sixth_card_decides(play, rules):
                yield Need(Whose.FINAL, "its sixth card decides its bonus")

    def lines(self, stake: Stake, showdown: Showdown, rules: Rules) -> Iterator[Line]:
        play, amount = showdown.play, stake.amount
        bonus = f"the bonus of {format_money(amount)}"
        if _is_forfeited(play, rules):
            yield lost(
                self.item, amount, "bonus_on_fold", f"The player folded, so {bonus} is lost."
            )
        elif not _sixth_card_decides(play, rules):
            yield bonus_line(self.item, amount, play.box.cards, rules)
        elif odds := rules.sixth_card_bonus_pay_table.get(play.seen_hand.category):
            note = (
                f"On the {play.hand} made with the sixth card, "
                f"{bonus} wins {odds} to 1: {format_money(amount * odds)}."
            )
            yield won(self.item, amount, odds, "sixth_card_bonus_pay_table", note)
        else:
            note = (
                f"Neither the five cards dealt nor the {play.hand} held after the sixth card "
                f"wins a bonus, so {bonus} is lost."
            )
            yield lost(self.item, amount, "bonus_pay_table", note)


def bonus_line(item: Item, stake: Money, five: Cards, rules: Rules, whose: str = "") -> Line:
    """A stake on five cards as they were dealt, by the bonus pay table."""
    dealt = f"{whose}{best_hand(five)} first dealt"
    bonus = f"the {item.spoken} of {format_money(stake)}"
    best = best_bonus(five, rules.bonus_pay_table)
    if best is None:
        note = f"The {dealt} is below the bonus pay table, so {bonus} is lost."
        return lost(item, stake, "bonus_pay_table", note)
    paid_as = f" as {best.category.spoken}" if isinstance(best.category, BonusCategory) else ""
    winnings = format_money(stake * best.odds)
    note = f"On the {dealt}, {bonus} wins {best.odds} to 1{paid_as}: {winnings}."
    return won(item, stake, best.odds, "bonus_pay_table", note)


def _is_forfeited(play: Play, rules: Rules) -> bool:
    return play.decision is Decision.FOLD and rules.bonus_on_fold == "lost"


def _sixth_card_decides(play: Play, rules: Rules) -> bool:
    return (
        bool(rules.sixth_card_bonus_pay_table)
        and any(isinstance(draw, BuySixth) for draw in play.draws)
        and best_bonus(play.box.cards, rules.bonus_pay_table) is None
    )
