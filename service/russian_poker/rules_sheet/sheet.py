"""What a sheet says, whatever it is printed on."""

from collections.abc import Sequence
from typing import NamedTuple

from russian_poker.game.money import Amount
from russian_poker.game.ruleset import Ruleset
from russian_poker.game.warnings import warnings_of
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as
from russian_poker.rendering.formatters import signed
from russian_poker.rules_sheet import sections as deal
from russian_poker.rules_sheet import sections as showdown
from russian_poker.rules_sheet.examples import ANTE, Example, examples_of
from russian_poker.rules_sheet.sections import Section, bonuses, insurance
from russian_poker.statements.cards import CardRow, dealer_rows, dealt_rows

_SECTIONS = (
    (say_as("a part of the rules", "The deal"), deal.deal),
    (say_as("a part of the rules", "Hands paid at once"), deal.instant_hands),
    (say_as("a part of the rules", "The player's choices"), deal.decision),
    (say_as("a part of the rules", "The dealer's game"), showdown.dealers_game),
    (say_as("a part of the rules", "The showdown"), showdown.showdown),
    (say_as("a part of the rules", "What the bet wins"), showdown.pay_table),
    (say_as("a part of the rules", "Buying a game"), showdown.bought_game),
    (say_as("a part of the rules", "Insurance"), insurance),
    (say_as("a part of the rules", "The bonus"), bonuses),
    (say_as("a part of the rules", "Limits"), showdown.limits),
)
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
    rules = ruleset.rules
    sections = [
        Section(title, parts) for title, parts_of in _SECTIONS if (parts := [*parts_of(rules)])
    ]
    return RulesSheet(
        ruleset, warnings_on(ruleset), sections, [*map(_worked, examples_of(ruleset))]
    )


def warnings_on(ruleset: Ruleset) -> list[Message]:
    return [say("Warning. {detail}", detail=each.detail) for each in warnings_of(ruleset.rules)]


def _worked(example: Example) -> WorkedHand:
    settlement = example.settlement
    (due,) = settlement.boxes
    cards = [*dealt_rows(due.box, {}), *dealer_rows(settlement.round.dealer, settlement.dealer, {})]
    lines = [(line.note, signed(line.amount)) for line in due.lines]
    return WorkedHand(example.title, cards, lines, signed(due.totals.net))
