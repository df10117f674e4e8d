"""What a worker process does for `fit`: it reads rounds, and later audits them as fitted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.doors.cli.work import FileEnd, Task
from russian_poker.engine.batches import answer_rounds
from russian_poker.engine.fitting.cases import Case, House, played_at
from russian_poker.engine.fitting.census import is_chosen
from russian_poker.engine.fitting.sample import Ticket, ticket_for
from russian_poker.engine.operations import Engine, LoadedRound
from russian_poker.engine.summary.log import brief_of
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.logs.json_rounds import JsonRounds
from russian_poker.formats.results import Audited, Reply
from russian_poker.formats.rows.account import Account
from russian_poker.formats.rows.profile import Profile
from russian_poker.formats.rows.rounds import SheetRounds
from russian_poker.game.ruleset import Rulebook
from russian_poker.papers.reports.rounds import Place, RoundReport, report_round


class Checked(NamedTuple):
    report: RoundReport
    boxes: int  # With a payment, in a round of the ruleset that was fitted.
    explained: int


class CheckedTask(NamedTuple):
    file: str
    rounds: Sequence[Checked]
    account: Account
    end: FileEnd | None


@dataclass
class FitJob:
    rulebook: Rulebook
    profile: Profile
    choice: str | None

    def tickets(self, task: Task) -> list[Ticket]:
        source, engine, tickets = self._source(task), Engine(self.rulebook), []
        for text in task.rounds:
            with suppress(Problem):  # The audit that follows meets it again, and reports it.
                round = engine.load(source.read(text)).round
                name = round.round_id or f"{task.file}:{text.line}"
                tickets.append(ticket_for(Case(round, name, from_rows=bool(task.layout))))
        return tickets

    def check(self, house: House | None, task: Task) -> CheckedTask:
        source, checked = self._source(task), []
        engine = _AsFitted(self, house, from_rows=bool(task.layout))
        replies = chain.from_iterable(answer_rounds(engine, "audit", task.rounds, source.read))
        for text, reply in zip(task.rounds, replies, strict=True):
            placed = source.placed(text, reply)
            brief = brief_of(
                placed.reply, (), self.profile.round_key, placed.varying, placed.moment
            )
            report = report_round(brief, Place.of(task.file, placed.first), task.file, None)
            checked.append(Checked(report, *self._counts(reply)))
        return CheckedTask(task.file, checked, source.account, task.end)

    def _source(self, task: Task) -> SheetRounds | JsonRounds:
        # With no rulebook a sheet's blank bet is always a fold, as a `Case` wants it.
        if task.layout:
            return SheetRounds(task.layout, self.profile, {})
        return JsonRounds(self.profile, self.rulebook)

    def _counts(self, reply: Reply) -> tuple[int, int]:
        if not (isinstance(reply, Audited) and is_chosen(reply.round.ruleset, self.choice)):
            return 0, 0
        paid = [each.difference for each in reply.audit.boxes if each.box.recorded]
        return len(paid), 0 if reply.violations else paid.count(0)


class _AsFitted(Engine):
    """Puts the fitted house in the place of the one that a round names."""

    def __init__(self, job: FitJob, house: House | None, *, from_rows: bool) -> None:
        super().__init__(job.rulebook)
        self._choice, self._house, self._from_rows = job.choice, house, from_rows

    def load(self, document: object) -> LoadedRound:
        loaded = super().load(document)
        round = loaded.round
        fitted = self._house if is_chosen(round.ruleset, self._choice) else None
        house = fitted or House(round.ruleset.rules, round.table.max_payout)
        return replace(loaded, round=played_at(house, Case(round, "", self._from_rows)))
