"""The top of an audit: who owes whom, the likely reason, and whatever is in doubt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import BoxAudit, BoxVerdict
from russian_poker.papers.statements.boxes import PAID_BEFORE_THE_RULING
from russian_poker.papers.statements.debts import (
    MISRECORDED,
    addable,
    by_player,
    debt,
    debt_if_recorded_rightly,
    debt_on,
    difference_over,
    is_down_to_a_ruling,
    is_in_doubt,
    numbers_of,
    owed,
)
from russian_poker.papers.statements.faults import one_of_faults
from russian_poker.papers.statements.subject import Subject
from russian_poker.words.message import Message, say, say_as, say_count, sentences


class Headline(Struct, frozen=True):
    tone: str
    status: Message
    sentences: Sequence[Message]
    reasons: Sequence[Message] = ()


def audit_headline(subject: Subject) -> Headline:
    round, boxes, faults = subject.round, subject.audited, subject.faults
    debts = [each for held in by_player(boxes) for each in _debts(held, round.currency)]
    doubts = [*_doubts(boxes)]
    mispaid = [audited for audited in boxes if audited.difference]
    certain = [audited for audited in mispaid if not is_in_doubt(audited)]
    if faults:
        tone, status = "irregular", say_as("a round's verdict", "Irregular.")
    elif certain and all(map(is_down_to_a_ruling, certain)):
        tone, status = "irregular", say_as("a round's verdict", "Ruled on.")
    elif certain:
        tone, status = "mispaid", say_as("a round's verdict", "Mispaid.")
    elif mispaid:
        tone, status = "doubt", say_as("a round's verdict", "In doubt.")
    elif all(audited.difference is None for audited in boxes):
        tone, status = "doubt", say_as("a round's verdict", "Not checked.")
    elif doubts:
        tone, status = "doubt", say_as("a round's verdict", "Partly checked.")
    else:
        tone, status = "correct", say_as("a round's verdict", "Correct.")

    void = [say("The round is void.")] if round.ruling else []
    reasons = [one_of_faults(faults[0], len(faults))] if faults else []
    reasons += [sentences(*_reason(audited, round.currency)) for audited in mispaid]
    right = [each for each in boxes if each.difference == 0 and each.stakes_checked]
    if right and tone != "correct":
        reasons.append(
            say_count(
                "Box {boxes} was paid correctly.",
                "Boxes {boxes} were paid correctly.",
                len(right),
                boxes=numbers_of(right),
            )
        )
    balance = [*debts, *doubts] or [say("Nothing is owed.")]
    return Headline(tone, status, [*void, *balance], reasons)


def _debts(held: Sequence[BoxAudit], currency: str | None) -> Iterator[Message]:
    """One player's balance, without the boxes on which it cannot be stated for certain."""
    for certain in addable([each for each in held if not is_in_doubt(each)]):
        box = certain[0].box
        if difference := difference_over(certain):
            if box.player and len(certain) < len(held):
                yield debt_on(certain, box.player, currency)
            else:
                yield debt(box, difference, currency)
        elif box.player and (mispaid := [audited for audited in certain if audited.difference]):
            yield say(
                "The differences on boxes {boxes} cancel out for {player}.",
                boxes=numbers_of(mispaid),
                player=box.player,
            )


def _doubts(boxes: Sequence[BoxAudit]) -> Iterator[Message]:
    if unruled := [each for each in boxes if each.rulings]:
        yield say_count(
            "Box {boxes} needs a ruling.",
            "Boxes {boxes} need a ruling.",
            len(unruled),
            boxes=numbers_of(unruled),
        )
    if any(each.due is None and not each.rulings for each in boxes):  # A box number repeats.
        yield say("The record must be corrected.")
    if misrecorded := [*filter(is_in_doubt, boxes)]:
        yield say_count(
            "Box {boxes} may have been paid correctly.",
            "Boxes {boxes} may have been paid correctly.",
            len(misrecorded),
            boxes=numbers_of(misrecorded),
        )
    if unchecked := [each for each in boxes if each.verdict is BoxVerdict.UNCHECKED]:
        yield say_count(
            "Box {boxes} was not checked.",
            "Boxes {boxes} were not checked.",
            len(unchecked),
            boxes=numbers_of(unchecked),
        )
    if payouts := [each for each in boxes if each.expected is not None and not each.stakes_checked]:
        yield say_count(
            "Only the winnings were checked on box {boxes}.",
            "Only the winnings were checked on boxes {boxes}.",
            len(payouts),
            boxes=numbers_of(payouts),
        )


def _reason(audited: BoxAudit, currency: str | None) -> Iterator[Message]:
    box, difference = audited.box.number, audited.difference or 0
    amount = owed(audited.box, difference)
    if is_in_doubt(audited):
        yield say("Box {box} seems to be only wrongly recorded.", box=box)
        yield audited.causes[0].detail
        yield debt_if_recorded_rightly(audited.box, difference, currency)
        return
    is_ruled = is_down_to_a_ruling(audited)
    if is_ruled and difference > 0:
        yield say("The ruling takes back {amount} from box {box}.", box=box, amount=amount)
    elif is_ruled:
        yield say("The ruling gives box {box} a further {amount}.", box=box, amount=amount)
    elif difference > 0:
        yield say("Box {box} was overpaid by {amount}.", box=box, amount=amount)
    else:
        yield say("Box {box} was underpaid by {amount}.", box=box, amount=amount)
    if not audited.causes:
        yield PAID_BEFORE_THE_RULING if is_ruled else say("No single known mistake explains it.")
        return
    likely, *others = audited.causes
    yield likely.detail
    # Where the record alone may be wrong, both readings are given.
    if rivals := [cause for cause in others if MISRECORDED in (cause.code, likely.code)]:
        yield say("There is another reading.")
        yield rivals[0].detail
    elif others and not is_ruled:
        yield say("Another mistake would give the same figure.")
