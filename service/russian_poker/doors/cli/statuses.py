"""Exit statuses. Python and click end every mishap with 1, which here must mean a finding."""

import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from russian_poker.doors.settings import SettingError
from russian_poker.words.text import printable

FINDING = 1
FAILED = 2
SIGNALLED = 128  # Plus the signal's number, as shells report it.


@contextmanager
def failing_as_documented() -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except KeyboardInterrupt:
        _leave(SIGNALLED + signal.SIGINT)
    except BrokenPipeError:
        _leave(SIGNALLED + signal.SIGPIPE)
    except Exception as error:
        with suppress(OSError):  # Standard error may be what failed.
            _explain(error)
        _leave(FAILED)


def _explain(error: Exception) -> None:
    if isinstance(error, click.ClickException):
        error.show()
    elif isinstance(error, OSError | SettingError):
        click.echo(f"Error: {printable(str(error))}", err=True)
    else:
        click.echo("".join(traceback.format_exception(error)), err=True)
        click.echo("Error: this is a fault in russian-poker. Please report it.", err=True)


def _leave(status: int) -> NoReturn:
    # Python would try a broken stream once more on its way out, and change the status.
    for stream in filter(None, [sys.stdout, sys.stderr]):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
