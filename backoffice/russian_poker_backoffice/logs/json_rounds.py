"""A JSON log's rounds, with the fields that the profile supplies and without those of `--extra`."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain

from russian_poker.batches.reader import RoundText, read_document
from russian_poker.documents.answers import Audited, Document, Reply
from russian_poker.game.ruleset import Rulebook
from russian_poker.labels import label_for
from russian_poker.rows.reader import RowReader
from russian_poker.schemas.round import (
    ACTION_KEYS,
    BoxSchema,
    DealerSchema,
    RecordedSchema,
    RoundSchema,
    TableSchema,
)
from russian_poker.schemas.ruleset import RulesetSchema
from russian_poker_backoffice.logs.notes import ReadingNotes, RowNumber
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.rounds import PlacedReply
from russian_poker_backoffice.logs.supplied import SuppliedFields
from russian_poker_backoffice.names import as_label


class JsonRounds:
    """Gives a worker each round's document, by `read`, and takes its reply, by `placed`."""

    def __init__(self, profile: Profile, rulebook: Rulebook) -> None:
        self.reading_notes = ReadingNotes()
        self._profile, self._rulebook = profile, rulebook
        reader = RowReader(rulebook, profile.decimal)
        self._supplied = SuppliedFields(profile, self.reading_notes)
        self._as_json = lru_cache(None)(lambda field, text: reader.round_fields({field: text}))
        self._labels = {**{name: [name] for name in profile.extra}, **profile.labels}
        self._extras = [*chain(*self._labels.values()), *profile.ignore]

    @cached_property
    def _ours(self) -> dict[str, frozenset[str]]:
        """Our fields, by object. An extra never hides one, since that would change the money."""
        rulebook = self._rulebook
        return {
            "round": RoundSchema(rulebook).known,
            "ruleset": RulesetSchema(rulebook).known,
            "table": TableSchema().known,
            "dealer": DealerSchema().known,
            "boxes": BoxSchema().known,
            "actions": ACTION_KEYS,
            "recorded": RecordedSchema().known,
        }

    def read(self, round: RoundText) -> object:
        document = read_document(round)
        if isinstance(document, dict):
            if self._extras:
                extras = self._take_extras(document, "round")
                _fill(document, {"labels": dict(_labels(self._labels, extras))})
            labels = document.get("labels")
            labels = labels if isinstance(labels, dict) else {}  # The schema refuses any other.
            for field, text in self._supplied.to_round(labels).items():
                if not _fill(document, self._as_json(field, text)):
                    self.reading_notes.overruled[field] += 1
            for key in self._profile.by:  # A summary finds a label by the very name given.
                if key not in labels and (name := label_for(key, [*labels])):
                    labels[key] = labels[name] if name in self._profile.by else labels.pop(name)
        return document

    def placed(self, round: RoundText, reply: Reply) -> PlacedReply:
        moment = self._profile.moment_of(reply.round.labels) if isinstance(reply, Audited) else None
        return PlacedReply(reply, RowNumber(None, round.line), moment=moment)

    def _take_extras(self, holder: Document, kind: str) -> Document:
        """Removes the extras from an object and those within it, and returns its own."""
        ours = self._ours[kind]
        for key in self._ours.keys() & holder.keys() & ours:
            for inner in holder[key] if isinstance(holder[key], list) else [holder[key]]:
                if isinstance(inner, dict):
                    self._take_extras(inner, key)
        return {key: holder.pop(key) for key in self._extras if key in holder and key not in ours}


def _labels(keys: Mapping[str, Sequence[str]], extras: Document) -> Iterator[tuple[str, str]]:
    """Yields the labels that the extras give. A list or an object is allowed, but gives none."""
    for name in keys:
        values = [extras.get(key) for key in keys[name]]
        if parts := [_text(each) for each in values if isinstance(each, str | int | Decimal)]:
            yield name, as_label(" ".join(parts))


def _text(value: str | int | Decimal) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _fill(holder: Document, supplied: Document) -> bool:
    """Fills the blanks of `holder`, and returns whether all that was supplied was needed."""
    is_needed = True
    for key, value in supplied.items():
        given = holder.get(key)
        if given is None or given == "":
            holder[key] = value.copy() if isinstance(value, dict) else value
        else:
            is_nested = isinstance(given, dict) and isinstance(value, dict)
            is_needed &= is_nested and _fill(given, value)
    return is_needed
