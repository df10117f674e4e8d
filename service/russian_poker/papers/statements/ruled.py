"""What a statement says of a ruling that was made: the rule broken, the ruling and its reason."""

from collections.abc import Iterator

from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box
from russian_poker.papers.statements.faults import box_at_fault, first_few
from russian_poker.papers.statements.names import RULINGS
from russian_poker.papers.statements.subject import Subject
from russian_poker.words.message import Message, say, sentences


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
    """One that touches several boxes is the round's: it may lie in a box that needed no ruling."""
    return [
        fault.detail
        for fault in subject.closed
        if box is (box_at_fault(subject.round, fault) if len(fault.touches) == 1 else None)
    ]


def _reason_given(subject: Subject, reason: str) -> Message:
    if subject.is_for_player:  # Free text could tell of anyone's cards or money.
        return say("The reason given is on the house's statement of the whole round.")
    return say("Reason given: {reason}", reason=reason)
