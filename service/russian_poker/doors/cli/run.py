"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import signal
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

import click

from russian_poker.doors.cli.inputs import read_tasks
from russian_poker.doors.cli.notes import labels_note, options_note
from russian_poker.doors.cli.outputs import check_replaceable, complain, replacing, write
from russian_poker.doors.cli.pool import map_in_order
from russian_poker.doors.cli.progress import ProgressBar
from russian_poker.doors.cli.statuses import FAILED, FINDING, SIGNALLED
from russian_poker.doors.cli.work import Answered, Job
from russian_poker.doors.garbage import collect_garbage_rarely
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.spreadsheet import Spreadsheet
from russian_poker.papers.reports.text import (
    conflicts_text,
    missing_keys_text,
    refusals_text,
    report_text,
    round_text,
)
from russian_poker.words.text import isolated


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
        raise click.UsageError("--csv and --html name the same file.")
    with Spreadsheet() if csv else nullcontext() as sheet:
        report = LogReport(job.operation, job.options.by, sheet)
        progress = ProgressBar(files)
        tasks = read_tasks(job, files, progress)
        with closing(map_in_order(job.answer, tasks, processes)) as answers:
            _follow(job, answers, report, progress)
        _conclude(job, report)
        if csv and sheet and _may_write(csv, report):
            with replacing(csv, "utf-8-sig") as stream:  # Excel needs the byte order mark.
                sheet.write(stream, report.summary)
    if html and _may_write(html, report):
        from russian_poker.papers.reports.html import report_html  # jinja2 is slow to import.

        with replacing(html, "utf-8") as stream:
            stream.write(report_html(report))
    if report.summary.errors or not report.whole:
        sys.exit(FAILED)
    sys.exit(FINDING if report.summary.has_findings else 0)


def _may_write(path: Path, report: LogReport) -> bool:
    """A mistyped name or option must not cost an earlier report, nor pass for a clean one."""
    summary = report.summary
    is_whole = report.whole and not summary.errors == summary.rounds > 0
    if is_whole or (summary.rounds and not path.is_file()):
        return True
    complain(f"{isolated(str(path))} was not written, since the audit is not whole.\n")
    return False


def _follow(
    job: Job, answers: Iterable[Answered], report: LogReport, progress: ProgressBar
) -> None:
    noted = set()
    try:
        for task, output, rounds in answers:
            complaints = ""
            if task.layout and (note := labels_note(task.layout)) not in noted:
                noted.add(note)
                complaints += note
            new = [round for round in rounds if report.add(round)]
            if job.as_text and job.listed:
                by = job.options.by
                output += "".join(round_text(each, by) for each in new if not each.refused).encode()
                complaints += "".join(round_text(each, by) for each in new if each.refused)
            if task.ends_file:
                report.add_input(task.file, task.failure)
                for reason in (task.failure or "").splitlines():
                    complaints += f"{isolated(task.file)}: {reason}\n"
            if output or complaints:
                progress.clear()
                write(output)
                complain(complaints)
    finally:
        progress.clear()


def _conclude(job: Job, report: LogReport) -> None:
    if job.as_text:
        write(report_text(report, listed=job.listed))
        complain("" if job.listed else refusals_text(report))
    else:
        if report.whole:  # Its last line says that an answer is whole.
            write(report.summary.line())
        complain(conflicts_text(report, listed=job.listed))
    complain(options_note(report.refusals) + missing_keys_text(report))
