"""One run of `settle` or `audit`: writes what comes back, and ends with the right exit status."""

import csv
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import click

from russian_poker.audit.verdicts import Verdict
from russian_poker.cli.inputs import read_parcels
from russian_poker.cli.work import Job, work_through
from russian_poker.logs.summary import BatchSummary
from russian_poker.reports.spreadsheet import COLUMNS
from russian_poker.reports.text import summary_text
from russian_poker.text import printable


class Failure(click.ClickException):
    exit_code = 2


def run(job: Job, files: Sequence[str], processes: int) -> None:
    # Leaving by an exception stops the other processes too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        summary, whole = _write_rounds(job, files, processes)
        if not job.as_text and whole:  # Its last line says that an answer is whole.
            _write(summary.line())
        elif job.as_text and summary.auditing:
            _write(summary_text(summary, job.label, whole=whole).encode())
    except BrokenPipeError:
        # Python would try the pipe once more on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except (OSError, BrokenExecutor) as error:
        raise Failure(printable(str(error))) from None
    if summary.errors or not whole:
        sys.exit(2)
    verdicts = summary.audits.verdicts
    sys.exit(1 if verdicts[Verdict.MISPAID] or verdicts[Verdict.IRREGULAR] else 0)


def _write_rounds(job: Job, files: Sequence[str], processes: int) -> tuple[BatchSummary, bool]:
    summary, whole = BatchSummary(job.operation), True
    with (
        _spreadsheet(job.csv, files) as write_rows,
        closing(work_through(job, read_parcels(files), processes)) as results,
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
                _write(b"".join(output))
                click.echo(b"".join(complaints), err=True, nl=False)
                _show_progress(f"{summary.rounds:,} rounds...")
        finally:
            _show_progress("")
    return summary, whole


def _write(output: bytes) -> None:
    click.echo(output, nl=False)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        click.echo(f"\r\x1b[K{text}", err=True, nl=False)


@contextmanager
def _spreadsheet(
    path: Path | None, inputs: Sequence[str]
) -> Iterator[Callable[[Iterable[Sequence[str]]], None]]:
    if path is None:
        yield lambda rows: None
        return
    # `--csv *.jsonl`, with the name forgotten, must not wipe the first log.
    is_input = path.exists() and any(Path(file).exists() and path.samefile(file) for file in inputs)
    if is_input or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        raise Failure(f"--csv {printable(str(path))} looks like an input. Name a new .csv file.")
    # Excel needs the byte order mark to read UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(COLUMNS)
        yield writer.writerows
