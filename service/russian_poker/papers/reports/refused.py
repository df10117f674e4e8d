"""Refusals of one kind, gathered so that each is said once."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import RefusedRound
from russian_poker.game.faults import Fault
from russian_poker.papers.reports.rounds import Place
from russian_poker.words.message import Message

_MOST_KINDS = 30
_FIRST_PLACES = 5


class Instance(NamedTuple):
    place: Place
    round_id: str | None
    reason: Fault | Problem  # The problem itself, if it has no faults to point to.


@dataclass
class RefusedAlike:
    rounds: int = 0
    first: list[Instance] = field(default_factory=list)


class RefusedRounds:
    def __init__(self) -> None:
        self.unlisted = 0  # Rounds that came too late for any of their reasons to be kept.
        self._kinds: dict[Hashable, RefusedAlike] = {}

    def add(self, place: Place, refused: RefusedRound) -> None:
        problem = refused.problem
        reasons: dict[Hashable, Fault | Problem] = {}
        for fault in problem.errors:
            fields = tuple(step for step in fault.path if isinstance(step, str))
            reasons.setdefault((fault.code, fields), fault)
        if not reasons:
            reasons[problem.kind, _wording_of(problem.detail)] = problem

        for kind, reason in reasons.items():
            if kind not in self._kinds and len(self._kinds) < _MOST_KINDS:
                self._kinds[kind] = RefusedAlike()
            if refusal := self._kinds.get(kind):
                refusal.rounds += 1
                if len(refusal.first) < _FIRST_PLACES:
                    refusal.first.append(Instance(place, refused.round_id, reason))
        self.unlisted += self._kinds.keys().isdisjoint(reasons)

    def __iter__(self) -> Iterator[RefusedAlike]:
        """The commonest first."""
        return iter(sorted(self._kinds.values(), key=lambda refusal: -refusal.rounds))


def _wording_of(message: Message) -> Hashable:
    """Which sentences were said, whatever their figures and quotations."""
    inner = [value for value in message.values.values() if isinstance(value, Message)]
    return message.english, *map(_wording_of, inner)
