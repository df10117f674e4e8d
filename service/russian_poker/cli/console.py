"""What every command shares: its standard streams, and how it fails.

Python and click end every failure with status 1, which here must mean a finding.
"""

import errno
import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn, TextIO

import click

from russian_poker.i18n.escaping import printable
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import Message, say
from russian_poker.settings import SettingError

FINDING = 1
FAILED = 2
SIGNALLED = 128  # Plus the signal's number, as shells report it.

_SIGPIPE = 13  # Windows has no such signal, but scripts there get the same status.
_LANGUAGE = f"{__name__}.lang"


class Failure(Exception):
    """Ends the command with this message, in the language that was given to `fail_in`."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def fail_in(lang: str) -> None:
    """Sets the language in which the running command reports a failure."""
    click.get_current_context().meta[_LANGUAGE] = lang


@contextmanager
def reporting_failures(context: click.Context) -> Iterator[None]:
    """Turns an exception into a message on standard error, and the right exit status."""
    try:
        yield
    except click.exceptions.Exit:
        raise
    except KeyboardInterrupt:
        _exit(SIGNALLED + signal.SIGINT)
    except BrokenPipeError:
        _exit(SIGNALLED + _SIGPIPE)
    except Exception as error:
        with suppress(OSError):  # Standard error may be what failed.
            _print_error(error, Formatter.of(context.meta.get(_LANGUAGE, ENGLISH)))
        _exit(FAILED)


def use_utf8() -> None:
    """Makes the streams UTF-8 for click's own messages, whatever the locale or code page."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write_output(output: str | bytes) -> None:
    """Writes to standard output, in UTF-8."""
    if sys.stdout is None:
        raise Failure(say("Standard output is closed."))
    _write_all(output.encode() if isinstance(output, str) else output, sys.stdout)


def write_error(text: str) -> None:
    if text and sys.stderr is not None:
        _write_all(text.encode(), sys.stderr)


def _write_all(output: bytes, stream: TextIO) -> None:
    """Writes every byte, or raises.

    `click.echo` may drop what a filling disk does not take, and `os.write` garbles a console.
    """
    left = memoryview(output)
    try:
        with open(stream.fileno(), "wb", buffering=0, closefd=False) as raw:
            while left:
                left = left[raw.write(left) :]
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows says of a pipe that has been closed.
            raise BrokenPipeError from error
        raise


def _print_error(error: Exception, formatter: Formatter) -> None:
    if isinstance(error, click.ClickException):
        error.show()
        return
    if isinstance(error, Failure):
        reason = formatter(error.message)
    elif isinstance(error, SettingError):
        reason = printable(formatter(error.message))
    elif isinstance(error, OSError):
        reason = printable(str(error))
    else:
        click.echo("".join(traceback.format_exception(error)), err=True)
        reason = formatter(say("This is a fault in russian-poker. Please report it."))
    click.echo(formatter(say("Error: {reason}", reason=reason)), err=True)


def _exit(status: int) -> NoReturn:
    # Python would try a broken stream once more on its way out, and change the status.
    for stream in filter(None, [sys.stdout, sys.stderr]):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
