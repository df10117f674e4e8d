"""From a path in the round back to the field of a row, since no one wrote that round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from russian_poker.formats.documents.answers import Document
from russian_poker.formats.rows.fields import BOX_FIELDS, EXCHANGES, ROUND_FIELDS
from russian_poker.game.faults import Fault, Path
from russian_poker.game.round import ActionType
from russian_poker.words.message import Message, say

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


def in_rows(fault: Fault, document: Document) -> RowFault:
    """`document` is what the rows became. It may be empty if that is where they failed."""
    path: tuple[Any, ...] = fault.path
    at: int | None = None
    if fault.code == "nothing_recorded":
        unpaid = say("An audit needs what the table paid: net, total_return or payout.")
        return RowFault(None, "net", unpaid)
    match path:
        case ("boxes", int(at), "actions", int(turn), *inner):
            field = _action_field(document["boxes"][at]["actions"][: turn + 1], "draw" in inner)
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


def _action_field(actions: Sequence[Document], is_draw: bool) -> str:
    """The field that gave the last of these actions."""
    *earlier, last = [action["type"] for action in actions]
    if last == ActionType.EXCHANGE:
        return EXCHANGES[earlier.count(last)][is_draw].name
    return _ACTION_FIELDS.get(last, "bet")
