"""Remembers each round of a log, to notice one that comes again."""

import struct
from enum import Enum, auto

from russian_poker.engine.summary.brief import AuditBrief


class Recurrence(Enum):
    REPEAT = auto()  # The same record, as in exports that overlap.
    CONFLICT = auto()  # Another record of the same deal: a correction, or a round paid twice.
    REUSED_ID = auto()  # Another deal, as when ids start again each day.


# A million of these are kept, so each is three numbers: the deal, the record and its place.
_ENTRY = struct.Struct("3q")


class Register:
    """Keeps Python's own 64-bit hashes, which are keyed anew in each run, and never the text."""

    def __init__(self) -> None:
        self._by_id: dict[int, bytes] = {}
        self._later_deals: dict[int, bytes] = {}
        self._conflicting: dict[int, int] = {}

    def enter(self, brief: AuditBrief, place: int) -> tuple[Recurrence, int] | None:
        """How the round has come before, and the place where it did. None if it is new."""
        if not brief.round_id:  # Without an id, two rounds of mucked hands can be alike.
            return None
        deal = hash((brief.round_id, brief.deal))
        record = hash((brief.digest, brief.paid, frozenset(brief.labels.items())))
        entry = _ENTRY.pack(deal, record, place)

        # Three bits fewer, and Python keeps the number in 32 bytes instead of 48.
        earlier = self._by_id.setdefault(hash(brief.round_id) >> 3, entry)
        if earlier is entry:
            return None
        first_deal, first_record, first_place = _ENTRY.unpack(earlier)
        if deal != first_deal:
            earlier = self._later_deals.setdefault(deal, entry)
            if earlier is entry:
                return Recurrence.REUSED_ID, first_place
            _, first_record, first_place = _ENTRY.unpack(earlier)

        if record == first_record:
            return Recurrence.REPEAT, first_place
        if record in self._conflicting:
            return Recurrence.REPEAT, self._conflicting[record]
        self._conflicting[record] = place
        return Recurrence.CONFLICT, first_place
