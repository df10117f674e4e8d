"""What each column under a header is for, and a row's cells by field and label."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter

from russian_poker.game.faults import EVERY_BOX
from russian_poker.labels import label_for, usual_label
from russian_poker.rows.amounts import readings_of, unambiguous
from russian_poker.rows.cells import BLANKS, DASHES, NULLS, read_box_number
from russian_poker.rows.fields import AMOUNTS, BOX_FIELDS, FIELDS, ROUND_FIELDS, Field, FieldKind
from russian_poker_backoffice.logs.notes import Column, ColumnUse
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.header import Header
from russian_poker_backoffice.logs.spreadsheets.sheet import BoxRow, Damage, Flaw, Heading, Row
from russian_poker_backoffice.names import as_label, label_name

_WITH_AMOUNTS = AMOUNTS | {"buy_game"}
_MOST_LABELS = 20
_LONGEST_FIELD = 512  # More than any can be, so what is cut to this is still refused.


class Columns:
    def __init__(self, header: Header, profile: Profile, number: int) -> None:
        self.header, self._profile, self._number = header, profile, number
        self._width = len(header.names)
        self._labels = labels = _labels(header, profile)
        asked_for = (
            label_for(name, [*labels]) for name in (*profile.by, *profile.round_key, *profile.when)
        )
        self._deciding = {name: labels[name] for name in asked_for if name}

        # A cell that is joined or translated is worked out first, and put after the row's own.
        self._derived: list[Callable[[list[str]], str]] = []
        at = {field: self._place_of(columns, field) for field, columns in header.fields.items()}
        places = [(field, at[field], _blanks_of(FIELDS[field])) for field in at]
        self._round = [each for each in places if each[0] in ROUND_FIELDS]
        self._box = [each for each in places if each[0] in BOX_FIELDS]
        self._label_places = [(name, self._place_of(columns)) for name, columns in labels.items()]
        self._shared_cells = itemgetter(*(each[1] for each in (*self._round, *self._label_places)))
        self._shared_above: object = None
        self._round_above: dict[str, str] = {}
        self._labels_above: dict[str, str] = {}

        self._field_at = {at: field for field, columns in header.fields.items() for at in columns}
        self._amount_at = {
            at: field for at, field in self._field_at.items() if field in _WITH_AMOUNTS
        }
        self._amount_bits = sum(1 << at for at in self._amount_at)
        self._shares_draws = header.fields.get("draw", 0) == header.fields.get("sixth_card")
        self._skipped = [
            (at, {word.strip().casefold() for word in words})
            for name, words in profile.skip.items()
            for at in header.columns_of([name])
        ]

    def _place_of(self, columns: Sequence[int], field: str = "") -> int:
        words = self._profile.values.get(field, {})
        signs = self._profile.signs if field and FIELDS[field].kind is FieldKind.CARDS else None
        if len(columns) == 1 and not words and not signs:
            return columns[0]
        ours = {word.strip().casefold(): meaning for word, meaning in words.items()}
        self._derived.append(partial(_derived_cell, columns, ours, signs.as_ours if signs else str))
        return self._width + len(self._derived) - 1

    @property
    def declared(self) -> set[int]:
        header, profile = self.header, self._profile
        named = [*chain(*profile.labels.values()), *profile.ignore, *profile.extra, *profile.skip]
        usual = [at for at, name in header.others.items() if usual_label(name)]
        return {
            *self._field_at,
            *header.columns_of(named),
            *usual,
            *chain(*self._deciding.values()),
        }

    def uses(self) -> Iterator[Column]:
        label_at = {at: name for name, columns in self._labels.items() for at in columns}
        for at, header in enumerate(self.header.names):
            if at in self._field_at:
                yield Column(header, ColumnUse.FIELD, self._field_at[at])
            elif at in label_at:
                yield Column(header, ColumnUse.LABEL, label_at[at])
            elif header:
                yield Column(header, ColumnUse.IGNORED)

    def heading(self, sheet: str | None) -> Heading:
        def headers(columns: Mapping[str, Sequence[int]]) -> dict[str, str]:
            names = self.header.names
            return {name: " ".join(names[at] for at in columns[name]) for name in columns}

        return Heading(sheet, headers(self.header.fields), headers(self._labels))

    def is_skipped(self, row: Row) -> bool:
        return bool(self._skipped) and any(
            row.cell(at).casefold() in words for at, words in self._skipped
        )

    def box_row(self, row: Row, damage: Damage | None) -> BoxRow:
        cells = row.cells[: self._width] + [""] * (self._width - len(row.cells))
        if len("".join(cells)) > _LONGEST_FIELD:
            cells = [cell[:_LONGEST_FIELD] for cell in cells]
        for at in row.fractions:  # A number is never ambiguous.
            if at in self._amount_at:
                cells[at] = unambiguous(cells[at], self._profile.decimal)
        for derive in self._derived:
            cells.append(derive(cells))
        # The rows of a round mostly repeat its own cells, which are then read only once.
        if (shared := self._shared_cells(cells)) != self._shared_above:
            self._shared_above = shared
            self._round_above = _filled(self._round, cells)
            self._labels_above = {
                name: as_label(cells[at])
                for name, at in self._label_places
                if cells[at] not in BLANKS
            }
        round, box, labels = self._round_above, _filled(self._box, cells), self._labels_above
        read = BoxRow(self._number, row.number, round, box, labels, row.width, damage)
        if row.flaws or row.merged or row.covered & self._amount_bits:
            read.flaws = [*self._flaws(row)]
        if self._shares_draws:
            read.box.pop("sixth_card" if "discard" in read.box else "draw", None)
        if row.marks:
            read.marks = [row.marks[at] for at in self._amount_at if at in row.marks]
        if row.zero_formulas:
            read.zero_formulas = [*filter(None, map(self._amount_at.get, row.zero_formulas))]
        return read

    def _flaws(self, row: Row) -> Iterator[tuple[str, Flaw]]:
        deciding = {at: name for name, columns in self._deciding.items() for at in columns}
        for at, flaw in row.flaws.items():
            if name := self._field_at.get(at) or deciding.get(at):
                yield name, flaw
        if self.header.fields["box"][0] not in row.merged:
            for at in row.merged:
                field = self._amount_at.get(at, "")
                if field in BOX_FIELDS and re.search("[1-9]", row.cells[at]):
                    yield field, Flaw.MERGED
        if read_box_number(row.cell(self.header.fields["box"][0])) in EVERY_BOX:
            yield from ((field, Flaw.COVERED) for field in self._covered_amounts(row))

    def _covered_amounts(self, row: Row) -> Iterator[str]:
        """Yields the amounts under a figure merged from their left, and a bet under any value."""
        for at, field in self._amount_at.items():
            if row.covered >> at & 1:
                shown = row.cell(max(each for each in range(at) if not row.covered >> each & 1))
                is_figure = {*readings_of(shown).values()} - {"0"}
                if is_figure or (field == "bet" and shown not in BLANKS):
                    yield field


def _filled(places: Sequence[tuple[str, int, frozenset[str]]], cells: list[str]) -> dict[str, str]:
    return {field: cells[at] for field, at, blanks in places if cells[at] not in blanks}


def _blanks_of(field: Field) -> frozenset[str]:
    """Returns the texts that mean an empty cell in this field.

    A bet that is NULL is not known to be a fold, and a dash as a payment could be a zero.
    """
    if field.kind is FieldKind.BET:
        return BLANKS - NULLS
    return BLANKS - DASHES if field.place[0] == "recorded" else BLANKS


def _derived_cell(
    columns: Sequence[int],
    words: Mapping[str, str],
    as_ours: Callable[[str], str],
    cells: list[str],
) -> str:
    parts = [cells[at] for at in columns]
    text = parts[0] if len(parts) == 1 else " ".join(each for each in parts if each not in BLANKS)
    return words.get(text.casefold(), as_ours(text))


def _labels(header: Header, profile: Profile) -> dict[str, Sequence[int]]:
    """Returns the columns of each label. Those asked for come first, so the limit spares them."""
    labels: dict[str, Sequence[int]] = {
        name: header.columns_of(headers) for name, headers in profile.labels.items()
    }
    taken = {*chain(*labels.values()), *header.columns_of(profile.ignore)}
    for at, name in header.others.items():
        if at not in taken:
            labels.setdefault(label_name(name), [at])
    first: dict[str, Sequence[int]] = {}
    for key in profile.by:  # A summary finds these by the very name that was given.
        if found := label_for(key, [*labels]):
            first[key] = labels.pop(found)
    for key in *profile.round_key, *profile.when:
        if found := label_for(key, [*labels]):
            first[found] = labels.pop(found)
    return dict([*(first | labels).items()][:_MOST_LABELS])
