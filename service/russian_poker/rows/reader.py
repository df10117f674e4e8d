"""Turns rows into a round's document, and traces a fault in that document back to its cell.

This only reshapes the cells. The schemas check the result.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from marshmallow import ValidationError

from russian_poker.documents.answers import Document
from russian_poker.documents.problems import INVALID, problem_of
from russian_poker.game.faults import Fault, Path
from russian_poker.game.play import is_instant
from russian_poker.game.round import OUT_OF_PLAY, ActionType
from russian_poker.game.ruleset import Rulebook, Ruleset
from russian_poker.i18n.message import Message, say
from russian_poker.rows.amounts import DecimalMark
from russian_poker.rows.cells import cards_in, cards_key, read_buy_game, reader_of
from russian_poker.rows.fields import (
    BOX_FIELDS,
    EXCHANGES,
    FIELDS,
    PAYMENTS,
    ROUND_FIELDS,
    Cells,
    FieldKind,
)

Values: TypeAlias = dict[str, Any]

_EXCHANGE_FIELDS = frozenset(field.name for pair in EXCHANGES for field in pair)
_ROUND_FIELD_AT: dict[Path, str] = {
    **{field.place: name for name, field in ROUND_FIELDS.items()},
    ("dealer",): "dealer_cards",
    ("table",): "max_payout",
    ("boxes",): "box",
}
_ACTION_FIELDS = {
    field.place[1]: name for name, field in BOX_FIELDS.items() if field.place[0] == "actions"
}


class RowFault(NamedTuple):
    box: int | None  # Which of the rows, or None for a field of the round.
    field: str
    detail: Message


class RowReader:
    """Builds a round from its rows. A bad cell is refused at the path it would have had there."""

    def __init__(self, rulebook: Rulebook, decimal: DecimalMark | None = None) -> None:
        self._rulebook, self._decimal = rulebook, decimal
        readers = {kind: reader_of(kind, decimal) for kind in FieldKind}
        self._readers = {name: read for name in FIELDS if (read := readers[FIELDS[name].kind])}

    def round_document(self, round: Cells, boxes: Sequence[Cells]) -> Document:
        document = self.round_fields(round)
        faults: list[Fault] = []
        values = [self._values(box, ("boxes", at), faults) for at, box in enumerate(boxes)]
        if faults:
            raise problem_of(INVALID, faults)
        ruleset = self._rulebook.get(round.get("ruleset", "").lower())
        document["boxes"] = [_box(each, ruleset, "round_ruling" in round) for each in values]
        return document

    def round_fields(self, round: Cells) -> Document:
        document: Document = {}
        faults: list[Fault] = []
        for field, value in self._values(round, (), faults).items():
            place = ROUND_FIELDS[field].place
            holder = document.setdefault(place[0], {}) if len(place) > 1 else document
            holder[place[-1]] = value
        if faults:
            raise problem_of(INVALID, faults)
        return document

    def meaning(self, field: str, text: str) -> object:
        """Returns a value that is equal for two spellings of the same thing."""
        if field == "dealer_cards":
            return cards_key(text)
        if FIELDS[field].kind is FieldKind.CARDS:
            return cards_in(text) or text
        if FIELDS[field].kind is FieldKind.WORD:
            return text.lower()
        return self._values({field: text}, (), [])[field]

    def _values(self, cells: Cells, place: Path, faults: list[Fault]) -> Values:
        values: Values = {**cells}
        for field, text in cells.items():
            if read := self._readers.get(field):
                try:
                    if field == "buy_game":
                        values[field] = read_buy_game(self._decimal, text, cells.get("ante", ""))
                    else:
                        values[field] = read(text)
                except ValidationError as error:
                    if not is_unaudited_payment(field, cells):
                        [wrong] = error.args[0]
                        faults.append(Fault(wrong.code, (*place, field), wrong.detail))
        return values


def row_fault_of(fault: Fault, document: Document) -> RowFault:
    """Returns the row and field that a fault lies in, since the user never saw the document.

    `document` is what the rows became. It may be empty if they could not be read.
    """
    path: tuple[Any, ...] = fault.path
    at: int | None = None
    if fault.code == "nothing_recorded":
        unpaid = say("An audit needs what the table paid: net, total_return or payout.")
        return RowFault(None, "net", unpaid)
    match path:
        case ("boxes", int(at), "actions", int(index), *inner):
            field = _action_field(document["boxes"][at]["actions"][: index + 1], "draw" in inner)
        case ("boxes", int(at), "actions"):
            field = "bet"
        case ("boxes", int(at), "recorded", str(field)) | ("boxes", int(at), str(field), *_):
            pass
        case ("boxes", int(at)):
            field = "box"
        case _:
            field = _ROUND_FIELD_AT.get(path[:2]) or _ROUND_FIELD_AT.get(path[:1], str(path[-1]))
    if fault.code == "missing_field":
        return RowFault(at, field, say('"{field}" is required.', field=field))
    return RowFault(at, field, fault.detail)


def is_unaudited_payment(field: str, box: Cells) -> bool:
    """Whether this is a payment that is not audited, because the row gives an earlier one."""
    return field in PAYMENTS and field != next(filter(box.__contains__, PAYMENTS), field)


def _box(box: Values, ruleset: Ruleset | None, is_void: bool) -> Document:
    """Gathers the actions and the payment. The other fields are the same in a box as in a row."""
    actions = _draws(box)
    if bet := box.pop("bet", False):
        actions.append({"type": "bet"} if bet is True else {"type": "bet", "amount": bet})
    elif not (
        is_void
        or box.get("ruling", "").lower() in OUT_OF_PLAY
        or (not actions and ruleset and _is_instant(box, ruleset))
    ):
        actions.append({"type": "fold"})
    if (insurance := box.pop("insurance", "0")) != "0":
        actions.append({"type": "insure", "amount": insurance})
    if box.pop("buy_game", False):
        actions.append({"type": "buy_game"})
    box["actions"] = actions
    for measure in PAYMENTS:
        if measure in box:
            box.setdefault("recorded", {measure: box.pop(measure)})
    return box


def _draws(box: Values) -> list[Document]:
    draws = [{"type": "buy_sixth", "card": box.pop("sixth_card")}] if "sixth_card" in box else []
    for discard, draw in EXCHANGES:
        if _EXCHANGE_FIELDS.isdisjoint(box):
            break
        given, taken = box.pop(discard.name, None), box.pop(draw.name, None)
        draws.append({"type": "exchange", "discard": given, "draw": taken})
    return draws


def _is_instant(box: Values, ruleset: Ruleset) -> bool:
    if not ruleset.rules.instant_pay_table:  # Then the cards need not be read twice.
        return False
    return is_instant(cards_in(box.get("cards", "")), box.get("blind", False), ruleset.rules)


def _action_field(actions: Sequence[Document], is_draw: bool) -> str:
    """Returns the field that gave the last of these actions."""
    *earlier, last = [action["type"] for action in actions]
    if last == ActionType.EXCHANGE:
        return EXCHANGES[earlier.count(last)][is_draw].name
    return _ACTION_FIELDS.get(last, "bet")
