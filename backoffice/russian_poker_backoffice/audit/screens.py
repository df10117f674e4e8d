"""Whose cards were luckier than chance allows. docs/backoffice/statistics.md gives the method."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from russian_poker.game.audit.verdicts import Audit
from russian_poker.game.cards import UNSEEN, Card, are_readable
from russian_poker.game.hands import Category, hand_of
from russian_poker.game.money import Money
from russian_poker.game.play import Decision
from russian_poker.game.round import Box
from russian_poker.labels import read_player, usual_label
from russian_poker.moments import split_date_and_time
from russian_poker_backoffice.audit.chance import (
    FALSE_ALARMS,
    LEAST_P,
    chance_at_rate,
    chance_of_as_many_events,
)

PLAYER = "player"

_STRONG = frozenset(Category.THREE_OF_A_KIND.and_better())
_PAIR_OR_BETTER = frozenset(Category.PAIR.and_better())
_BET, _FOLD = Decision.BET, Decision.FOLD  # Python 3.11 is slow to find a member through its enum.


class Luck(StrEnum):
    STRONG_DEALS = auto()
    STRONG_DEALER_HANDS = auto()
    LUCKY_BLUFFS = auto()
    LUCKY_FOLDS = auto()  # It has no rate, since each fold has a chance of its own.


_STRONG_HANDS = 74_628 / 2_598_960  # Three of a kind or better, in five cards.
# A bluff meets no game 44 times in 100, and 59 at most for one who knows what to look for.
_RATES = {
    Luck.STRONG_DEALS: _STRONG_HANDS,
    Luck.STRONG_DEALER_HANDS: _STRONG_HANDS,
    Luck.LUCKY_BLUFFS: 0.6,
}

# The chances of each of `_RATES`: boxes in play, rounds that are not void, rounds with a bluff.
Chances: TypeAlias = tuple[int, int, int]


class LuckyBox(Struct, frozen=True, gc=False):
    kind: Luck
    box: int
    player: str | None
    net: Money  # As due, and 0 if the box is irregular.


class SeenFold(Struct, frozen=True, gc=False):
    """A player's lowest-numbered box that folded a seen pair or better."""

    player: str
    box: int
    chance: float  # That the dealer had it beaten, for all that the player could know.
    was_beaten: bool


class RoundLuck(Struct, frozen=True, gc=False):
    chances: Chances
    by_player: Mapping[str | None, Chances]
    boxes: Sequence[LuckyBox]
    folds: Sequence[SeenFold]


class Screen(NamedTuple):
    """Someone who was lucky in `lucky` of `of` chances, which is more than chance allows."""

    kind: Luck
    who: Mapping[str, str]
    lucky: int
    of: int
    expected: float
    p: float


def value_of(key: str, labels: Mapping[str, str], player: str | None = None) -> str | None:
    """Returns a box's value for a key of `--by`. A date is its day alone, in one spelling."""
    if key == PLAYER:
        return player or labels.get(PLAYER)
    text = labels.get(key)
    return (str(split_date_and_time(text)[0]) or text) if text and is_date(key) else text


@lru_cache(maxsize=256)
def is_date(key: str) -> bool:
    return usual_label(key) == "date"


def player_of(box: Box, labels: Mapping[str, str]) -> str | None:
    return value_of(PLAYER, labels, read_player(box.player))


def luck_of(audit: Audit, labels: Mapping[str, str], up: Card | None = None) -> RoundLuck | None:
    """Returns a round's chances and lucky boxes, or None if it is void.

    `labels` are as read. Folds are looked at only if the dealer's `up` card is given.
    """
    round, review = audit.round, audit.review
    if round.ruling:
        return None
    dealer = review.dealer
    by_player = {player_of(box, labels): (0, 1, 0) for box in round.boxes}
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
        player = player_of(box, labels)
        boxes, _, bluffs = by_player[player]
        by_player[player] = boxes + 1, 1, bluffs or is_bluff
    chances = len(review.in_play), 1, has_bluff
    folds: Sequence[SeenFold] = ()
    if up and (folds := _seen_folds(audit, labels, up)):
        lucky += [(Luck.LUCKY_FOLDS, fold.box) for fold in folds if fold.was_beaten]
    return RoundLuck(chances, by_player, _lucky_boxes(audit, lucky) if lucky else (), folds)


