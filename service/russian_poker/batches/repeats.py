"""Remembers each round of a log, to notice one that comes again."""

import struct
import sys
from collections import defaultdict
from enum import Enum, auto

from russian_poker.batches.brief import AuditBrief
from russian_poker.labels import is_date_or_time, read_round_id
from russian_poker.moments import Key


class Recurrence(Enum):
    REPEAT = auto()  # The same record, as in exports that overlap.
    CONFLICT = auto()  # Another record of the same deal: a correction, or a round paid twice.
    REUSED_ID = auto()  # Another deal, as when ids start again each day.


# A million of these are kept, so each is three numbers: the deal, the record and its place.
_ENTRY = struct.Struct("3q")
_MOST_KEYS_FOR_AN_ID = 400  # A year of days. Any more are still matched, but only exactly.


class SeenRounds:
    """Keeps Python's own 64-bit hashes, which are keyed anew in each run, and never the text."""

    def __init__(self) -> None:
        self._by_id: dict[int, bytes] = {}
        self._later_deals: dict[int, bytes] = {}
        self._conflicting: dict[int, int] = {}
        # The keys of rounds with no card seen: by which of their labels are given, then by id.
        self._unseen: defaultdict[tuple[bool, ...], dict[int, list[Key]]] = defaultdict(dict)

    def enter(self, brief: AuditBrief, place: int) -> tuple[Recurrence, int] | None:
        """How the round has come before, and the place where it did. None if it is new."""
        if not (
            as_read := read_round_id(brief.round_id)
        ):  # Two rounds of mucked hands can be alike.
            return None
        round_id = hash(as_read)
        told_by = (
            brief.deal if isinstance(brief.deal, str) else self._agreeing(round_id, brief.deal)
        )
        labels = frozenset(
            (name, value)
            for name, value in brief.labels.items()
            if name not in brief.varying and not is_date_or_time(name)
        )
        deal = hash((round_id, told_by))
        record = hash((brief.digest_as_read, brief.paid, labels, brief.moment))
        entry = _ENTRY.pack(deal, record, place)

        earlier = self._by_id.setdefault(round_id, entry)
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

    def _agreeing(self, round_id: int, key: Key) -> Key:
        """An earlier round's key that differs from this one only in its blanks, or else this."""
        given = tuple(map(bool, key))
        for other in self._unseen.keys() - {given}:
            for earlier in self._unseen[other].get(round_id, ()):
                if all(a == b or not (a and b) for a, b in zip(key, earlier, strict=True)):
                    return earlier
        if len(keys := self._unseen[given].setdefault(round_id, [])) < _MOST_KEYS_FOR_AN_ID:
            keys.append(tuple(map(sys.intern, key)))
        return key
