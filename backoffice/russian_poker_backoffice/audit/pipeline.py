"""How `settle`, `audit` and `fit` go through a log.

`read_tasks` cuts the files into tasks, a `LogJob` answers each task in a worker process, and
`answer_tasks` adds the answers to a report in the log's order.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from russian_poker.batches.answering import answer_rounds
from russian_poker.batches.reader import RoundText
from russian_poker.batches.repeats import Recurrence
from russian_poker.documents.answers import Operation, Reply
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine
from russian_poker.game.faults import Fault
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Message, say
from russian_poker.rendering.formatters import TextFormatter
from russian_poker_backoffice.audit.details import details_of
from russian_poker_backoffice.audit.report.log import Input, LogReport, RefusedRounds
from russian_poker_backoffice.audit.report.rounds import Place, RoundReport, report_round
from russian_poker_backoffice.cli.inputs import DigestingReader, name_of, opened
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.cli.progress import ProgressBar, Terminal
from russian_poker_backoffice.logs.json_rounds import JsonRounds
from russian_poker_backoffice.logs.notes import (
    ReadingNotes,
    columns_read,
    overruled,
    passed_over,
    rows_read,
)
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.reader import LogReader
from russian_poker_backoffice.logs.spreadsheets.header import shell_quoted
from russian_poker_backoffice.logs.spreadsheets.rounds import PlacedReply, SheetRounds
from russian_poker_backoffice.logs.spreadsheets.sheet import Layout

Details = TypeVar("Details")
RoundSource: TypeAlias = SheetRounds | JsonRounds

_SUPPLIED_BY = {
    "/ruleset": "--set ruleset=NAME",
    "/table": "--set max_payout=AMOUNT",
    "/table/max_payout": "--set max_payout=AMOUNT",
}


class FileEnd(NamedTuple):
    notes: ReadingNotes  # On all but its rounds.
    failure: Sequence[Message]  # Why it was not read whole, if it was not.
    digest: str | None  # Of its bytes, if all were read.


class Task(NamedTuple):
    """Some rounds of one file, few enough to send to another process."""

    file: str
    first_index: int
    rounds: Sequence[RoundText] = ()
    layout: Layout | None = None  # If they are rows of a sheet.
    end: FileEnd | None = None  # If it is the file's last task.


class TaskResult(NamedTuple, Generic[Details]):
    file: str
    reports: Sequence[RoundReport]
    notes: ReadingNotes
    end: FileEnd | None
    details: Details  # What one command needs beyond the reports.


@dataclass
class LogJob:
    """The steps that every command's workers take with a task."""

    rulebook: Rulebook
    operation: Operation
    profile: Profile

    @property
    def by(self) -> Sequence[str]:
        return self.profile.by if self.operation == "audit" else ()

    def source_for(self, task: Task) -> RoundSource:
        if task.layout:
            return SheetRounds(task.layout, self.profile, self.rulebook)
        return JsonRounds(self.profile, self.rulebook)

    def replies(
        self, engine: Engine, task: Task, source: RoundSource
    ) -> Iterator[tuple[RoundText, Reply]]:
        groups = answer_rounds(engine, self.operation, task.rounds, source.read)
        return zip(task.rounds, chain.from_iterable(groups), strict=True)

    def report_of(self, file: str, placed: PlacedReply, reply: Reply) -> RoundReport:
        key, up_card = self.profile.round_key, self.profile.up_card
        details = details_of(reply, self.by, key, placed.varying, placed.moment, up_card)
        return report_round(details, Place.of(file, placed.first), file, placed.boxes)


def read_tasks(job: LogJob, files: Sequence[str], progress: ProgressBar) -> Iterator[Task]:
    """Yields at least one task for each file. A failure costs only the file's later rounds."""
    reader, index = LogReader(job.profile, job.operation), 0
    for number, file in enumerate(files):
        task, notes, raw = Task(name_of(file), index), ReadingNotes(), None
        failure: Sequence[Message] = ()
        try:
            with opened(file) as source:
                raw = DigestingReader(source)
                stream = io.BufferedReader(raw)
                for rounds, share_done, layout in reader.read(stream, file, notes):
                    if task.rounds:  # Each waits for the next, to know whether it is the last.
                        yield task
                    task = Task(task.file, index, rounds, layout)
                    index += len(rounds)
                    progress.show(number, share_done, index)
        except Problem as problem:
            failure = [fault.detail for fault in problem.errors] or [problem.detail]
        yield task._replace(end=FileEnd(notes, failure, raw.digest if raw else None))


def answer_tasks(
    work: Callable[[Task], TaskResult[Details]],
    tasks: Iterator[Task],
    processes: int,
    report: LogReport,
    terminal: Terminal,
    on_result: Callable[[TaskResult[Details], Sequence[Recurrence | None]], None],
) -> None:
    """Has workers answer the tasks, adds their rounds to the report, and notes each file's end.

    `on_result` is given each result, with whether each of its rounds had an earlier record.
    """
    notes = ReadingNotes()
    with closing(map_in_order(work, tasks, processes)) as results:
        for result in results:
            on_result(result, [*map(report.add, result.reports)])
            notes.add(result.notes)
            if end := result.end:
                notes.add(end.notes)
                file = report.add_input(result.file, notes, end.failure, end.digest)
                terminal.error(_file_note(file, report.profile))
                notes = ReadingNotes()


def options_note(refusals: RefusedRounds, lang: str) -> str:
    """Returns advice on the options that would let refused rounds be read.

    The refusal of a JSON round is worded for HTTP too, and so names no option itself.
    """
    faults = [reason for each in refusals if isinstance(reason := each.first[0].reason, Fault)]
    extras = [
        f"--extra {shell_quoted(str(f.path[-1]))}" for f in faults if f.code == "unknown_field"
    ]
    missing = [_SUPPLIED_BY.get(f.pointer, "") for f in faults if f.code == "missing_field"]
    advice = [
        (say("To allow fields that are the log's own: {options}"), extras),
        (say("To supply what the log leaves out: {options}"), [*filter(None, missing)]),
    ]
    return "".join(
        TextFormatter.of(lang)(purpose.with_values(options=" ".join(dict.fromkeys(options)))) + "\n"
        for purpose, options in advice
        if options
    )


def _file_note(file: Input, profile: Profile) -> str:
    """Returns how a file was read, in lines that are not wrapped, so an option can be copied."""
    read, formatter = file.reading_notes, TextFormatter.of(profile.lang)
    lines = [*rows_read(read), *passed_over(read), *overruled(read)]
    lines += columns_read(read) if read.adds_up else ()
    return "".join(
        f"{formatter(file.name)}: {formatter(note)}\n" for note in [*lines, *file.failure]
    )
