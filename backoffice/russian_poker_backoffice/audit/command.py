"""`settle` and `audit`, and their options."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.cli.console import Failure
from russian_poker.cli.options import Command, format_option
from russian_poker.documents.answers import Operation
from russian_poker.i18n.message import say
from russian_poker.settings import PREFIX
from russian_poker_backoffice.audit.job import AuditJob
from russian_poker_backoffice.audit.outputs import OutputFiles, refuse_possible_logs
from russian_poker_backoffice.audit.run import run_audit
from russian_poker_backoffice.cli.inputs import name_of
from russian_poker_backoffice.cli.options import (
    FILES,
    by_option,
    jobs_option,
    reads_exports,
    rulebook_for,
    with_options,
)
from russian_poker_backoffice.cli.pool import exit_on_signals
from russian_poker_backoffice.cli.progress import Terminal
from russian_poker_backoffice.logs.profile import Profile

_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_OPTIONS: list[Callable[[Command], Command]] = [
    click.argument("files", metavar="FILE...", nargs=-1, required=True),
    click.option(
        "--all", "listed", is_flag=True, help="List every discrepancy and refusal as it is found."
    ),
    jobs_option,
    reads_exports,
]


class _Audit(click.Command):
    """Notes each output that a log follows directly, since click forgets their order."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["outputs_before_a_log"] = [
            (option, Path(output))
            for option, output, following in zip(args, args[1:], args[2:], strict=False)
            if option in ("--csv", "--html", "--xlsx") and not following.startswith("-")
        ]
        return super().parse_args(ctx, args)


def _reads_logs(command: Command) -> Command:
    return with_options(_OPTIONS, command)


@click.command(epilog=FILES)
@format_option("jsonl")
@_reads_logs
def settle(files: Sequence[str], jobs: int, **options: Any) -> None:
    """Settle the rounds in each FILE.

    Exits with 2 if anything could not be read or settled.
    """
    _run(_job("settle", **options), files, jobs, OutputFiles())


@click.command(cls=_Audit, epilog=FILES)
@by_option
@click.option("--csv", type=_OUTPUT, metavar="OUT", help="Write a row for each discrepancy.")
@click.option("--html", type=_OUTPUT, metavar="OUT", help="Write a report to read or print.")
@click.option("--xlsx", type=_OUTPUT, metavar="OUT", help="Write a workbook with every list whole.")
@click.option(
    "--statements",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a letter to each player whose box is mispaid or irregular.",
)
@click.option("--replace", is_flag=True, help="Write over outputs that are already there.")
@click.option(
    "--round",
    "round_ids",
    multiple=True,
    metavar="ID",
    help="Print this round's statement in place of the report.",
)
@format_option("jsonl", "html")
@_reads_logs
def audit(files: Sequence[str], jobs: int, round_ids: Sequence[str], **options: Any) -> None:
    """Compare what was paid in each FILE with what was due.

    Exits with 1 if a round is mispaid, irregular or in conflict with another record
    of it, and with 2 if anything could not be read or settled.
    """
    as_html = options["form"] == "html"
    if as_html and not round_ids:
        raise Failure(say("--format html needs --round ID. For the report, use --html OUT."))
    outputs = OutputFiles(*map(options.pop, OutputFiles._fields))
    job = replace(
        _job("audit", **options),
        round_ids=round_ids,
        as_html=as_html,
        writes_letters=bool(outputs.statements),
    )
    context = click.get_current_context()
    profile_file = context.params["profile"]
    refuse_possible_logs(context.meta["outputs_before_a_log"])
    outputs.check(filter(None, [*files, profile_file, *_ruleset_files(job.profile)]))
    _run(job, files, jobs, outputs, profile_file and name_of(profile_file))


def _run(
    job: AuditJob,
    files: Sequence[str],
    jobs: int,
    outputs: OutputFiles,
    profile_file: str | None = None,
) -> None:
    exit_on_signals()
    collect_garbage_rarely()
    with Terminal(files, job.profile.lang) as terminal:
        sys.exit(run_audit(job, files, jobs, terminal, outputs, profile_file))


def _ruleset_files(profile: Profile) -> list[str]:
    folder = profile.rulesets or os.environ.get(f"{PREFIX}RULESETS")
    paths = Path(folder).iterdir() if folder else ()
    return [str(path) for path in paths if path.suffix.lower() == ".toml"]


def _job(operation: Operation, form: str, listed: bool, profile: Profile) -> AuditJob:
    return AuditJob(
        rulebook_for(profile), operation, profile, as_text=form != "jsonl", listed=listed
    )
