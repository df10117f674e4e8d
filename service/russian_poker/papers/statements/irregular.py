"""A box that broke the rules: what it staked and was paid, its faults, and how to close it."""

from collections.abc import Iterator, Sequence

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.faults import Fault
from russian_poker.game.round import ActionType, Box, Round
from russian_poker.papers.statements.balances import debt
from russian_poker.papers.statements.boxes import (
    ITEMS,
    RULINGS,
    BoxSection,
    Entry,
    Finding,
    Remark,
    ruling_remarks,
    sum_entry,
)
from russian_poker.papers.statements.cards import Marks, dealt_rows
from russian_poker.papers.statements.wording import grouped, in_measure, readable, spoken

_ACTIONS = {
    ActionType.BUY_SIXTH: "bought a sixth card",
    ActionType.EXCHANGE: "exchanged",
    ActionType.FOLD: "folded",
    ActionType.BET: "bet",
    ActionType.INSURE: "insured",
    ActionType.BUY_GAME: "bought a game",
}
_CHOOSE_A_RULING = (
    "Next: if the record is wrong, correct it. Otherwise a supervisor chooses one of these rulings."
)
_CORRECT_THE_RECORD = "Next: correct the record. No ruling can close this box as it stands."


def irregular_section(
    round: Round, audited: BoxAudit, faults: Sequence[Fault], offending: Marks
) -> BoxSection:
    box = audited.box
    actions = ", then ".join(_ACTIONS[action.type] for action in box.actions) or "did not act"
    return BoxSection(
        box,
        "Irregular",
        "irregular",
        dealt_rows(box, offending),
        [*_placed(audited)],
        Finding(
            "irregular", "This box cannot be settled as recorded.", _faults(round, box, faults)
        ),
        remarks=[f"The player {actions}.", *ruling_remarks(round, box)],
        rulings=[*_rulings(round, audited)],
        next_step=_CHOOSE_A_RULING if audited.rulings else _CORRECT_THE_RECORD,
    )


def faults_of(round: Round, box: Box | None, faults: Sequence[Fault]) -> list[Remark]:
    """Those that lie in this box. With no box, those of the dealer and of the whole table."""
    return [
        Remark(readable(str(fault.detail)), fault.pointer)
        for fault in faults
        if _box_at_fault(round, fault) is box
    ]


def first_of(faults: Sequence[Fault]) -> str:
    more = f" This is one of {len(faults)} faults." if faults[1:] else ""
    return readable(str(faults[0].detail)) + more


def _box_at_fault(round: Round, fault: Fault) -> Box | None:
    match fault.path:
        case ("boxes", int(index), *_):
            return round.boxes[index]
    return None


def _faults(round: Round, box: Box, faults: Sequence[Fault]) -> list[Remark]:
    remarks = faults_of(round, box, faults)
    elsewhere = [
        fault
        for fault in faults
        if box.number in fault.touches and _box_at_fault(round, fault) is not box
    ]
    if elsewhere:
        remarks.append(Remark(f"A fault elsewhere touches it. {first_of(elsewhere)}"))
    return remarks


def _placed(audited: BoxAudit) -> Iterator[Entry]:
    for line in audited.placed:
        yield Entry("placed", ITEMS[line.item], grouped(line.stake))
    yield Entry("sum", "Staked", grouped(sum(line.stake for line in audited.placed)))
    if recorded := audited.box.recorded:
        yield sum_entry(recorded.measure, "paid", recorded.amount)
    else:
        yield Entry("sum", "Paid", "not recorded")


def _rulings(round: Round, audited: BoxAudit) -> Iterator[Entry]:
    box = audited.box
    measure = box.recorded.measure if box.recorded else "net"
    for figure in audited.rulings:
        note = RULINGS[figure.ruling]
        if figure.difference is not None:
            note += " " + debt(round, box, figure.difference, lead="Then")
        due = in_measure(measure, getattr(figure.totals, measure))
        name = figure.ruling.capitalize()
        yield Entry(figure.ruling, name, due, result=f"{spoken(measure)} due", note=note)
