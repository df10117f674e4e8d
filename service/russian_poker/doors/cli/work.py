"""What a worker process does: from the text of rounds to what is written and counted of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from russian_poker.engine.batches import answer_rounds, entry_line, write_entry
from russian_poker.engine.operations import Engine
from russian_poker.formats.logs.json_rounds import JsonRounds
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.logs.reader import RoundText
from russian_poker.formats.results import Entry, Operation, Settled
from russian_poker.formats.rows.sheets.layout import Layout
from russian_poker.formats.rows.sheets.rounds import SheetRounds
from russian_poker.game.ruleset import Rulebook
from russian_poker.papers.reports.rounds import RoundReport, report_round
from russian_poker.papers.statements.text import statement_text


class Task(NamedTuple):
    file: str
    first_index: int
    rounds: Sequence[RoundText] = ()
    layout: Layout | None = None  # If they are rows of a sheet.
    ends_file: bool = False
    failure: str | None = None  # Why it ends here, if not because there is no more.


class Answered(NamedTuple):
    task: Task  # Less its rounds, which need not travel back.
    output: bytes
    reports: Sequence[RoundReport]


@dataclass
class Job:
    rulebook: Rulebook
    operation: Operation
    options: LogOptions
    as_text: bool
    listed: bool

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.rulebook)

    @cached_property
    def _json(self) -> JsonRounds:
        return JsonRounds(self.options, self.rulebook)

    def answer(self, task: Task) -> Answered:
        sheet = task.layout and SheetRounds(task.layout, self.options, self.rulebook)
        read = (sheet or self._json).read
        entries = chain.from_iterable(
            answer_rounds(self._engine, self.operation, task.rounds, read)
        )
        outputs, reports = [], []
        for index, (round, entry) in enumerate(
            zip(task.rounds, entries, strict=True), task.first_index
        ):
            entry, box_rows = sheet.in_sheet(round, entry) if sheet else (entry, None)
            write = partial(self._write, task.file, round.line, index, box_rows)
            output, report = write_entry(write, entry, round.line)
            outputs.append(output)
            reports.append(report)
        return Answered(task._replace(rounds=()), b"".join(outputs), reports)

    def _write(
        self, file: str, line: int, index: int, box_rows: Mapping[int, int] | None, entry: Entry
    ) -> tuple[bytes, RoundReport]:
        output = b""
        if not self.as_text:
            output = entry_line(index, entry, file=file)
        elif isinstance(entry, Settled):
            output = (("\n" if index else "") + statement_text(entry)).encode()
        return output, report_round(entry, file, line, self.options.by, box_rows)
