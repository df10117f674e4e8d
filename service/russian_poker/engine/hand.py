"""Answers one hand that is given as the fields of a row."""

from collections.abc import Sequence

from msgspec.structs import replace

from russian_poker.engine.operations import Engine
from russian_poker.formats.documents.answers import Document
from russian_poker.formats.documents.problems import Problem, problem_of
from russian_poker.formats.results import Answer, Audited
from russian_poker.formats.rows.amounts import DecimalMark
from russian_poker.formats.rows.document import RowReader
from russian_poker.formats.rows.hand import (
    at_its_field,
    naming_its_field,
    operation_of,
    round_of_row,
    row_of,
)


def check_hand(
    engine: Engine, fields: Sequence[tuple[str, str]], decimal: DecimalMark | None = None
) -> Answer:
    """Audits the hand if a payment is given, and settles it if not. May raise `Problem`."""
    row = row_of(fields)
    document: Document = {}
    try:
        document = round_of_row(row, RowReader(engine.rulebook, decimal), engine.rulebook)
        answer = engine.answer(operation_of(fields), engine.read(document))
    except Problem as problem:
        faults = [at_its_field(fault, document) for fault in problem.errors]
        raise problem_of(problem.kind, map(naming_its_field, faults)) from None
    if isinstance(answer, Audited):
        violations = [at_its_field(fault, document) for fault in answer.violations]
        return replace(answer, violations=violations)
    return answer
