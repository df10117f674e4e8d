"""Options and kinds of value that need more than click has, or that several commands share."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, get_args

import click

from russian_poker.check.amounts import DecimalMark
from russian_poker.cli.console import fail_in
from russian_poker.i18n.escaping import quote
from russian_poker.i18n.formatter import ENGLISH, LANGUAGES
from russian_poker.settings import MOST_PROCESSES, usable_cores

Command: TypeAlias = Callable[..., None]

PROCESSES = click.IntRange(1, MOST_PROCESSES)

jobs_option = click.option(
    "--jobs",
    type=PROCESSES,
    default=usable_cores,
    metavar="N",
    help="Processes to use.  [default: one for each usable core]",
)
decimal_option = click.option(
    "--decimal",
    type=click.Choice(get_args(DecimalMark), case_sensitive=False),
    help="The decimal mark, where an amount such as 1,250 leaves it open.",
)


def format_option(*forms: str) -> Callable[[Command], Command]:
    choice = click.Choice(["text", *forms], case_sensitive=False)
    return click.option("--format", "form", type=choice, default="text", show_default=True)


def with_options(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    """As if they stood above it, in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f'{quote(text)} has no "=". Put a value that has spaces in quotes.')
    return name, value


def lang_option(default: str | None = ENGLISH) -> Callable[[Command], Command]:
    def speak(_: click.Context, __: click.Parameter, lang: str | None) -> str | None:
        fail_in(lang or ENGLISH)
        return lang

    return click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        default=default,
        callback=speak,
        help="The language of what people read.  [default: en]",
    )
