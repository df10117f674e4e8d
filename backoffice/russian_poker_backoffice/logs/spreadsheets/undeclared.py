"""Watches the columns that no one has declared, since any of them could move money."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from russian_poker.i18n.message import Message, Quoted, say
from russian_poker.rows.amounts import codes_of, marks_agree, readings_of
from russian_poker.rows.cells import BLANKS, FLAGS
from russian_poker_backoffice.logs.notes import RowNumber
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.refusals import Cure, Refusal
from russian_poker_backoffice.logs.spreadsheets.columns import Columns
from russian_poker_backoffice.logs.spreadsheets.header import (
    Guess,
    guess,
    is_a_status,
    shell_quoted,
)
from russian_poker_backoffice.logs.spreadsheets.sheet import MOST_COLUMNS, Flaw, Row

_MOST_CURRENCIES = 16  # More spellings than any one currency has.


class _Cell(NamedTuple):
    row: int
    text: str


class UndeclaredColumns:
    """Records the first amounts, statuses and currencies in a header's undeclared columns.

    They are kept by the width of their row, since a row that proves to be shifted shows nothing.
    """

    def __init__(self, columns: Columns, profile: Profile) -> None:
        self._header, self._signs = columns.header, profile.signs
        self._declared = columns.declared | _by_letter([*profile.extra, *profile.ignore])
        self._width = len(self._header.names)
        self._watched_among = lru_cache(maxsize=64)(self._undeclared_among)
        names = {at: self._name(at) for at in self._watched_among(self._width)}
        self._statuses = [at for at in names if is_a_status(names[at])]
        currency = Guess("currency", is_sure=True)
        self._named_as_currency = {at for at in names if guess(names[at]) == currency}
        self._money: defaultdict[int, dict[int, _Cell]] = defaultdict(dict)
        self._words: defaultdict[int, dict[int, dict[str, _Cell]]] = defaultdict(dict)
        self._marks: defaultdict[int, dict[int, dict[str, _Cell]]] = defaultdict(dict)
        self._last_index = -1
        self._could_be_money = lru_cache(maxsize=1024)(self._looks_like_money)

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
            text = row.cell(at)
            if len(words := self._words[at].setdefault(row.width, {})) < 2:
                words.setdefault(text.casefold(), _Cell(row.number, text))

    def _is_suspect(self, row: Row, at: int) -> bool:
        text, is_named = row.cells[at], bool(self._name(at))
        if at == 0 and not is_named and re.fullmatch("[0-9]{1,9}", text):
            # pandas numbers its rows there, unless it is told not to.
            last, self._last_index = self._last_index, int(text)
            return self._last_index <= last
        is_unknown = at in row.flaws and row.flaws[at] in (Flaw.ERROR, Flaw.UNCALCULATED)
        return is_unknown or self._could_be_money(text, is_named)

    def _looks_like_money(self, text: str, is_named: bool) -> bool:
        if amounts := {*readings_of(text).values()}:
            return amounts != {"0"} or not is_named  # There, even a zero has been pushed aside.
        is_cards = self._signs.are_cards(text) or (not is_named and self._signs.holds_cards(text))
        return is_cards or FLAGS.get(text.lower(), False)

    def objections(self, damaged: Container[int]) -> Iterator[Message]:
        """Yields why each column must be declared, ignoring rows of the `damaged` widths."""
        for at in sorted({*self._money, *self._words, *self._marks}):
            words, marks = (_undamaged(each[at], damaged) for each in (self._words, self._marks))
            if cells := [cell for width, cell in self._money[at].items() if width not in damaged]:
                yield self._could_move_money(at, min(cells))
            elif len(words) > 1:
                one, other, *_ = sorted(words.values())
                cause = say(
                    "The column {header} is named as a status, and has {one} in row {first} but "
                    "{other} in row {second}.",
                    header=Quoted(self._name(at)),
                    one=Quoted(one.text),
                    first=str(one.row),
                    other=Quoted(other.text),
                    second=str(other.row),
                )
                advice = say(
                    "Say what each means in a profile, under [values.round_ruling] or [skip], "
                    "or give --extra {typed} if it is a label.",
                    typed=shell_quoted(self._name(at)),
                )
                yield self._refusal(at, other, cause, "round_ruling", advice)
            elif mixed := [pair for pair in combinations(marks, 2) if not marks_agree(pair)]:
                yield self._mixes_currencies(at, *sorted(marks[mark] for mark in mixed[0]))

    def currencies(self, damaged: Container[int]) -> list[str]:
        """Returns the marks in the columns that are named as a currency."""
        marks = (_undamaged(self._marks[at], damaged) for at in self._named_as_currency)
        return [mark for each in marks for mark in each if codes_of(mark)]

    def _mixes_currencies(self, at: int, one: _Cell, other: _Cell) -> Message:
        name, letter = self._name(at), _letter_of(at)
        found = say(
            "The column {header} has {one} in row {first} but {other} in row {second}, "
            "and different currencies are never added up.",
            header=Quoted(name or letter),
            one=Quoted(one.text),
            first=str(one.row),
            other=Quoted(other.text),
            second=str(other.row),
        )
        return self._refusal(at, other, found, "currency")

    def _could_move_money(self, at: int, cell: _Cell) -> Message:
        name, text, row = self._name(at), Quoted(cell.text), str(cell.row)
        if not name:
            cause = say(
                "Column {letter} has no header, and has {text} in row {row}, which could move "
                "money.",
                letter=_letter_of(at),
                text=text,
                row=row,
            )
            return self._refusal(at, cell, cause, None)
        cause = say(
            "The column {header} has {text} in row {row}, which could move money.",
            header=Quoted(name),
            text=text,
            row=row,
        )
        guessed = guess(name, self._header.fields)
        return self._refusal(at, cell, cause, guessed.field if guessed else None)

    def _refusal(
        self, at: int, cell: _Cell, cause: Message, field: str | None, advice: Message | None = None
    ) -> Message:
        """Returns the refusal of a column, which may be this `field`."""
        name, letters = self._name(at), f"{_letter_of(at)}:{_letter_of(at)}"
        if not name:
            advice = say("Give it a header, or leave it out with --extra {name}.", name=letters)
        advice = advice or say(
            "Give --column {field}={typed} if it is a field, or --extra {typed} if it is a label.",
            field=field or "FIELD",
            typed=shell_quoted(name),
        )
        row = RowNumber(None, cell.row)
        return Refusal(cause, Cure.DECLARE_COLUMN, advice, row, name or letters, field).message


@lru_cache(maxsize=1024)
def _as_mark(text: str, is_named_as_currency: bool) -> str | None:
    """Returns the currency that a cell names. Under such a header, any word is one."""
    if is_named_as_currency:
        return None if text in BLANKS else text.upper()
    mark = text if text.istitle() else text.upper()  # Bob and Ron are people.
    return mark if codes_of(mark) else None


def _undamaged(
    by_width: Mapping[int, dict[str, _Cell]], damaged: Container[int]
) -> dict[str, _Cell]:
    return dict(ChainMap(*(some for width, some in by_width.items() if width not in damaged)))


def _letter_of(column: int) -> str:
    before, letter = divmod(column, 26)
    return (_letter_of(before - 1) if before else "") + chr(ord("A") + letter)


def _by_letter(names: list[str]) -> set[int]:
    """Returns the columns that are named as a formula would name them, such as K:K."""
    letters = {name.upper() for name in names if ":" in name}
    columns = range(MOST_COLUMNS if letters else 0)
    return {at for at in columns if f"{_letter_of(at)}:{_letter_of(at)}" in letters}
