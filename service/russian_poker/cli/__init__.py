"""The `russian-poker` command."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from russian_poker.cli.run import run
from russian_poker.cli.statuses import failing_as_documented
from russian_poker.cli.work import Job
from russian_poker.settings import (
    MOST_PROCESSES,
    read_rulebook,
    read_settings,
    usable_cores,
)
from russian_poker.version import __version__

_PROCESSES = click.IntRange(1, MOST_PROCESSES)


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with failing_as_documented():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with failing_as_documented():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="russian-poker")
def main() -> None:
    """Settle and audit rounds of Russian Poker.

    A house's own rulesets are read from the folder in RUSSIAN_POKER_RULESETS.
    """


@main.command()
@click.option("--bind", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]")
@click.option("--workers", type=_PROCESSES, metavar="N", help="[default: one for each usable core]")
def serve(bind: str | None, workers: int | None) -> None:
    """Run the HTTP service."""
    from russian_poker import server  # The other commands start faster without gunicorn.

    server.serve(read_settings(os.environ, bind, workers))


def _reads_rounds(command: Callable[..., None]) -> Callable[..., None]:
    files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
    forms = click.Choice(["text", "jsonl"], case_sensitive=False)
    form = click.option("--format", "form", type=forms, default="text", show_default=True)
    jobs = click.option(
        "--jobs",
        type=_PROCESSES,
        default=usable_cores,
        metavar="N",
        help="Processes to use.  [default: one for each usable core]",
    )
    return files(form(jobs(command)))


@main.command()
@_reads_rounds
def settle(files: tuple[str, ...], form: str, jobs: int) -> None:
    """Settle the rounds in each FILE.

    A file holds one round, an array of them or JSON Lines; - is standard input.
    Exits with 2 if anything could not be read or settled.
    """
    run(Job(read_rulebook(os.environ), "settle", as_text=form == "text"), files, jobs)


@main.command()
@_reads_rounds
@click.option("--by", "label", metavar="LABEL", help="Also total by this label, such as dealer.")
@click.option(
    "--csv",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Write a row for each discrepancy to this file.",
)
def audit(
    files: tuple[str, ...], form: str, jobs: int, label: str | None, csv: Path | None
) -> None:
    """Compare what was paid in each FILE with what was due.

    A file holds one round, an array of them or JSON Lines; - is standard input.
    Exits with 1 if a round is mispaid or irregular, and with 2 if anything could
    not be read or settled.
    """
    run(Job(read_rulebook(os.environ), "audit", form == "text", label, csv), files, jobs)
