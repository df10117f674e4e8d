"""The rulings that would close an irregular box: what each pays, and who must then pay whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import RulingFigure
from russian_poker.game.faults import Fault
from russian_poker.game.ledger import Result, Totals
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Measure, Round
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, Message, say, say_count, sentences
from russian_poker.rendering.formatters import in_currency, in_measure
from russian_poker.statements.debts import is_by_payout, owed
from russian_poker.statements.names import RULINGS
from russian_poker.statements.subject import Subject

# MERGED choices: The rulings that would close an irregular box: what each pays, and who must the

# They avoid "due", which a player reads as what is still to be paid.
_AGAINST_THE_RECORD: dict[Measure, Message] = {
    "net": say("The player's result comes to {due}, and the table settled it as {paid}."),
    "total_return": say(
        "Winnings and returned stakes come to {due}, and the table has handed over {paid}."
    ),
    "payout": say("The winnings come to {due}, and the table has paid {paid}."),
}


class Choice(Struct, frozen=True):
    name: Value
    debt: Message  # Who must hand what to whom.
    working: Sequence[Message]  # How that is worked out.


def choice_of(box: Box, figure: RulingFigure, currency: str | None) -> Choice:
    return Choice(
        Capitalized(RULING_NAMES[figure.ruling]),
        sentences(*_debt(box, figure, currency)),
        [*_working(box, figure)],
    )


def _working(box: Box, figure: RulingFigure) -> Iterator[Message]:
    """Yields what the ruling means, what the hand then wins and loses, and what was paid."""
    yield RULINGS[figure.ruling]
    yield from (line.note for line in figure.lines if line.result is not Result.RETURNED)
    if (recorded := box.recorded) and figure.expected is not None:
        yield _AGAINST_THE_RECORD[recorded.measure].with_values(
            due=in_measure(recorded.measure, figure.expected),
            paid=in_measure(recorded.measure, recorded.amount),
        )


def _debt(box: Box, figure: RulingFigure, currency: str | None) -> Iterator[Message]:
    difference = figure.difference
    amount = owed(box, difference or 0, currency)
    if difference is None:
        yield _result(figure.totals, currency)
    elif difference > 0:
        yield say("The player owes the house {amount}.", amount=amount)
    elif difference < 0:
        yield say("The house owes {amount} to the player.", amount=amount)
    elif not is_by_payout(box):
        yield say("Nothing more is owed.")
    elif figure.expected:
        yield say("The winnings have been paid in full.")
    else:
        yield say("There are no winnings.")
    if is_by_payout(box):
        yield _whose_stakes(figure.totals, currency)


def _whose_stakes(due: Totals, currency: str | None) -> Message:
    back = due.total_return - due.payout
    if back == due.staked:
        whose = say("The {staked} staked belongs to the player.")
    elif back:
        whose = say(
            "Of the {staked} staked, {back} belongs to the player and the rest to the house.",
            back=in_currency(back, currency),
        )
    else:
        whose = say("The {staked} staked belongs to the house.")
    return whose.with_values(staked=in_currency(due.staked, currency))


def _result(due: Totals, currency: str | None) -> Message:
    """With no payment on record, no debt can be named."""
    amount = in_currency(abs(due.net), currency)
    if due.net > 0:
        return say("The player wins {amount}.", amount=amount)
    if due.net < 0:
        return say("The player loses {amount}.", amount=amount)
    return say("The player neither wins nor loses.")


# MERGED faults: Where each fault is told. A garbled record can have thousands, which no one woul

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


# MERGED ruled: What a statement says of a ruling that was made: the rule broken, the ruling and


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
