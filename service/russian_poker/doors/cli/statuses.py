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
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import Message, say
from russian_poker.words.text import printable
from russian_poker.words.voice import Voice

FINDING = 1
FAILED = 2
SIGNALLED = 128  # Plus the signal's number, as shells report it.

_SIGPIPE = 13  # Windows has no such signal, but scripts there get the same status.
# No system has them all. A crash's own, such as SEGV, would come again once a handler returned.
_ENDING = "HUP INT QUIT TERM BREAK ABRT TRAP SYS USR1 USR2 ALRM VTALRM PROF XCPU POLL PWR STKFLT"
_LANGUAGE = f"{__name__}.lang"


class Failure(Exception):
    """Ends the command with this message, in the language that was given to `fail_in`."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def fail_in(lang: str) -> None:
    click.get_current_context().meta[_LANGUAGE] = lang


def ending_signals() -> list[int]:
    """Returns the signals that end a process unless it catches them."""
    named = [getattr(signal, f"SIG{name}", None) for name in _ENDING.split()]
    real_time = range(getattr(signal, "SIGRTMIN", signal.NSIG), signal.NSIG)
    return [*filter(None, named), *{*real_time} & signal.valid_signals()]


def exit_on_signals() -> None:
    """Makes a signal end the command by an exception, which removes its drafts and its workers."""
    # What is ignored stays so, as SIGHUP is under nohup.
    caught = [each for each in ending_signals() if signal.getsignal(each) != signal.SIG_IGN]

    def leave(number: int, _: object) -> NoReturn:
        for each in caught:  # A second one must not cut the tidying short.
            signal.signal(each, lambda *_: None)
        sys.exit(SIGNALLED + number)

    for each in caught:
        signal.signal(each, leave)


@contextmanager
def failing_as_documented(context: click.Context) -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except KeyboardInterrupt:
        _leave(SIGNALLED + signal.SIGINT)
    except BrokenPipeError:
        _leave(SIGNALLED + _SIGPIPE)
    except Exception as error:
        with suppress(OSError):  # Standard error may be what failed.
            _explain(error, Voice.of(context.meta.get(_LANGUAGE, ENGLISH)))
        _leave(FAILED)


def _explain(error: Exception, voice: Voice) -> None:
    if isinstance(error, click.ClickException):
        error.show()
        return
    if isinstance(error, Failure):
        reason = voice(error.message)
    elif isinstance(error, SettingError):
        reason = printable(voice(error.message))
    elif isinstance(error, OSError):
        reason = printable(str(error))
    else:
        click.echo("".join(traceback.format_exception(error)), err=True)
        reason = voice(say("This is a fault in russian-poker. Please report it."))
    click.echo(voice(say("Error: {reason}", reason=reason)), err=True)


def _leave(status: int) -> NoReturn:
    # Python would try a broken stream once more on its way out, and change the status.
    for stream in filter(None, [sys.stdout, sys.stderr]):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)
