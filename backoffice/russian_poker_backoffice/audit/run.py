"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import sqlite3
import sys
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from itertools import islice

from russian_poker.batches.answering import collect_garbage_rarely
from russian_poker.batches.repeats import Recurrence
from russian_poker.cli.console import (
    FAILED,
    FINDING,
    Failure,
    exit_on_signals,
    write_error,
    write_output,
)
from russian_poker.documents.answers import Answer, RefusedRound, Reply
from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.labels import read_round_id
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.statements.text import statement_text
from russian_poker_backoffice.audit.job import Answered, Job
from russian_poker_backoffice.audit.outputs import OutputFiles
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.rounds import RoundReport, place_name
from russian_poker_backoffice.audit.report.text import (
    conflicts_text,
    doubts_text,
    missing_keys_text,
    refusals_text,
    report_text,
    round_text,
)
from russian_poker_backoffice.audit.statements import Handouts, PlayerStatement
from russian_poker_backoffice.cli.inputs import read_tasks
from russian_poker_backoffice.cli.notes import file_note, options_note
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.cli.progress import ProgressBar
from russian_poker_backoffice.logs.notes import ReadingNotes

# MERGED sought: The rounds that `--round` asks for.


class SoughtRounds:
    def __init__(self, job: Job, *, as_page: bool) -> None:
        self.missing = dict(job.sought_ids)
        self._job, self._as_page = job, as_page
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

    def show(self, in_conflict: Collection[int]) -> None:
        """Prints their statements. `in_conflict` has the rounds that a later record contradicts."""
        lang, answers = self._formatter.lang, [*self._answers.values()]
        conflicts = [it in in_conflict or it in self._second_records for it in self._answers]
        if self._as_page and answers:
            from russian_poker.statements.html import statements_html  # Slow to import.

            write_output(statements_html(answers, lang, from_log=True, in_conflict=conflicts))
        elif self._job.as_text:
            texts = (
                statement_text(answer, lang, from_log=True, in_conflict=conflict)
                for answer, conflict in zip(answers, conflicts, strict=True)
            )
            write_output("\n".join(texts))
        for round_id in self.missing.values():
            write_error(
                self._formatter(say("No round has the id {id}.", id=Quoted(round_id))) + "\n"
            )


# MERGED run: One run of `settle` or `audit`: writes what comes back, and ends with the right exi

_LINES_AT_ONCE = 1000


def run(
    job: Job,
    files: Sequence[str],
    processes: int,
    papers: OutputFiles,
    profile_file: str | None = None,
    *,
    as_page: bool = False,
) -> None:
    exit_on_signals()
    collect_garbage_rarely()
    report = LogReport(
        job.operation,
        job.profile,
        profile_file,
        lists_boxes=job.prints_report or bool(papers.paths),
        rulebook=job.rulebook,
        lists_every_box=bool(papers.csv or papers.xlsx),
    )
    sought, progress = SoughtRounds(job, as_page=as_page), ProgressBar(files, job.profile.lang)
    follower = _Follower(job, report, sought)
    tasks = read_tasks(job, files, progress)
    try:
        with closing(map_in_order(job.answer, tasks, processes)) as answers:
            follower.follow(answers, progress)
        _conclude(job, report, sought)
        papers.write(report, follower.handouts)
    except sqlite3.OperationalError as error:
        no_room = say(
            "The report cannot be kept in a temporary file: {error}. "
            "Set TMPDIR to a folder with room.",
            error=str(error),
        )
        raise Failure(no_room) from None
    if report.summary.errors or not report.whole or sought.missing:
        sys.exit(FAILED)
    sys.exit(FINDING if report.summary.has_findings else 0)


class _Follower:
    """Takes the answers in order, and writes whatever need not wait for the end."""

    def __init__(self, job: Job, report: LogReport, sought: SoughtRounds) -> None:
        self.handouts = Handouts()
        self._job, self._report, self._sought = job, report, sought
        self._account = ReadingNotes()

    def follow(self, answers: Iterable[Answered], progress: ProgressBar) -> None:
        try:
            for answered in answers:
                output, complaints = self._take(answered)
                if output or complaints:
                    progress.clear()
                    write_output(output)
                    write_error(complaints)
        finally:
            progress.clear()

    def _take(self, answered: Answered) -> tuple[bytes, str]:
        job, report, rounds = self._job, self._report, answered.reports
        output, complaints, first_number = answered.output, "", report.summary.rounds + 1
        recurrences = [*map(report.add, rounds)]
        new = {at: round for at, round in enumerate(rounds) if recurrences[at] is None}
        if job.prints_report and job.listed:
            texts = [(it.refused, round_text(it, job.by, job.profile.lang)) for it in new.values()]
            output += "".join(text for refused, text in texts if not refused).encode()
            complaints += "".join(text for refused, text in texts if refused)
        for at, reply in answered.sought.items():
            complaints += self._sought.add(rounds[at], first_number + at, reply, recurrences[at])
        for at, handouts in answered.handouts.items():
            if at in new:
                for each in handouts:
                    complaints += self._keep(rounds[at], first_number + at, each)
        self._account.add(answered.account)
        if end := answered.end:
            self._account.add(end.account)
            file = report.add_input(answered.file, self._account, end.failure, end.digest)
            complaints += file_note(file, job.profile)
            self._account = ReadingNotes()
        return output, complaints

    def _keep(self, round: RoundReport, number: int, handout: PlayerStatement | Message) -> str:
        if isinstance(handout, PlayerStatement):
            self.handouts.add(number, handout)
            return ""
        none = say(
            "{place}: A statement was not written. {why}",
            place=place_name(round.place),
            why=handout,
        )
        return f"{TextFormatter.of(self._job.profile.lang)(none)}\n"


def _conclude(job: Job, report: LogReport, sought: SoughtRounds) -> None:
    lang = job.profile.lang
    if job.prints_report:
        lines = report_text(report, listed=job.listed, lang=lang)
        while text := "".join(islice(lines, _LINES_AT_ONCE)):
            write_output(text)
        write_error("" if job.listed else refusals_text(report, lang))
    else:
        if job.round_ids:
            sought.show(report.in_conflict)
            write_error(refusals_text(report, lang))
        elif report.whole:  # Its last line says that an answer is whole.
            write_output(report.summary.line())
        write_error(
            doubts_text(report, lang) + conflicts_text(report, listed=job.listed, lang=lang)
        )
    write_error(options_note(report.refusals, lang) + missing_keys_text(report, lang))
