"""`serve`: the HTTP service."""

import os

import click

from russian_poker.doors.cli.options import PROCESSES
from russian_poker.doors.cli.statuses import Failure
from russian_poker.doors.settings import read_settings
from russian_poker.words.message import say


@click.command()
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
    from russian_poker.doors import server  # Only now, since gunicorn cannot be imported there.

    server.serve(read_settings(os.environ, bind, workers))
