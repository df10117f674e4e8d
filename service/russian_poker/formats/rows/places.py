"""From a path in the round back to the field of a row, since no one wrote that round."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from russian_poker.formats.documents.answers import Document
from russian_poker.formats.rows.names import EXCHANGES, ROUND_FIELDS
from russian_poker.game.faults import Fault, Path

_ROUND_FIELD_AT: dict[Path, str] = {
    **{(holder, key) if holder else (key,): field for field, (holder, key) in ROUND_FIELDS.items()},
    ("dealer",): "dealer_cards",
    ("table",): "max_payout",
    ("boxes",): "box",
}
_ACTION_FIELDS = {"buy_sixth": "sixth_card", "insure": "insurance", "buy_game": "buy_game"}


class RowFault(NamedTuple):
    box: int | None  # Which of the rows, or None for a field of the round.
    field: str
    detail: str


def in_rows(fault: Fault, document: Document) -> RowFault:
    """`document` is what the rows became. It may be empty if that is where they failed."""
    path: tuple[Any, ...] = fault.path
    at: int | None = None
    if fault.code == "nothing_recorded":
        detail = "An audit needs what the table paid: net, total_return or payout."
        return RowFault(None, "net", detail)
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
    is_missing = fault.code == "missing_field"
    return RowFault(at, field, f'"{field}" is required.' if is_missing else str(fault.detail))


def _action_field(actions: Sequence[Document], is_draw: bool) -> str:
    """The field that gave the last of these actions."""
    *earlier, last = [action["type"] for action in actions]
    if last == "exchange":
        return EXCHANGES[earlier.count(last)][is_draw]
    return _ACTION_FIELDS.get(last, "bet")
