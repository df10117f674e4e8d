"""One run of `settle` or `audit`, apart from its options: reads a log, and writes the results."""

import sqlite3
from collections.abc import Collection, Sequence
from itertools import islice

from russian_poker.batches.repeats import Recurrence
from russian_poker.cli.console import (
    FAILED,
    FINDING,
    Failure,
)
from russian_poker.documents.answers import Answer, RefusedRound, Reply
from russian_poker.i18n.message import Listed, Message, Quoted, say, sentences
from russian_poker.labels import read_round_id
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.statements.text import statement_text
from russian_poker_backoffice.audit.job import AuditJob, TaskOutput
from russian_poker_backoffice.audit.outputs import OutputFiles
from russian_poker_backoffice.audit.pipeline import (
    TaskResult,
    answer_tasks,
    options_note,
    read_tasks,
)
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.rounds import RoundReport, place_name
from russian_poker_backoffice.audit.report.text import (
    conflicts_text,
    refusals_text,
    report_text,
    round_text,
    warnings_text,
)
from russian_poker_backoffice.audit.screens import PLAYER
from russian_poker_backoffice.audit.statements import PlayerStatement, PlayerStatements
from russian_poker_backoffice.cli.progress import Terminal
from russian_poker_backoffice.logs.refusals import Cure, Refusal

_LINES_AT_ONCE = 1000


def run_audit(
    job: AuditJob,
    files: Sequence[str],
    processes: int,
    terminal: Terminal,
    outputs: OutputFiles,
    profile_file: str | None = None,
) -> int:
    """Settles or audits the files, writes the outputs, and returns the exit status."""
    report = LogReport(
        job.operation,
        job.profile,
        profile_file,
        lists_boxes=job.prints_report or bool(outputs.paths),
        rulebook=job.rulebook,
        lists_every_box=bool(outputs.csv or outputs.xlsx),
    )
    collector, tasks = _Collector(job, terminal), read_tasks(job, files, terminal)
    try:
        answer_tasks(job.answer, tasks, processes, report, terminal, collector.add)
        terminal.clear()
        _check_keys(report, terminal)
        if _shows_costs(job, report, outputs):
            report.summary.decisions.value(processes, terminal)
        _print_results(job, report, collector.requested, terminal)
        terminal.finish(report)
        outputs.write(report, collector.statements, terminal)
    except sqlite3.OperationalError as error:
        no_room = say(
            "The report cannot be kept in a temporary file: {error}. "
            "Set TMPDIR to a folder with room.",
            error=str(error),
        )
        raise Failure(no_room) from None
    if report.summary.errors or not report.whole or collector.requested.missing:
        return FAILED
    return FINDING if report.summary.has_findings else 0


class _Collector:
    """Prints what need not wait for the end of the log, and keeps what must."""

    def __init__(self, job: AuditJob, terminal: Terminal) -> None:
        self.requested, self.statements = _RequestedRounds(job), PlayerStatements()
        self._job, self._terminal = job, terminal
        self._next_number = 1  # Rounds are numbered as in `LogReport`.

    def add(self, result: TaskResult[TaskOutput], recurrences: Sequence[Recurrence | None]) -> None:
        job, rounds, first = self._job, result.reports, self._next_number
        self._next_number += len(rounds)
        output, errors = result.details.printed, ""
        new = {at: round for at, round in enumerate(rounds) if recurrences[at] is None}
        if job.prints_report and job.listed:
            texts = [(it.refused, round_text(it, job.by, job.profile.lang)) for it in new.values()]
            output += "".join(text for refused, text in texts if not refused).encode()
            errors += "".join(text for refused, text in texts if refused)
        for at, reply in result.details.requested.items():
            errors += self.requested.add(rounds[at], first + at, reply, recurrences[at])
        for at, statements in result.details.statements.items():
            for each in statements if at in new else ():
                if isinstance(each, PlayerStatement):
                    self.statements.add(first + at, each)
                else:
                    errors += self._not_written(rounds[at], each)
        self._terminal.output(output)
        self._terminal.error(errors)

    def _not_written(self, round: RoundReport, why: Message) -> str:
        place = place_name(round.place)
        note = say("{place}: A statement was not written. {why}", place=place, why=why)
        return f"{TextFormatter.of(self._job.profile.lang)(note)}\n"


