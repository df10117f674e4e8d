"""A box that broke the rules: what it staked and was paid, its faults, and how to close it."""

from collections.abc import Iterator, Sequence

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.faults import Fault
from russian_poker.game.money import Amount
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Round
from russian_poker.papers.statements.boxes import (
    BoxSection,
    Entry,
    Finding,
    paid_entry,
    ruling_remarks,
)
from russian_poker.papers.statements.cards import Marks, dealt_rows
from russian_poker.papers.statements.debts import debt_if_ruled
from russian_poker.papers.statements.names import ACTIONS, DUE, ITEMS, RULINGS
from russian_poker.papers.statements.subject import Subject, box_at_fault
from russian_poker.papers.values import in_measure
from russian_poker.words.message import Message, Words, say, say_as, say_count, sentences
from russian_poker.words.values import Capitalized, Listed

_CHOOSE_A_RULING = say(
    "Next: if the record is wrong, correct it. Otherwise a supervisor chooses one of these rulings."
)
_CORRECT_THE_RECORD = say("Next: correct the record. No ruling can close this box as it stands.")
_UNSETTLED = say("This box cannot be settled as recorded.")


def irregular_section(subject: Subject, audited: BoxAudit, offending: Marks) -> BoxSection:
    round, faults, box = subject.round, subject.faults, audited.box
    return BoxSection(
        box,
        say_as("a box's outcome", "Irregular"),
        "irregular",
        dealt_rows(box, offending),
        [*_placed(audited)],
        Finding("irregular", _UNSETTLED, _faults(round, box, faults)),
        remarks=[_actions(box), *ruling_remarks(subject, box)],
        rulings=[*_rulings(audited, round.currency)],
        next_step=_CHOOSE_A_RULING if audited.rulings else _CORRECT_THE_RECORD,
    )


def faults_of(round: Round, box: Box | None, faults: Sequence[Fault]) -> list[Words]:
    """Those that lie in this box. With no box, those of the dealer and of the whole table."""
    return [fault.detail for fault in faults if box_at_fault(round, fault) is box]


def first_of(faults: Sequence[Fault]) -> Words:
    if not faults[1:]:
        return faults[0].detail
    more = say_count("This is one of {count} fault.", "This is one of {count} faults.", len(faults))
    return sentences(faults[0].detail, more)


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


def _rulings(audited: BoxAudit, currency: str | None) -> Iterator[Entry]:
    measure = audited.box.recorded.measure if audited.box.recorded else "net"
    for figure in audited.rulings:
        ruling, note = figure.ruling, RULINGS[figure.ruling]
        if figure.difference is not None:
            note = sentences(note, debt_if_ruled(figure.difference, currency))
        due = in_measure(measure, getattr(figure.totals, measure))
        yield Entry(ruling, Capitalized(RULING_NAMES[ruling]), due, result=DUE[measure], note=note)
