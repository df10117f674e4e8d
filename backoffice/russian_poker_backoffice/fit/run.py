"""One run of `fit`, apart from its options: finds the ruleset that a log's payments follow.

The log is read once, and kept in a temporary file while a sample of it is searched. Then all of
it is audited under what was found, so the totals and the refusals are an audit's own.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from msgspec.structs import replace

from russian_poker.batches.repeats import Recurrence
from russian_poker.cli.console import Failure
from russian_poker.documents.answers import Audited, Reply
from russian_poker.documents.problems import Problem
from russian_poker.engine import Engine, LoadedRound
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.i18n.message import Listed, Quoted, say
from russian_poker_backoffice.audit.pipeline import (
    LogJob,
    RoundSource,
    Task,
    TaskResult,
    answer_tasks,
    options_note,
    read_tasks,
)
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.text import conflicts_text, refusals_text
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.cli.progress import Terminal
from russian_poker_backoffice.fit.cases import Case, House, played_at
from russian_poker_backoffice.fit.evidence import Evidence
from russian_poker_backoffice.fit.findings import Findings, findings_of
from russian_poker_backoffice.fit.output import Fit, Totals
from russian_poker_backoffice.fit.sample import RulesInLog, SampleEntry, is_chosen, sample_entry
from russian_poker_backoffice.fit.search import search
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.rounds import SheetRounds


def run_fit(
    rulebook: Rulebook,
    profile: Profile,
    choice: str | None,
    files: Sequence[str],
    processes: int,
    terminal: Terminal,
) -> Fit:
    """Fits the log's only ruleset, or the one whose name or digest is `choice`."""
    choice = choice and choice.strip().lower()
    start = choice if choice and choice in rulebook else "classic"
    supplied = {"ruleset": start, "max_payout": "none", **profile.set}
    job = _FitJob(rulebook, "audit", replace(profile, set=supplied, by=(), up_card=None), choice)
    seen = RulesInLog(choice)
    with TemporaryFile() as spool:
        tasks = _spooled(read_tasks(job, files, terminal), spool)
        with closing(map_in_order(job.sample_entries, tasks, processes)) as results:
            for entry in chain.from_iterable(results):
                seen.add(entry)
        ruleset = _only_ruleset(seen, choice)
        findings = _findings(seen, ruleset, processes, terminal) if ruleset else None
        work = partial(job.audit, findings.house if findings else None)
        totals = _totals(work, _replayed(spool, terminal), processes, job.profile, terminal)
    if not (ruleset and findings and totals.boxes):
        raise Failure(say("No box could be checked, so there is nothing to fit."))
    return Fit(ruleset, findings, totals)


class _BoxCounts(NamedTuple):
    checked: int  # With a payment, in a round of the ruleset that was fitted.
    explained: int


@dataclass
class _FitJob(LogJob):
    """What a worker process does: it reads rounds for the sample, and later audits them."""

    choice: str | None

    def source_for(self, task: Task) -> RoundSource:
        # With no rulebook a sheet's blank bet is always a fold, as a `Case` wants it.
        if task.layout:
            return SheetRounds(task.layout, self.profile, {})
        return super().source_for(task)

    def sample_entries(self, task: Task) -> list[SampleEntry]:
        source, engine, entries = self.source_for(task), Engine(self.rulebook), []
        for text in task.rounds:
            with suppress(Problem):  # The audit that follows meets it again, and reports it.
                round = engine.load(source.read(text)).round
                name = round.round_id or f"{task.file}:{text.line}"
                entries.append(sample_entry(Case(round, name, from_rows=bool(task.layout))))
        return entries

    def audit(self, house: House | None, task: Task) -> TaskResult[list[_BoxCounts]]:
        source, reports, counts = self.source_for(task), [], []
        engine = _FittedEngine(self, house, from_rows=bool(task.layout))
        for text, reply in self.replies(engine, task, source):
            placed = source.placed(text, reply)
            reports.append(self.report_of(task.file, placed, placed.reply))
            counts.append(self._count_boxes(reply))
        return TaskResult(task.file, reports, source.reading_notes, task.end, counts)

    def _count_boxes(self, reply: Reply) -> _BoxCounts:
        if not (isinstance(reply, Audited) and is_chosen(reply.round.ruleset, self.choice)):
            return _BoxCounts(0, 0)
        paid = [each.difference for each in reply.audit.boxes if each.box.recorded]
        return _BoxCounts(len(paid), 0 if reply.violations else paid.count(0))


