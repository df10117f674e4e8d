"""The top of an audit: who owes whom, the likely reason, and whatever is in doubt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import Audit, BoxAudit, BoxVerdict, Verdict
from russian_poker.game.round import Round
from russian_poker.papers.statements.balances import (
    MISRECORDED,
    by_player,
    debt,
    difference_over,
    is_in_doubt,
    numbers_of,
)
from russian_poker.papers.statements.irregular import first_of
from russian_poker.papers.statements.wording import grouped, player_name, readable


class Headline(Struct, frozen=True):
    tone: str
    status: str
    sentences: Sequence[str]
    reasons: Sequence[str] = ()


def audit_headline(audit: Audit) -> Headline:
    round, faults = audit.round, audit.review.faults
    debts = [sentence for held in by_player(audit.boxes) for sentence in _debts(round, held)]
    doubts = [*_doubts(audit.boxes)]
    mispaid = [audited for audited in audit.boxes if audited.difference]
    if audit.verdict is Verdict.IRREGULAR:
        tone, status = "irregular", "Irregular"
    elif not all(map(is_in_doubt, mispaid)):
        tone, status = "mispaid", "Mispaid"
    elif mispaid or doubts:
        tone, status = "doubt", "In doubt" if mispaid else "Partly checked"
    else:
        tone, status = "correct", "Correct"

    void = ["The round is void."] if round.ruling else []
    reasons = [first_of(faults)] if faults else []
    reasons += [_reason(round, audited) for audited in mispaid]
    right = [each for each in audit.boxes if each.difference == 0 and each.stakes_checked]
    if right and tone != "correct":
        reasons.append(f"{_subject(right, 'was', 'were')} paid correctly.")
    return Headline(tone, status, [*void, *([*debts, *doubts] or ["Nothing is owed."])], reasons)


def _debts(round: Round, held: Sequence[BoxAudit]) -> Iterator[str]:
    """One player's balance, without the boxes on which it cannot be stated for certain."""
    box = held[0].box
    certain = [each for each in held if each.difference is not None and not is_in_doubt(each)]
    if difference := difference_over(certain):
        lead = f"On {numbers_of(certain)}," if len(certain) < len(held) else ""
        yield debt(round, box, difference, lead)
    elif mispaid := [audited for audited in certain if audited.difference]:
        yield f"The mistakes on {numbers_of(mispaid)} cancel out for {player_name(box)}."


def _doubts(boxes: Sequence[BoxAudit]) -> Iterator[str]:
    if unruled := [each for each in boxes if each.rulings]:
        yield f"{_subject(unruled, 'needs', 'need')} a ruling."
    if any(each.due is None and not each.rulings for each in boxes):  # A box number repeats.
        yield "The record must be corrected."
    if misrecorded := [*filter(is_in_doubt, boxes)]:
        yield f"{numbers_of(misrecorded).capitalize()} may have been paid correctly."
    if unchecked := [each for each in boxes if each.verdict is BoxVerdict.UNCHECKED]:
        yield f"{_subject(unchecked, 'was', 'were')} not checked."
    if payouts := [each for each in boxes if each.expected is not None and not each.stakes_checked]:
        yield f"Only the winnings were checked on {numbers_of(payouts)}."


def _reason(round: Round, audited: BoxAudit) -> str:
    box, causes, difference = audited.box, audited.causes, audited.difference or 0
    if is_in_doubt(audited):
        otherwise = debt(round, box, difference, lead="If the record is right after all,")
        slip = readable(str(causes[0].detail)[29:-1])
        return f"On box {box.number}, it seems the table {slip}. {otherwise}"
    finding = f"Box {box.number} was {audited.verdict} by {grouped(abs(difference))}."
    if not causes:
        return f"{finding} No single known mistake explains it."
    likely, *others = causes
    reason = f"{finding} Likely reason: the table {readable(str(likely.detail)[29:-1])}."
    for cause in others:
        if MISRECORDED in (cause.code, likely.code):
            return f"{reason} Or it {readable(str(cause.detail)[29:-1])}."
    return f"{reason} Another mistake would give the same figure." if others else reason


def _subject(boxes: Sequence[BoxAudit], one: str, several: str) -> str:
    return f"{numbers_of(boxes).capitalize()} {several if boxes[1:] else one}"
