"""What a ruling does to a box's faults and to its stakes."""

from collections.abc import Sequence

from msgspec.structs import replace

from russian_poker.game.faults import Violation
from russian_poker.game.ledger import Item, Line, fee, lost, returned
from russian_poker.game.money import Money, format_money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import Ruling, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers.wager import Stake

# `stands` and `trim` cure these. Any other fault is closed only by `void` or `forfeit`.
CURABLE = frozenset(
    {
        Violation.ANTE_OUT_OF_LIMITS,
        Violation.BONUS_OUT_OF_LIMITS,
        Violation.WRONG_BET_AMOUNT,
        Violation.INSURANCE_OUT_OF_LIMITS,
        Violation.INSURANCE_HAND_TOO_WEAK,
        Violation.ACTION_NOT_ALLOWED_BLIND,
    }
)


def void_line(stake: Stake) -> Line:
    note = f"The box is ruled void, so {_named(stake)} is returned."
    return returned(stake.wager.item, stake.amount, Ruling.VOID, note)


def forfeit_line(stake: Stake) -> Line:
    line, fate = (fee, "kept") if stake.wager.is_fee else (lost, "lost")
    note = f"The box is ruled forfeit, so {_named(stake)} is {fate}."
    return line(stake.wager.item, stake.amount, Ruling.FORFEIT, note)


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
        playing.append(replace(stake, amount=stake.amount - over))
        excess.append((stake, over))
    excess = [(stake, over) for stake, over in excess if over]
    return playing, [_excess_line(excess, play)] if excess else []


def _excess_line(excess: Sequence[tuple[Stake, Money]], play: Play) -> Line:
    total = sum(over for _, over in excess)
    *others, last = [
        _named(stake) if over == stake.amount else f"{format_money(over)} of {_named(stake)}"
        for stake, over in excess
    ]
    idle = f"{', '.join(others)} and {last} do not play" if others else f"{last} does not play"
    if play.ruling:
        rule, why = "trim", "The stakes are trimmed by a ruling"
    else:
        rule, why = "blind_insurance", "A blind box's insurance plays up to the limit for its hand"
    return returned(
        Item.EXCESS, total, rule, f"{why}: {idle}, so {format_money(total)} is returned."
    )


def _named(stake: Stake) -> str:
    return f"the {stake.wager.item.spoken} of {format_money(stake.amount)}"
