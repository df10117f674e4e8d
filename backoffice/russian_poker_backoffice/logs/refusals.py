"""A refusal to read as data: what is wrong, where it is, and what would mend it.

A command prints a refusal whole. A page takes it apart with `refusal_of`, to show the cause at
its column and row, with a control in place of the advice on options.
"""

from enum import StrEnum, auto

from msgspec import Struct

from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Message, sentences
from russian_poker.rows.amounts import DECIMAL_ADVICE
from russian_poker.rows.cells import NULL_BET_ADVICE
from russian_poker_backoffice.logs.notes import RowNumber


class Cure(StrEnum):
    """The part of a profile that mends a refusal."""

    ENCODING = auto()
    DECIMAL = auto()
    SHEET = auto()
    MATCH_FIELD = auto()  # Say which column is the field.
    DECLARE_COLUMN = auto()  # Say what the column is.
    FORGET_COLUMN = auto()  # The profile names a column that the file lacks.
    SUPPLY = auto()  # Give the field a value, or a better one, under `set` or `when`.
    WORDS = auto()  # Say what the field's words mean.
    SIGNS = auto()  # Say what the signs of the cards mean.
    SKIP = auto()
    LABEL = auto()  # A label that `by`, `when` or `round_key` names cannot be used.


# The service reads the cells, and ends two of its refusals with advice of its own.
_CURES_OF_CELLS = {DECIMAL_ADVICE: Cure.DECIMAL, NULL_BET_ADVICE: Cure.WORDS}


class Refusal(Struct, frozen=True):
    cause: Message  # It names no option, and no key of a profile.
    cure: Cure | None = None  # None if only the file itself can be mended.
    advice: Message | None = None  # The cure, as a user of the commands would apply it.
    row: RowNumber | None = None
    column: str | None = None  # Its header or, if it has none, its letter as in K:K.
    field: str | None = None

    def localize(self, formatter: Formatter) -> str:
        return formatter(sentences(self.cause, self.advice) if self.advice else self.cause)

    @property
    def message(self) -> Message:
        """The refusal as a message, from which `refusal_of` gets it back."""
        return Message("{refusal}", {"refusal": self})


def refusal_of(message: Message) -> Refusal:
    """Returns the parts of any message of the reader. One that has no others is all cause."""
    match [*message.values.values()]:
        case [Refusal() as refusal]:
            return refusal
        case [Message() as cause, Message() as advice] if advice in _CURES_OF_CELLS:
            return Refusal(cause, _CURES_OF_CELLS[advice], advice)
    return Refusal(message)
