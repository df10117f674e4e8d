"""A box that broke the rules: what it staked and was paid, its faults, and how to close it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.game.money import Amount
from russian_poker.game.play import Play
from russian_poker.game.round import Box
from russian_poker.i18n.message import Listed, Message, say, say_as, sentences
from russian_poker.statements.boxes import BoxSection, Entry, Finding, paid_entry
from russian_poker.statements.cards import CardRow, Marks, dealt_rows, hand_row
from russian_poker.statements.debts import is_by_payout
from russian_poker.statements.names import ACTIONS, ITEMS
from russian_poker.statements.rulings import (
    box_at_fault,
    box_remarks,
    choice_of,
    first_few,
    one_of_faults,
)
from russian_poker.statements.subject import JudgedBox, Subject

_CHOOSE_A_RULING = say("A supervisor chooses one of these rulings, unless the record is wrong.")
_CORRECT_THE_RECORD = say(
    "The record must be corrected. No ruling can close this box as it stands."
)
_STAKES_NOT_RECORDED = say("The record has only the winnings, and not who now holds the stakes.")
_UNSETTLED = say("This box cannot be settled as recorded.")


def irregular_section(
    subject: Subject, audited: JudgedBox, own_faults: Sequence[Message], offending: Marks
) -> BoxSection:
    round, box = subject.round, audited.box
    play = next((play for play in subject.plays if play.box is box), None)
    return BoxSection(
        box,
        say_as("a box's outcome", "Irregular"),
        "irregular",
        _cards(box, play, offending),
        [*_placed(audited)],
        Finding("irregular", _UNSETTLED, _faults(subject, box, own_faults)),
        remarks=[_actions(box), *box_remarks(subject, box)],
        lead=_lead(audited),
        choices=[choice_of(box, figure, round.currency) for figure in audited.rulings],
    )


def _lead(audited: JudgedBox) -> Message:
    if not audited.rulings:
        return _CORRECT_THE_RECORD
    if is_by_payout(audited.box):
        return sentences(_STAKES_NOT_RECORDED, _CHOOSE_A_RULING)
    return _CHOOSE_A_RULING


def _cards(box: Box, play: Play | None, offending: Marks) -> list[CardRow]:
    """All that the record gives, and the hand that they make if they make one."""
    rows = dealt_rows(box, offending)
    if not (play and play.hand):
        return rows
    hand = hand_row(play.cards, play.hand, ())
    return [*rows, hand] if rows[1:] else [replace(rows[0], caption=hand.caption)]


def _faults(subject: Subject, box: Box, own: Sequence[Message]) -> list[Message]:
    touching = [fault for fault in subject.faults if box.number in fault.touches]
    elsewhere = (fault for fault in touching if box_at_fault(subject.round, fault) is not box)
    if first := next(elsewhere, None):
        fault = one_of_faults(first, len(touching) - len(own))
        return [*first_few(own), sentences(say("A fault elsewhere touches it."), fault)]
    return first_few(own)


def _actions(box: Box) -> Message:
    if not box.actions:
        return say("The player did not act.")
    actions = Listed([ACTIONS[action.type] for action in box.actions])
    return say("The player's actions, in order: {actions}.", actions=actions)


def _placed(audited: JudgedBox) -> Iterator[Entry]:
    for stake in audited.placed:
        yield Entry("placed", ITEMS[stake.wager.item], Amount(stake.amount))
    yield Entry("sum", say("Staked"), Amount(sum(stake.amount for stake in audited.placed)))
    if recorded := audited.box.recorded:
        yield paid_entry(recorded)
    else:
        yield Entry("sum", say("Paid"), say("not recorded"))
