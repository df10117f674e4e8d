"""During play, a refusal does not repeat what it could not read of a hand that may be face down."""

from typing import Any

from msgspec.structs import replace

from russian_poker.formats.documents.problems import Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.words.message import say

_UNREADABLE = say(
    "Cannot read a card that may be face down: "
    "write a rank (2-10, T, J, Q, K, A) and a suit (s, h, d, c) in Latin letters, or ?? if unseen."
)


def without_hidden_cards(problem: Problem, document: object) -> Problem:
    return problem_of(problem.kind, [_discreet(fault, document) for fault in problem.errors])


def _discreet(fault: Fault, document: Any) -> Fault:
    match fault.code, fault.path:
        case "invalid_value", ("dealer",):
            return replace(fault, detail=say('"dealer" must be an object, with "cards" in it.'))
        case "invalid_card", ("dealer", *_):
            return replace(fault, detail=_UNREADABLE)
        case "invalid_card", ("boxes", index, *_) if document["boxes"][index].get("blind"):
            return replace(fault, detail=_UNREADABLE)
    return fault
