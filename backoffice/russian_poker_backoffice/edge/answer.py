"""What `edge` is asked, and the figures that it answers with, as data and as JSON.

The solver is imported only when it is needed, since NumPy is slow to import.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from russian_poker.documents.answers import Document
from russian_poker.game.cards import Card, Cards
from russian_poker.game.money import Money, to_money
from russian_poker.game.ruleset import Rules, Ruleset

if TYPE_CHECKING:
    from russian_poker_backoffice.edge.solver import Choice, Edge

Progress: TypeAlias = Callable[[float], None]  # It is told the share of the work that is done.

_ANY_ANTE = to_money("1", "")  # With no cap, the size of the ante changes nothing.
_DECIMALS = 4


class Question(NamedTuple):
    ruleset: Ruleset
    changed: Rules | None = None  # Rules to price against those of the ruleset.
    ante: Money | None = None
    max_payout: Money | None = None  # It needs an ante.
    boxes: int | None = None  # By default, the most open boxes that one player may hold.

    @property
    def rules(self) -> Rules:
        return self.changed or self.ruleset.rules


class Edges(NamedTuple):
    """The house's edge under one set of rules."""

    one: "Edge"
    boxes: int
    together: "Edge | None"  # For each of those boxes, if there are several.


class EdgeAnswer(NamedTuple):
    question: Question
    edges: Edges
    before: Edges | None  # Under the rules as they stood, if the question changes them.


class Hand(NamedTuple):
    cards: Cards
    up: Card
    seen: Cards


class HandAnswer(NamedTuple):
    question: Question
    hand: Hand
    choices: Sequence["Choice"]  # The best is first. A hand that is paid at once has none.


def find_edges(question: Question, processes: int, progress: Progress) -> EdgeAnswer:
    if question.changed is None:
        return EdgeAnswer(question, _edges(question, question.rules, processes, progress), None)
    before = _edges(question, question.ruleset.rules, processes, _part(progress, 0, 2))
    after = _edges(question, question.changed, processes, _part(progress, 1, 2))
    return EdgeAnswer(question, after, before)


def value_hand(question: Question, hand: Hand) -> HandAnswer:
    from russian_poker_backoffice.edge.solver import first_choices

    ante = question.ante or _ANY_ANTE
    choices = first_choices(question.rules, *hand, ante=ante, max_payout=question.max_payout)
    return HandAnswer(question, hand, choices)


def answer_document(answer: EdgeAnswer | HandAnswer) -> Document:
    if isinstance(answer, HandAnswer):
        return {"choices": [*map(_choice_document, answer.choices)]}
    before = {"before": _edges_document(answer.before)} if answer.before else {}
    return _edges_document(answer.edges) | before


def _edges(question: Question, rules: Rules, processes: int, progress: Progress) -> Edges:
    from russian_poker_backoffice.edge.solver import house_edge, solve

    boxes = question.boxes or min(rules.open_boxes_per_player, rules.max_boxes)
    step = partial(_part, progress, parts=3 if boxes > 1 else 2)
    strategy = solve(
        rules,
        ante=question.ante or _ANY_ANTE,
        max_payout=question.max_payout,
        processes=processes,
        progress=step(0),
    )
    edge_for = partial(house_edge, strategy, processes=processes)
    one = edge_for(1, progress=step(1))
    return Edges(one, boxes, edge_for(boxes, progress=step(2)) if boxes > 1 else None)


def _part(progress: Progress, done: int, parts: int) -> Progress:
    """Returns the progress of one of several equal parts, of which `done` came before it."""
    return lambda share: progress((done + share) / parts)


def _edges_document(edges: Edges) -> Document:
    one, boxes, together = edges
    return {
        **_estimate_document(one),
        "deviation": round(one.deviation, _DECIMALS),
        "staked": round(one.staked, _DECIMALS),
        "first_moves": {
            move.value: round(share, _DECIMALS) for move, share in one.first_moves.items()
        },
        "together": together and {"boxes": boxes, **_estimate_document(together)},
    }


def _estimate_document(edge: "Edge") -> Document:
    return {"house_edge": round(edge.house_edge, _DECIMALS), "error": round(edge.error, _DECIMALS)}


def _choice_document(choice: "Choice") -> Document:
    discard = {"discard": choice.discard} if choice.discard else {}
    return {"type": choice.type, "value": choice.value, **discard}
