"""What a statement is about: a settlement or an audit, of a whole round or of one player's part.

For one player, the others' boxes are removed here, before any sentence is written.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from russian_poker.documents.answers import Answer, Settled
from russian_poker.documents.problems import INVALID, Problem
from russian_poker.game.audit.judgement import Certainty, Judgement, judge_box
from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Cards
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.legality.review import review_round
from russian_poker.game.play import Play
from russian_poker.game.round import Box, Round, cards_taken
from russian_poker.game.settlement import BoxSettlement
from russian_poker.i18n.message import all_of, say, say_count
from russian_poker.labels import read_player, usual_label
from russian_poker.statements.cards import cards_at_fault, dealt_rows

_MISDEAL = "misdeal"
_PLAYER = "player"
_CARD_HELD_BY_ANOTHER = say("A card appears twice in the record of this round.")


class JudgedBox(BoxAudit, frozen=True, kw_only=True):
    """A box's audit, with the causes and the debt that a statement shows."""

    judgement: Judgement

    @property
    def is_in_doubt(self) -> bool:
        return self.judgement.certainty is Certainty.IN_DOUBT


class Subject(Struct, frozen=True):
    round: Round
    dealer: DealerPlay | None
    settled: Sequence[BoxSettlement] = ()  # It has either these,
    audited: Sequence[JudgedBox] = ()  # or these.
    faults: Sequence[Fault] = ()
    closed: Sequence[Fault] = ()  # By a ruling.
    plays: Sequence[Play] = ()  # Of an audit's boxes in play, irregular or not.
    is_garbled: bool = False  # So `closed` has no fault of an action.
    is_for_player: bool = False  # So the staff's notes are left out.
    omits_players: bool = False  # Others played too.


def subject_of(answer: Answer, *, from_log: bool) -> Subject:
    round = answer.round
    is_garbled = _is_too_garbled(round)
    if isinstance(answer, Settled):
        settlement, closed = answer.settlement, _closed_faults(round, ())
        return Subject(
            round, settlement.dealer, settlement.boxes, closed=closed, is_garbled=is_garbled
        )
    review = answer.audit.review
    return Subject(
        round,
        review.dealer,
        audited=[
            JudgedBox(*astuple(each), judgement=judge_box(each, from_log=from_log))
            for each in answer.audit.boxes
        ],
        faults=review.faults,
        closed=_closed_faults(round, review.faults),
        plays=[reviewed.play for reviewed in review.in_play],
        is_garbled=is_garbled,
    )


def for_player(subject: Subject, number: int) -> Subject:
    """Returns the part of the subject that belongs to whoever plays that box."""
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


def player_of(box: Box) -> str | int:
    """Returns a key for the box's player, however the name is spaced or composed."""
    return read_player(box.player) or box.number


def box_at_fault(round: Round, fault: Fault) -> Box | None:
    path = fault.path
    return round.boxes[int(path[1])] if len(path) > 1 and path[0] == "boxes" else None


def _closed_faults(round: Round, still_open: Sequence[Fault]) -> list[Fault]:
    """Returns the faults that rulings closed: those that the round would have without them."""
    if not _is_ruled_on(round):
        return []
    without_actions = _is_too_garbled(round)
    known = {(fault.code, fault.path) for fault in still_open}
    faults = [*_misdeals(round), *review_round(_without_rulings(round, without_actions)).faults]
    faults = [each for each in faults if not each.is_gap and (each.code, each.path) not in known]
    # Play that stopped for a void round, or for another fault, broke no rule by stopping.
    stopped = {number for fault in faults if not fault.too_soon for number in fault.touches}
    is_cut_short = round.ruling or without_actions
    return [
        fault
        for fault in faults
        if not (fault.too_soon and (is_cut_short or stopped.issuperset(fault.touches)))
    ]


def _is_too_garbled(round: Round) -> bool:
    """Whether a ruled round drew more than a deck, so that every further card would be a fault."""
    drawn = (len(cards_taken(box)) - len(box.cards) for box in round.boxes)
    return _is_ruled_on(round) and sum(drawn) > len(DECK)


def _is_ruled_on(round: Round) -> bool:
    return bool(round.ruling) or any(box.ruling for box in round.boxes)


def _misdeals(round: Round) -> Iterator[Fault]:
    """Yields a fault for each hand dealt too few or too many cards, as a ruling allows."""
    if (count := len(round.dealer.cards)) not in (0, HAND_SIZE):
        detail = say_count(
            "The dealer is recorded with {count} card, not five.",
            "The dealer is recorded with {count} cards, not five.",
            count,
        )
        yield Fault(_MISDEAL, ("dealer", "cards"), detail)
    for index, box in enumerate(round.boxes):
        if len(box.cards) not in (0, HAND_SIZE):
            detail = say_count(
                "Box {box} is recorded with {count} card, not five.",
                "Box {box} is recorded with {count} cards, not five.",
                len(box.cards),
                box=box.number,
            )
            yield Fault(_MISDEAL, ("cards",), detail).of_box(index, box)


def _without_rulings(round: Round, without_actions: bool) -> Round:
    boxes = tuple(replace(box, ruling=None, cards=_five_cards(box.cards)) for box in round.boxes)
    if without_actions:
        boxes = tuple(replace(box, actions=()) for box in boxes)
    dealer = replace(round.dealer, cards=_five_cards(round.dealer.cards))
    return replace(round, ruling=None, dealer=dealer, boxes=boxes)


def _five_cards(cards: Cards) -> Cards:
    """Replaces a misdealt hand with five unseen cards, so that nothing is judged by it."""
    return cards if len(cards) == HAND_SIZE else (UNSEEN,) * HAND_SIZE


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
    """Yields the faults that touch the player's boxes, with paths into a round of only those."""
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
