"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import csv
import signal
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from tempfile import TemporaryFile

import click

from russian_poker.audit.verdicts import Verdict
from russian_poker.cli.inputs import read_parcels
from russian_poker.cli.outputs import check_replaceable, complain, replacing, write
from russian_poker.cli.pool import map_in_order
from russian_poker.cli.statuses import FAILED, FINDING, SIGNALLED
from russian_poker.cli.work import Job, answer_parcel
from russian_poker.logs.summary import BatchSummary
from russian_poker.reports.spreadsheet import COLUMNS
from russian_poker.reports.text import summary_text
from russian_poker.text import printable


def run(job: Job, files: Sequence[str], processes: int) -> None:
    # Leaving by an exception stops the other processes too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(SIGNALLED + number))
    if job.csv:
        check_replaceable(job.csv)
    with TemporaryFile("w+", encoding="utf-8", newline="") as rows:
        summary, whole = _write_rounds(job, files, processes, csv.writer(rows).writerows)
        if not job.as_text and whole:  # Its last line says that an answer is whole.
            write(summary.line())
        elif job.as_text and summary.auditing:
            write(summary_text(summary, job.label, whole=whole))
        if job.csv and whole and not summary.errors == summary.rounds > 0:
            # Excel needs the byte order mark to read UTF-8.
            with replacing(job.csv, "utf-8-sig") as stream:
                csv.writer(stream).writerow(COLUMNS)
                rows.seek(0)
                stream.writelines(rows)
    if summary.errors or not whole:
        sys.exit(FAILED)
    verdicts = summary.audits.verdicts
    sys.exit(FINDING if verdicts[Verdict.MISPAID] or verdicts[Verdict.IRREGULAR] else 0)


def _write_rounds(
    job: Job,
    files: Sequence[str],
    processes: int,
    write_rows: Callable[[Iterable[Sequence[str]]], None],
) -> tuple[BatchSummary, bool]:
    summary, whole = BatchSummary(job.operation), True
    with (
        closing(
            map_in_order(partial(answer_parcel, job), read_parcels(files), processes)
        ) as results,
    ):
        try:
            for parcel, reports in results:
                output, complaints = [], []
                for report in reports:
                    is_new = summary.add(report.refused, report.brief)
                    if report.refused and job.as_text:
                        complaints.append(report.output)
                    elif is_new or not job.as_text:
                        output.append(report.output)
                    if is_new and report.rows:
                        write_rows(report.rows)
                if parcel.failure:
                    whole = False
                    complaints.append(f"{printable(parcel.file)}: {parcel.failure}\n".encode())
                _show_progress("")
                write(b"".join(output))
                click.echo(b"".join(complaints), err=True, nl=False)
                _show_progress(f"{summary.rounds:,} rounds...")
        finally:
            _show_progress("")
    return summary, whole


def _show_progress(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        complain(f"\r\x1b[K{text}")
