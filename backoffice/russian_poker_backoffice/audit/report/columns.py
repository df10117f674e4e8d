"""The columns of a list of boxes, as the CSV file, the workbook and the HTML report have them.

To add one, declare it in `COLUMNS`, and name it in the list of each format that should have it.
The text report has no columns for a box: it says the same in `sentences.payment`.
"""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple, TypeAlias

from russian_poker.game.money import Amount, Money
from russian_poker.game.names import MEASURE_NAMES
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Listed, say
from russian_poker.rendering.formatters import Joined, signed
from russian_poker_backoffice.audit.report import sentences
from russian_poker_backoffice.audit.report.debts import Sums
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.names import IN_CONFLICT, KINDS, SUMS, causes_name
from russian_poker_backoffice.audit.report.rounds import BoxReport, RoundFacts
from russian_poker_backoffice.audit.screens import value_of
from russian_poker_backoffice.audit.summary import causes_of

Cell: TypeAlias = Value | date | None
CellOf: TypeAlias = Callable[[BoxReport, LogReport], Cell]

MONEY_WIDTH = 21  # Room for billions, since a workbook shows a number that does not fit as ###.
_FIRST_DAY = date(1900, 3, 1)  # Spreadsheet programs disagree about earlier ones.


class Column(NamedTuple):
    """One fact about a box."""

    value: CellOf
    heading: Value = ""  # For people. In the CSV file, the column's name is its heading.
    width: int = MONEY_WIDTH  # In the workbook, in characters.
    csv_value: CellOf | None = None  # Where programs get something else, such as a code for a name.


COLUMNS = {
    # Where to find the box.
    "file": Column(lambda it, _: it.place.file, say("File"), 24),
    "line": Column(lambda it, _: it.place.line, say("Row"), 9),
    "time": Column(lambda it, _: time_cell(it.round), say("Time"), 20),
    "table": Column(lambda it, _: it.round.label("table"), say("Table"), 9),
    "round_id": Column(lambda it, _: it.round.round_id, say("Round"), 20),
    "round_digest": Column(lambda it, _: it.round.digest),
    "box": Column(lambda it, _: it.box.box, say("Box"), 7),
    "player": Column(
        lambda it, _: it.player, say("Player"), 18, csv_value=lambda it, _: it.box.player
    ),
    "group": Column(lambda it, report: _first_group(it, report)),
    "labels": Column(lambda it, _: " ".join(map("=".join, it.round.labels.items()))),
    # Its money.
    "currency": Column(lambda it, _: it.round.currency, say("Currency"), 10),
    "measure": Column(
        lambda it, _: MEASURE_NAMES[it.box.recorded.measure] if it.box.recorded else None,
        say("Recorded as"),
        14,
        csv_value=lambda it, _: it.box.recorded.measure if it.box.recorded else None,
    ),
    "recorded": Column(
        lambda it, _: Amount(it.box.recorded.amount) if it.box.recorded else None, say("Recorded")
    ),
    "expected": Column(lambda it, _: amount_cell(it.box.expected), say("Due")),
    "difference": Column(
        lambda it, _: None if it.box.difference is None else signed(it.box.difference),
        say("Difference"),
        csv_value=lambda it, _: amount_cell(it.box.difference),
    ),
    "underpaid": Column(lambda it, _: _unless_zero(Sums.of(it.box).underpaid), SUMS["underpaid"]),
    "overpaid": Column(lambda it, _: _unless_zero(Sums.of(it.box).overpaid), SUMS["overpaid"]),
    "irregular_underpaid": Column(
        lambda it, _: _unless_zero(Sums.of(it.box).irregular_underpaid),
        SUMS["irregular_underpaid"],
        csv_value=lambda it, _: _unless_mispaid(it, it.box.judgement.underpaid),
    ),
    "irregular_overpaid": Column(
        lambda it, _: _unless_zero(Sums.of(it.box).irregular_overpaid),
        SUMS["irregular_overpaid"],
        csv_value=lambda it, _: _unless_mispaid(it, it.box.judgement.overpaid),
    ),
    "unverified": Column(
        lambda it, _: _unless_zero(it.box.judgement.unverified),
        say("Unverified"),
        csv_value=lambda it, _: _unless_mispaid(it, it.box.judgement.unverified),
    ),
    # What the audit made of it.
    "verdict": Column(
        lambda it, _: KINDS[it.box.verdict],
        say("Verdict"),
        15,
        csv_value=lambda it, _: it.box.verdict.value,
    ),
    "stakes_checked": Column(lambda it, _: it.box.stakes_checked),
    "cause": Column(
        lambda it, _: causes_name(causes_of(it.box)) if it.box.difference else None,
        say("Cause"),
        28,
        csv_value=lambda it, _: it.box.judgement.cause if it.box.difference else None,
    ),
    "causes": Column(lambda it, _: " ".join(it.box.codes)),
    "detail": Column(
        lambda it, _: Joined([*_reasons(it), *sentences.due_if(it.box)]) if _reasons(it) else None,
        say("Explanation"),
        100,
        csv_value=lambda it, _: Joined(_reasons(it)),
    ),
    "in_conflict": Column(
        lambda it, report: say("Yes") if it.round.number in report.in_conflict else None,
        Capitalized(IN_CONFLICT),
        18,
        csv_value=lambda it, report: it.round.number in report.in_conflict,
    ),
}

# A column for each label follows these. Programs may read by position, so add a new one last.
CSV_COLUMNS = (
    *("file", "line", "round_id", "group", "labels", "box", "player", "verdict", "currency"),
    *("measure", "recorded", "expected", "difference", "stakes_checked", "causes", "detail"),
    *("round_digest", "irregular_overpaid", "unverified", "cause", "irregular_underpaid"),
    "in_conflict",
)
# A column for each label follows these, and then the detail, which is long.
WORKBOOK_COLUMNS = (
    *("time", "table", "round_id", "box", "player", "verdict", "currency", "measure", "recorded"),
    *("expected", "underpaid", "overpaid", "irregular_underpaid", "irregular_overpaid"),
    *("unverified", "cause", "in_conflict", "file", "line"),
)
# In the list of the largest mispayments, these follow the round, the people and what was recorded.
HTML_COLUMNS = ("expected", "difference")


def label_column(label: str, heading: Value = "") -> Column:
    return Column(lambda it, _: it.round.labels.get(label), heading, 14)


def time_cell(round: RoundFacts) -> Cell:
    """Returns a date cell, or words where that would drop or misstate what the log gives."""
    moment, words = round.moment, Listed(round.when) if round.when else None
    if isinstance(moment.date, str) or moment.date < _FIRST_DAY or moment.is_gaming_day:
        return words
    return moment.at or (words if moment.time else moment.date)


def amount_cell(money: Money | None) -> Amount | None:
    return None if money is None else Amount(money)


def _unless_zero(money: Money | None) -> Amount | None:
    return amount_cell(money or None)


def _unless_mispaid(each: BoxReport, money: Money | None) -> Amount | None:
    return None if each.box.difference else amount_cell(money)


def _first_group(each: BoxReport, report: LogReport) -> str | None:
    """Returns the box's value for the first key of `--by`."""
    by = report.summary.by
    return value_of(by[0], each.round.labels, each.box.player) if by else None


def _reasons(each: BoxReport) -> list[Value]:
    return [detail for _, detail in each.box.reasons]
