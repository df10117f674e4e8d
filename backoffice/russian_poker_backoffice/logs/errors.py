"""A file that cannot be read as it stands is told all that it needs, and not only the first."""

from russian_poker.documents.problems import Problem
from russian_poker.i18n.message import Message


def reasons_of(problem: Problem) -> list[Message]:
    return [fault.detail for fault in problem.errors] or [problem.detail]
