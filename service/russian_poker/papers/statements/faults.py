"""Where each fault is told. A garbled record can have thousands, which no one would read."""

from collections.abc import Sequence

from russian_poker.game.faults import Fault
from russian_poker.game.round import Box, Round
from russian_poker.words.message import Words, say_count, sentences

_MOST_LISTED = 10


class FaultsByBox:
    def __init__(self, round: Round, faults: Sequence[Fault]) -> None:
        # By identity, since a record may hold the same box twice.
        self._lying_in: dict[int, list[Words]] = {}
        for fault in faults:
            self._lying_in.setdefault(id(box_at_fault(round, fault)), []).append(fault.detail)

    def __getitem__(self, box: Box | None) -> Sequence[Words]:
        """With no box, those of the dealer and of the whole table."""
        return self._lying_in.get(id(box), ())


def box_at_fault(round: Round, fault: Fault) -> Box | None:
    path = fault.path
    return round.boxes[int(path[1])] if len(path) > 1 and path[0] == "boxes" else None


def first_few(faults: Sequence[Words]) -> list[Words]:
    if (more := len(faults) - _MOST_LISTED) <= 0:
        return [*faults]
    rest = say_count("There is {count} more fault.", "There are {count} more faults.", more)
    return [*faults[:_MOST_LISTED], rest]


def one_of_faults(fault: Fault, count: int) -> Words:
    if count == 1:
        return fault.detail
    more = say_count("This is one of {count} fault.", "This is one of {count} faults.", count)
    return sentences(fault.detail, more)
