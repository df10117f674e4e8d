"""What became of every row and column of a file."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import NamedTuple

import msgspec
from msgspec import Struct

from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_count

# MERGED account: What became of every row and column of a file.

_MOST_REPEATS_NAMED = 5
MOST_ROWS_SHOWN = 20


class RowKind(StrEnum):
    ROUND = auto()
    HEADER = auto()
    REPEAT = auto()
    REFUSED = auto()
    SKIPPED = auto()  # By the profile.
    TITLE = auto()  # With no header above it.
    TOTAL = auto()  # One that adds up.
    PASSED_OVER = auto()  # Below a header, with no money and of no round, as a page number is.


class WhyUnread(StrEnum):
    """Why a sheet was not read."""

    HIDDEN = auto()
    NOT_NAMED = auto()  # By --sheet.
    NO_HEADER = auto()


class ColumnUse(StrEnum):
    FIELD = auto()
    LABEL = auto()
    IGNORED = auto()


class Column(NamedTuple):
    header: str
    fate: ColumnUse
    name: str | None = None  # Of its field or label.


class RowNumber(Struct, frozen=True):
    sheet: str | None  # None if there is no other sheet to take it for.
    row: int

    def localize(self, formatter: Formatter) -> str:
        return str(self.row) if self.sheet is None else f"{self.row} ({formatter(self.sheet)})"


class ReadingNotes(Struct):
    """Each process keeps one for its own share of a file, and they are then added."""

    rows: int = 0  # Counted as the file gives them, apart from their fates.
    fates: Counter[RowKind] = msgspec.field(default_factory=Counter)
    repeats: list[tuple[RowNumber, RowNumber]] = msgspec.field(default_factory=list)  # And what of.
    columns: dict[Column, None] = msgspec.field(default_factory=dict)
    overruled: Counter[str] = msgspec.field(
        default_factory=Counter
    )  # The rounds with their own value.
    # The first different rows below a header, totals aside: the text of each, and its first place.
    passed_over: dict[str, RowNumber] = msgspec.field(default_factory=dict)
    unread_sheets: dict[str, WhyUnread] = msgspec.field(default_factory=dict)
    # By the header of a payment and that of the one audited in its place, the rows with both.
    unused_payments: Counter[tuple[str, str]] = msgspec.field(default_factory=Counter)

    @property
    def adds_up(self) -> bool:
        return self.fates.total() == self.rows

    def add(self, other: "ReadingNotes") -> None:
        self.rows += other.rows
        self.fates += other.fates
        self.repeats = [*self.repeats, *other.repeats][:_MOST_REPEATS_NAMED]
        self.columns |= other.columns
        self.overruled += other.overruled
        self.passed_over |= other.passed_over
        self.unread_sheets |= other.unread_sheets
        self.unused_payments += other.unused_payments


# MERGED accounts: What is said of how a file was read: the fate of its rows and of its columns.

_ROWS = {
    RowKind.ROUND: say_count("{count} in a round", "{count} in rounds", 0),
    RowKind.HEADER: say_count("{count} header", "{count} headers", 0),
    RowKind.REPEAT: say_count("{count} repeat", "{count} repeats", 0),
    RowKind.REFUSED: say_count("{count} refused row", "{count} refused rows", 0),
    RowKind.SKIPPED: say_count(
        "{count} left out by the profile", "{count} left out by the profile", 0
    ),
    RowKind.TITLE: say_count("{count} title", "{count} titles", 0),
    RowKind.TOTAL: say_count("{count} total that adds up", "{count} totals that add up", 0),
    RowKind.PASSED_OVER: say_count("{count} passed over", "{count} passed over", 0),
}
_SHEETS = {
    WhyUnread.HIDDEN: say("Sheets not read, since they are hidden: {names}."),
    WhyUnread.NOT_NAMED: say("Sheets not read, since --sheet names others: {names}."),
    WhyUnread.NO_HEADER: say("Sheets not read, since they have no header of rounds: {names}."),
}
_COLUMNS = {
    ColumnUse.LABEL: say("Columns read as labels: {headers}."),
    ColumnUse.IGNORED: say("Columns left out: {headers}."),
}


def rows_read(account: ReadingNotes) -> Iterator[Message]:
    """Nothing, for JSON or for a file that was refused before its rounds were reached."""
    if not account.rows or not account.adds_up:
        return
    counts = [(fate, account.fates[fate]) for fate in RowKind if account.fates[fate]]
    fates = Listed([_ROWS[fate].with_values(count=count) for fate, count in counts])
    yield say_count("{count} row: {fates}.", "{count} rows: {fates}.", account.rows, fates=fates)
    for row, first in account.repeats:
        yield say("Row {row} repeats row {first}, and is counted once.", row=row, first=first)


def passed_over(account: ReadingNotes) -> Iterator[Message]:
    """Yields a sentence for each row, sheet and payment's column that played no part."""
    if not account.adds_up:
        return
    for text, row in account.passed_over.items():
        yield say('Row {row} was passed over: "{text}".', row=row, text=text)
    for why, sentence in _SHEETS.items():
        if names := [Quoted(name) for name, its in account.unread_sheets.items() if its is why]:
            yield sentence.with_values(names=Listed(names))
    for (unused, used), rows in account.unused_payments.items():
        yield say_count(
            "The column {unused} was not used in {count} row, where {used} gives the payment.",
            "The column {unused} was not used in {count} rows, where {used} gives the payment.",
            rows,
            unused=Quoted(unused),
            used=Quoted(used),
        )


def fields_read(account: ReadingNotes) -> Iterator[Message]:
    fields = {
        header if header == name else f"{header} ({name})": None
        for header, fate, name in account.columns
        if fate is ColumnUse.FIELD
    }
    if fields:
        yield say("Columns read as fields: {headers}.", headers=Listed([*fields]))


def columns_read(account: ReadingNotes) -> Iterator[Message]:
    """So that a column which should have been a field does not pass unnoticed."""
    for fate, sentence in _COLUMNS.items():
        if headers := {column.header: None for column in account.columns if column.fate is fate}:
            yield sentence.with_values(headers=Listed([*headers]))


def overruled(account: ReadingNotes, supplied: Mapping[str, str]) -> Iterator[Message]:
    for field in filter(account.overruled.__getitem__, supplied):
        yield say_count(
            "{count} round has its own {field}, which is used in place of --set {field}={value}.",
            "{count} rounds have their own {field}, "
            "which is used in place of --set {field}={value}.",
            account.overruled[field],
            field=field,
            value=supplied[field],
        )
