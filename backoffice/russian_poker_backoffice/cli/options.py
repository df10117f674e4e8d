"""The options that the commands share. Most say how to read an export, as a profile does."""

import os
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from marshmallow import ValidationError

from russian_poker.cli.console import Failure, fail_in
from russian_poker.cli.options import (
    PROCESSES,
    Command,
    decimal_option,
    lang_option,
    pair,
    rulesets_option,
)
from russian_poker.documents.problems import Problem
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Message, say, sentences
from russian_poker.rows.fields import FIELDS, ROUND_FIELDS
from russian_poker.rows.reader import RowReader
from russian_poker.schemas.base import Field
from russian_poker.settings import read_rulebook, usable_cores
from russian_poker_backoffice.cli.inputs import name_of, opened
from russian_poker_backoffice.logs.profile import (
    Encoding,
    FieldName,
    Profile,
    TimeOfDay,
    UpCard,
    read_profile,
)
from russian_poker_backoffice.toml import toml_table

Loaded = TypeVar("Loaded")

FILES = """A file is JSON (one round, an array or JSON Lines) or a spreadsheet with a row
for each box (CSV, TSV or XLSX). It may be gzipped, and - is standard input."""

jobs_option = click.option(
    "--jobs",
    type=PROCESSES,
    default=usable_cores,
    metavar="N",
    help="Processes to use.  [default: one for each usable core]",
)
by_option = click.option(
    "--by", multiple=True, metavar="KEY", help="Compare by a label, such as dealer, or by player."
)
_OPTIONS = [
    click.option("--profile", metavar="FILE", help="Read these options from a TOML file."),
    rulesets_option,
    click.option(
        "--set",
        "supplied",
        type=pair,
        multiple=True,
        metavar="FIELD=VALUE",
        help="Supply a field wherever a round has none, such as ruleset=classic.",
    ),
    click.option(
        "--column",
        "columns",
        type=pair,
        multiple=True,
        metavar="FIELD=HEADER",
        help="Read a field from a column that has another name.",
    ),
    click.option(
        "--extra",
        multiple=True,
        metavar="NAME",
        help="Take this field or column to be the log's own, and keep it as a label.",
    ),
    click.option(
        "--day-starts",
        metavar="HH:MM",
        help="The dates are gaming days that start at this time, so an earlier time "
        "is on the next calendar day.",
    ),
    click.option(
        "--up-card",
        type=click.Choice(get_args(UpCard), case_sensitive=False),
        help="Which of the dealer's five was face up, so that the players' choices can be priced.",
    ),
    decimal_option,
    click.option("--encoding", metavar="NAME", help="Of a file that is not UTF-8."),
    click.option(
        "--sheet", multiple=True, metavar="NAME", help="Read this sheet, and not every visible one."
    ),
    lang_option(default=None),
]


def with_options(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    """Applies the options as if they were decorators above the command, in this order."""
    for option in reversed(options):
        command = option(command)
    return command


def reads_exports(command: Command) -> Command:
    """Adds the options for reading an export, which reach the command as one `profile`."""

    @wraps(command)
    def with_profile(
        profile: str | None,
        folder: Path | None,
        supplied: Sequence[tuple[str, str]],
        columns: Sequence[tuple[str, str]],
        encoding: str | None,
        day_starts: str | None,
        by: Sequence[str] = (),
        **others: Any,
    ) -> None:
        saved = _load_profile(profile) if profile else Profile()
        fail_in(others["lang"] or saved.lang)
        start = None if day_starts is None else read_option("--day-starts", TimeOfDay(), day_starts)
        given = saved.overruled_by(
            set=_by_field("--set", supplied, ROUND_FIELDS),
            columns=_by_field("--column", columns, FIELDS),
            encoding=encoding and read_option("--encoding", Encoding(), encoding),
            day_starts=start,
            by=by,
            rulesets=folder,
            **{name: others.pop(name) for name in ("extra", "up_card", "decimal", "sheet", "lang")},
        )
        command(profile=given, **others)

    return with_options(_OPTIONS, with_profile)


def rulebook_for(profile: Profile) -> Rulebook:
    """Returns the known rulesets, after refusing a supplied value that no round could have."""
    rulebook = read_rulebook(os.environ, profile.rulesets)
    for keys, fields in profile.supplied():
        try:
            RowReader(rulebook, profile.decimal).round_fields(fields)
        except Problem as problem:
            fault, source = problem.errors[0], "--set" if keys == ("set",) else toml_table(*keys)
            raise wrong(f"{source} {fault.path[0]}", fault.detail) from None
    return rulebook


def wrong(source: str, why: Message) -> Failure:
    """Returns the failure to raise for a wrong option or file."""
    return Failure(say("{field}: {detail}", field=source, detail=why))


def _load_profile(file: str) -> Profile:
    try:
        with opened(file) as stream:
            return read_profile(stream)
    except Problem as problem:
        keyed = [
            say("{field}: {detail}", field=".".join(map(str, fault.path)), detail=fault.detail)
            for fault in problem.errors
        ]
        raise wrong(name_of(file), sentences(*keyed) if keyed else problem.detail) from None


def read_option(option: str, field: Field[Loaded], text: str) -> Loaded:
    """Returns an option's value as a schema's field reads it, or fails with its name."""
    try:
        return field.read(text)
    except ValidationError as error:
        raise wrong(option, error.args[0][0].sentence()) from None


def _by_field(
    option: str, pairs: Sequence[tuple[str, str]], among: Collection[str]
) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in pairs:
        field = read_option(option, FieldName(among), name)
        if field in values or not value.strip():
            raise wrong(option, say("{field} needs exactly one value.", field=field))
        values[field] = value.strip()
    return values
