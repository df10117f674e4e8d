"""What became of every row and column of a file."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct, field

from russian_poker.words.voice import Voice

_MOST_REPEATS_NAMED = 5
MOST_ROWS_SHOWN = 20


class RowFate(StrEnum):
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


class ColumnFate(StrEnum):
    FIELD = auto()
    LABEL = auto()
    IGNORED = auto()


class Column(NamedTuple):
    header: str
    fate: ColumnFate
    name: str | None = None  # Of its field or label.


class RowNumber(Struct, frozen=True):
    sheet: str | None  # None if there is no other sheet to take it for.
    row: int

    def worded(self, voice: Voice) -> str:
        return str(self.row) if self.sheet is None else f"{self.row} ({voice(self.sheet)})"


class Account(Struct):
    """Each process keeps one for its own share of a file, and they are then added."""

    rows: int = 0  # Counted as the file gives them, apart from their fates.
    fates: Counter[RowFate] = field(default_factory=Counter)
    repeats: list[tuple[RowNumber, RowNumber]] = field(default_factory=list)  # And what of.
    columns: dict[Column, None] = field(default_factory=dict)
    overruled: Counter[str] = field(default_factory=Counter)  # The rounds with their own value.
    # The first different rows below a header, totals aside: the text of each, and its first place.
    passed_over: dict[str, RowNumber] = field(default_factory=dict)
    unread_sheets: dict[str, WhyUnread] = field(default_factory=dict)
    # By the header of a payment and that of the one audited in its place, the rows with both.
    unused_payments: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def adds_up(self) -> bool:
        return self.fates.total() == self.rows

    def add(self, other: "Account") -> None:
        self.rows += other.rows
        self.fates += other.fates
        self.repeats = [*self.repeats, *other.repeats][:_MOST_REPEATS_NAMED]
        self.columns |= other.columns
        self.overruled += other.overruled
        self.passed_over |= other.passed_over
        self.unread_sheets |= other.unread_sheets
        self.unused_payments += other.unused_payments
