"""Who owes whom. A difference is what was paid less what was due, so above zero the player owes.

A payout is the winnings alone. It shows a debt in winnings, and nothing of where the stakes went.
"""

from collections.abc import Iterable, Sequence

from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.ledger import Item, Totals
from russian_poker.game.money import Amount, Money
from russian_poker.game.round import OUT_OF_PLAY, Box
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, all_of, say, say_count
from russian_poker.rendering.formatters import in_currency
from russian_poker.statements.subject import JudgedBox, player_of

_PAID_AS_PLAYED = "ruling_not_followed"


def is_changed_by_ruling(audited: JudgedBox) -> bool:
    """Whether a ruling changed what was due, perhaps after the table had paid."""
    due = audited.due
    if due is None or due.showdown.play.ruling is None:
        return False
    return (
        due.showdown.play.ruling in OUT_OF_PLAY
        or any(line.item is Item.EXCESS for line in due.lines)
        or _PAID_AS_PLAYED in audited.judgement.codes
    )


def is_by_payout(box: Box) -> bool:
    return box.recorded is not None and box.recorded.measure == "payout"


def by_player(boxes: Sequence[JudgedBox]) -> Iterable[list[JudgedBox]]:
    players: dict[str | int, list[JudgedBox]] = {}
    for audited in boxes:
        players.setdefault(player_of(audited.box), []).append(audited)
    return players.values()


def debt_groups(boxes: Sequence[JudgedBox]) -> Iterable[list[JudgedBox]]:
    """Returns the checked boxes, in groups whose differences make one debt.

    An overpayment is never set off against an underpayment, nor a doubtful debt added to a certain
    one. Boxes that were paid rightly join a debt only if it is the only one.
    """
    is_mixed = len({_kind_of_debt(audited) for audited in boxes if audited.difference}) > 1
    groups: dict[object, list[JudgedBox]] = {}
    for audited in boxes:
        if audited.difference is not None:
            key = audited.stakes_checked, is_mixed and _kind_of_debt(audited)
            groups.setdefault(key, []).append(audited)
    return groups.values()


def _kind_of_debt(audited: JudgedBox) -> tuple[BoxVerdict, bool]:
    return audited.verdict, audited.is_in_doubt


def difference_over(boxes: Iterable[JudgedBox]) -> Money:
    return sum([audited.judgement.difference for audited in boxes])


def numbers_of(boxes: Iterable[JudgedBox]) -> Value:
    return all_of([audited.box.number for audited in boxes])


def owed(box: Box, difference: Money, currency: str | None = None) -> Value:
    amount = in_currency(abs(difference), currency)
    return say("{amount} in winnings", amount=amount) if is_by_payout(box) else amount


def debt(box: Box, difference: Money, currency: str | None) -> Message:
    """Says who owes whom. Words always separate the amount from a name, which may end in digits."""
    player, amount = box.player, owed(box, difference, currency)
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
    return say("The house owes {amount} to {player}.", player=player, amount=amount)


def debt_on(boxes: Sequence[JudgedBox], player: str, currency: str | None) -> Message:
    """Says who owes whom on only some of a player's boxes."""
    difference = difference_over(boxes)
    amount = owed(boxes[0].box, difference, currency)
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


def debt_under_any_ruling(box: Box, difference: Money, currency: str | None) -> Message:
    values = {"box": box.number, "amount": owed(box, difference, currency)}
    if difference > 0:
        return say(
            "Whatever the ruling on box {box}, the player owes the house at least {amount}.",
            **values,
        )
    return say(
        "Whatever the ruling on box {box}, the house owes the player at least {amount}.", **values
    )


def debt_if_recorded_rightly(box: Box, difference: Money, currency: str | None) -> Message:
    amount = owed(box, difference, currency)
    if difference > 0:
        return say(
            "If the record is right after all, the player owes the house {amount}.", amount=amount
        )
    return say(
        "If the record is right after all, the house owes {amount} to the player.", amount=amount
    )


def stakes_unchecked(due: Totals) -> Message:
    """Says what must become of the stakes, which a recorded payout does not show."""
    back = due.total_return - due.payout
    if back == due.staked:
        unchecked = say(
            "The {staked} staked must come back, and a payout cannot show whether it did."
        )
    elif back:
        unchecked = say(
            "Of the {staked} staked, {back} must come back and the rest goes to the house. "
            "A payout cannot show whether they did.",
            back=Amount(back),
        )
    else:
        unchecked = say(
            "The {staked} staked goes to the house, and a payout cannot show whether it was taken."
        )
    return unchecked.with_values(staked=Amount(due.staked))
