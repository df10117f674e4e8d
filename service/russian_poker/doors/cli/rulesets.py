"""`rulesets`: what is known, so that a house can check its own file with no server."""

import os

import click

from russian_poker.doors.cli.options import format_option, lang_option
from russian_poker.doors.cli.outputs import write
from russian_poker.doors.cli.statuses import Failure
from russian_poker.doors.settings import read_rulebook
from russian_poker.formats.documents.codec import encode_line
from russian_poker.formats.documents.rulesets import ruleset_document, ruleset_entry
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.papers.rules_sheet.text import heading_text, sheet_text
from russian_poker.words.message import say
from russian_poker.words.values import Listed, Quoted


@click.command()
@click.argument("name", required=False)
@format_option("json", "html")
@lang_option()
def rulesets(name: str | None, form: str, lang: str) -> None:
    """List the rulesets, or give the rules and options of one.

    With --format html, its rules are a sheet to print and post at the table.

    A house's own are read from the folder in RUSSIAN_POKER_RULESETS.
    Exits with 2 if a file there is wrong, and says where.
    """
    rulebook = read_rulebook(os.environ)
    if name is not None:
        write(_shown(_find(name, rulebook), form, lang))
    elif form == "json":
        write(encode_line({"rulesets": [ruleset_entry(each, lang) for each in rulebook.values()]}))
    elif form == "text":
        write("\n".join(heading_text(ruleset, lang) for ruleset in rulebook.values()))
    else:
        known = Listed([*rulebook])
        raise Failure(say("A sheet is of one ruleset. Name one of these: {known}.", known=known))


def _shown(ruleset: Ruleset, form: str, lang: str) -> str | bytes:
    if form == "json":
        return encode_line(ruleset_document(ruleset, lang))
    if form == "html":
        from russian_poker.papers.rules_sheet.html import sheet_html  # jinja2 is slow to import.

        return sheet_html(ruleset, lang)
    return sheet_text(ruleset, lang)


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
