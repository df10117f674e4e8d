"""What can be wrong with a round."""

from collections.abc import Collection
from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.round import Box
from russian_poker.game.ruleset import BOXES_ON_A_TABLE
from russian_poker.i18n.message import Message

Path: TypeAlias = tuple[str | int, ...]
EVERY_BOX = range(1, BOXES_ON_A_TABLE + 1)


class Violation(StrEnum):
    """The round could not have been played this way."""

    DUPLICATE_CARD = auto()
    DUPLICATE_BOX = auto()
    TOO_MANY_BOXES = auto()
    TOO_MANY_OPEN_BOXES = auto()
    TOO_MANY_BLIND_BOXES = auto()
    UNEQUAL_ANTES = auto()
    BOXES_NOT_ADJACENT = auto()
    ANTE_OUT_OF_LIMITS = auto()
    WRONG_BET_AMOUNT = auto()
    ACTION_OUT_OF_ORDER = auto()
    ACTION_NOT_OFFERED = auto()
    ACTION_NOT_ALLOWED_BLIND = auto()
    INVALID_EXCHANGE = auto()
    INSURANCE_HAND_TOO_WEAK = auto()
    INSURANCE_OUT_OF_LIMITS = auto()
    BONUS_NOT_OFFERED = auto()
    BONUS_OUT_OF_LIMITS = auto()
    DEALER_ALREADY_QUALIFIES = auto()
    INVALID_DEALER_DRAWS = auto()
    WRONG_CARD_REPLACED = auto()


class Gap(StrEnum):
    """The record leaves something out, which is no one's fault at the table."""

    MISSING_FIELD = auto()
    CARD_NEEDED = auto()
    DEALER_DRAWS_MISSING = auto()
    DEALER_DRAWS_UNBOUGHT = auto()


class Fault(Struct, frozen=True):
    """One thing that is wrong at one place in a round. A `Problem` is a refusal that lists them."""

    code: str  # A `Violation`, a `Gap`, or one of the schemas' codes for a wrong value.
    path: Path  # To the offending value, in the record's own order.
    detail: Message
    touches: Collection[int] = EVERY_BOX  # The boxes that cannot be settled because of it.
    too_soon: bool = False  # Nothing is wrong, except that the record ends before the play does.

    @property
    def is_gap(self) -> bool:
        return isinstance(self.code, Gap)

    @property
    def pointer(self) -> str:
        """The path as RFC 6901 writes it."""
        steps = [str(step).replace("~", "~0").replace("/", "~1") for step in self.path]
        # A caller's key may hold half a surrogate pair.
        return "/".join(["", *steps]).encode(errors="replace").decode()

    def of_box(self, index: int, box: Box) -> "Fault":
        """Returns this fault, whose path starts at a box, as a fault of the round on that box."""
        return replace(self, path=("boxes", index, *self.path), touches=(box.number,))
