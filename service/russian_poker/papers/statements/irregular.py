"""A box that broke the rules: what it staked and was paid, its faults, and how to close it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.faults import Fault
from russian_poker.game.money import Amount
from russian_poker.game.play import Play
from russian_poker.game.round import Box, Round
from russian_poker.papers.statements.boxes import BoxSection, Entry, Finding, paid_entry
from russian_poker.papers.statements.cards import CardRow, Marks, dealt_rows, hand_row
from russian_poker.papers.statements.choices import choice_of
from russian_poker.papers.statements.names import ACTIONS, ITEMS
from russian_poker.papers.statements.ruled import box_remarks
from russian_poker.papers.statements.subject import Subject, box_at_fault
from russian_poker.words.message import Message, Words, say, say_as, say_count, sentences
from russian_poker.words.values import Listed

_CHOOSE_A_RULING = say("A supervisor chooses one of these rulings, unless the record is wrong.")
_CORRECT_THE_RECORD = say(
    "The record must be corrected. No ruling can close this box as it stands."
)
_UNSETTLED = say("This box cannot be settled as recorded.")


def irregular_section(subject: Subject, audited: BoxAudit, offending: Marks) -> BoxSection:
    round, box = subject.round, audited.box
    play = next((play for play in subject.plays if play.box is box), None)
    return BoxSection(
        box,
        say_as("a box's outcome", "Irregular"),
        "irregular",
        _cards(box, play, offending),
        [*_placed(audited)],
        Finding("irregular", _UNSETTLED, _faults(round, box, subject.faults)),
        remarks=[_actions(box), *box_remarks(subject, box)],
        lead=_CHOOSE_A_RULING if audited.rulings else _CORRECT_THE_RECORD,
        choices=[choice_of(box, figure, round.currency) for figure in audited.rulings],
    )


def faults_of(round: Round, box: Box | None, faults: Sequence[Fault]) -> list[Words]:
    """Those that lie in this box. With no box, those of the dealer and of the whole table."""
    return [fault.detail for fault in faults if box_at_fault(round, fault) is box]


def first_of(faults: Sequence[Fault]) -> Words:
    if not faults[1:]:
        return faults[0].detail
    more = say_count("This is one of {count} fault.", "This is one of {count} faults.", len(faults))
    return sentences(faults[0].detail, more)


def _cards(box: Box, play: Play | None, offending: Marks) -> list[CardRow]:
    """All that the record gives, and the hand that they make if they make one."""
    rows = dealt_rows(box, offending)
    if not (play and play.hand):
        return rows
    hand = hand_row(play.cards, play.hand, ())
    return [*rows, hand] if rows[1:] else [replace(rows[0], caption=hand.caption)]


def _faults(round: Round, box: Box, faults: Sequence[Fault]) -> list[Words]:
    remarks = faults_of(round, box, faults)
    elsewhere = [
        fault
        for fault in faults
        if box.number in fault.touches and box_at_fault(round, fault) is not box
    ]
    if elsewhere:
        remarks.append(sentences(say("A fault elsewhere touches it."), first_of(elsewhere)))
    return remarks


def _actions(box: Box) -> Message:
    if not box.actions:
        return say("The player did not act.")
    actions = Listed([ACTIONS[action.type] for action in box.actions])
    return say("The player's actions, in order: {actions}.", actions=actions)


def _placed(audited: BoxAudit) -> Iterator[Entry]:
    for line in audited.placed:
        yield Entry("placed", ITEMS[line.item], Amount(line.stake))
    yield Entry("sum", say("Staked"), Amount(sum(line.stake for line in audited.placed)))
    if recorded := audited.box.recorded:
        yield paid_entry(recorded)
    else:
        yield Entry("sum", say("Paid"), say("not recorded"))
