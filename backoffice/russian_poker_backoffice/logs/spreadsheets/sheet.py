"""A sheet's rows as its file has them, before anything is known of their meaning."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct, field

# MERGED sheet: A sheet's rows as its file has them, before anything is known of their meaning.

MOST_COLUMNS = 1000  # Counting up to the last that holds anything.
LONGEST_CELL = 32_767  # Excel's own limit.


class Flaw(StrEnum):
    """Why a cell's text is not its value."""

    ERROR = auto()  # Such as #N/A.
    UNCALCULATED = auto()
    MERGED = auto()  # An amount merged over two boxes could be each one's, or their sum.
    STRAY_QUOTE = auto()


class Damage(StrEnum):
    """Why a row of text cannot be trusted to line up with its header."""

    CUT = auto()
    SHIFTED = auto()
    STRAY_QUOTE = auto()
    ZEROED = auto()  # A run of NULs stands for all or the end of it.


class Row(Struct):
    """One that holds something. Each mapping is by column, from zero."""

    number: int  # As a spreadsheet program would number it.
    cells: list[str]  # Stripped of outer spaces, and ending with the last that is not empty.
    flaws: Mapping[int, Flaw] = field(default_factory=dict)
    # Only in a workbook:
    fractions: Sequence[int] = ()  # The cells that are numbers, and have a decimal point.
    marks: Mapping[int, str] = field(default_factory=dict)  # The currency in a number's format.
    zero_formulas: Sequence[int] = ()  # The cells that are formulas, and hold 0.
    merged: Mapping[int, int] = field(default_factory=dict)  # The row that a cell is copied from.
    # Only in text:
    width: int = 0  # Counting the empty cells at its end.
    has_line_end: bool = True
    damage: Damage | None = None


class Sheet(NamedTuple):
    name: str | None  # None for a file of text.
    rows: Iterator[Row]  # Empty unless it is read.
    is_read: bool = True  # Not if --sheet leaves it out or, with no --sheet, if it is hidden.
    is_hidden: bool = False


# MERGED box_row: A row once its header has been applied to it, and the rows of one round.


class WrongTotal(Struct, array_like=True):
    """What a row with money and no box was held against, where it is no total that adds up."""

    rows: int  # How many were added.
    are_above: bool
    sums: dict[str, str]  # By field, those that differ from the row's own figures.


class BoxRow(Struct, array_like=True, gc=False):
    heading: int  # Which of the file's headers it is under.
    number: int
    # The cells that are not blank.
    round: dict[str, str]
    box: dict[str, str]
    labels: dict[str, str]
    flaws: list[tuple[str, Flaw]]  # By field, or by the header of a label that matters.
    width: int
    damage: Damage | None
    marks: Sequence[str] = ()  # The currencies that the number formats of its amounts show.
    zero_formulas: Sequence[str] = ()  # The fields that are formulas, and hold 0.
    wrong_total: WrongTotal | None = None

    @property
    def place(self) -> tuple[int, int]:
        return self.heading, self.number


class RoundRows(Struct, array_like=True, gc=False):
    rows: list[BoxRow]
    doubtful: list[tuple[int, int]] = field(default_factory=list)  # Rows that fit others as well.


class Heading(NamedTuple):
    """What a message needs of the header that a row is under."""

    sheet: str | None
    fields: Mapping[str, str]  # The header of each.
    labels: Mapping[str, str]


class Layout(NamedTuple):
    """What the rounds of a file need of the file as a whole."""

    headings: Sequence[Heading]
    has_marks: bool  # Whether any amount has a currency beside it.
