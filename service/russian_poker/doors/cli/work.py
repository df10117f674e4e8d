"""What a worker process does: from the text of rounds to what is written and counted of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from russian_poker.engine.batches import answer_rounds, reply_line, write_reply
from russian_poker.engine.operations import Engine
from russian_poker.formats.logs.json_rounds import JsonRounds
from russian_poker.formats.logs.options import LogOptions
from russian_poker.formats.logs.reader import RoundText
from russian_poker.formats.results import Operation, Reply, Settled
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
        replies = chain.from_iterable(
            answer_rounds(self._engine, self.operation, task.rounds, read)
        )
        outputs, reports = [], []
        for index, (round, reply) in enumerate(
            zip(task.rounds, replies, strict=True), task.first_index
        ):
            reply, box_rows = sheet.in_sheet(round, reply) if sheet else (reply, None)
            write = partial(self._write, task.file, round.line, index, box_rows)
            output, report = write_reply(write, reply, round.line)
            outputs.append(output)
            reports.append(report)
        return Answered(task._replace(rounds=()), b"".join(outputs), reports)

    def _write(
        self, file: str, line: int, index: int, box_rows: Mapping[int, int] | None, reply: Reply
    ) -> tuple[bytes, RoundReport]:
        output = b""
        if not self.as_text:
            output = reply_line(index, reply, file=file)
        elif isinstance(reply, Settled):
            output = (("\n" if index else "") + statement_text(reply)).encode()
        return output, report_round(reply, file, line, self.options.by, box_rows)
