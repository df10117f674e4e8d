"""What a worker process does: from the text of rounds to what is written and counted of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from russian_poker.batches.answering import answer_rounds, reply_line, write_reply
from russian_poker.batches.reader import RoundText
from russian_poker.batches.summary import brief_of
from russian_poker.documents.answers import Audited, Operation, RefusedRound, Reply, Settled
from russian_poker.engine import Engine
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import Message
from russian_poker.labels import read_round_id
from russian_poker.moments import with_calendar_time
from russian_poker.statements.text import statement_text
from russian_poker_backoffice.audit.report.rounds import Place, RoundReport, report_round
from russian_poker_backoffice.audit.statements import PlayerStatement, handouts_of
from russian_poker_backoffice.logs.json_rounds import JsonRounds
from russian_poker_backoffice.logs.notes import ReadingNotes
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.rounds import Placed, SheetRounds
from russian_poker_backoffice.logs.spreadsheets.sheet import Layout


class FileEnd(NamedTuple):
    account: ReadingNotes  # Of all but its rounds.
    failure: Sequence[Message]  # Why it was not read whole, if it was not.
    digest: str | None = None  # Of its bytes, if all were read.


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
    account: ReadingNotes
    end: FileEnd | None
    # By their rounds' places among the reports, since only the first process knows a repeat.
    sought: dict[int, Reply]
    handouts: dict[int, list[PlayerStatement | Message]]


@dataclass
class Job:
    rulebook: Rulebook
    operation: Operation
    profile: Profile
    as_text: bool
    listed: bool
    round_ids: Collection[str] = ()  # If only these are to be shown.
    hands_out: bool = False

    @property
    def by(self) -> Sequence[str]:
        return self.profile.by if self.operation == "audit" else ()

    @property
    def prints_report(self) -> bool:
        return self.as_text and not self.round_ids

    @cached_property
    def sought_ids(self) -> dict[str | None, str]:
        """Each of `round_ids` as it is read, with the way in which it was typed."""
        return {read_round_id(typed) or typed: typed for typed in self.round_ids}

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
        outputs, reports, sought, handouts = [], [], {}, {}
        for index, (round, reply) in enumerate(
            zip(task.rounds, chain.from_iterable(replies), strict=True), task.first_index
        ):
            placed = source.placed(round, reply)
            write = partial(self._write, task.file, index, placed)
            output, report = write_reply(write, placed.reply, round.line)
            at = index - task.first_index
            if self.round_ids and self._is_sought(placed.reply):
                sought[at] = _as_shown(placed)
            if self.hands_out and isinstance(answer := placed.reply, Audited):
                handouts[at] = [*handouts_of(answer, placed.moment, self.profile.lang)]
            outputs.append(output)
            reports.append(report)
        output = b"".join(outputs)
        return Answered(task.file, output, reports, source.account, task.end, sought, handouts)

    def _is_sought(self, reply: Reply) -> bool:
        round = reply if isinstance(reply, RefusedRound) else reply.round
        return read_round_id(round.round_id) in self.sought_ids

    def _write(
        self, file: str, index: int, placed: Placed, reply: Reply
    ) -> tuple[bytes, RoundReport]:
        place, lang, output = Place.of(file, placed.first), self.profile.lang, b""
        if not self.as_text:
            if not self.round_ids or self._is_sought(reply):
                output = reply_line(index, reply, lang, file=place.file)
        elif isinstance(reply, Settled):
            output = (("\n" if index else "") + statement_text(reply, lang)).encode()
        brief = brief_of(reply, self.by, self.profile.round_key, placed.varying, placed.moment)
        return output, report_round(brief, place, file, placed.boxes)


def _as_shown(placed: Placed) -> Reply:
    reply = placed.reply
    return with_calendar_time(reply, placed.moment) if isinstance(reply, Audited) else reply
