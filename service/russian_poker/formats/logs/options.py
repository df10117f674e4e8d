"""What a user says about a log that the log itself leaves open."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from russian_poker.formats.rows.cells import DecimalMark
from russian_poker.formats.rows.names import Row
from russian_poker.formats.schemas.values import LONGEST_TEXT


class LogOptions(NamedTuple):
    supplied: Row  # Fields for the rounds that have none.
    columns: Mapping[str, str]  # The header of each field that goes by another name.
    extras: Sequence[str]
    by: Sequence[str]
    decimal: DecimalMark | None
    encoding: str | None
    sheet: str | None


def as_label(text: str) -> str:
    """A long remark of the casino's own must not cost its round the audit."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."