class Screens:
    """Counts the chances and the luck of each value of each key, such as each dealer."""

    def __init__(self, by: Sequence[str]) -> None:
        self._chances: dict[str, dict[str | None, Chances]] = {key: {} for key in by}
        self._lucky: defaultdict[tuple[str, Luck], Counter[str | None]] = defaultdict(Counter)
        self._fold_chances: defaultdict[str | None, array[float]] = defaultdict(lambda: array("d"))

    def add(self, labels: Mapping[str, str], luck: RoundLuck) -> None:
        for key, so_far in self._chances.items():
            shares = luck.by_player if key == PLAYER else {value_of(key, labels): luck.chances}
            for value, (boxes, rounds, bluffs) in shares.items():
                had = so_far.get(value, (0, 0, 0))
                so_far[value] = had[0] + boxes, had[1] + rounds, had[2] + bluffs
            if luck.boxes:
                for kind, value, _ in {_event(key, labels, box) for box in luck.boxes}:
                    self._lucky[key, kind][value] += 1
        for fold in luck.folds:
            self._fold_chances[fold.player].append(fold.chance)

    @property
    def has_bluffs(self) -> bool:
        return any(bluffs for each in self._chances.values() for _, _, bluffs in each.values())

    @property
    def has_folds(self) -> bool:
        return bool(self._fold_chances)

    def found(self, *, with_folds: bool) -> list[Screen]:
        """Returns the screens that were failed, the strongest first."""
        value_counts = {key: len(each) - (None in each) for key, each in self._chances.items()}
        searches = [
            (key, kind) for key, values in value_counts.items() if values for kind in _RATES
        ]
        if with_folds and self.has_folds:
            searches.append((PLAYER, Luck.LUCKY_FOLDS))
        # Each search has an equal share of the false alarms, divided among its key's values.
        found = [
            screen
            for key, kind in searches
            for screen in self._search(key, kind, len(searches) * value_counts[key])
        ]
        return sorted(found, key=lambda it: (it.p, it.expected - it.lucky, *it.who.items()))

    def _search(self, key: str, kind: Luck, tests: int) -> Iterator[Screen]:
        for value, lucky in self._lucky[key, kind].items():
            if rate := _RATES.get(kind):
                of = self._chances[key][value][[*_RATES].index(kind)]
                expected, chance = of * rate, chance_at_rate(lucky, of, rate)
            else:
                folds = self._fold_chances[value]
                of, expected = len(folds), sum(folds)
                chance = chance_of_as_many_events(lucky, folds)
            p = max(chance * tests, LEAST_P)
            if value is not None and p < FALSE_ALARMS:
                yield Screen(kind, {key: value}, lucky, of, expected, p)


def _seen_folds(audit: Audit, labels: Mapping[str, str], up: Card) -> list[SeenFold]:
    review = audit.review
    folds: dict[str, SeenFold] = {}
    for play in review.plays:  # In box order.
        hand = play.hand
        if play.decision is not _FOLD or not hand or hand.category not in _PAIR_OR_BETTER:
            continue
        player = player_of(play.box, labels)
        if not review.dealer or player is None or player in folds:
            continue
        own = [
            card
            for each in review.in_play
            if player_of(each.box, labels) == player
            for card in each.taken
            if card != UNSEEN
        ]
        dealer = review.dealer.hand
        if are_readable((*own, *dealer.cards)):
            # Only a run that has such a fold pays for importing NumPy.
            from russian_poker_backoffice.audit.fold_chance import chance_of_losing

            chance = chance_of_losing(hand.strength, up, own)
            folds[player] = SeenFold(
                player, play.box.number, chance, dealer.strength > hand.strength
            )
    return [*folds.values()]


def _lucky_boxes(audit: Audit, lucky: Sequence[tuple[Luck, int]]) -> list[LuckyBox]:
    audited = {each.box.number: each for each in audit.boxes}
    return [
        LuckyBox(kind, number, read_player(each.box.player), each.due.totals.net if each.due else 0)
        for kind, number in lucky
        for each in [audited[number]]
    ]


def _event(key: str, labels: Mapping[str, str], box: LuckyBox) -> tuple[Luck, str | None, int]:
    """Returns what is the same for lucky boxes that count once, having met one dealer's hand."""
    own_cards = box.box if box.kind is Luck.STRONG_DEALS else 0
    return box.kind, value_of(key, labels, box.player), own_cards
