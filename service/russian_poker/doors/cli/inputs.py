"""The files of a run, cut into tasks small enough to hand to another process."""

import sys
from collections.abc import Iterator, Sequence

import click

from russian_poker.doors.cli.progress import ProgressBar
from russian_poker.doors.cli.work import Job, Task
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.logs.formats import SomeRounds, read_log


def read_tasks(job: Job, files: Sequence[str], progress: ProgressBar) -> Iterator[Task]:
    """Each file gives one at least. A failure costs only the rounds that come after it."""
    index = 0
    for number, file in enumerate(files):
        name = "<stdin>" if file == "-" else click.format_filename(file)
        task, failure = Task(name, index), None
        try:
            for rounds, share_done, layout in _read(job, file):
                if task.rounds:  # Each waits for the next, to know whether it is the last.
                    yield task
                task = Task(name, index, rounds, layout)
                index += len(rounds)
                progress.show(number, share_done, index)
        except OSError as error:
            failure = f"{error.strerror}."
        except Problem as problem:
            failure = str(problem.detail)
        yield task._replace(ends_file=True, failure=failure)


def _read(job: Job, file: str) -> Iterator[SomeRounds]:
    if file == "-" and sys.stdin is None:
        raise OSError(0, "Standard input is closed")
    with click.open_file(file, "rb") as stream:
        yield from read_log(stream, file, job.options, job.operation)
