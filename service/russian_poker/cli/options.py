"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, get_args

import click

from russian_poker.cli.console import Failure, fail_in
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.i18n.escaping import quote
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES
from russian_poker.i18n.message import Listed, Quoted, say
from russian_poker.rows.amounts import DecimalMark
from russian_poker.settings import MOST_PROCESSES

Command: TypeAlias = Callable[..., None]

PROCESSES = click.IntRange(1, MOST_PROCESSES)

decimal_option = click.option(
    "--decimal",
    type=click.Choice(get_args(DecimalMark), case_sensitive=False),
    help="The decimal mark, where an amount such as 1,250 leaves it open.",
)
rulesets_option = click.option(
    "--rulesets",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder of a house's own rulesets, in place of RUSSIAN_POKER_RULESETS.",
)


def format_option(*forms: str) -> Callable[[Command], Command]:
    choice = click.Choice(["text", *forms], case_sensitive=False)
    return click.option("--format", "form", type=choice, default="text", show_default=True)


def pair(text: str) -> tuple[str, str]:
    """Splits NAME=VALUE. It serves as the type of an argument or an option."""
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f'{quote(text)} has no "=". Put a value that has spaces in quotes.')
    return name, value


def lang_option(default: str | None = ENGLISH) -> Callable[[Command], Command]:
    def set_language(_: click.Context, __: click.Parameter, lang: str | None) -> str | None:
        fail_in(lang or ENGLISH)
        return lang

    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default=default,
        callback=set_language,
        help="The language of what people read.  [default: en]",
    )


def find_ruleset(name: str, rulebook: Rulebook) -> Ruleset:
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
