"""`rulesets`: what is known, so that a house can check its own file with no server."""

import os
from collections.abc import Iterator

import click

from russian_poker.doors.cli.options import format_option, lang_option
from russian_poker.doors.cli.outputs import write
from russian_poker.doors.cli.statuses import Failure
from russian_poker.doors.settings import read_rulebook
from russian_poker.formats.documents.answers import ruleset_document, ruleset_entry
from russian_poker.formats.documents.codec import encode_line
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset
from russian_poker.papers.statements.columns import wrap
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import say, say_as
from russian_poker.words.values import Listed, Quoted

_MARGIN = 34


@click.command()
@click.argument("name", required=False)
@format_option("json")
@lang_option()
def rulesets(name: str | None, form: str, lang: str) -> None:
    """List the rulesets, or show every option of one.

    A house's own are read from the folder in RUSSIAN_POKER_RULESETS.
    Exits with 2 if a file there is wrong, and says where.
    """
    rulebook, voice = read_rulebook(os.environ), TextVoice.of(lang)
    if name is None and form == "json":
        write(encode_line({"rulesets": [ruleset_entry(each, lang) for each in rulebook.values()]}))
    elif name is None:
        write("\n".join(_heading(ruleset, voice) for ruleset in rulebook.values()))
    elif form == "json":
        write(encode_line(ruleset_document(_find(name, rulebook), lang)))
    else:
        ruleset = _find(name, rulebook)
        write("\n".join([_heading(ruleset, voice), *_options(ruleset, voice), ""]))


def _find(name: str, rulebook: Rulebook) -> Ruleset:
    if found := rulebook.get(name.strip().lower()):
        return found
    raise Failure(
        say(
            "There is no ruleset {name}. Known: {known}.\n"
            "A house's own is the file NAME.toml, in the folder that RUSSIAN_POKER_RULESETS names.",
            name=Quoted(name),
            known=Listed([*rulebook]),
        )
    )


def _heading(ruleset: Ruleset, voice: TextVoice) -> str:
    facts = filter(None, [ruleset.description, ruleset.digest])
    return "\n".join([ruleset.name, *(wrap(voice(fact), 2) for fact in facts), ""])


def _options(ruleset: Ruleset, voice: TextVoice) -> Iterator[str]:
    defaults = Rules()
    for option, value in ruleset_document(ruleset)["options"].items():
        mark = " " if getattr(ruleset.rules, option) == getattr(defaults, option) else "*"
        first, *rest = _lines(value, voice) or [voice(say_as("an empty table or list", "none"))]
        yield wrap(first, _MARGIN, f"{mark} {option}")
        yield from (wrap(line, _MARGIN) for line in rest)
    if ruleset.rules != defaults:
        yield f"\n* {voice(say('Not as in classic.'))}"


def _lines(value: object, voice: TextVoice) -> list[str]:
    if isinstance(value, dict):
        return [f"{key:<20}{voice(say('{odds} to 1', odds=value[key])):>12}" for key in value]
    if isinstance(value, list | tuple):
        return [", ".join(map(str, value))] if value else []
    return [str(value).lower()]
