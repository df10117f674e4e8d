"""The service's operations, from a decoded request to its answer. Each may raise a `Problem`."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, cast

from marshmallow import ValidationError
from msgspec import Struct

from russian_poker.audit.verdicts import Audit, audit
from russian_poker.game import advice
from russian_poker.game.legality import Review, review_round
from russian_poker.game.legality.findings import Gap
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Rulebook
from russian_poker.game.settlement import Settlement, settle
from russian_poker.wire.digests import round_digest
from russian_poker.wire.problems import INVALID, Error, errors_of, refusal, refusal_of
from russian_poker.wire.schemas.hands import DealerHandSchema, PlayerHandSchema
from russian_poker.wire.schemas.round import RoundSchema
from russian_poker.wire.schemas.values import Text


class Settled(Struct, frozen=True):
    round: Round
    digest: str
    settlement: Settlement


class Audited(Struct, frozen=True):
    round: Round
    digest: str
    audit: Audit
    violations: Sequence[Error]


Answer: TypeAlias = Settled | Audited
OperationName: TypeAlias = Literal["settle", "audit"]
Step: TypeAlias = Callable[[Any], Any]

# The document goes along with the round, since errors point into it.
_Read: TypeAlias = tuple[object, Round]
_Reviewed: TypeAlias = tuple[object, Round, Review]


class Desk:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._round = RoundSchema(rulebook)
        self._player_hand = PlayerHandSchema(rulebook)
        self._dealer_hand = DealerHandSchema(rulebook)

    def steps(self, operation: OperationName) -> Sequence[Step]:
        """From a document to its `Answer`, each step taking what the last one gave."""
        return self._read, self._review, self._audit if operation == "audit" else self._settle

    def answer(self, operation: OperationName, document: object) -> Answer:
        work: Any = document
        for step in self.steps(operation):
            work = step(work)
        return cast(Answer, work)

    def advise_player(self, document: object) -> advice.PlayerAdvice:
        cards, ante, rules = self._player_hand.read_request(document)
        if findings := advice.check_player_cards(cards):
            raise refusal_of(findings, document)
        return advice.advise_player(cards, ante, rules)

    def advise_dealer(self, document: object) -> advice.DealerAdvice:
        cards, draws, rules = self._dealer_hand.read_request(document)
        if findings := advice.check_dealer_cards(cards, draws, rules):
            raise refusal_of(findings, document)
        return advice.advise_dealer(cards, draws, rules)

    def _read(self, document: object) -> _Read:
        return document, self._round.read_request(document)

    def _review(self, read: _Read) -> _Reviewed:
        document, round = read
        return document, round, review_round(round)

    def _settle(self, reviewed: _Reviewed) -> Settled:
        document, round, review = reviewed
        if review.findings or review.dealer is None:
            raise refusal_of(review.findings, document)
        return Settled(round, round_digest(round), settle(round, review.dealer, review.plays))

    def _audit(self, reviewed: _Reviewed) -> Audited:
        document, round, review = reviewed
        if not any(box.recorded for box in round.boxes):
            detail = 'An audit needs what the table paid ("recorded") on at least one box.'
            raise refusal(INVALID, [Error("nothing_recorded", "/boxes", detail)])
        if any(isinstance(finding.code, Gap) for finding in review.findings):
            raise refusal_of(review.findings, document)
        violations = errors_of(review.findings, document)
        return Audited(round, round_digest(round), audit(round, review, self.rulebook), violations)


_ROUND_ID = Text()


def round_id_of(document: object) -> str | None:
    """The id of a round that was refused, if that much of it is sound."""
    try:
        return _ROUND_ID.read(document.get("round_id")) if isinstance(document, dict) else None
    except ValidationError:
        return None
