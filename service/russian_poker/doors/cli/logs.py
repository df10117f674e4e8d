"""`settle` and `audit`, and their options."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from russian_poker.doors.cli.options import PROCESSES, Command, format_option
from russian_poker.doors.cli.reading import FILES, by_option, reads_exports, wrong
from russian_poker.doors.cli.run import run
from russian_poker.doors.cli.work import Job
from russian_poker.doors.settings import read_rulebook, usable_cores
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import Operation
from russian_poker.formats.rows.document import RowReader
from russian_poker.formats.rows.profile import Profile

_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_OPTIONS = [
    click.argument("files", metavar="FILE...", nargs=-1, required=True),
    format_option("jsonl"),
    click.option(
        "--all", "listed", is_flag=True, help="List every discrepancy and refusal as it is found."
    ),
    click.option(
        "--jobs",
        type=PROCESSES,
        default=usable_cores,
        metavar="N",
        help="Processes to use.  [default: one for each usable core]",
    ),
    reads_exports,
]


def _reads_logs(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command(epilog=FILES)
@_reads_logs
def settle(files: Sequence[str], jobs: int, **options: Any) -> None:
    """Settle the rounds in each FILE.

    Exits with 2 if anything could not be read or settled.
    """
    run(_job("settle", **options), files, jobs)


@click.command(epilog=FILES)
@by_option
@click.option("--csv", type=_OUTPUT, metavar="OUT", help="Write a row for each discrepancy.")
@click.option("--html", type=_OUTPUT, metavar="OUT", help="Write a report to read or print.")
@_reads_logs
def audit(
    files: Sequence[str], jobs: int, csv: Path | None, html: Path | None, **options: Any
) -> None:
    """Compare what was paid in each FILE with what was due.

    Exits with 1 if a round is mispaid, irregular or in conflict with another record
    of it, and with 2 if anything could not be read or settled.
    """
    run(_job("audit", **options), files, jobs, csv, html)


def _job(operation: Operation, form: str, listed: bool, profile: Profile) -> Job:
    rulebook = read_rulebook(os.environ)
    try:
        RowReader(rulebook, profile.decimal).round_fields(profile.set)
    except Problem as problem:
        fault = problem.errors[0]
        raise wrong(f"--set {fault.path[0]}", fault.detail) from None
    return Job(rulebook, operation, profile, as_text=form == "text", listed=listed)
