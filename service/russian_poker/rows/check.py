"""Settles or audits one hand that is given as named fields, on a command line or in a form."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from russian_poker.documents.answers import Answer, Audited, Document, Operation
from russian_poker.documents.problems import INVALID, Problem, problem_of
from russian_poker.engine import Engine
from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.faults import Fault
from russian_poker.game.play import is_instant
from russian_poker.game.ruleset import Rulebook
from russian_poker.i18n.message import say
from russian_poker.rows.amounts import DecimalMark, currency_conflict, marks_in
from russian_poker.rows.cells import cards_in
from russian_poker.rows.fields import PAYMENTS, ROUND_FIELDS, field_named, unknown_field
from russian_poker.rows.reader import RowReader, row_fault_of


def check_hand(
    engine: Engine, fields: Sequence[tuple[str, str]], decimal: DecimalMark | None = None
) -> Answer:
    """Audits the hand if a payment is given, and settles it if not. May raise `Problem`."""
    row = _row_of(fields)
    document: Document = {}
    try:
        document = _round_of_row(row, RowReader(engine.rulebook, decimal), engine.rulebook)
        answer = engine.answer(operation_of(fields), engine.read(document))
    except Problem as problem:
        faults = [_with_field_as_path(fault, document) for fault in problem.errors]
        raise problem_of(problem.kind, map(_with_field_in_detail, faults)) from None
    if isinstance(answer, Audited):
        violations = [_with_field_as_path(fault, document) for fault in answer.violations]
        return replace(answer, violations=violations)
    return answer


def operation_of(fields: Iterable[tuple[str, str]]) -> Operation:
    is_paid = any(field_named(name) in PAYMENTS and text.strip() for name, text in fields)
    return "audit" if is_paid else "settle"


def _row_of(fields: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Returns the fields under their own names. Raises `Problem` if a name is wrong."""
    faults = _name_faults(name for name, _ in fields)
    if first := next(faults, None):
        raise problem_of(INVALID, chain([first], faults))
    given = {field_named(name) or name: text.strip() for name, text in fields}
    row = {field: text for field, text in given.items() if text}
    if "bet" in given:
        row.setdefault("bet", "no")
    cards = cards_in(row.get("cards", ""))
    if len(cards) == HAND_SIZE + 1 and "sixth_card" not in row:
        row |= {"cards": " ".join(cards[:HAND_SIZE]), "sixth_card": cards[HAND_SIZE]}
    return {"box": "1"} | row


def _round_of_row(row: dict[str, str], reader: RowReader, rulebook: Rulebook) -> Document:
    """Builds the round. With no `bet` field the box bets, unless it simply wins at once."""
    if mixed := currency_conflict(marks_in([row]), row.get("currency")):
        raise problem_of(INVALID, [Fault("invalid_money", ("currency",), mixed)])
    box = {field: text for field, text in row.items() if field not in ROUND_FIELDS}
    round = {field: row[field] for field in row if field not in box}
    if "bet" not in box and (ruleset := rulebook.get(round.get("ruleset", "").lower())):
        document = reader.round_document(round, [box])
        [without_bet] = document["boxes"]
        cards = cards_in(without_bet.get("cards", ""))
        if not without_bet["actions"] and is_instant(
            cards, without_bet.get("blind", False), ruleset.rules
        ):
            return document
    return reader.round_document(round, [{"bet": "yes"} | box])


def _with_field_as_path(fault: Fault, document: Document) -> Fault:
    _, field, detail = row_fault_of(fault, document)
    return replace(fault, path=(field,), detail=detail)


def _with_field_in_detail(fault: Fault) -> Fault:
    if fault.code == "missing_field":
        return fault
    detail = say("{field}: {detail}", field=str(fault.path[0]), detail=fault.detail)
    return replace(fault, detail=detail)


def _name_faults(names: Iterable[str]) -> Iterator[Fault]:
    seen = set()
    for name in names:
        field = field_named(name)
        if field is None:
            yield Fault("unknown_field", (name,), unknown_field(name))
        elif field in seen:
            yield Fault("invalid_value", (field,), say('"{field}" is given twice.', field=field))
        seen.add(field)
