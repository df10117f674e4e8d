"""Settling a round: each box's wagers, then its cap, then the totals."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.ledger import Item, Line, Result, Totals, total_of
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import ITEM_NAMES
from russian_poker.game.play import Play
from russian_poker.game.round import OUT_OF_PLAY, Box, Round, Ruling, Table, player_key
from russian_poker.game.ruleset import Rules
from russian_poker.game.rulings import forfeit_line, is_trimmed, trim, void_line
from russian_poker.game.showdown import Showdown, show_down
from russian_poker.game.wagers import WAGERS, stakes_of
from russian_poker.game.wagers.wager import Stake
from russian_poker.i18n.message import all_of, say

_WAGER_OF = {wager.item: wager for wager in WAGERS}


class BoxSettlement(Struct, frozen=True):
    box: Box
    showdown: Showdown
    stakes: Sequence[Stake]  # As they were placed.
    lines: Sequence[Line]
    totals: Totals


class PlayerSettlement(Struct, frozen=True):
    player: str | None
    boxes: Sequence[int]
    totals: Totals


class Settlement(Struct, frozen=True):
    round: Round
    dealer: DealerPlay | None  # None if no money depends on a hand that was never shown.
    boxes: Sequence[BoxSettlement]
    players: Sequence[PlayerSettlement]
    totals: Totals


def settle(round: Round, dealer: DealerPlay | None, plays: Sequence[Play]) -> Settlement:
    """Settles plays that `legality` found sound."""
    return totalled(round, dealer, [settle_box(round, dealer, play) for play in plays])


def totalled(round: Round, dealer: DealerPlay | None, boxes: Sequence[BoxSettlement]) -> Settlement:
    """Returns the settlement of these boxes, with each player's totals and the round's."""
    players = _players(boxes)
    return Settlement(round, dealer, boxes, players, reduce(add, [each.totals for each in players]))


def settle_box(round: Round, dealer: DealerPlay | None, play: Play) -> BoxSettlement:
    rules, showdown = round.ruleset.rules, show_down(play, dealer)
    stakes = stakes_of(play.box, rules)
    lines = settle_stakes(stakes, showdown, round.table, rules)
    totals = total_of(lines)
    if over := above_the_cap(lines, totals, round):
        lines.append(_cap_line(lines, over, rules))
        totals = total_of(lines)
    return BoxSettlement(play.box, showdown, stakes, lines, totals)


def settle_stakes(
    stakes: Sequence[Stake], showdown: Showdown, table: Table, rules: Rules
) -> list[Line]:
    """Returns every line of a box but the cap."""
    play = showdown.play
    if play.ruling in OUT_OF_PLAY:
        return [*map(void_line if play.ruling is Ruling.VOID else forfeit_line, stakes)]
    playing, excess = trim(stakes, play, table, rules) if is_trimmed(play) else (stakes, ())
    lines: list[Line] = []
    for stake in playing:
        lines += stake.wager.lines(stake, showdown, rules)
    lines += excess
    return lines


def capped_winnings(lines: Sequence[Line], rules: Rules) -> Money:
    """Returns the winnings that count towards the table's maximum payout."""
    winnings = 0
    for line in lines:
        if line.amount > 0 and _is_capped(line, rules):
            winnings += line.amount
    return winnings


def above_the_cap(lines: Sequence[Line], totals: Totals, round: Round) -> Money:
    """Returns how much the table's maximum payout takes off a box's winnings.

    Lost stakes and fees are not taken off first. Three queens win 60 under a cap of 50, and lose
    insurance of 30. The cap takes 10, although the box is only 30 ahead:

    >>> from russian_poker import Engine
    >>> actions = [{"type": "bet"}, {"type": "insure", "amount": 30}]
    >>> round = {
    ...     "ruleset": "classic",
    ...     "table": {"max_payout": 50},
    ...     "dealer": {"cards": "2c 2d Jc 6h 4s"},
    ...     "boxes": [{"box": 1, "ante": 10, "cards": "Qs Qh Qd 9c 7s", "actions": actions}],
    ... }
    >>> [box] = Engine().settle(round)["boxes"]
    >>> {line["item"]: line["amount"] for line in box["lines"]}
    {'ante': '0.00', 'bet': '60.00', 'insurance': '-30.00', 'cap': '-10.00'}
    >>> box["net"]
    '20.00'
    """
    most = round.table.max_payout
    # Most boxes are far below it, whichever of their winnings count.
    if most is None or totals.payout <= most:
        return 0
    return max(capped_winnings(lines, round.ruleset.rules) - most, 0)


def _cap_line(lines: Sequence[Line], over: Money, rules: Rules) -> Line:
    winnings = capped_winnings(lines, rules)
    if uncounted := [ITEM_NAMES[line.item] for line in lines if not _is_capped(line, rules)]:
        note = say(
            "Winnings of {winnings}, not counting the {uncounted}, are above the table's "
            "maximum payout of {most}, so {over} is taken off.",
            uncounted=all_of(uncounted),
        )
    else:
        note = say(
            "Winnings of {winnings} are above the table's maximum payout of {most}, "
            "so {over} is taken off."
        )
    most = Amount(winnings - over)
    note = note.with_values(winnings=Amount(winnings), most=most, over=Amount(over))
    return Line(Item.CAP, Result.ADJUSTMENT, 0, None, -over, "max_payout", note)


def _is_capped(line: Line, rules: Rules) -> bool:
    """Whether a line counts towards the cap. A second combination, being no wager, does."""
    wager = _WAGER_OF.get(line.item)
    return wager is None or wager.is_capped(rules)


def _players(boxes: Sequence[BoxSettlement]) -> list[PlayerSettlement]:
    players: dict[str | int, PlayerSettlement] = {}
    for settled in boxes:
        box, totals = settled.box, settled.totals
        key = player_key(box)
        if known := players.get(key):
            numbers, totals = [*known.boxes, box.number], known.totals + totals
        else:
            numbers = [box.number]
        players[key] = PlayerSettlement(box.player, numbers, totals)
    return list(players.values())
