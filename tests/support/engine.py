"""The product in process, for tests of the rules. What only a server can show is tested on one."""

from fractions import Fraction

from russian_poker import Engine, Problem
from tests.support.service import EXAMPLES

ENGINE = Engine(rulesets=EXAMPLES / "rulesets")


def answer(operation, round):
    """The operation's document, or the problem's if the round is refused."""
    try:
        return operation(round)
    except Problem as problem:
        return problem.document()


def money(box, scale=1):
    """All that a settled box's lines say about money."""
    return [
        (
            line["item"],
            line["result"],
            Fraction(line["stake"]) * scale,
            Fraction(line["amount"]) * scale,
        )
        for line in box["lines"]
    ]


def all_money(settlement, scale=1):
    return [money(box, scale) for box in settlement["boxes"]]


def errors_of(document):
    return [f"{error['code']} {error['pointer']}" for error in document.get("errors", [])]
