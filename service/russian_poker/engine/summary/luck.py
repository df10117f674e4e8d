"""What in one round was luck: the strong hands that were dealt, and the bluffs that came off."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from russian_poker.formats.names import read_player
from russian_poker.game.audit.verdicts import Audit
from russian_poker.game.categories import Category
from russian_poker.game.hands import hand_of
from russian_poker.game.money import Money
from russian_poker.game.play import Decision

PLAYER = "player"

_STRONG = frozenset(Category.THREE_OF_A_KIND.and_better())
_BET = Decision.BET  # Python 3.11 is slow to find a member through its enum.


def value_of(key: str, labels: Mapping[str, str], player: str | None) -> str | None:
    """A key is a label, or else a box's player."""
    return labels.get(key, player if key == PLAYER else None)


class Luck(StrEnum):
    STRONG_DEALS = auto()
    STRONG_DEALER_HANDS = auto()
    LUCKY_BLUFFS = auto()


# The chances of each kind of luck: boxes in play, rounds that are not void, rounds with a bluff.
Chances: TypeAlias = tuple[int, int, int]


class LuckyBox(Struct, frozen=True, gc=False):
    kind: Luck
    box: int
    player: str | None
    net: Money  # As due, and 0 if the box is irregular.


class RoundLuck(Struct, frozen=True, gc=False):
    chances: Chances
    by_player: Mapping[str | None, Chances]
    boxes: Sequence[LuckyBox]


def luck_of(audit: Audit, labels: Mapping[str, str]) -> RoundLuck | None:
    """Returns None for a void round. `labels` are the round's, as read."""
    round, review = audit.round, audit.review
    if round.ruling:
        return None
    dealer = review.dealer
    by_player = {labels.get(PLAYER, read_player(box.player)): (0, 1, 0) for box in round.boxes}
    lucky: list[tuple[Luck, int]] = []
    if dealer and dealer.hand.category in _STRONG:
        lucky += [(Luck.STRONG_DEALER_HANDS, box.number) for box in round.boxes]
    has_bluff = False
    for reviewed in review.in_play:
        play = reviewed.play
        box, hand = play.box, play.hand
        dealt = hand_of(box.cards) if play.draws else hand
        if dealt and dealt.category in _STRONG:
            lucky.append((Luck.STRONG_DEALS, box.number))
        if is_bluff := play.decision is _BET and hand is not None and not hand.qualifies:
            has_bluff = True
            if dealer and not dealer.hand.qualifies:
                lucky.append((Luck.LUCKY_BLUFFS, box.number))
        player = labels.get(PLAYER, read_player(box.player))
        boxes, _, bluffs = by_player[player]
        by_player[player] = boxes + 1, 1, bluffs or is_bluff
    chances = len(review.in_play), 1, has_bluff
    return RoundLuck(chances, by_player, _boxes(audit, lucky) if lucky else ())


def _boxes(audit: Audit, lucky: Sequence[tuple[Luck, int]]) -> list[LuckyBox]:
    audited = {each.box.number: each for each in audit.boxes}
    return [
        LuckyBox(kind, number, read_player(each.box.player), each.due.totals.net if each.due else 0)
        for kind, number in lucky
        for each in [audited[number]]
    ]
