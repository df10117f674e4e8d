"""What the engine gives for a round, before it is written as JSON or as a statement."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from russian_poker.formats.documents.problems import Problem
from russian_poker.game.audit.verdicts import Audit
from russian_poker.game.faults import Fault
from russian_poker.game.round import Round
from russian_poker.game.settlement import Settlement


class Settled(Struct, frozen=True):
    round: Round
    digest: str
    settlement: Settlement


class Audited(Struct, frozen=True):
    round: Round
    digest: str
    audit: Audit
    violations: Sequence[Fault]  # Pointing into the round as it was sent.


class RefusedRound(NamedTuple):
    line: int
    round_id: str | None
    problem: Problem


Answer: TypeAlias = Settled | Audited
Reply: TypeAlias = Answer | RefusedRound
Operation: TypeAlias = Literal["settle", "audit"]