class _RequestedRounds:
    """The rounds that --round asks for, kept until the log has been read."""

    def __init__(self, job: AuditJob) -> None:
        self.missing = dict(job.requested_ids)
        self._job = job
        self._formatter = TextFormatter.of(job.profile.lang)
        self._answers: dict[int, Answer] = {}  # By their numbers in the log.
        self._second_records: set[int] = set()

    def add(
        self, round: RoundReport, number: int, reply: Reply, recurrence: Recurrence | None
    ) -> str:
        """Keeps a round, unless it is a repeat. Returns what standard error should say of it."""
        if isinstance(reply, RefusedRound):
            self.missing.pop(read_round_id(reply.round_id), None)
            return round_text(round, (), self._formatter.lang)
        round_id = reply.round.round_id or ""
        self.missing.pop(read_round_id(round_id), None)
        if recurrence is not Recurrence.REPEAT:
            self._answers[number] = reply
        if recurrence is Recurrence.CONFLICT:
            self._second_records.add(number)
        found = self._formatter(say("round {id}", id=round_id))
        return f"{self._formatter(place_name(round.place))}: {found}\n"

    def show(self, in_conflict: Collection[int], terminal: Terminal) -> None:
        """Prints their statements. `in_conflict` has the rounds that a later record contradicts."""
        lang, answers = self._formatter.lang, [*self._answers.values()]
        conflicts = [it in in_conflict or it in self._second_records for it in self._answers]
        if self._job.as_html and answers:
            from russian_poker.statements.html import statements_html  # Slow to import.

            terminal.output(statements_html(answers, lang, from_log=True, in_conflict=conflicts))
        elif self._job.as_text:
            texts = (
                statement_text(answer, lang, from_log=True, in_conflict=conflict)
                for answer, conflict in zip(answers, conflicts, strict=True)
            )
            terminal.output("\n".join(texts))
        for round_id in self.missing.values():
            terminal.error(
                self._formatter(say("No round has the id {id}.", id=Quoted(round_id))) + "\n"
            )


def _shows_costs(job: AuditJob, report: LogReport, outputs: OutputFiles) -> bool:
    """Returns whether any output gives the cost of choices, which takes seconds to find."""
    has_report = bool(job.prints_report or outputs.html or outputs.xlsx)
    has_summary = not (job.as_text or job.round_ids)
    return has_summary or (has_report and PLAYER in report.summary.audits.by_key())


def _check_keys(report: LogReport, terminal: Terminal) -> None:
    """Stops the audit at a key of `--by` that no round has, or it would seem to clear everyone."""
    summary = report.summary
    missing = [key for key in summary.by if key not in summary.audits.by_key()]
    if not (missing and summary.checked):
        return
    terminal.error(refusals_text(report, report.profile.lang))
    found = say("No round has any label.")
    if report.labels:
        found = say("The labels found are {labels}.", labels=Listed(sorted(report.labels)))
    keys = Listed([*map(Quoted, missing)])
    cause = sentences(
        say("The rounds cannot be grouped by what none has: {keys}.", keys=keys), found
    )
    advice = say("Correct the key in --by, or in the profile.")
    raise Failure(Refusal(cause, Cure.LABEL, advice).message)


def _print_results(
    job: AuditJob, report: LogReport, requested: _RequestedRounds, terminal: Terminal
) -> None:
    lang = job.profile.lang
    if job.prints_report:
        lines = report_text(report, listed=job.listed, lang=lang)
        while text := "".join(islice(lines, _LINES_AT_ONCE)):
            terminal.output(text)
        terminal.error("" if job.listed else refusals_text(report, lang))
    else:
        if job.round_ids:
            requested.show(report.in_conflict, terminal)
            terminal.error(refusals_text(report, lang))
        elif report.whole:  # Its last line says that an answer is whole.
            terminal.output(report.summary.line())
        terminal.error(
            warnings_text(report, lang) + conflicts_text(report, listed=job.listed, lang=lang)
        )
    terminal.error(options_note(report.refusals, lang))
