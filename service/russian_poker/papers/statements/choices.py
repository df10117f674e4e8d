"""The rulings that would close an irregular box, and who would owe what under each."""

from msgspec import Struct

from russian_poker.game.audit.verdicts import RulingFigure
from russian_poker.game.ledger import Totals
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box
from russian_poker.papers.statements.debts import is_by_payout, owed, stakes_unchecked
from russian_poker.papers.statements.names import DUE, RULINGS
from russian_poker.papers.values import in_currency, in_measure
from russian_poker.words.message import Message, say, sentences
from russian_poker.words.values import Capitalized
from russian_poker.words.voice import Value


class Choice(Struct, frozen=True):
    name: Value
    debt: Message
    note: Message  # What the ruling means, and the figure due under it.


def choice_of(box: Box, figure: RulingFigure, currency: str | None) -> Choice:
    ruling, measure = figure.ruling, box.recorded.measure if box.recorded else "net"
    due = in_measure(measure, getattr(figure.totals, measure))
    return Choice(
        Capitalized(RULING_NAMES[ruling]),
        sentences(*_debt(box, figure, currency)),
        sentences(RULINGS[ruling], say("{measure}: {due}.", measure=DUE[measure], due=due)),
    )


def _debt(box: Box, figure: RulingFigure, currency: str | None) -> list[Message]:
    difference = figure.difference
    if difference is None:
        return [_result(figure.totals, currency)]
    stakes = [stakes_unchecked(figure.totals, currency)] if is_by_payout(box) else []
    amount = owed(box, difference, currency)
    if difference > 0:
        return [say("The player owes the house {amount}.", amount=amount), *stakes]
    if difference < 0:
        return [say("The house owes {amount} to the player.", amount=amount), *stakes]
    return [*stakes, say("No winnings are owed.")] if stakes else [say("Nothing is owed.")]


def _result(due: Totals, currency: str | None) -> Message:
    """With no payment on record, no debt can be named."""
    amount = in_currency(abs(due.net), currency)
    if due.net > 0:
        return say("The player wins {amount}.", amount=amount)
    if due.net < 0:
        return say("The player loses {amount}.", amount=amount)
    return say("The player neither wins nor loses.")
