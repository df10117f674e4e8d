"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

from russian_poker.doors.cli.inputs import read_tasks
from russian_poker.doors.cli.notes import file_note, options_note
from russian_poker.doors.cli.outputs import check_replaceable, complain, replacing, write
from russian_poker.doors.cli.pool import map_in_order
from russian_poker.doors.cli.progress import ProgressBar
from russian_poker.doors.cli.statuses import FAILED, FINDING, SIGNALLED, Failure
from russian_poker.doors.cli.work import Answered, Job
from russian_poker.doors.garbage import collect_garbage_rarely
from russian_poker.formats.rows.account import Account
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.spreadsheet import Spreadsheet
from russian_poker.papers.reports.text import (
    conflicts_text,
    missing_keys_text,
    refusals_text,
    report_text,
    round_text,
)
from russian_poker.papers.voices import TextVoice
from russian_poker.words.message import say


def run(
    job: Job,
    files: Sequence[str],
    processes: int,
    csv: Path | None = None,
    html: Path | None = None,
) -> None:
    # Leaving by an exception stops the other processes too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(SIGNALLED + number))
    collect_garbage_rarely()
    for path in filter(None, [csv, html]):
        check_replaceable(path)
    if csv and html and csv.resolve() == html.resolve():
        raise Failure(say("--csv and --html name the same file."))
    lang = job.profile.lang
    with Spreadsheet(lang) if csv else nullcontext() as sheet:
        report = LogReport(job.operation, job.by, sheet)
        progress = ProgressBar(files, lang)
        tasks = read_tasks(job, files, progress)
        with closing(map_in_order(job.answer, tasks, processes)) as answers:
            _follow(job, answers, report, progress)
        _conclude(job, report)
        if csv and sheet and _may_write(csv, report, lang):
            with replacing(csv, "utf-8-sig") as stream:  # Excel needs the byte order mark.
                sheet.write(stream, report.summary)
    if html and _may_write(html, report, lang):
        from russian_poker.papers.reports.html import report_html  # jinja2 is slow to import.

        with replacing(html, "utf-8") as stream:
            stream.write(report_html(report, lang))
    if report.summary.errors or not report.whole:
        sys.exit(FAILED)
    sys.exit(FINDING if report.summary.has_findings else 0)


def _may_write(path: Path, report: LogReport, lang: str) -> bool:
    """A mistyped name or option must not cost an earlier report, nor pass for a clean one."""
    summary = report.summary
    is_whole = report.whole and not summary.errors == summary.rounds > 0
    if is_whole or (summary.rounds and not path.is_file()):
        return True
    kept = say("{path} was not written, since the audit is not whole.", path=str(path))
    complain(f"{TextVoice.of(lang)(kept)}\n")
    return False


def _follow(
    job: Job, answers: Iterable[Answered], report: LogReport, progress: ProgressBar
) -> None:
    account, by, lang = Account(), job.by, job.profile.lang
    try:
        for file, output, rounds, share, end in answers:
            complaints = ""
            account.add(share)
            new = [round for round in rounds if report.add(round)]
            if job.as_text and job.listed:
                texts = [(each.refused, round_text(each, by, lang)) for each in new]
                output += "".join(text for refused, text in texts if not refused).encode()
                complaints += "".join(text for refused, text in texts if refused)
            if end:
                account.add(end.account)
                complaints += file_note(report.add_input(file, account, end.failure), job.profile)
                account = Account()
            if output or complaints:
                progress.clear()
                write(output)
                complain(complaints)
    finally:
        progress.clear()


def _conclude(job: Job, report: LogReport) -> None:
    lang = job.profile.lang
    if job.as_text:
        write(report_text(report, listed=job.listed, lang=lang))
        complain("" if job.listed else refusals_text(report, lang))
    else:
        if report.whole:  # Its last line says that an answer is whole.
            write(report.summary.line())
        complain(conflicts_text(report, listed=job.listed, lang=lang))
    complain(options_note(report.refusals, lang) + missing_keys_text(report, lang))
