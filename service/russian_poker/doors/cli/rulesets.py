"""`rulesets`: what is known, so that a house can check its own file with no server."""

import os
from collections.abc import Iterator

import click

from russian_poker.doors.cli.options import format_option
from russian_poker.doors.cli.outputs import write
from russian_poker.doors.settings import read_rulebook
from russian_poker.formats.documents.answers import ruleset_document, ruleset_entry
from russian_poker.formats.documents.codec import encode_line
from russian_poker.game.ruleset import Rulebook, Rules, Ruleset
from russian_poker.papers.statements.columns import wrap
from russian_poker.words.text import isolated, quote

_MARGIN = 34


@click.command()
@click.argument("name", required=False)
@format_option("json")
def rulesets(name: str | None, form: str) -> None:
    """List the rulesets, or show every option of one.

    A house's own are read from the folder in RUSSIAN_POKER_RULESETS.
    Exits with 2 if a file there is wrong, and says where.
    """
    rulebook = read_rulebook(os.environ)
    if name is None and form == "json":
        write(encode_line({"rulesets": [*map(ruleset_entry, rulebook.values())]}))
    elif name is None:
        write("\n".join(map(_heading, rulebook.values())))
    elif form == "json":
        write(encode_line(ruleset_document(_find(name, rulebook))))
    else:
        ruleset = _find(name, rulebook)
        write("\n".join([_heading(ruleset), *_options(ruleset), ""]))


def _find(name: str, rulebook: Rulebook) -> Ruleset:
    if found := rulebook.get(name.strip().lower()):
        return found
    raise click.ClickException(
        f"There is no ruleset {quote(name)}. Known: {', '.join(rulebook)}.\n"
        "A house's own is the file NAME.toml, in the folder that RUSSIAN_POKER_RULESETS names."
    )


def _heading(ruleset: Ruleset) -> str:
    facts = filter(None, [str(ruleset.description or ""), ruleset.digest])
    return "\n".join([ruleset.name, *(wrap(isolated(fact), 2) for fact in facts), ""])


def _options(ruleset: Ruleset) -> Iterator[str]:
    defaults = Rules()
    for option, value in ruleset_document(ruleset)["options"].items():
        mark = " " if getattr(ruleset.rules, option) == getattr(defaults, option) else "*"
        first, *rest = _lines(value)
        yield wrap(first, _MARGIN, f"{mark} {option}")
        yield from (wrap(line, _MARGIN) for line in rest)
    if ruleset.rules != defaults:
        yield "\n* Not as in classic."


def _lines(value: object) -> list[str]:
    if isinstance(value, dict):
        return [f"{category:<20}{odds:>7,} to 1" for category, odds in value.items()] or ["none"]
    if isinstance(value, list | tuple):
        return [", ".join(map(str, value)) or "none"]
    return [str(value).lower()]
