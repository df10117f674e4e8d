"""The top of an audit: who owes whom, the likely reason, and whatever is in doubt."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.judgement import OTHER_MEASURE
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Amount
from russian_poker.i18n.message import Message, say, say_as, say_count, sentences
from russian_poker.statements.boxes import PAID_BEFORE_THE_RULING
from russian_poker.statements.debts import (
    by_player,
    debt,
    debt_groups,
    debt_if_recorded_rightly,
    debt_on,
    debt_under_any_ruling,
    difference_over,
    is_changed_by_ruling,
    numbers_of,
    owed,
)
from russian_poker.statements.faults import one_of_faults
from russian_poker.statements.subject import JudgedBox, Subject


class Headline(Struct, frozen=True):
    css_class: str
    status: Message
    sentences: Sequence[Message]
    reasons: Sequence[Message] = ()


IN_CONFLICT = Headline(
    "doubt",
    say_as("a round's verdict", "In conflict."),
    [say("The log has different records of this round.")],
    [say("This is one of them. No debt can be named until it is known which is right.")],
)


def audit_headline(subject: Subject) -> Headline:
    round, boxes, faults = subject.round, subject.audited, subject.faults
    debts = [each for own_boxes in by_player(boxes) for each in _debts(own_boxes, round.currency)]
    doubts = [*_doubts(boxes)]
    mispaid = [audited for audited in boxes if audited.difference]
    certain = [audited for audited in mispaid if not audited.is_in_doubt]
    if faults:
        css_class, status = "irregular", say_as("a round's verdict", "Irregular.")
    elif certain and all(map(is_changed_by_ruling, certain)):
        css_class, status = "irregular", say_as("a round's verdict", "Ruled on.")
    elif certain:
        css_class, status = "mispaid", say_as("a round's verdict", "Mispaid.")
    elif mispaid:
        css_class, status = "doubt", say_as("a round's verdict", "In doubt.")
    elif all(audited.difference is None for audited in boxes):
        css_class, status = "doubt", say_as("a round's verdict", "Not checked.")
    elif doubts:
        css_class, status = "doubt", say_as("a round's verdict", "Partly checked.")
    else:
        css_class, status = "correct", say_as("a round's verdict", "Correct.")

    void = [say("The round is void.")] if round.ruling else []
    reasons = [one_of_faults(faults[0], len(faults))] if faults else []
    reasons += [sentences(*_reason(audited, round.currency)) for audited in mispaid]
    reasons += [_unverified(audited) for audited in boxes if audited.judgement.unverified]
    right = [each for each in boxes if each.difference == 0 and each.stakes_checked]
    if right and css_class != "correct":
        reasons.append(
            say_count(
                "Box {boxes} was paid correctly.",
                "Boxes {boxes} were paid correctly.",
                len(right),
                boxes=numbers_of(right),
            )
        )
    balance = [*debts, *doubts] or [say("Nothing is owed.")]
    return Headline(css_class, status, [*void, *balance], reasons)


def _debts(own_boxes: Sequence[JudgedBox], currency: str | None) -> Iterator[Message]:
    """Yields what one player is owed and what they owe, without the debts that are in doubt."""
    for boxes in debt_groups(own_boxes):
        box, difference = boxes[0].box, difference_over(boxes)
        if not difference or any(each.is_in_doubt for each in boxes):
            continue
        if box.player and len(boxes) < len(own_boxes):
            yield debt_on(boxes, box.player, currency)
        else:
            yield debt(box, difference, currency)
    for audited in own_boxes:
        if audited.due is None and (least := audited.judgement.difference):
            yield debt_under_any_ruling(audited.box, least, currency)


def _doubts(boxes: Sequence[JudgedBox]) -> Iterator[Message]:
    if unruled := [each for each in boxes if each.rulings]:
        yield say_count(
            "Box {boxes} needs a ruling.",
            "Boxes {boxes} need a ruling.",
            len(unruled),
            boxes=numbers_of(unruled),
        )
    if any(each.due is None and not each.rulings for each in boxes):  # A box number repeats.
        yield say("The record must be corrected.")
    if misrecorded := [each for each in boxes if each.is_in_doubt]:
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


def _unverified(audited: JudgedBox) -> Message:
    return say(
        "Box {box} was paid {amount} more than if it were void, "
        "and the record cannot show whether that was right.",
        box=audited.box.number,
        amount=Amount(audited.judgement.unverified),
    )


def _reason(audited: JudgedBox, currency: str | None) -> Iterator[Message]:
    box, difference = audited.box.number, audited.difference or 0
    amount = owed(audited.box, difference)
    if audited.is_in_doubt:
        yield say("Box {box} seems to be only wrongly recorded.", box=box)
        yield audited.judgement.causes[0].detail
        yield debt_if_recorded_rightly(audited.box, difference, currency)
        return
    is_ruled = is_changed_by_ruling(audited)
    if is_ruled and difference > 0:
        yield say("The ruling takes back {amount} from box {box}.", box=box, amount=amount)
    elif is_ruled:
        yield say("The ruling gives box {box} a further {amount}.", box=box, amount=amount)
    elif difference > 0:
        yield say("Box {box} was overpaid by {amount}.", box=box, amount=amount)
    else:
        yield say("Box {box} was underpaid by {amount}.", box=box, amount=amount)
    if not audited.judgement.causes:
        yield PAID_BEFORE_THE_RULING if is_ruled else say("No single known mistake explains it.")
        return
    likely, *others = audited.judgement.causes
    yield likely.detail
    # Where the record alone may be wrong, both readings are given.
    if alternatives := [cause for cause in others if cause.code == OTHER_MEASURE]:
        yield say("There is another reading.")
        yield alternatives[0].detail
    elif others and not is_ruled:
        yield say("Another mistake would give the same figure.")
