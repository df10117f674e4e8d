"""A row once its header has been applied to it, and the rows of one round."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from russian_poker.formats.rows.sheet import Damage, Flaw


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
