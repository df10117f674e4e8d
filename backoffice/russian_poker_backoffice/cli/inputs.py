"""The files of a run, cut into tasks small enough to hand to another process."""

import hashlib
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

import click

from russian_poker.documents.problems import MALFORMED, Problem, why_unreadable
from russian_poker.i18n.message import say
from russian_poker_backoffice.audit.job import FileEnd, Job, Task
from russian_poker_backoffice.cli.progress import ProgressBar
from russian_poker_backoffice.logs.errors import reasons_of
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.reader import LogReader


def read_tasks(job: Job, files: Sequence[str], progress: ProgressBar) -> Iterator[Task]:
    """Each file gives one at least. A failure costs only the rounds that come after it."""
    reader, index = LogReader(job.profile, job.operation), 0
    for number, file in enumerate(files):
        task, account, digest = Task(name_of(file), index), ReadingNotes(), _Digest()
        try:
            with opened(file) as source:
                stream = io.BufferedReader(_Digested(source, digest))
                for rounds, share_done, layout in reader.read(stream, file, account):
                    if task.rounds:  # Each waits for the next, to know whether it is the last.
                        yield task
                    task = Task(task.file, index, rounds, layout)
                    index += len(rounds)
                    progress.show(number, share_done, index)
        except Problem as problem:
            yield task._replace(end=FileEnd(account, reasons_of(problem), digest.of_whole))
        else:
            yield task._replace(end=FileEnd(account, (), digest.of_whole))


class _Digest:
    def __init__(self) -> None:
        self._sha256 = hashlib.sha256()
        self.of_whole: str | None = None

    def add(self, data: bytes) -> None:
        self._sha256.update(data)
        if not data:
            self.of_whole = f"sha256:{self._sha256.hexdigest()}"


class _Digested(io.RawIOBase):
    """Takes the digest of the very bytes that are audited, since a pipe can be read only once."""

    def __init__(self, source: IO[bytes], digest: _Digest) -> None:
        self._source, self._digest = source, digest

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        self._digest.add(data)
        buffer[: len(data)] = data
        return len(data)

    def readable(self) -> bool:
        return True

    # The progress bar asks these how much is left.

    def seekable(self) -> bool:
        return self._source.seekable()

    def tell(self) -> int:
        return self._source.tell()

    def fileno(self) -> int:
        return self._source.fileno()


def name_of(file: str) -> str:
    return "<stdin>" if file == "-" else click.format_filename(file)


@contextmanager
def opened(file: str) -> Iterator[IO[bytes]]:
    """A failure to open or read it is a `Problem`, like any other that the file may have."""
    if file == "-" and sys.stdin is None:
        raise Problem(MALFORMED, say("Standard input is closed."))
    try:
        with click.open_file(file, "rb") as stream:
            yield stream
    except OSError as error:
        raise Problem(MALFORMED, why_unreadable(error)) from None
