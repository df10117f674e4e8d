"""A JSON log's rounds, with the fields that `--set` supplies and without those of `--extra`."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from russian_poker.formats.documents.answers import Document
from russian_poker.formats.logs.options import LogOptions, as_label
from russian_poker.formats.logs.reader import RoundText, read_document
from russian_poker.formats.rows.document import RowReader
from russian_poker.formats.schemas.base import ObjectSchema
from russian_poker.formats.schemas.round import (
    BoxSchema,
    DealerSchema,
    RecordedSchema,
    RoundSchema,
    TableSchema,
)
from russian_poker.formats.schemas.ruleset import RulesetSchema
from russian_poker.game.ruleset import Rulebook

_ACTION_KEYS = {"type", "card", "discard", "draw", "amount"}


class JsonRounds:
    def __init__(self, options: LogOptions, rulebook: Rulebook) -> None:
        self._supplied = RowReader(rulebook, options.decimal).round_fields(options.supplied)
        self._extras = options.extras
        # An extra never hides a field of ours, where it would change the money.
        self._ours = {
            "round": _keys(RoundSchema(rulebook)),
            "ruleset": _keys(RulesetSchema(rulebook)),
            "table": _keys(TableSchema()),
            "dealer": _keys(DealerSchema()),
            "boxes": _keys(BoxSchema()),
            "actions": _ACTION_KEYS,
            "recorded": _keys(RecordedSchema()),
        }

    def read(self, round: RoundText) -> object:
        document = read_document(round)
        if isinstance(document, dict):
            if self._extras:
                _fill(document, {"labels": dict(_labels(self._take_extras(document, "round")))})
            _fill(document, self._supplied)
        return document

    def _take_extras(self, holder: Document, kind: str) -> Document:
        """Removes them from this object and those within it, and gives this one's."""
        ours = self._ours[kind]
        for key in self._ours.keys() & holder.keys() & ours:
            for inner in holder[key] if isinstance(holder[key], list) else [holder[key]]:
                if isinstance(inner, dict):
                    self._take_extras(inner, key)
        return {key: holder.pop(key) for key in self._extras if key in holder and key not in ours}


def _keys(schema: ObjectSchema[Any]) -> set[str]:
    return {field.data_key or name for name, field in schema.fields.items()}


def _labels(extras: Document) -> Iterator[tuple[str, str]]:
    """A list or an object is allowed too, but makes no label."""
    for name, value in extras.items():
        if isinstance(value, bool):
            yield name, "true" if value else "false"
        elif isinstance(value, str | int | Decimal):
            yield name, as_label(str(value))


def _fill(holder: Document, supplied: Document) -> None:
    for key, value in supplied.items():
        given = holder.get(key)
        if given is None or given == "":
            holder[key] = value
        elif isinstance(given, dict) and isinstance(value, dict):
            _fill(given, value)
