"""What became of every row and column of a file, and the sentences that tell the user."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct, field

from russian_poker.documents.problems import MALFORMED, Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Listed, Message, Quoted, say, say_count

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
    use: ColumnUse
    name: str | None = None  # Of its field or label.


class RowNumber(Struct, frozen=True, gc=False):
    sheet: str | None  # None if there is no other sheet to take it for.
    row: int

    def localize(self, formatter: Formatter) -> str:
        return str(self.row) if self.sheet is None else f"{self.row} ({formatter(self.sheet)})"


class ReadingNotes(Struct):
    """How a file was read. Each process keeps one for its own share, and they are then added."""

    rows: int = 0  # Counted as the file gives them, to check `row_counts` against.
    row_counts: Counter[RowKind] = field(default_factory=Counter)
    # The first few rows that repeat another, each with the row that it repeats.
    repeats: list[tuple[RowNumber, RowNumber]] = field(default_factory=list)
    columns: dict[Column, None] = field(default_factory=dict)
    # By a field that is supplied, the rounds that have their own value.
    overruled: Counter[str] = field(default_factory=Counter)
    # By a label and a value under the profile's `when`, whether any round has it.
    conditions: dict[tuple[str, str], bool] = field(default_factory=dict)
    # The first different rows below a header, totals aside: the text of each, and its first place.
    passed_over: dict[str, RowNumber] = field(default_factory=dict)
    # The totals that have only a payment and no such word, and so may add up by chance.
    bare_totals: list[RowNumber] = field(default_factory=list)
    unread_sheets: dict[str, WhyUnread] = field(default_factory=dict)
    # By the header of a payment and that of the one audited in its place, the rows with both.
    unused_payments: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def adds_up(self) -> bool:
        return self.row_counts.total() == self.rows

    def add(self, other: "ReadingNotes") -> None:
        self.rows += other.rows
        self.row_counts += other.row_counts
        self.repeats = [*self.repeats, *other.repeats][:_MOST_REPEATS_NAMED]
        self.columns |= other.columns
        self.overruled += other.overruled
        for condition, is_met in other.conditions.items():
            self.conditions[condition] = is_met or self.conditions.get(condition, False)
        self.passed_over |= other.passed_over
        self.bare_totals += other.bare_totals
        self.unread_sheets |= other.unread_sheets
        self.unused_payments += other.unused_payments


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
    WhyUnread.NOT_NAMED: say("Sheets not read, since others were chosen: {names}."),
    WhyUnread.NO_HEADER: say("Sheets not read, since they have no header of rounds: {names}."),
}
_COLUMNS = {
    ColumnUse.LABEL: say("Columns read as labels: {headers}."),
    ColumnUse.IGNORED: say("Columns left out: {headers}."),
}


def rows_read(notes: ReadingNotes) -> Iterator[Message]:
    """Yields the counts of rows, but not for JSON or a file that was refused as a whole."""
    if not notes.rows or not notes.adds_up:
        return
    counts = notes.row_counts
    kinds = Listed(
        [_ROWS[kind].with_values(count=counts[kind]) for kind in RowKind if counts[kind]]
    )
    yield say_count("{count} row: {kinds}.", "{count} rows: {kinds}.", notes.rows, kinds=kinds)
    for row, first in notes.repeats:
        yield say("Row {row} repeats row {first}, and is counted once.", row=row, first=first)


def passed_over(notes: ReadingNotes) -> Iterator[Message]:
    """Yields a sentence for each row, sheet and payment's column that played no part."""
    if not notes.adds_up:
        return
    for text, row in notes.passed_over.items():
        yield say('Row {row} was passed over: "{text}".', row=row, text=text)
    if count := len(notes.bare_totals):
        yield say_count(
            "{count} row was taken for a total because it adds up, though it has only a payment "
            "and does not say that it is one: row {rows}.",
            "{count} rows were taken for totals because they add up, though each has only a "
            "payment and does not say that it is one: rows {rows}.",
            count,
            rows=Listed(
                [*notes.bare_totals[:MOST_ROWS_SHOWN], *["..."] * (count > MOST_ROWS_SHOWN)]
            ),
        )
    for why, sentence in _SHEETS.items():
        if names := [Quoted(name) for name, its in notes.unread_sheets.items() if its is why]:
            yield sentence.with_values(names=Listed(names))
    for (unused, used), rows in notes.unused_payments.items():
        yield say_count(
            "The column {unused} was not used in {count} row, where {used} gives the payment.",
            "The column {unused} was not used in {count} rows, where {used} gives the payment.",
            rows,
            unused=Quoted(unused),
            used=Quoted(used),
        )


def fields_read(notes: ReadingNotes) -> Iterator[Message]:
    fields = {
        header if header == name else f"{header} ({name})": None
        for header, use, name in notes.columns
        if use is ColumnUse.FIELD
    }
    if fields:
        yield say("Columns read as fields: {headers}.", headers=Listed([*fields]))


def columns_read(notes: ReadingNotes) -> Iterator[Message]:
    """Yields the columns that are no field, so that one which should be does not pass unnoticed."""
    for use, sentence in _COLUMNS.items():
        if headers := {column.header: None for column in notes.columns if column.use is use}:
            yield sentence.with_values(headers=Listed([*headers]))


def overruled(notes: ReadingNotes) -> Iterator[Message]:
    """Yields a sentence for each supplied value that was not used."""
    for name, rounds in sorted(notes.overruled.items()):
        yield say_count(
            "{count} round has its own {field}, which is used in place of the one supplied.",
            "{count} rounds have their own {field}, which is used in place of the one supplied.",
            rounds,
            field=name,
        )
    for (label, value), is_met in notes.conditions.items():
        if not is_met:
            yield say(
                "No round has {value} as its label {label}, so the values for it were not used.",
                value=Quoted(value),
                label=Quoted(label),
            )


def unreadable(reasons: Iterable[Message]) -> Problem:
    """Returns the problem of a file that cannot be read, with all that it needs mended."""
    return problem_of(MALFORMED, (Fault("unreadable", (), reason) for reason in reasons))
