"""Lays out a rules sheet for a terminal, followed by the ruleset's options."""

from collections.abc import Iterator

from russian_poker.documents.answers import options_document
from russian_poker.game.cards import CardList
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.i18n.formatter import ENGLISH, Value
from russian_poker.i18n.message import say, say_as
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.rendering.text import WIDTH, spread, width_of, wrap
from russian_poker.rules_sheet.sections import OddsTable, Section, to_one
from russian_poker.rules_sheet.sheet import (
    EXAMPLES_TERMS,
    EXAMPLES_TITLE,
    NET,
    WorkedHand,
    sheet_of,
    warnings_on,
)

_OPTIONS_MARGIN = 34
_NOTE_WIDTH = WIDTH - 18  # The rest holds any amount that an ante of 10 can win.


def heading_text(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    """Returns a ruleset's entry in the list of rulesets, which also heads its sheet."""
    formatter = TextFormatter.of(lang)
    facts = filter(None, [ruleset.description, ruleset.digest, *warnings_on(ruleset)])
    return "\n".join([ruleset.name, *(wrap(formatter(fact), 2) for fact in facts), ""])


def sheet_text(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    sheet, formatter = sheet_of(ruleset), TextFormatter.of(lang)
    lines = [line for section in sheet.sections for line in _section(section, formatter)]
    lines += [*_title(EXAMPLES_TITLE, formatter), wrap(formatter(EXAMPLES_TERMS))]
    for hand in sheet.hands:
        lines += _worked_hand(hand, formatter)
    lines += _title(say_as("a part of the rules", "Options"), formatter)
    lines += _options(ruleset.rules, formatter)
    return heading_text(ruleset, lang) + "\n".join(lines) + "\n"


def _title(title: Value, formatter: TextFormatter) -> list[str]:
    return ["", formatter(title).upper(), "-" * WIDTH]


def _section(section: Section, formatter: TextFormatter) -> Iterator[str]:
    yield from _title(section.title, formatter)
    for part in section.parts:
        if isinstance(part, OddsTable):
            yield from (
                f"      {formatter(hand):<24}{formatter(odds):>14}" for hand, odds in part.rows
            )
        else:
            yield wrap(formatter(part), 2, "-")


def _worked_hand(hand: WorkedHand, formatter: TextFormatter) -> Iterator[str]:
    yield from ["", formatter(hand.title)]
    margin = max(width_of(formatter(row.label)) for row in hand.cards) + 4
    for row in hand.cards:
        yield wrap(formatter(CardList(row.cards)), margin, f"  {formatter(row.label)}")
    for note, amount in [*hand.lines, (NET, hand.net)]:
        *first, last = wrap(formatter(note), 4, "  -", _NOTE_WIDTH).split("\n")
        yield from [*first, spread(last, formatter(amount))]


def _options(rules: Rules, formatter: TextFormatter) -> Iterator[str]:
    defaults = Rules()
    for option, value in options_document(rules).items():
        mark = " " if getattr(rules, option) == getattr(defaults, option) else "*"
        first, *rest = _option_lines(value, formatter) or [
            formatter(say_as("an empty table or list", "none"))
        ]
        yield wrap(first, _OPTIONS_MARGIN, f"{mark} {option}")
        yield from (wrap(line, _OPTIONS_MARGIN) for line in rest)
    if rules != defaults:
        yield "\n* " + formatter(say("Not as in classic."))


def _option_lines(value: object, formatter: TextFormatter) -> list[str]:
    if isinstance(value, dict):
        return [f"{key:<20}{formatter(to_one(value[key])):>12}" for key in value]
    if isinstance(value, list | tuple):
        return [", ".join(map(str, value))] if value else []
    return [str(value).lower()]
