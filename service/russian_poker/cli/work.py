"""Answers parcels on every core, and gives the results back in the input's order."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from russian_poker.audit.summary import Brief, brief_of
from russian_poker.cli.inputs import Parcel
from russian_poker.engine import Engine
from russian_poker.game.ruleset import Rulebook
from russian_poker.logs.batches import Entry, Refused, answer_rounds, entry_line
from russian_poker.logs.reader import RoundText
from russian_poker.reports.spreadsheet import discrepancy_rows
from russian_poker.reports.text import discrepancy_text, refused_text
from russian_poker.results import Operation, Settled
from russian_poker.statements.text import statement_text


class Job(NamedTuple):
    rulebook: Rulebook
    operation: Operation
    as_text: bool
    label: str | None = None
    csv: Path | None = None


class Report(NamedTuple):
    """One round's answer, ready to write."""

    output: bytes
    refused: bool = False
    brief: Brief | None = None
    rows: Sequence[Sequence[str]] = ()


def answer_parcel(job: Job, parcel: Parcel) -> tuple[Parcel, list[Report]]:
    entries = chain.from_iterable(answer_rounds(Engine(job.rulebook), job.operation, parcel.pieces))
    numbered = enumerate(zip(parcel.pieces, entries, strict=True), parcel.first_index)
    reports = [_report(job, parcel.file, index, piece, entry) for index, (piece, entry) in numbered]
    return parcel._replace(pieces=[]), reports


def _report(job: Job, file: str, index: int, piece: RoundText, entry: Entry) -> Report:
    place = f"{file}:{piece.line}"
    if not job.as_text:
        output = entry_line(index, entry, file=file)
    elif isinstance(entry, Refused):
        output = refused_text(place, entry).encode()
    elif isinstance(entry, Settled):
        output = (("\n" if index else "") + statement_text(entry)).encode()
    else:
        output = discrepancy_text(place, entry, job.label).encode()
    if isinstance(entry, Refused | Settled):
        return Report(output, refused=isinstance(entry, Refused))
    rows = [*discrepancy_rows(file, piece.line, entry, job.label)] if job.csv else ()
    return Report(output, False, brief_of(entry.audit, entry.digest, job.label), rows)
