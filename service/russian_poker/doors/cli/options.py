"""Options and kinds of value that need more than click has, or that several commands share."""

import codecs
from collections.abc import Callable, Collection, Sequence
from typing import TypeAlias, get_args

import click

from russian_poker.doors.settings import MOST_PROCESSES
from russian_poker.formats.rows.cells import DecimalMark
from russian_poker.formats.rows.names import field_named, unknown_field
from russian_poker.words.text import quote

Command: TypeAlias = Callable[..., None]

PROCESSES = click.IntRange(1, MOST_PROCESSES)

decimal_option = click.option(
    "--decimal",
    type=click.Choice(get_args(DecimalMark), case_sensitive=False),
    help="The decimal mark, where an amount such as 1,250 leaves it open.",
)


def format_option(*forms: str) -> Callable[[Command], Command]:
    choice = click.Choice(["text", *forms], case_sensitive=False)
    return click.option("--format", "form", type=choice, default="text", show_default=True)


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f'{quote(text)} has no "=". Put a value that has spaces in quotes.')
    return name, value


def by_field(among: Collection[str]) -> Callable[..., dict[str, str]]:
    """The callback of an option that is repeated, each time for another of these fields."""

    def gather(
        _: click.Context, __: click.Parameter, pairs: Sequence[tuple[str, str]]
    ) -> dict[str, str]:
        values: dict[str, str] = {}
        for name, value in pairs:
            field = field_named(name)
            if field is None:
                raise click.BadParameter(unknown_field(name, among))
            if field not in among:
                raise click.BadParameter(f"{field} is a field of a box, not of the round.")
            if field in values or not value.strip():
                raise click.BadParameter(f"{field} needs exactly one value.")
            values[field] = value.strip()
        return values

    return gather


def encoding(name: str) -> str:
    try:
        "".encode(name)  # Unlike a lookup, this refuses codecs that are not for text.
    except LookupError:
        raise ValueError(f"{quote(name)} is not a known encoding, such as cp1251.") from None
    return codecs.lookup(name).name
