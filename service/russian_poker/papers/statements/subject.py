"""What a statement is about: a settlement or an audit, of a whole round or of one player's part."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple

from russian_poker.formats.results import Answer, Settled
from russian_poker.game.audit.judgement import Certainty, Judgement, judge_box
from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.play import Play
from russian_poker.game.round import Round
from russian_poker.game.settlement import BoxSettlement
from russian_poker.papers.statements.closed import closed_faults, is_too_garbled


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
