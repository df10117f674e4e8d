"""Who owes whom. A difference is what was paid less what was due, so above zero the player owes."""

import re
from collections.abc import Iterable, Sequence

from russian_poker.game.audit.verdicts import BoxAudit
from russian_poker.game.money import Money
from russian_poker.game.round import Box, player_key
from russian_poker.papers.values import in_currency
from russian_poker.words.message import Message, say, say_count
from russian_poker.words.values import all_of
from russian_poker.words.voice import Value

MISRECORDED = "other_measure"  # The one cause under which the right money changed hands.
_ENDS_IN_A_NUMBER = re.compile(r"(?<![\w-])\d+\W*$")


def is_in_doubt(audited: BoxAudit) -> bool:
    """Whether the only mistake that fits is one in the record, and none in the payment."""
    causes = audited.causes
    return bool(causes) and all(cause.code == MISRECORDED for cause in causes)


def by_player(boxes: Sequence[BoxAudit]) -> Iterable[list[BoxAudit]]:
    players: dict[str | int, list[BoxAudit]] = {}
    for audited in boxes:
        players.setdefault(player_key(audited.box), []).append(audited)
    return players.values()


def difference_over(boxes: Iterable[BoxAudit]) -> Money:
    return sum([audited.difference or 0 for audited in boxes])


def numbers_of(boxes: Iterable[BoxAudit]) -> Value:
    return all_of([audited.box.number for audited in boxes])


def debt(box: Box, difference: Money, currency: str | None) -> Message:
    """Of the box's player, over all that they hold."""
    player, amount = box.player, in_currency(abs(difference), currency)
    if not player:
        if difference > 0:
            return say(
                "The player on box {box} owes the house {amount}.", box=box.number, amount=amount
            )
        return say(
            "The house owes {amount} to the player on box {box}.", box=box.number, amount=amount
        )
    if difference > 0:
        return say("{player} owes the house {amount}.", player=player, amount=amount)
    if _ENDS_IN_A_NUMBER.search(player):  # "Player 7 200.00" would be read as 7,200.00.
        return say("The house owes {amount} to {player}.", player=player, amount=amount)
    return say("The house owes {player} {amount}.", player=player, amount=amount)


def debt_on(boxes: Sequence[BoxAudit], player: str, currency: str | None) -> Message:
    """Over only some of a player's boxes."""
    difference = difference_over(boxes)
    amount = in_currency(abs(difference), currency)
    values = {"boxes": numbers_of(boxes), "player": player, "amount": amount}
    if difference > 0:
        return say_count(
            "On box {boxes}, {player} owes the house {amount}.",
            "On boxes {boxes}, {player} owes the house {amount}.",
            len(boxes),
            **values,
        )
    return say_count(
        "On box {boxes}, the house owes {amount} to {player}.",
        "On boxes {boxes}, the house owes {amount} to {player}.",
        len(boxes),
        **values,
    )


def debt_if_ruled(difference: Money, currency: str | None) -> Message:
    amount = in_currency(abs(difference), currency)
    if difference > 0:
        return say("Then the player owes the house {amount}.", amount=amount)
    if difference < 0:
        return say("Then the house owes the player {amount}.", amount=amount)
    return say("Then nothing is owed.")


def debt_if_recorded_rightly(difference: Money, currency: str | None) -> Message:
    amount = in_currency(abs(difference), currency)
    if difference > 0:
        return say(
            "If the record is right after all, the player owes the house {amount}.", amount=amount
        )
    return say(
        "If the record is right after all, the house owes the player {amount}.", amount=amount
    )
