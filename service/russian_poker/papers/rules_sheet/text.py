"""A ruleset for a terminal: its sheet, and then its options."""

from collections.abc import Iterator

from russian_poker.formats.documents.rulesets import options_document
from russian_poker.game.cards import Shown
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.papers.columns import WIDTH, spread, width_of, wrap
from russian_poker.papers.rules_sheet.section import OddsTable, Section, to_one
from russian_poker.papers.rules_sheet.sheet import (
    EXAMPLES_TERMS,
    EXAMPLES_TITLE,
    NET,
    WorkedHand,
    sheet_of,
    warnings_on,
)
from russian_poker.papers.voices import TextVoice
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import say, say_as
from russian_poker.words.voice import Value

_OPTIONS_MARGIN = 34
_NOTE_WIDTH = WIDTH - 18  # The rest holds any amount that an ante of 10 can win.


def heading_text(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    """Its entry in a list of rulesets."""
    voice = TextVoice.of(lang)
    facts = filter(None, [ruleset.description, ruleset.digest, *warnings_on(ruleset)])
    return "\n".join([ruleset.name, *(wrap(voice(fact), 2) for fact in facts), ""])


def sheet_text(ruleset: Ruleset, lang: str = ENGLISH) -> str:
    sheet, voice = sheet_of(ruleset), TextVoice.of(lang)
    lines = [line for section in sheet.sections for line in _section(section, voice)]
    lines += [*_title(EXAMPLES_TITLE, voice), wrap(voice(EXAMPLES_TERMS))]
    for hand in sheet.hands:
        lines += _worked_hand(hand, voice)
    lines += _title(say_as("a part of the rules", "Options"), voice)
    lines += _options(ruleset.rules, voice)
    return heading_text(ruleset, lang) + "\n".join(lines) + "\n"


def _title(title: Value, voice: TextVoice) -> list[str]:
    return ["", voice(title).upper(), "-" * WIDTH]


def _section(section: Section, voice: TextVoice) -> Iterator[str]:
    yield from _title(section.title, voice)
    for part in section.parts:
        if isinstance(part, OddsTable):
            yield from (f"      {voice(hand):<24}{voice(odds):>14}" for hand, odds in part.rows)
        else:
            yield wrap(voice(part), 2, "-")


def _worked_hand(hand: WorkedHand, voice: TextVoice) -> Iterator[str]:
    yield from ["", voice(hand.title)]
    margin = max(width_of(voice(row.label)) for row in hand.cards) + 4
    for row in hand.cards:
        yield wrap(voice(Shown(row.cards)), margin, f"  {voice(row.label)}")
    for note, amount in [*hand.lines, (NET, hand.net)]:
        *first, last = wrap(voice(note), 4, "  -", _NOTE_WIDTH).split("\n")
        yield from [*first, spread(last, voice(amount))]


def _options(rules: Rules, voice: TextVoice) -> Iterator[str]:
    defaults = Rules()
    for option, value in options_document(rules).items():
        mark = " " if getattr(rules, option) == getattr(defaults, option) else "*"
        first, *rest = _lines(value, voice) or [voice(say_as("an empty table or list", "none"))]
        yield wrap(first, _OPTIONS_MARGIN, f"{mark} {option}")
        yield from (wrap(line, _OPTIONS_MARGIN) for line in rest)
    if rules != defaults:
        yield "\n* " + voice(say("Not as in classic."))


def _lines(value: object, voice: TextVoice) -> list[str]:
    if isinstance(value, dict):
        return [f"{key:<20}{voice(to_one(value[key])):>12}" for key in value]
    if isinstance(value, list | tuple):
        return [", ".join(map(str, value))] if value else []
    return [str(value).lower()]
