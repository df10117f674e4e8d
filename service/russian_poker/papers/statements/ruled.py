"""What a statement says of a ruling that was made: the rule broken, the ruling and its reason."""

from collections.abc import Iterator

from russian_poker.game.faults import Fault
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Round
from russian_poker.papers.statements.names import RULINGS
from russian_poker.papers.statements.subject import Subject, box_at_fault
from russian_poker.words.message import Message, say, sentences


def round_remarks(subject: Subject) -> Iterator[Message]:
    round = subject.round
    for fault in subject.closed:
        if _only_box(round, fault) is None:
            yield say("Rule broken, and ruled on: {fault}", fault=fault.detail)
    if round.reason:
        yield _reason_given(subject, round.reason)


def box_remarks(subject: Subject, box: Box) -> Iterator[Message]:
    for fault in subject.closed:
        if _only_box(subject.round, fault) is box:
            yield say("Rule broken: {fault}", fault=fault.detail)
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


def _only_box(round: Round, fault: Fault) -> Box | None:
    """A fault that touches several boxes may lie in one that needed no ruling itself."""
    return box_at_fault(round, fault) if len(fault.touches) == 1 else None


def _reason_given(subject: Subject, reason: str) -> Message:
    if subject.is_private:  # Free text could tell of anyone's cards or money.
        return say("The reason given is on the house's statement of the whole round.")
    return say("Reason given: {reason}", reason=reason)
