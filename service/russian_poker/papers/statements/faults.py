"""Where each fault is told. A garbled record can have thousands, which no one would read."""

from collections.abc import Sequence

from russian_poker.game.faults import Fault
from russian_poker.game.round import Box, Round
from russian_poker.words.message import Message, say_count, sentences

_MOST_LISTED = 10


class FaultsByBox:
    def __init__(self, round: Round, faults: Sequence[Fault]) -> None:
        # By identity, since a record may hold the same box twice.
        self._lying_in: dict[int, list[Message]] = {}
        for fault in faults:
            self._lying_in.setdefault(id(box_at_fault(round, fault)), []).append(fault.detail)

    def __getitem__(self, box: Box | None) -> Sequence[Message]:
        """With no box, those of the dealer and of the whole table."""
        return self._lying_in.get(id(box), ())


def box_at_fault(round: Round, fault: Fault) -> Box | None:
    path = fault.path
    return round.boxes[int(path[1])] if len(path) > 1 and path[0] == "boxes" else None


def first_few(faults: Sequence[Message], each_as: Message | None = None) -> list[Message]:
    """`each_as` is a sentence to put each {fault} in."""
    few = [each_as.with_values(fault=each) if each_as else each for each in faults[:_MOST_LISTED]]
    if more := len(faults) - len(few):
        few.append(
            say_count("There is {count} more fault.", "There are {count} more faults.", more)
        )
    return few


def one_of_faults(fault: Fault, count: int) -> Message:
    if count == 1:
        return fault.detail
    more = say_count("This is one of {count} fault.", "This is one of {count} faults.", count)
    return sentences(fault.detail, more)
