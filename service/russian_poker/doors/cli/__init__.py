"""The `russian-poker` command."""

import os
from typing import Any

import click

from russian_poker.doors.cli.check import check
from russian_poker.doors.cli.fit import fit
from russian_poker.doors.cli.logs import audit, settle
from russian_poker.doors.cli.options import PROCESSES
from russian_poker.doors.cli.outputs import use_utf8
from russian_poker.doors.cli.profile import profile
from russian_poker.doors.cli.rulesets import rulesets
from russian_poker.doors.cli.statuses import Failure, failing_as_documented
from russian_poker.doors.settings import read_settings
from russian_poker.version import __version__
from russian_poker.words.message import say


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with failing_as_documented(ctx):
            use_utf8()
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with failing_as_documented(ctx):
            return super().invoke(ctx)


@click.group(
    cls=_Commands,
    commands=[audit, check, fit, profile, rulesets, settle],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="russian-poker")
def main() -> None:
    """Settle and audit rounds of Russian Poker.

    A house's own rulesets are read from the folder in RUSSIAN_POKER_RULESETS.
    """


@main.command()
@click.option("--bind", metavar="HOST:PORT", help="Where to listen.  [default: 127.0.0.1:8000]")
@click.option("--workers", type=PROCESSES, metavar="N", help="[default: one for each usable core]")
def serve(bind: str | None, workers: int | None) -> None:
    """Run the HTTP service."""
    if not hasattr(os, "fork"):
        raise Failure(
            say(
                "The service cannot run on Windows, though every other command can. "
                "Run it on Linux, under WSL or in Docker."
            )
        )
    from russian_poker.doors import server  # The other commands start faster without gunicorn.

    server.serve(read_settings(os.environ, bind, workers))
