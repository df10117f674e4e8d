"""The sentences about a round's faults, and about the rulings that closed them.

A garbled record can have thousands of faults, so only the first few are listed.
"""

from collections.abc import Iterator, Sequence

from russian_poker.game.faults import Fault
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Round
from russian_poker.i18n.message import Message, say, say_count, sentences
from russian_poker.statements.names import RULINGS
from russian_poker.statements.subject import Subject, box_at_fault

_MOST_LISTED = 10


class FaultsByBox:
    def __init__(self, round: Round, faults: Sequence[Fault]) -> None:
        # By identity, since a record may hold the same box twice.
        self._by_box: dict[int, list[Message]] = {}
        for fault in faults:
            self._by_box.setdefault(id(box_at_fault(round, fault)), []).append(fault.detail)

    def __getitem__(self, box: Box | None) -> Sequence[Message]:
        """Returns a box's faults or, for None, those of the dealer and the whole table."""
        return self._by_box.get(id(box), ())


def first_few(faults: Sequence[Message], each_as: Message | None = None) -> list[Message]:
    """Returns the first faults and a count of the rest, each as the {fault} of `each_as`."""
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


def round_remarks(subject: Subject) -> Iterator[Message]:
    yield from first_few(_closed_in(subject, None), say("Rule broken, and ruled on: {fault}"))
    if subject.is_garbled:
        yield say(
            "The record has more cards drawn than a deck holds, "
            "so the actions that a ruling closed are not judged here."
        )
    if subject.round.reason:
        yield _reason_given(subject, subject.round.reason)


def box_remarks(subject: Subject, box: Box) -> Iterator[Message]:
    yield from first_few(_closed_in(subject, box), say("Rule broken: {fault}"))
    if box.ruling and subject.round.ruling:
        yield say(
            "The round's ruling overrides this box's own, which was {ruling}.",
            ruling=RULING_NAMES[box.ruling],
        )
    elif box.ruling:
        yield sentences(
            say("Ruling: {ruling}.", ruling=RULING_NAMES[box.ruling]), RULINGS[box.ruling]
        )
    if box.reason:
        yield _reason_given(subject, box.reason)


def _closed_in(subject: Subject, box: Box | None) -> list[Message]:
    """Returns the closed faults of a box or, for None, of the round.

    One that touches several boxes is the round's, since it may lie in a box that needed no ruling.
    """
    return [
        fault.detail
        for fault in subject.closed
        if box is (box_at_fault(subject.round, fault) if len(fault.touches) == 1 else None)
    ]


def _reason_given(subject: Subject, reason: str) -> Message:
    if subject.is_for_player:  # Free text could tell of anyone's cards or money.
        return say("The reason given is on the house's statement of the whole round.")
    return say("Reason given: {reason}", reason=reason)
