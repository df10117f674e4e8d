"""Settling a round: each box's wagers, then its cap, then the totals."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from msgspec import Struct

from russian_poker.game.dealer import DealerPlay
from russian_poker.game.ledger import Item, Line, Result, Totals, total_of
from russian_poker.game.money import format_money
from russian_poker.game.play import Play
from russian_poker.game.round import Box, Round, player_key
from russian_poker.game.showdown import Showdown, show_down
from russian_poker.game.wagers import settle_wagers


class BoxSettlement(Struct, frozen=True):
    box: Box
    showdown: Showdown
    lines: Sequence[Line]
    totals: Totals


class PlayerSettlement(Struct, frozen=True):
    player: str | None
    boxes: Sequence[int]
    totals: Totals


class Settlement(Struct, frozen=True):
    round: Round
    dealer: DealerPlay
    boxes: Sequence[BoxSettlement]
    players: Sequence[PlayerSettlement]
    totals: Totals


def settle(round: Round, dealer: DealerPlay, plays: Sequence[Play]) -> Settlement:
    """Settles plays that `legality` found sound."""
    boxes = [settle_box(round, dealer, play) for play in plays]
    players = _players(boxes)
    totals = reduce(add, [player.totals for player in players])
    return Settlement(round, dealer, boxes, players, totals)


def settle_box(round: Round, dealer: DealerPlay, play: Play) -> BoxSettlement:
    showdown = show_down(play, dealer)
    lines = capped(settle_wagers(showdown, round.ruleset.rules), round)
    return BoxSettlement(play.box, showdown, lines, total_of(lines))


def capped(lines: list[Line], round: Round) -> list[Line]:
    """Adds the line that takes off whatever a box won above the table's maximum."""
    most = round.table.max_payout
    if most is None:
        return lines
    exempt = None if round.ruleset.rules.cap_covers_bonus else Item.BONUS
    # Only a line that won has an amount above zero.
    winnings = sum([line.amount for line in lines if line.amount > 0 and line.item is not exempt])
    if winnings <= most:
        return lines
    aside = ", not counting the bonus," if any(line.item is exempt for line in lines) else ""
    note = (
        f"Winnings of {format_money(winnings)}{aside} are above the table's maximum payout of "
        f"{format_money(most)}, so {format_money(winnings - most)} is taken off."
    )
    return [*lines, Line(Item.CAP, Result.ADJUSTMENT, 0, None, most - winnings, "max_payout", note)]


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
