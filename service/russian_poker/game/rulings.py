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

_STAKE_VIOLATIONS = frozenset(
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
    Ruling.STANDS: _STAKE_VIOLATIONS,
    Ruling.TRIM: _STAKE_VIOLATIONS | {Violation.BONUS_NOT_OFFERED},
}


def void_line(stake: Stake) -> Line:
    note = say(
        "The box is ruled void, so the {item} of {stake} is returned.", **_note_values(stake)
    )
    return returned(stake.wager.item, stake.amount, Ruling.VOID, note)


def forfeit_line(stake: Stake) -> Line:
    if stake.wager.is_fee:
        note = say(
            "The box is ruled forfeit, so the {item} of {stake} is kept.", **_note_values(stake)
        )
        return fee(stake.wager.item, stake.amount, Ruling.FORFEIT, note)
    note = say("The box is ruled forfeit, so the {item} of {stake} is lost.", **_note_values(stake))
    return lost(stake.wager.item, stake.amount, Ruling.FORFEIT, note)


def is_trimmed(play: Play) -> bool:
    """Whether stakes play only up to their limits. A blind box's insurance needs no ruling."""
    # A blind box cannot know its limit.
    return play.ruling is Ruling.TRIM if play.ruling else play.box.blind


def trim(
    stakes: Sequence[Stake], play: Play, table: Table, rules: Rules
) -> tuple[list[Stake], list[Line]]:
    """Returns the stakes as they play within their limits, and a line for any excess.

    Three queens win on an ante of 105 where the most is 100. The ante plays for 100 and the bet
    for 200, at 3 to 1. The other 5 and 10 come back:

    >>> from russian_poker import Engine
    >>> box = {"box": 1, "ante": 105, "cards": "Qs Qh Qd 9c 7s", "actions": [{"type": "bet"}]}
    >>> round = {
    ...     "ruleset": "classic",
    ...     "table": {"max_ante": 100, "max_payout": "none"},
    ...     "dealer": {"cards": "2c 2d Jc 6h 4s"},
    ...     "boxes": [box | {"ruling": "trim"}],
    ... }
    >>> for line in Engine().settle(round)["boxes"][0]["lines"]:
    ...     print(line["item"], line["stake"], line["result"], line["amount"])
    ante 100.00 returned 0.00
    bet 200.00 won 600.00
    excess 15.00 returned 0.00
    """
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
    not_playing = all_of(
        [
            say("the {item} of {stake}", **_note_values(stake))
            if over == stake.amount
            else say("{part} of the {item} of {stake}", part=Amount(over), **_note_values(stake))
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
    note = note.with_values(idle=not_playing, total=Amount(total))
    return returned(Item.EXCESS, total, rule, note)


def _note_values(stake: Stake) -> dict[str, Value]:
    return {"item": ITEM_NAMES[stake.wager.item], "stake": Amount(stake.amount)}
