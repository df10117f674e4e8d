"""The types that pass between the steps of reading: rows of cells, rows of fields and rounds."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from types import MappingProxyType
from typing import Any, NamedTuple

from msgspec import Struct, field, json

from russian_poker.batches.reader import RoundText
from russian_poker.documents.codec import encode
from russian_poker.labels import read_round_id

MOST_COLUMNS = 1000  # Counting up to the last that holds anything.
LONGEST_CELL = 32_767  # Excel's own limit.
_NONE: Mapping[int, Any] = MappingProxyType({})


class Flaw(StrEnum):
    """Why a cell's text is not its value."""

    ERROR = auto()  # Such as #N/A.
    UNCALCULATED = auto()
    MERGED = auto()  # An amount merged over two boxes could be each one's, or their sum.
    COVERED = auto()  # By a value merged from its left, so it only seems blank.
    STRAY_QUOTE = auto()


class Damage(StrEnum):
    """Why a row of text cannot be trusted to line up with its header. Each is a fault's code."""

    CUT = "too_few_cells"
    SHIFTED = "too_many_cells"
    STRAY_QUOTE = "stray_quote"
    NULS = "nul_bytes"


class Row(Struct, gc=False):
    """A row that holds something, as its file has it. Each mapping is by column, from zero."""

    number: int  # As a spreadsheet program would number it.
    cells: list[str]  # Stripped of outer spaces, and ending with the last that is not empty.
    flaws: Mapping[int, Flaw] = _NONE
    # Only in a workbook:
    fractions: Sequence[int] = ()  # The cells that are numbers, and have a decimal point.
    marks: Mapping[int, str] = _NONE  # The currency in a number's format.
    zero_formulas: Sequence[int] = ()  # The cells that are formulas, and hold 0.
    merged: Sequence[int] = ()  # The cells that are copied from a row above.
    covered: int = 0  # A bit for each cell that is merged into one on its left.
    # Only in text:
    width: int = 0  # Counting the empty cells at its end.
    has_line_end: bool = True
    has_nuls: bool = False  # A run of NULs stands for all or the end of it.
    has_stray_quote: bool = False  # Then it was split with no regard for quotes.

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str | None  # None for a file of text.
    rows: Iterator[Row]  # Empty unless it is read.
    is_read: bool = True  # Not if --sheet leaves it out or, with no --sheet, if it is hidden.
    is_hidden: bool = False


class WrongTotal(Struct, array_like=True):
    """The rows that a total came nearest to adding up, where it does not."""

    rows: int  # How many were added.
    are_above: bool
    sums: dict[str, str]  # By field, those that differ from the row's own figures.


class BoxRow(Struct, array_like=True, gc=False):
    """A row once its header has been applied to it."""

    heading: int  # Which of the file's headers it is under.
    number: int
    # The cells that are not blank. Rows may share their `round` and `labels`, so change neither.
    round: dict[str, str]
    box: dict[str, str]
    labels: dict[str, str]
    width: int
    damage: Damage | None
    flaws: Sequence[tuple[str, Flaw]] = ()  # By field, or by the header of a label that matters.
    marks: Sequence[str] = ()  # The currencies that the number formats of its amounts show.
    zero_formulas: Sequence[str] = ()  # The fields that are formulas, and hold 0.
    wrong_total: WrongTotal | None = None

    @property
    def place(self) -> tuple[int, int]:
        return self.heading, self.number

    def round_id(self) -> str | None:
        return read_round_id(self.round.get("round_id"))


class RoundRows(Struct, array_like=True, gc=False):
    rows: list[BoxRow]
    doubtful: list[tuple[int, int]] = field(default_factory=list)  # Rows that fit others as well.

    @staticmethod
    def of(text: RoundText) -> "RoundRows":
        return _decode(text.text)

    def text(self) -> RoundText:
        return RoundText(self.rows[0].number, encode(self).decode())  # Much faster than pickle.


_decode = json.Decoder(RoundRows).decode


class Heading(NamedTuple):
    """What a message needs of the header that a row is under."""

    sheet: str | None
    fields: Mapping[str, str]  # The header of each.
    labels: Mapping[str, str]


class Layout(NamedTuple):
    """What the rounds of a file need of the file as a whole."""

    headings: Sequence[Heading]
    has_marks: bool  # Whether any amount has a currency beside it.
