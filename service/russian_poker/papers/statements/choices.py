"""The rulings that would close an irregular box: what each pays, and who must then pay whom."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from russian_poker.game.audit.verdicts import RulingFigure
from russian_poker.game.ledger import Result, Totals
from russian_poker.game.names import RULING_NAMES
from russian_poker.game.round import Box, Measure
from russian_poker.papers.statements.debts import is_by_payout, owed
from russian_poker.papers.statements.names import RULINGS
from russian_poker.papers.values import in_currency, in_measure
from russian_poker.words.message import Message, say, sentences
from russian_poker.words.values import Capitalized
from russian_poker.words.voice import Value

# They avoid "due", which a player reads as what is still to be paid.
_AGAINST_THE_RECORD: dict[Measure, Message] = {
    "net": say("The player's result comes to {due}, and the table settled it as {paid}."),
    "total_return": say(
        "Winnings and returned stakes come to {due}, and the table has handed over {paid}."
    ),
    "payout": say("The winnings come to {due}, and the table has paid {paid}."),
}


class Choice(Struct, frozen=True):
    name: Value
    debt: Message  # Who must hand what to whom.
    working: Sequence[Message]  # How that is worked out.


def choice_of(box: Box, figure: RulingFigure, currency: str | None) -> Choice:
    return Choice(
        Capitalized(RULING_NAMES[figure.ruling]),
        sentences(*_debt(box, figure, currency)),
        [*_working(box, figure)],
    )


def _working(box: Box, figure: RulingFigure) -> Iterator[Message]:
    """Yields what the ruling means, what the hand then wins and loses, and what was paid."""
    yield RULINGS[figure.ruling]
    yield from (line.note for line in figure.lines if line.result is not Result.RETURNED)
    if (recorded := box.recorded) and figure.expected is not None:
        yield _AGAINST_THE_RECORD[recorded.measure].with_values(
            due=in_measure(recorded.measure, figure.expected),
            paid=in_measure(recorded.measure, recorded.amount),
        )


def _debt(box: Box, figure: RulingFigure, currency: str | None) -> Iterator[Message]:
    difference = figure.difference
    amount = owed(box, difference or 0, currency)
    if difference is None:
        yield _result(figure.totals, currency)
    elif difference > 0:
        yield say("The player owes the house {amount}.", amount=amount)
    elif difference < 0:
        yield say("The house owes {amount} to the player.", amount=amount)
    elif not is_by_payout(box):
        yield say("Nothing more is owed.")
    elif figure.expected:
        yield say("The winnings have been paid in full.")
    else:
        yield say("There are no winnings.")
    if is_by_payout(box):
        yield _whose_stakes(figure.totals, currency)


def _whose_stakes(due: Totals, currency: str | None) -> Message:
    back = due.total_return - due.payout
    if back == due.staked:
        whose = say("The {staked} staked belongs to the player.")
    elif back:
        whose = say(
            "Of the {staked} staked, {back} belongs to the player and the rest to the house.",
            back=in_currency(back, currency),
        )
    else:
        whose = say("The {staked} staked belongs to the house.")
    return whose.with_values(staked=in_currency(due.staked, currency))


def _result(due: Totals, currency: str | None) -> Message:
    """With no payment on record, no debt can be named."""
    amount = in_currency(abs(due.net), currency)
    if due.net > 0:
        return say("The player wins {amount}.", amount=amount)
    if due.net < 0:
        return say("The player loses {amount}.", amount=amount)
    return say("The player neither wins nor loses.")
