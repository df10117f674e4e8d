"""The content of a rules sheet, which `text` and `html` lay out."""

from collections.abc import Sequence
from typing import NamedTuple

from russian_poker.game.money import Amount
from russian_poker.game.ruleset import Ruleset
from russian_poker.game.warnings import warnings_of
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.rendering.formatters import signed
from russian_poker.rules_sheet.examples import ANTE, Example, examples_of
from russian_poker.rules_sheet.sections import Section, sections_of
from russian_poker.statements.cards import CardRow, dealer_rows, dealt_rows

EXAMPLES_TITLE = say_as("a part of the rules", "Worked hands")
EXAMPLES_TERMS = say("Each has an ante of {ante}, and no maximum payout.", ante=Amount(ANTE))
NET = say("The player's net")


class WorkedHand(NamedTuple):
    title: Message
    cards: Sequence[CardRow]
    lines: Sequence[tuple[Message, Value]]  # What became of each stake, and its amount.
    net: Value


class RulesSheet(NamedTuple):
    ruleset: Ruleset
    warnings: Sequence[Message]
    sections: Sequence[Section]
    hands: Sequence[WorkedHand]


def sheet_of(ruleset: Ruleset) -> RulesSheet:
    hands = [*map(_worked_hand, examples_of(ruleset))]
    return RulesSheet(ruleset, warnings_on(ruleset), sections_of(ruleset.rules), hands)


def warnings_on(ruleset: Ruleset) -> list[Message]:
    return [say("Warning. {detail}", detail=each.detail) for each in warnings_of(ruleset)]


def _worked_hand(example: Example) -> WorkedHand:
    settlement = example.settlement
    (due,) = settlement.boxes
    cards = [*dealt_rows(due.box, {}), *dealer_rows(settlement.round.dealer, settlement.dealer, {})]
    lines = [(line.note, signed(line.amount)) for line in due.lines]
    return WorkedHand(example.title, cards, lines, signed(due.totals.net))
