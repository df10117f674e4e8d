"""What a worker process does for `settle` and `audit`."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from russian_poker.batches.answering import reply_line, write_reply
from russian_poker.documents.answers import Audited, RefusedRound, Reply, Settled
from russian_poker.engine import Engine
from russian_poker.i18n.message import Message
from russian_poker.labels import read_round_id
from russian_poker.statements.text import statement_text
from russian_poker_backoffice.audit.details import AuditDetails
from russian_poker_backoffice.audit.pipeline import LogJob, Task, TaskResult
from russian_poker_backoffice.audit.report.rounds import RoundReport
from russian_poker_backoffice.audit.statements import (
    PlayerStatement,
    player_statements,
    with_readers_date,
)
from russian_poker_backoffice.logs.spreadsheets.rounds import PlacedReply


class TaskOutput(NamedTuple):
    """What is to be shown of a task's rounds."""

    printed: bytes
    # By each round's index in the task, since only the main process knows which are repeats.
    requested: dict[int, Reply]
    statements: dict[int, list[PlayerStatement | Message]]


@dataclass
class AuditJob(LogJob):
    as_text: bool
    listed: bool  # --all
    round_ids: Collection[str] = ()  # If only these are to be shown.
    as_html: bool = False  # Their statements.
    writes_letters: bool = False

    @property
    def prints_report(self) -> bool:
        return self.as_text and not self.round_ids

    @cached_property
    def requested_ids(self) -> dict[str | None, str]:
        """A map from each of `round_ids`, as a log's id would be read, to how it was typed."""
        return {read_round_id(typed) or typed: typed for typed in self.round_ids}

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self.rulebook)

    def answer(self, task: Task) -> TaskResult[TaskOutput]:
        source = self.source_for(task)
        printed, reports, requested, statements = [], [], {}, {}
        for at, (text, reply) in enumerate(self.replies(self._engine, task, source)):
            placed = source.placed(text, reply)
            write = partial(self._write, task.file, task.first_index + at, placed)
            output, report = write_reply(write, placed.reply, text.line)
            printed.append(output)
            reports.append(report)
            if self.round_ids and self._is_requested(placed.reply):
                requested[at] = _as_shown(placed, self.profile.lang)
            answer, kept = placed.reply, report.details
            if self.writes_letters and isinstance(answer, Audited) and type(kept) is AuditDetails:
                statements[at] = [*player_statements(answer, kept, self.profile.lang)]
        details = TaskOutput(b"".join(printed), requested, statements)
        return TaskResult(task.file, reports, source.reading_notes, task.end, details)

    def _is_requested(self, reply: Reply) -> bool:
        round = reply if isinstance(reply, RefusedRound) else reply.round
        return read_round_id(round.round_id) in self.requested_ids

    def _write(
        self, file: str, index: int, placed: PlacedReply, reply: Reply
    ) -> tuple[bytes, RoundReport]:
        report, lang, output = self.report_of(file, placed, reply), self.profile.lang, b""
        if not self.as_text:
            if not self.round_ids or self._is_requested(reply):
                output = reply_line(index, reply, lang, file=report.place.file)
        elif isinstance(reply, Settled):
            output = (("\n" if index else "") + statement_text(reply, lang)).encode()
        return output, report


def _as_shown(placed: PlacedReply, lang: str) -> Reply:
    reply = placed.reply
    return with_readers_date(reply, placed.moment, lang) if isinstance(reply, Audited) else reply
