"""One player's part of a round. The others' boxes are taken out before a word is written."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from russian_poker.documents.problems import INVALID, Problem
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.round import Box, Round
from russian_poker.i18n.message import all_of, say, say_count
from russian_poker.labels import usual_label
from russian_poker.statements.cards import cards_at_fault, dealt_rows
from russian_poker.statements.debts import player_of
from russian_poker.statements.rulings import box_at_fault
from russian_poker.statements.subject import Subject

_PLAYER = "player"
_CARD_HELD_BY_ANOTHER = say("A card appears twice in the record of this round.")


def for_player(subject: Subject, number: int) -> Subject:
    """The part of whoever plays that box."""
    round = subject.round
    own = _boxes_of_player(round, number)
    is_alone = len(own) == len(round.boxes)
    # A date or a table is everyone's. Any other label is the staff's, and could be about anyone.
    labels = {name: text for name, text in round.labels.items() if usual_label(name)}
    if is_alone and own[0].player is None and _PLAYER in round.labels:  # It is their only name.
        labels[_PLAYER] = round.labels[_PLAYER]
    return Subject(
        replace(round, boxes=own, labels=labels),
        subject.dealer,
        [each for each in subject.settled if each.box in own],
        [each for each in subject.audited if each.box in own],
        [*dict.fromkeys(_own_faults(round, own, subject.faults))],
        [*dict.fromkeys(_own_faults(round, own, subject.closed))],
        [play for play in subject.plays if play.box in own],
        is_garbled=subject.is_garbled,
        is_for_player=True,
        omits_players=not is_alone,
    )


def _boxes_of_player(round: Round, number: int) -> tuple[Box, ...]:
    numbered = [box for box in round.boxes if box.number == number]
    if not numbered:
        numbers = sorted({box.number for box in round.boxes})
        detail = say_count(
            "This round has no box {box}, only box {boxes}.",
            "This round has no box {box}, only boxes {boxes}.",
            len(numbers),
            box=str(number),
            boxes=all_of(numbers),
        )
        raise Problem(INVALID, detail)
    first, *others = numbered
    if any(box.player is None or player_of(box) != player_of(first) for box in others):
        detail = say(
            "Box {box} appears more than once, so its player is not known. Correct the record.",
            box=number,
        )
        raise Problem(INVALID, detail)
    return tuple(box for box in round.boxes if player_of(box) == player_of(first))


def _own_faults(round: Round, own: Sequence[Box], faults: Sequence[Fault]) -> Iterator[Fault]:
    """Those that touch the player's boxes, with paths into a round that has no others."""
    others = [box for box in round.boxes if box not in own]
    hidden = {card for box in others for row in dealt_rows(box, {}) for card in row.cards}
    numbers = frozenset(box.number for box in own)
    places = {id(box): index for index, box in enumerate(own)}
    for fault in faults:
        if not (touches := numbers.intersection(fault.touches)):
            continue
        box = box_at_fault(round, fault)
        if fault.code is Violation.DUPLICATE_CARD and hidden & cards_at_fault(round, fault):
            yield Fault(fault.code, (), _CARD_HELD_BY_ANOTHER, touches)
        elif id(box) in places:
            yield replace(fault, path=("boxes", places[id(box)], *fault.path[2:]), touches=touches)
        elif box is None:
            yield replace(fault, touches=touches)
        elif fault.code is Violation.DUPLICATE_BOX:
            yield replace(fault, path=(), touches=touches)
