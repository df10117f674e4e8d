"""What a statement is about: a settlement or an audit, of a whole round or of one player's part."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from russian_poker.documents.answers import Answer, Settled
from russian_poker.game.audit.judgement import Certainty, Judgement, judge_box
from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Cards
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.legality.review import review_round
from russian_poker.game.play import Play
from russian_poker.game.round import Round, cards_taken
from russian_poker.game.settlement import BoxSettlement
from russian_poker.i18n.message import say_count

# MERGED closed: The faults that a round's rulings have closed: those that it would have without

_MISDEAL = "misdeal"


def closed_faults(round: Round, still_open: Sequence[Fault]) -> list[Fault]:
    if not _is_ruled_on(round):
        return []
    without_actions = is_too_garbled(round)
    known = {(fault.code, fault.path) for fault in still_open}
    faults = [*_misdeals(round), *review_round(_unruled(round, without_actions)).faults]
    faults = [each for each in faults if not each.is_gap and (each.code, each.path) not in known]
    # Play that stopped for a void round, or for another fault, broke no rule by stopping.
    stopped = {number for fault in faults if not fault.too_soon for number in fault.touches}
    is_cut_short = round.ruling or without_actions
    return [
        fault
        for fault in faults
        if not (fault.too_soon and (is_cut_short or stopped.issuperset(fault.touches)))
    ]


def is_too_garbled(round: Round) -> bool:
    """For its actions to be judged again. Past the end of the deck, every card drawn is a fault."""
    drawn = (len(cards_taken(box)) - len(box.cards) for box in round.boxes)
    return _is_ruled_on(round) and sum(drawn) > len(DECK)


def _is_ruled_on(round: Round) -> bool:
    return bool(round.ruling) or any(box.ruling for box in round.boxes)


def _misdeals(round: Round) -> Iterator[Fault]:
    """Only what is ruled out of play can be recorded with other than five cards, or with none."""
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


def _unruled(round: Round, without_actions: bool) -> Round:
    boxes = tuple(replace(box, ruling=None, cards=_five(box.cards)) for box in round.boxes)
    if without_actions:
        boxes = tuple(replace(box, actions=()) for box in boxes)
    dealer = replace(round.dealer, cards=_five(round.dealer.cards))
    return replace(round, ruling=None, dealer=dealer, boxes=boxes)


def _five(cards: Cards) -> Cards:
    """A misdeal is no hand, so nothing is judged by its cards."""
    return cards if len(cards) == HAND_SIZE else (UNSEEN,) * HAND_SIZE


# MERGED subject: What a statement is about: a settlement or an audit, of a whole round or of one


class JudgedBox(BoxAudit, frozen=True, kw_only=True):
    """A box's audit, with the causes and the debt that a statement tells of it."""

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
    is_garbled = is_too_garbled(round)
    if isinstance(answer, Settled):
        settlement, closed = answer.settlement, closed_faults(round, ())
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
        closed=closed_faults(round, review.faults),
        plays=[reviewed.play for reviewed in review.in_play],
        is_garbled=is_garbled,
    )
