"""Finds the rounds of a batch that come twice: repeats, conflicts and reused ids."""

import struct
import sys
from collections import defaultdict
from collections.abc import Collection, Hashable
from enum import Enum, auto
from operator import attrgetter

from msgspec import Struct

from russian_poker.documents.answers import Audited
from russian_poker.game.cards import UNSEEN, Card
from russian_poker.game.round import Round
from russian_poker.labels import (
    ROUND_KEY,
    digest_as_read,
    is_date_or_time,
    read_name,
    read_round_id,
)
from russian_poker.moments import Key, Moment, key_of, moment_of

# A million rounds may be kept, so each is three numbers: its deal, its record and its number.
_ENTRY = struct.Struct("3q")
_MOST_KEYS_FOR_AN_ID = 400  # A year of days. Any more are still matched, but only exactly.


class Recurrence(Enum):
    REPEAT = auto()  # The same record, as in exports that overlap.
    CONFLICT = auto()  # Another record of the same deal: a correction, or a round paid twice.
    REUSED_ID = auto()  # Another deal, as when ids start again each day.


class RoundIdentity(Struct, frozen=True, gc=False):
    """What two audited rounds are compared by, the same however their names are spelled."""

    round_id: str
    deal: str | Key  # Its cards or, if none was seen, the labels of the round key.
    record: Hashable  # All that was recorded of it: the play, the payments and the labels.


def deal_of(round: Round) -> list[Card] | None:
    """Returns the cards that identify a deal: the dealer's, or else the first hand seen whole."""
    boxes = sorted(round.boxes, key=attrgetter("number"))
    for cards in round.dealer.cards, *[box.cards for box in boxes]:
        if cards and UNSEEN not in cards:
            return sorted(cards)
    return None


def identity_of(
    answer: Audited,
    round_key: tuple[str, ...] = ROUND_KEY,
    ignored_labels: Collection[str] = (),
    moment: Moment | None = None,
) -> RoundIdentity | None:
    """Returns a round's identity, or None without an id: such rounds can be alike by chance."""
    round = answer.round
    if not (round_id := read_round_id(round.round_id)):
        return None
    paid = ""  # Each box's measure, with its figure unless that follows from the digest.
    for audited in answer.audit.boxes:
        recorded = audited.box.recorded
        paid += recorded.measure if recorded else "-"
        if audited.difference or not audited.due:
            paid += str(recorded and recorded.amount)
    labels = frozenset(
        (name, read_name(value))
        for name, value in round.labels.items()
        if name not in ignored_labels and not is_date_or_time(name)
    )
    record = digest_as_read(round, answer.digest), paid, labels, moment or moment_of(round.labels)
    cards = deal_of(round)
    deal = "".join(cards) if cards else key_of(round.labels, round_key)
    return RoundIdentity(round_id, deal, record)


class SeenRounds:
    """The audited rounds so far, kept as Python's 64-bit hashes, which differ in each run."""

    def __init__(self) -> None:
        self._by_id: dict[int, bytes] = {}  # The first round with each id.
        self._later_deals: dict[int, bytes] = {}  # The first of each deal that reused an id.
        self._conflicting: dict[int, int] = {}  # The number of each record that was a conflict.
        # The keys of rounds with no card seen: by which of their labels are given, then by id.
        self._unseen: defaultdict[tuple[bool, ...], dict[int, list[Key]]] = defaultdict(dict)

    def add(self, round: RoundIdentity, number: int) -> tuple[Recurrence, int] | None:
        """Adds a round. Returns how it came before and that round's number, or None if new."""
        round_id, record = hash(round.round_id), hash(round.record)
        if isinstance(round.deal, str):
            deal = hash((round_id, round.deal))
        else:
            deal = hash((round_id, self._matching_key(round_id, round.deal)))
        entry = _ENTRY.pack(deal, record, number)

        earlier = self._by_id.setdefault(round_id, entry)
        if earlier is entry:
            return None
        first_deal, first_record, first_number = _ENTRY.unpack(earlier)
        if deal != first_deal:
            earlier = self._later_deals.setdefault(deal, entry)
            if earlier is entry:
                return Recurrence.REUSED_ID, first_number
            _, first_record, first_number = _ENTRY.unpack(earlier)

        if record == first_record:
            return Recurrence.REPEAT, first_number
        if record in self._conflicting:
            return Recurrence.REPEAT, self._conflicting[record]
        self._conflicting[record] = number
        return Recurrence.CONFLICT, first_number

    def _matching_key(self, round_id: int, key: Key) -> Key:
        """Returns an earlier key that differs from this one only in its blanks, or else this."""
        given = tuple(map(bool, key))
        for other in self._unseen.keys() - {given}:
            for earlier in self._unseen[other].get(round_id, ()):
                if all(a == b or not (a and b) for a, b in zip(key, earlier, strict=True)):
                    return earlier
        if len(keys := self._unseen[given].setdefault(round_id, [])) < _MOST_KEYS_FOR_AN_ID:
            keys.append(tuple(map(sys.intern, key)))
        return key
