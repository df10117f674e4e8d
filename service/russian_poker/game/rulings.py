"""What a ruling does to a box's faults and to its stakes."""

from collections.abc import Sequence

from msgspec.structs import replace

from russian_poker.game.faults import Violation
from russian_poker.game.ledger import Item, Line, fee, lost, returned
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Ruling, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers.wager import Stake
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import all_of, say

_OF_STAKES = frozenset(
    {
        Violation.ANTE_OUT_OF_LIMITS,
        Violation.BONUS_OUT_OF_LIMITS,
        Violation.WRONG_BET_AMOUNT,
        Violation.INSURANCE_OUT_OF_LIMITS,
        Violation.INSURANCE_HAND_TOO_WEAK,
        Violation.ACTION_NOT_ALLOWED_BLIND,
    }
)
# `trim` also undoes a game that was bought in vain. Any other fault needs `void` or `forfeit`.
CURED_BY: dict[Ruling | None, frozenset[Violation]] = {
    Ruling.STANDS: _OF_STAKES,
    Ruling.TRIM: _OF_STAKES | {Violation.BONUS_NOT_OFFERED},
}


def void_line(stake: Stake) -> Line:
    note = say("The box is ruled void, so the {item} of {stake} is returned.", **_named(stake))
    return returned(stake.wager.item, stake.amount, Ruling.VOID, note)


def forfeit_line(stake: Stake) -> Line:
    if stake.wager.is_fee:
        note = say("The box is ruled forfeit, so the {item} of {stake} is kept.", **_named(stake))
        return fee(stake.wager.item, stake.amount, Ruling.FORFEIT, note)
    note = say("The box is ruled forfeit, so the {item} of {stake} is lost.", **_named(stake))
    return lost(stake.wager.item, stake.amount, Ruling.FORFEIT, note)


def is_trimmed(play: Play) -> bool:
    """A blind box cannot know its insurance limit, so it is trimmed without a ruling."""
    return play.ruling is Ruling.TRIM if play.ruling else play.box.blind


def trim(
    stakes: Sequence[Stake], play: Play, table: Table, rules: Rules
) -> tuple[list[Stake], list[Line]]:
    """The stakes that play, and a line for the excess if there is any."""
    playing: list[Stake] = []
    excess: list[tuple[Stake, Money]] = []
    for stake in stakes:
        if stake.action and play.decision is Decision.INSTANT:
            excess.append((stake, stake.amount))
            continue
        most = stake.wager.most(stake, play, table, rules)
        over = 0 if most is None else max(stake.amount - most, 0)
        if not over:
            playing.append(stake)
            continue
        excess.append((stake, over))
        if most:
            playing.append(replace(stake, amount=most))
    return playing, [_excess_line(excess, play)] if excess else []


def _excess_line(excess: Sequence[tuple[Stake, Money]], play: Play) -> Line:
    total = sum(over for _, over in excess)
    idle = all_of(
        [
            say("the {item} of {stake}", **_named(stake))
            if over == stake.amount
            else say("{part} of the {item} of {stake}", part=Amount(over), **_named(stake))
            for stake, over in excess
        ]
    )
    if not play.ruling:
        note = say(
            "A blind box's insurance plays up to the limit for its hand: "
            "{idle} does not play, so {total} is returned."
        )
    elif len(excess) == 1:
        note = say(
            "The stakes are trimmed by a ruling: {idle} does not play, so {total} is returned."
        )
    else:
        note = say(
            "The stakes are trimmed by a ruling: {idle} do not play, so {total} is returned."
        )
    rule = "trim" if play.ruling else "blind_insurance"
    return returned(Item.EXCESS, total, rule, note.with_values(idle=idle, total=Amount(total)))


def _named(stake: Stake) -> dict[str, Value]:
    return {"item": ITEM_NAMES[stake.wager.item], "stake": Amount(stake.amount)}
