"""One hand, given as the fields of one row: on a command line, or as a form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from russian_poker.engine.operations import Engine
from russian_poker.formats.documents.answers import Document
from russian_poker.formats.documents.problems import INVALID, Problem, problem_of
from russian_poker.formats.results import Answer, Audited, Operation
from russian_poker.formats.rows.cells import DecimalMark
from russian_poker.formats.rows.document import RowReader, cards_in
from russian_poker.formats.rows.names import (
    FIELD_BY_FOLDED_NAME,
    PAYMENTS,
    ROUND_FIELDS,
    field_named,
    folded,
    unknown_field,
)
from russian_poker.formats.rows.places import in_rows
from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.faults import Fault


def operation_of(fields: Iterable[tuple[str, str]]) -> Operation:
    is_paid = any(field_named(name) in PAYMENTS and text.strip() for name, text in fields)
    return "audit" if is_paid else "settle"


def check_hand(
    engine: Engine, fields: Sequence[tuple[str, str]], decimal: DecimalMark | None = None
) -> Answer:
    """Audits the hand if a payment is given, and settles it if not. May raise `Problem`."""
    box = _row(fields)
    round = {field: box.pop(field) for field in ROUND_FIELDS if field in box}
    document: Document = {}
    try:
        document = RowReader(engine.rulebook, decimal).round_document(round, [box])
        answer = engine.answer(operation_of(fields), engine.read(document))
    except Problem as problem:
        faults = [_at_its_field(fault, document) for fault in problem.errors]
        raise problem_of(problem.kind, map(_naming_its_field, faults)) from None
    if isinstance(answer, Audited):
        violations = [_at_its_field(fault, document) for fault in answer.violations]
        return replace(answer, violations=violations)
    return answer


def _row(fields: Sequence[tuple[str, str]]) -> dict[str, str]:
    faults = _misnamed(name for name, _ in fields)
    if first := next(faults, None):
        raise problem_of(INVALID, chain([first], faults))
    given = {FIELD_BY_FOLDED_NAME[folded(name)]: text.strip() for name, text in fields}
    row = {field: text for field, text in ({"bet": "yes"} | given).items() if text}
    cards = cards_in(row.get("cards", ""))
    if len(cards) == HAND_SIZE + 1 and "sixth_card" not in row:
        row |= {"cards": " ".join(cards[:HAND_SIZE]), "sixth_card": cards[HAND_SIZE]}
    return {"box": "1"} | row


def _misnamed(names: Iterable[str]) -> Iterator[Fault]:
    seen = set()
    for name in names:
        field = field_named(name)
        if field is None:
            yield Fault("unknown_field", (name,), unknown_field(name))
        elif field in seen:
            yield Fault("invalid_value", (field,), f'"{field}" is given twice.')
        seen.add(field)


def _at_its_field(fault: Fault, document: Document) -> Fault:
    _, field, detail = in_rows(fault, document)
    return replace(fault, path=(field,), detail=detail)


def _naming_its_field(fault: Fault) -> Fault:
    if fault.code == "missing_field":
        return fault
    return replace(fault, detail=f"{fault.path[0]}: {fault.detail}")
