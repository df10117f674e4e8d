"""A file that cannot be read as it stands is told all that it needs, and not only the first."""

from collections.abc import Iterable

from russian_poker.documents.problems import MALFORMED, Problem, problem_of
from russian_poker.game.faults import Fault
from russian_poker.i18n.message import Message


def unreadable(reasons: Iterable[Message]) -> Problem:
    return problem_of(MALFORMED, (Fault("unreadable", (), reason) for reason in reasons))


def reasons_of(problem: Problem) -> list[Message]:
    return [fault.detail for fault in problem.errors] or [problem.detail]