class _FittedEngine(Engine):
    """Puts the fitted house in the place of the one that a round names."""

    def __init__(self, job: _FitJob, house: House | None, *, from_rows: bool) -> None:
        super().__init__(job.rulebook)
        self._choice, self._house, self._from_rows = job.choice, house, from_rows

    def load(self, document: object) -> LoadedRound:
        loaded = super().load(document)
        round = loaded.round
        fitted = self._house if is_chosen(round.ruleset, self._choice) else None
        house = fitted or House(round.ruleset.rules, round.table.max_payout)
        return replace(loaded, round=played_at(house, Case(round, "", self._from_rows)))


def _spooled(tasks: Iterable[Task], spool: IO[bytes]) -> Iterator[Task]:
    for task in tasks:
        pickle.dump(task, spool)
        yield task


def _replayed(spool: IO[bytes], terminal: Terminal) -> Iterator[Task]:
    size = spool.tell()
    spool.seek(0)
    while spool.tell() < size:
        done = 100 * spool.tell() // size
        terminal.show_message(say("Auditing under the rules found: {percent}%", percent=done))
        yield pickle.load(spool)


def _only_ruleset(seen: RulesInLog, choice: str | None) -> Ruleset | None:
    """Returns the one ruleset to fit, or None if no round could be read."""
    names = Listed(seen.choices)
    if len(seen.chosen) > 1:
        raise Failure(
            say(
                "The log has several rulesets, which are fitted one at a time. "
                "Give --from with one of these: {names}.",
                names=names,
            )
        )
    if seen.seen and not seen.chosen:
        raise Failure(
            say(
                "No round has the ruleset {name}. The log has these: {names}.",
                name=Quoted(choice),
                names=names,
            )
        )
    return next(iter(seen.chosen.values()), None)


def _findings(seen: RulesInLog, ruleset: Ruleset, processes: int, terminal: Terminal) -> Findings:
    def show(evidence: Evidence) -> None:
        terminal.show_message(
            say(
                "Searching. Rounds not yet explained: {unexplained} of {rounds}",
                unexplained=len(evidence.unexplained()),
                rounds=len(evidence.cases),
            )
        )

    start = seen.start(ruleset)
    evidence = search(seen.sample.cases(), start, show)
    terminal.show_message(say("Weighing each change..."))
    return findings_of(evidence, start, partial(map_in_order, processes=processes))


def _totals(
    work: Callable[[Task], TaskResult[list[_BoxCounts]]],
    tasks: Iterator[Task],
    processes: int,
    profile: Profile,
    terminal: Terminal,
) -> Totals:
    """Audits the whole log, and says all that `audit` would of how it was read."""
    report, boxes, explained = LogReport("audit", profile), 0, 0

    def add(result: TaskResult[list[_BoxCounts]], recurrences: Sequence[Recurrence | None]) -> None:
        nonlocal boxes, explained
        for counts, recurrence in zip(result.details, recurrences, strict=True):
            if recurrence is None:
                boxes, explained = boxes + counts.checked, explained + counts.explained

    answer_tasks(work, tasks, processes, report, terminal, add)
    terminal.error(conflicts_text(report, lang=profile.lang) + refusals_text(report, profile.lang))
    terminal.error(options_note(report.refusals, profile.lang))
    return Totals(boxes, explained, report.summary.errors, report.whole)
