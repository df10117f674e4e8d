"""What a worker process does: from the text of rounds to what is written and counted of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from russian_poker.engine.batches import answer_rounds, reply_line, write_reply
from russian_poker.engine.operations import Engine
from russian_poker.engine.summary.log import brief_of
from russian_poker.formats.logs.json_rounds import JsonRounds
from russian_poker.formats.logs.reader import RoundText
from russian_poker.formats.results import Operation, Reply, Settled
from russian_poker.formats.rows.account import Account
from russian_poker.formats.rows.box_row import Layout
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.rounds import Placed, SheetRounds
from russian_poker.game.ruleset import Rulebook
from russian_poker.papers.reports.rounds import Place, RoundReport, report_round
from russian_poker.papers.statements.text import statement_text
from russian_poker.words.message import Words


class FileEnd(NamedTuple):
    account: Account  # Of all but its rounds.
    failure: Sequence[Words]  # Why it was not read whole, if it was not.


class Task(NamedTuple):
    file: str
    first_index: int
    rounds: Sequence[RoundText] = ()
    layout: Layout | None = None  # If they are rows of a sheet.
    end: FileEnd | None = None


class Answered(NamedTuple):
    file: str
    output: bytes
    reports: Sequence[RoundReport]
    account: Account
    end: FileEnd | None


@dataclass
class Job:
    rulebook: Rulebook
    operation: Operation
    profile: Profile
    as_text: bool
    listed: bool

    @property
    def by(self) -> Sequence[str]:
        return self.profile.by if self.operation == "audit" else ()

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.rulebook)

    def answer(self, task: Task) -> Answered:
        source = (
            SheetRounds(task.layout, self.profile, self.rulebook)
            if task.layout
            else JsonRounds(self.profile, self.rulebook)
        )
        replies = answer_rounds(self._engine, self.operation, task.rounds, source.read)
        outputs, reports = [], []
        for index, (round, reply) in enumerate(
            zip(task.rounds, chain.from_iterable(replies), strict=True), task.first_index
        ):
            placed = source.placed(round, reply)
            write = partial(self._write, task.file, index, placed)
            output, report = write_reply(write, placed.reply, round.line)
            outputs.append(output)
            reports.append(report)
        return Answered(task.file, b"".join(outputs), reports, source.account, task.end)

    def _write(
        self, file: str, index: int, placed: Placed, reply: Reply
    ) -> tuple[bytes, RoundReport]:
        place, lang, output = Place.of(file, placed.first), self.profile.lang, b""
        if not self.as_text:
            output = reply_line(index, reply, lang, file=place.file)
        elif isinstance(reply, Settled):
            output = (("\n" if index else "") + statement_text(reply, lang)).encode()
        brief = brief_of(reply, self.by, self.profile.round_key, placed.varying)
        return output, report_round(brief, place, file, placed.boxes)
