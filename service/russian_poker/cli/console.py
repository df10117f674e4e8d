"""Exit statuses. Python and click end every mishap with 1, which here must mean a finding."""

import atexit
import errno
import io
import os
import shutil
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NoReturn, TextIO

import click

from russian_poker.i18n.escaping import printable
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import Message, say
from russian_poker.settings import SettingError

# MERGED statuses: Exit statuses. Python and click end every mishap with 1, which here must mean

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
            _explain(error, Formatter.of(context.meta.get(_LANGUAGE, ENGLISH)))
        _leave(FAILED)


def _explain(error: Exception, formatter: Formatter) -> None:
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


def _leave(status: int) -> NoReturn:
    # Python would try a broken stream once more on its way out, and change the status.
    for stream in filter(None, [sys.stdout, sys.stderr]):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(status)


# MERGED outputs: Where a command writes: its streams, and files that are left either old or new.


def use_utf8() -> None:
    """So that click's own messages are as ours are, whatever the locale or the code page."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def write_output(output: str | bytes) -> None:
    """As UTF-8, like the service."""
    if sys.stdout is None:
        raise Failure(say("Standard output is closed."))
    _send(output.encode() if isinstance(output, str) else output, sys.stdout)


def write_error(text: str) -> None:
    if text and sys.stderr is not None:
        _send(text.encode(), sys.stderr)


def holds_anything(file: Path) -> bool:
    return file.stat().st_size > 0 if file.is_file() else file.exists() and not is_stream(file)


def check_file(path: Path, *, replace: bool) -> None:
    """Stops the command unless the file is new or empty, or may be replaced."""
    if is_stream(path):
        return
    name = printable(str(path))
    if holds_anything(path) and not replace:
        raise Failure(say("{path} is not empty. Name a new file, or add --replace.", path=name))
    try:
        if path.exists():
            path.open("r+b").close()
    except PermissionError:  # On Windows, last month's report is often still open in Excel.
        raise Failure(
            say("{path} is read-only, or is open in another program.", path=name)
        ) from None
    check_writable(path.resolve().parent, name)


def check_writable(folder: Path, output_name: str) -> None:
    if not os.access(folder, os.W_OK):
        raise Failure(say("{path} is in a folder that is missing or read-only.", path=output_name))


@contextmanager
def writing(path: Path, *, replace: bool) -> Iterator[IO[bytes]]:
    """Opens a stream whose bytes take the place of the file all at once, or not at all."""
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    with draft_in(target.parent) as draft:
        with draft.open("xb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        check_file(path, replace=replace)  # Again, since an audit can take minutes.
        draft.replace(target)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Gives a new hidden name in the folder, and afterwards removes whatever has that name."""
    draft = folder / f".russian-poker-{os.urandom(8).hex()}"
    atexit.register(_remove, draft)  # In case a signal cuts short the removal below.
    try:
        yield draft
    finally:
        _remove(draft)


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft, ignore_errors=True)
    elif draft.exists():
        draft.unlink()


def _send(output: bytes, stream: TextIO) -> None:
    """`click.echo` may drop what a filling disk does not take, and `os.write` garbles a console."""
    left = memoryview(output)
    try:
        with open(stream.fileno(), "wb", buffering=0, closefd=False) as raw:
            while left:
                left = left[raw.write(left) :]
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows says of a pipe that has been closed.
            raise BrokenPipeError from error
        raise


def is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()
