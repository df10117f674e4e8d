"""The schemas of a live table's questions, and its refusals, which name no hidden card."""

from typing import Any

from msgspec.structs import replace

from russian_poker.documents.problems import Problem, problem_of
from russian_poker.game.cards import HAND_SIZE, Cards
from russian_poker.game.faults import Fault
from russian_poker.game.money import Money
from russian_poker.game.round import Table
from russian_poker.game.ruleset import Between, Rules
from russian_poker.i18n.message import say
from russian_poker.schemas.cards import FIVE, SOME, CardsField
from russian_poker.schemas.fields import Nested
from russian_poker.schemas.money import StakeField
from russian_poker.schemas.round import TableSchema
from russian_poker.schemas.ruleset import PlayedSchema, RulesetField

_UNREADABLE = say(
    "Cannot read a card that may be face down: "
    "write a rank (2-10, T, J, Q, K, A) and a suit (s, h, d, c) in Latin letters, or ?? if unseen."
)


class PlayerHandSchema(PlayedSchema[tuple[Cards, Money, Table | None, Rules]]):
    ruleset = RulesetField(required=True)
    cards = CardsField(Between(HAND_SIZE, HAND_SIZE + 1), required=True)
    ante = StakeField(required=True)
    table = Nested(TableSchema())

    def build(self, loaded: dict[str, Any]) -> tuple[Cards, Money, Table | None, Rules]:
        return loaded["cards"], loaded["ante"], loaded.get("table"), loaded["ruleset"].rules


class DealerHandSchema(PlayedSchema[tuple[Cards, Cards, Rules]]):
    ruleset = RulesetField(required=True)
    cards = CardsField(FIVE, required=True)
    draws = CardsField(SOME)

    def build(self, loaded: dict[str, Any]) -> tuple[Cards, Cards, Rules]:
        return loaded["cards"], loaded.get("draws", ()), loaded["ruleset"].rules


def without_hidden_cards(problem: Problem, document: object) -> Problem:
    """Returns the problem without quoting any card that may be face down."""
    return problem_of(problem.kind, [_redacted(fault, document) for fault in problem.errors])


def _redacted(fault: Fault, document: Any) -> Fault:
    match fault.code, fault.path:
        case "invalid_value", ("dealer",):
            return replace(fault, detail=say('"dealer" must be an object, with "cards" in it.'))
        case "invalid_card", ("dealer", *_):
            return replace(fault, detail=_UNREADABLE)
        case "invalid_card", ("boxes", index, *_) if document["boxes"][index].get("blind"):
            return replace(fault, detail=_UNREADABLE)
    return fault
