"""`settle` and `audit`, and their options."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from russian_poker.doors.cli.options import (
    PROCESSES,
    Command,
    by_field,
    decimal_option,
    encoding,
    format_option,
    pair,
)
from russian_poker.doors.cli.run import run
from russian_poker.doors.cli.work import Job
from russian_poker.doors.settings import read_rulebook, usable_cores
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.results import Operation
from russian_poker.formats.rows.document import RowReader
from russian_poker.formats.rows.names import FIELDS, ROUND_FIELDS

_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_READING = [
    click.argument("files", metavar="FILE...", nargs=-1, required=True),
    format_option("jsonl"),
    click.option(
        "--all", "listed", is_flag=True, help="List every discrepancy and refusal as it is found."
    ),
    click.option(
        "--set",
        "supplied",
        type=pair,
        multiple=True,
        callback=by_field(ROUND_FIELDS),
        metavar="FIELD=VALUE",
        help="Supply a field wherever a round has none, such as ruleset=classic.",
    ),
    click.option(
        "--column",
        "columns",
        type=pair,
        multiple=True,
        callback=by_field(FIELDS),
        metavar="FIELD=HEADER",
        help="Read a field from a column that has another name.",
    ),
    click.option(
        "--extra",
        "extras",
        multiple=True,
        metavar="NAME",
        help="Take this field or column to be the log's own, and keep it as a label.",
    ),
    decimal_option,
    click.option("--encoding", type=encoding, metavar="NAME", help="Of a file that is not UTF-8."),
    click.option("--sheet", metavar="NAME", help="Of a workbook that has rounds on several."),
    click.option(
        "--jobs",
        type=PROCESSES,
        default=usable_cores,
        metavar="N",
        help="Processes to use.  [default: one for each usable core]",
    ),
]
_FILES = """A file is JSON (one round, an array or JSON Lines) or a spreadsheet with a row
for each box (CSV, TSV or XLSX). It may be gzipped, and - is standard input."""


def _reads_logs(command: Command) -> Command:
    for option in reversed(_READING):
        command = option(command)
    return command


@click.command(epilog=_FILES)
@_reads_logs
def settle(files: Sequence[str], jobs: int, **options: Any) -> None:
    """Settle the rounds in each FILE.

    Exits with 2 if anything could not be read or settled.
    """
    run(_job("settle", by=(), **options), files, jobs)


@click.command(epilog=_FILES)
@click.option(
    "--by", multiple=True, metavar="KEY", help="Compare by a label, such as dealer, or by player."
)
@click.option("--csv", type=_OUTPUT, metavar="OUT", help="Write a row for each discrepancy.")
@click.option("--html", type=_OUTPUT, metavar="OUT", help="Write a report to read or print.")
@_reads_logs
def audit(
    files: Sequence[str],
    jobs: int,
    by: Sequence[str],
    csv: Path | None,
    html: Path | None,
    **options: Any,
) -> None:
    """Compare what was paid in each FILE with what was due.

    Exits with 1 if a round is mispaid, irregular or in conflict with another record
    of it, and with 2 if anything could not be read or settled.
    """
    run(_job("audit", by=[*dict.fromkeys(by)], **options), files, jobs, csv, html)


def _job(operation: Operation, form: str, listed: bool, **reading: Any) -> Job:
    rulebook, options = read_rulebook(os.environ), LogOptions(**reading)
    try:
        RowReader(rulebook, options.decimal).round_fields(options.supplied)
    except Problem as problem:
        raise click.BadParameter(str(problem.errors[0].detail), param_hint="'--set'") from None
    return Job(rulebook, operation, options, as_text=form == "text", listed=listed)
