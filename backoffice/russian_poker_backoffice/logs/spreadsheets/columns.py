"""What each column under a header is for, and a row's cells by field and label."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, combinations
from typing import NamedTuple

from russian_poker.check.amounts import agree, codes_of, readings_of, unmistakable
from russian_poker.check.cells import BLANKS, FLAGS, blanks_of
from russian_poker.check.fields import AMOUNTS, BOX_FIELDS, FIELDS, ROUND_FIELDS, Kind
from russian_poker.i18n.message import Message, Quoted, say, sentences
from russian_poker.labels import (
    MOST_LABELS,
    as_label,
    label_for,
    label_name,
    usual_label,
)
from russian_poker.schemas.fields import LONGEST_TEXT
from russian_poker_backoffice.logs.notes import Column, ColumnUse
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.header import (
    Guess,
    Header,
    guess,
    is_a_status,
    typed,
)
from russian_poker_backoffice.logs.spreadsheets.sheet import (
    MOST_COLUMNS,
    BoxRow,
    Flaw,
    Heading,
    Row,
)

# MERGED columns: What each column under a header is for, and a row's cells by field and label.

_LONGEST_FIELD = 512  # More than any can be, so what is cut to this is still refused.


class Columns:
    def __init__(self, header: Header, profile: Profile, number: int) -> None:
        self.header, self._profile, self._number = header, profile, number
        self._width = len(header.names)
        self._labels = labels = _labels(header, profile)
        asked_for = (label_for(name, [*labels]) for name in (*profile.by, *profile.round_key))
        self._deciding = {name: labels[name] for name in asked_for if name}

        # A cell that is joined or translated is worked out first, and put after the row's own.
        self._made: list[Callable[[list[str]], str]] = []
        at = {field: self._place_of(columns, field) for field, columns in header.fields.items()}
        places = [(field, at[field], blanks_of(FIELDS[field])) for field in at]
        self._round = [each for each in places if each[0] in ROUND_FIELDS]
        self._box = [each for each in places if each[0] in BOX_FIELDS]
        self._label_places = [(name, self._place_of(columns)) for name, columns in labels.items()]

        self._field_at = {at: field for field, columns in header.fields.items() for at in columns}
        self._amount_at = {at: field for at, field in self._field_at.items() if field in AMOUNTS}
        self._skipped = [
            (at, {word.strip().casefold() for word in words})
            for name, words in profile.skip.items()
            for at in header.columns_of([name])
        ]

    def _place_of(self, columns: Sequence[int], field: str = "") -> int:
        words = self._profile.values.get(field, {})
        signs = self._profile.signs if field and FIELDS[field].kind is Kind.CARDS else None
        if len(columns) == 1 and not words and not signs:
            return columns[0]
        ours = {word.strip().casefold(): meaning for word, meaning in words.items()}
        self._made.append(partial(_made, columns, ours, signs.as_ours if signs else str))
        return self._width + len(self._made) - 1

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

    def fates(self) -> Iterator[Column]:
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
            "".join(row.cells[at : at + 1]).casefold() in words for at, words in self._skipped
        )

    def box_row(self, row: Row) -> BoxRow:
        cells = row.cells[: self._width]
        cells += [""] * (self._width - len(cells))
        if is_long := max(map(len, cells)) > LONGEST_TEXT:
            cells = [cell[:_LONGEST_FIELD] for cell in cells]
        for at in row.fractions:  # A number is never ambiguous.
            if at in self._amount_at:
                cells[at] = unmistakable(cells[at], self._profile.decimal)
        for make in self._made:
            cells.append(make(cells))
        labels = {name: cells[at] for name, at in self._label_places if cells[at] not in BLANKS}
        read = BoxRow(
            self._number,
            row.number,
            {field: cells[at] for field, at, blanks in self._round if cells[at] not in blanks},
            {field: cells[at] for field, at, blanks in self._box if cells[at] not in blanks},
            {name: as_label(text) for name, text in labels.items()}
            if is_long or self._made
            else labels,
            [*self._flaws(row)] if row.flaws or row.merged else [],
            row.width,
            row.damage,
        )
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


def _made(
    columns: Sequence[int],
    words: Mapping[str, str],
    as_ours: Callable[[str], str],
    cells: list[str],
) -> str:
    parts = [cells[at] for at in columns]
    text = parts[0] if len(parts) == 1 else " ".join(each for each in parts if each not in BLANKS)
    return words.get(text.casefold(), as_ours(text))


def _labels(header: Header, profile: Profile) -> dict[str, Sequence[int]]:
    """Those that are asked for come first, so that the limit never leaves one out."""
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
    for key in profile.round_key:
        if found := label_for(key, [*labels]):
            first[found] = labels.pop(found)
    return dict([*(first | labels).items()][:MOST_LABELS])


# MERGED undeclared: Watches the columns that no one has declared, since any of them could move m

_MOST_CURRENCIES = 16  # More spellings than any one currency has.


class _Cell(NamedTuple):
    row: int
    text: str


class Undeclared:
    """What it sees is kept by the width of the row, since a shifted row proves nothing."""

    def __init__(self, columns: Columns, profile: Profile) -> None:
        self._header, self._signs = columns.header, profile.signs
        self._declared = columns.declared | _by_letter([*profile.extra, *profile.ignore])
        self._width = len(self._header.names)
        self._watched_among = lru_cache(maxsize=64)(self._undeclared_among)
        self._statuses = [
            at for at in self._watched_among(self._width) if is_a_status(self._name(at))
        ]
        self._named_as_currency = {
            at
            for at in self._watched_among(self._width)
            if guess(self._name(at)) == Guess("currency", is_sure=True)
        }
        self._money: defaultdict[int, dict[int, _Cell]] = defaultdict(dict)
        self._words: defaultdict[int, dict[int, dict[str, _Cell]]] = defaultdict(dict)
        self._marks: defaultdict[int, dict[int, dict[str, _Cell]]] = defaultdict(dict)
        self._last_index = -1
        self._could_be_money = lru_cache(maxsize=1024)(self._judge)

    def _undeclared_among(self, columns: int) -> list[int]:
        return [at for at in range(columns) if at not in self._declared]

    def _name(self, at: int) -> str:
        return self._header.names[at] if at < self._width else ""

    def watch(self, row: Row) -> None:
        cells = row.cells
        for at in self._watched_among(len(cells)):
            if not (text := cells[at]):
                continue
            if self._is_suspect(row, at):
                self._money[at].setdefault(row.width, _Cell(row.number, text))
            elif mark := _as_mark(text, at in self._named_as_currency):
                marks = self._marks[at].setdefault(row.width, {})
                if len(marks) < _MOST_CURRENCIES:
                    marks.setdefault(mark, _Cell(row.number, text))
        for at in self._statuses:
            text = "".join(cells[at : at + 1])
            if len(words := self._words[at].setdefault(row.width, {})) < 2:
                words.setdefault(text.casefold(), _Cell(row.number, text))

    def _is_suspect(self, row: Row, at: int) -> bool:
        text, is_named = row.cells[at], bool(self._name(at))
        if at == 0 and not is_named and re.fullmatch("[0-9]{1,9}", text):
            # pandas numbers its rows there, unless it is told not to.
            last, self._last_index = self._last_index, int(text)
            return self._last_index <= last
        is_unknown = row.flaws.get(at) in (Flaw.ERROR, Flaw.UNCALCULATED)
        return is_unknown or self._could_be_money(text, is_named)

    def _judge(self, text: str, is_named: bool) -> bool:
        if amounts := {*readings_of(text).values()}:
            return amounts != {"0"} or not is_named  # There, even a zero has been pushed aside.
        is_cards = self._signs.are_cards(text) or (not is_named and self._signs.holds_cards(text))
        return is_cards or FLAGS.get(text.lower(), False)

    def objections(self, damaged: Container[int]) -> Iterator[Message]:
        """`damaged` are the widths of the rows that do not line up with the header."""
        for at in sorted({*self._money, *self._words, *self._marks}):
            words, marks = _sound(self._words[at], damaged), _sound(self._marks[at], damaged)
            if cells := [cell for width, cell in self._money[at].items() if width not in damaged]:
                yield self._could_move_money(at, min(cells))
            elif len(words) > 1:
                one, other, *_ = sorted(words.values())
                yield say(
                    "The column {header} is named as a status, and has {one} in row {first} but "
                    "{other} in row {second}. Say what each means in a profile, under "
                    "[values.round_ruling] or [skip], or give --extra {typed} if it is a label.",
                    header=Quoted(self._name(at)),
                    one=Quoted(one.text),
                    first=str(one.row),
                    other=Quoted(other.text),
                    second=str(other.row),
                    typed=typed(self._name(at)),
                )
            elif mixed := [pair for pair in combinations(marks, 2) if not agree(pair)]:
                yield self._mixes_currencies(at, *sorted(marks[mark] for mark in mixed[0]))

    def currencies(self, damaged: Container[int]) -> list[str]:
        """Returns the marks in the columns that are named as a currency."""
        marks = (_sound(self._marks[at], damaged) for at in self._named_as_currency)
        return [mark for each in marks for mark in each if codes_of(mark)]

    def _mixes_currencies(self, at: int, one: _Cell, other: _Cell) -> Message:
        name, letter = self._name(at), letter_of(at)
        found = say(
            "The column {header} has {one} in row {first} but {other} in row {second}, "
            "and different currencies are never added up.",
            header=Quoted(name or letter),
            one=Quoted(one.text),
            first=str(one.row),
            other=Quoted(other.text),
            second=str(other.row),
        )
        if name:
            return sentences(found, _how_to_declare(name, "currency"))
        advice = say(
            "Give it a header, or leave it out with --extra {letter}:{letter}.", letter=letter
        )
        return sentences(found, advice)

    def _could_move_money(self, at: int, cell: _Cell) -> Message:
        name, text, row = self._name(at), Quoted(cell.text), str(cell.row)
        if not name:
            return say(
                "Column {letter} has no header, and has {text} in row {row}, which could move "
                "money. Give it a header, or leave it out with --extra {letter}:{letter}.",
                letter=letter_of(at),
                text=text,
                row=row,
            )
        guessed = guess(name, self._header.fields)
        return sentences(
            say(
                "The column {header} has {text} in row {row}, which could move money.",
                header=Quoted(name),
                text=text,
                row=row,
            ),
            _how_to_declare(name, guessed.field if guessed else "FIELD"),
        )


def _how_to_declare(header: str, field: str) -> Message:
    return say(
        "Give --column {field}={typed} if it is a field, or --extra {typed} if it is a label.",
        field=field,
        typed=typed(header),
    )


@lru_cache(maxsize=1024)
def _as_mark(text: str, is_named_as_currency: bool) -> str | None:
    """Returns the currency that a cell names. Under such a header, any word is one."""
    if is_named_as_currency:
        return None if text in BLANKS else text.upper()
    mark = text if text.istitle() else text.upper()  # Bob and Ron are people.
    return mark if codes_of(mark) else None


def _sound(by_width: Mapping[int, dict[str, _Cell]], damaged: Container[int]) -> dict[str, _Cell]:
    cells: dict[str, _Cell] = {}
    for width, some in by_width.items():
        if width not in damaged:
            cells = some | cells
    return cells


def letter_of(column: int) -> str:
    before, letter = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + letter)


def _by_letter(names: list[str]) -> set[int]:
    """A column with no header is named as a formula would name it: K:K."""
    letters = {name.upper() for name in names if ":" in name}
    columns = range(MOST_COLUMNS if letters else 0)
    return {at for at in columns if f"{letter_of(at)}:{letter_of(at)}" in letters}
