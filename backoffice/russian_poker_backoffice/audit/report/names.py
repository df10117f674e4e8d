"""What a report calls each cause, verdict, sum, rate and date."""

from datetime import date

from msgspec import Struct

from russian_poker.game.audit.judgement import UNEXPLAINED
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.i18n.formatter import Formatter, Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.moments import split_date_and_time
from russian_poker.rendering.formatters import Figure
from russian_poker_backoffice.audit.screens import Luck, is_date
from russian_poker_backoffice.audit.summary import CauseSet

CAUSES = {
    "cap_not_applied": say("Cap not applied"),
    "ruling_not_followed": say("Not paid as ruled"),
    "second_combination_missed": say("Second combination missed"),
    "insurance_not_paid": say("Insurance not paid"),
    "insurance_taken_in_error": say("Insurance taken in error"),
    "insurance_not_taken": say("Insurance not taken"),
    "bonus_not_paid": say("Bonus not paid"),
    "dealer_bonus_not_paid": say("Dealer's bonus not paid"),
    "instant_not_paid": say("Instant win not paid"),
    "no_game_odds_missed": say("No-game odds missed"),
    "ante_paid_in_error": say("Ante paid in error"),
    "ante_not_paid": say("Ante not paid"),
    "fee_not_taken": say("Fee not taken"),
    "odds_on_ante": say("Odds on ante"),
    "second_combination_not_due": say("Second combination not due"),
    "wrong_odds": say("Wrong odds"),
    "wrong_outcome": say("Wrong outcome"),
    UNEXPLAINED: say("Unexplained"),
}
KINDS = {
    BoxVerdict.UNDERPAID: say("Underpaid"),
    BoxVerdict.OVERPAID: say("Overpaid"),
    BoxVerdict.IRREGULAR: say_as("a box's verdict", "Irregular"),
    BoxVerdict.UNCHECKED: say_as("a box's verdict", "Not checked"),
    Luck.STRONG_DEALS: say("Strong hand dealt"),
    Luck.STRONG_DEALER_HANDS: say("Dealer's strong hand"),
    Luck.LUCKY_BLUFFS: say("Bluff met no game"),
    Luck.LUCKY_FOLDS: say("Fold was beaten"),
}
UNNAMED = say_as("in place of a name", "(none)")
IN_CONFLICT = say_as("of one round", "in conflict")
SUMS = {  # The fields of a debt's sums.
    "underpaid": say("Underpaid"),
    "overpaid": say("Overpaid"),
    "irregular_underpaid": say("Irregular, underpaid"),
    "irregular_overpaid": say("Irregular, overpaid"),
}


class _Lowercased(Struct, frozen=True):
    name: Value

    def localize(self, formatter: Formatter) -> str:
        return formatter(self.name).lower()


def causes_name(causes: CauseSet) -> Value:
    """Returns a name such as "Ante paid in error, or fee not taken"."""
    name: Value = CAUSES[causes[0]]
    for code in causes[1:]:
        name = say("{one}, or {other}", one=name, other=_Lowercased(CAUSES[code]))
    return name


def day_name(day: date | str) -> Value:
    """Returns a date as the reader writes it. One that could not be read stays as it is."""
    if isinstance(day, str):
        return day
    year, month, number = day.isoformat().split("-")
    return say_as("a date", "{year}-{month}-{day}", year=year, month=month, day=number)


def month_name(day: date) -> Value:
    year, month, _ = day.isoformat().split("-")
    return say_as("a month", "{year}-{month}", year=year, month=month)


def value_name(key: str, value: str | None) -> Value:
    """Returns what a value of a key of `--by` is called."""
    if value is None:
        return UNNAMED
    return day_name(split_date_and_time(value)[0] or value) if is_date(key) else value


def percent(rate: float) -> Message:
    """Returns a rate as a percentage, with a second decimal if it is under 0.1%."""
    return per_hundred(f"{100 * rate:.2f}" if 0 < rate < 0.001 else f"{100 * rate:.1f}")


def per_hundred(digits: str) -> Message:
    return say("{number}%", number=Figure(digits))
