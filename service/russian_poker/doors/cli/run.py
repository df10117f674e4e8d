"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import sqlite3
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice

from russian_poker.doors.cli.inputs import read_tasks
from russian_poker.doors.cli.notes import file_note, options_note
from russian_poker.doors.cli.outputs import complain, write
from russian_poker.doors.cli.papers import Papers
from russian_poker.doors.cli.pool import map_in_order
from russian_poker.doors.cli.progress import ProgressBar
from russian_poker.doors.cli.sought import SoughtRounds
from russian_poker.doors.cli.statuses import FAILED, FINDING, Failure, exit_on_signals
from russian_poker.doors.cli.work import Answered, Job
from russian_poker.doors.garbage import collect_garbage_rarely
from russian_poker.formats.rows.account import Account
from russian_poker.papers.reports.entries import round_text
from russian_poker.papers.reports.handouts import Handout, Handouts
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.reports.rounds import RoundReport
from russian_poker.papers.reports.text import (
    conflicts_text,
    doubts_text,
    missing_keys_text,
    refusals_text,
    report_text,
)
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import Message, say

_LINES_AT_ONCE = 1000


def run(
    job: Job,
    files: Sequence[str],
    processes: int,
    papers: Papers,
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
        self._account = Account()

    def follow(self, answers: Iterable[Answered], progress: ProgressBar) -> None:
        try:
            for answered in answers:
                output, complaints = self._take(answered)
                if output or complaints:
                    progress.clear()
                    write(output)
                    complain(complaints)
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
            self._account = Account()
        return output, complaints

    def _keep(self, round: RoundReport, number: int, handout: Handout | Message) -> str:
        if isinstance(handout, Handout):
            self.handouts.add(number, handout)
            return ""
        none = say(
            "{place}: A statement was not written. {why}",
            place=place_name(round.place),
            why=handout,
        )
        return f"{TextVoice.of(self._job.profile.lang)(none)}\n"


def _conclude(job: Job, report: LogReport, sought: SoughtRounds) -> None:
    lang = job.profile.lang
    if job.prints_report:
        lines = report_text(report, listed=job.listed, lang=lang)
        while text := "".join(islice(lines, _LINES_AT_ONCE)):
            write(text)
        complain("" if job.listed else refusals_text(report, lang))
    else:
        if job.round_ids:
            sought.show(report.in_conflict)
            complain(refusals_text(report, lang))
        elif report.whole:  # Its last line says that an answer is whole.
            write(report.summary.line())
        complain(doubts_text(report, lang) + conflicts_text(report, listed=job.listed, lang=lang))
    complain(options_note(report.refusals, lang) + missing_keys_text(report, lang))
