"""Solves a game, and finds its edge or the value of each choice on one hand."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache, partial
from itertools import combinations
from math import comb, sqrt
from typing import NamedTuple, TypeAlias

import numpy as np

from russian_poker.game.cards import DECK, HAND_SIZE, Card, Cards, high_to_low, position_of
from russian_poker.game.hands import best_hand
from russian_poker.game.money import Money, to_money
from russian_poker.game.round import ActionType
from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.edge.arrays import (
    BIT_OF,
    RANK_OF,
    RANKS,
    SUIT_OF,
    SUITS,
    WHOLE_DECK,
    Floats,
    Ints,
    card_sets,
    groups,
    select,
    to_array,
)
from russian_poker_backoffice.edge.classes import every_hand, hand_classes
from russian_poker_backoffice.edge.dealer import HIDDEN, Bets, Dealer, Replacements
from russian_poker_backoffice.edge.draws import CARDS_DRAWN, IS_DISCARDED
from russian_poker_backoffice.edge.payoffs import Draws, Payoffs
from russian_poker_backoffice.edge.strategy import (
    BET,
    FIRST_DRAW,
    Boxes,
    Ending,
    Game,
    UpCardStrategy,
)

Strategy: TypeAlias = Sequence[UpCardStrategy]  # By the up card's rank.
Progress: TypeAlias = Callable[[float], None]  # It is told the share of the work that is done.

ONE = to_money("1", "")
MOST_SEEN = len(DECK) - 2 * HAND_SIZE

_DEALS_IN_A_BATCH = 2**15
# Batches are dealt until the error, in percent of the ante, is the one wanted. After the usual
# most, the one allowed will do. Only absurd odds fail to reach that by the very most.
_ERRORS_FOR_ONE_BOX, _ERRORS_FOR_SEVERAL = (0.03, 0.05), (0.075, 0.15)
_FEWEST_BATCHES, _USUAL_MOST_BATCHES, _MOST_BATCHES = 2, 8, 128
_MOST_DRAWS_TRIED = 2000  # For each choice on one hand. All of two cards' 1,035 are.

_FIRST_MOVES = (ActionType.FOLD, ActionType.BET, ActionType.BUY_SIXTH, ActionType.EXCHANGE)


class Edge(NamedTuple):
    """Estimates for one box. The edge and its standard error are in percent of the ante."""

    house_edge: float
    error: float
    deviation: float
    staked: float
    first_moves: dict[ActionType, float]


class Choice(NamedTuple):
    type: ActionType
    value: float
    discard: Cards = ()


def _ignore(_share: float) -> None:
    pass


def solve(
    rules: Rules,
    *,
    ante: Money = ONE,
    max_payout: Money | None = None,
    processes: int = 1,
    progress: Progress = _ignore,
) -> Strategy:
    """Returns best play under these rules and this cap, whatever other cards are seen."""
    game = Game(Payoffs(rules, ante, max_payout), processes)
    work = partial(UpCardStrategy, game, Replacements(rules))
    strategy: list[UpCardStrategy] = []
    with closing(map_in_order(work, iter(range(RANKS)), processes)) as solved:
        for each in solved:
            strategy.append(each)
            progress(len(strategy) / RANKS)
    return strategy


def house_edge(
    strategy: Strategy, boxes: int = 1, *, processes: int = 1, progress: Progress = _ignore
) -> Edge:
    """Returns the edge for each box, when the cards dealt to so many are seen before any acts.

    A box sees none of the others' draws, and those are taken not to empty the deck.
    Each batch has its own seed, and they are counted in order, so `processes` changes no figure.
    """
    sampler = _Sampler(strategy, boxes)
    errors = _ERRORS_FOR_ONE_BOX if boxes == 1 else _ERRORS_FOR_SEVERAL
    batches, done = [], 0.0
    with closing(map_in_order(sampler.batch, iter(range(_MOST_BATCHES)), processes)) as sampled:
        for batch in sampled:
            batches.append(batch)
            edge = sampler.edge(batches)
            wanted, allowed = (len(batches) * (edge.error / error) ** 2 for error in errors)
            needed = min(wanted, max(allowed, _USUAL_MOST_BATCHES), _MOST_BATCHES)
            done = max(done, min(len(batches) / max(needed, _FEWEST_BATCHES), 1))
            progress(done)
            if done == 1:
                break
    return edge


def bet_value(
    rules: Rules,
    cards: Cards,
    up: Card,
    seen: Cards = (),
    *,
    draws: Draws = (),
    ante: Money = ONE,
    max_payout: Money | None = None,
) -> float:
    """Returns the exact value of a bet on these final cards, leaving out the fees for its `draws`.

    It is insured for the best amount, and a game is bought wherever that pays.
    """
    box = _box(cards, up, seen)
    nets = np.array([bet.nets for bet in Payoffs(rules, ante, max_payout).of_bets(draws, cards)])
    strengths = np.array([best_hand(cards).strength])
    bets = Bets(strengths, box.up_suits, box.unseen, box.unseen, nets[..., None])
    chances = Dealer(RANK_OF[position_of(up)], Replacements(rules)).chances(bets)
    return float((chances * bets.nets).sum(axis=1).max())


def first_choices(
    rules: Rules,
    cards: Cards,
    up: Card,
    seen: Cards = (),
    *,
    ante: Money = ONE,
    max_payout: Money | None = None,
) -> list[Choice]:
    """Returns the value of each first choice, the best first. An instant hand has none.

    A draw is played out with each card or two that it could bring, or a sample of three or more.
    """
    payoffs, cards = Payoffs(rules, ante, max_payout), high_to_low(cards)
    if payoffs.of_instant_hand(cards) is not None:
        return []
    bet = bet_value(rules, cards, up, seen, ante=ante, max_payout=max_payout)
    choices = [Choice(ActionType.FOLD, payoffs.of_fold(())), Choice(ActionType.BET, bet)]

    strategy = UpCardStrategy(Game(payoffs), Replacements(rules), RANK_OF[position_of(up)])
    box = _box(cards, up, seen)
    for draw in np.flatnonzero(
        np.isfinite(strategy.draw_values(strategy.game.deal.offers, box)[0])
    ):
        stock = _stocks(np.flatnonzero(BIT_OF & box.unseen), CARDS_DRAWN[draw])
        copies = np.zeros(stock.shape[1], np.intp)
        endings = strategy.play(select(box, copies), stock, copies[None] + FIRST_DRAW + draw)
        value = sum((_results(each).net - each.course.luck).sum() for each in endings) / len(copies)
        discard = tuple(card for card, goes in zip(cards, IS_DISCARDED[draw], strict=True) if goes)
        kind = ActionType.EXCHANGE if discard else ActionType.BUY_SIXTH
        choices.append(Choice(kind, float(value), discard))
    return sorted(choices, key=lambda choice: -round(choice.value, 9))


def _box(cards: Cards, up: Card, seen: Cards) -> Boxes:
    unseen = WHOLE_DECK - card_sets(to_array([(*cards, up, *seen)]))
    return Boxes(to_array([cards]), SUIT_OF[[position_of(up)]], unseen)


def _stocks(unseen: Ints, drawn: int) -> Ints:
    """Returns shuffles of the unseen cards, which start with each draw equally if those are few."""
    order = np.random.default_rng(0).random((_MOST_DRAWS_TRIED, len(unseen)))
    if (ways := comb(len(unseen), drawn)) <= _MOST_DRAWS_TRIED:
        copies = _MOST_DRAWS_TRIED // ways  # They differ in what a later draw brings.
        first = np.array([*combinations(range(len(unseen)), drawn)] * copies)
        order = order[: len(first)]
        np.put_along_axis(order, first, -1, axis=1)
    return np.asarray(unseen[order.argsort(axis=1, kind="stable")].T[:-HIDDEN])


class _Results(NamedTuple):
    """The means, over all that the dealer could hold, for each of some boxes."""

    net: Floats
    net_squared: Floats
    staked: Floats


def _results(ending: Ending) -> _Results:
    bets, fees, fold = ending.bets, ending.course.fees, ending.stage.fold
    has_bet = ending.course.moves[-1] == BET
    nets = np.where(has_bet, bets.nets, fold) - fees
    stakes = np.where(has_bet, bets.stakes, 1) + fees
    return _Results(*((bets.chances * each).sum(axis=0) for each in (nets, nets**2, stakes)))


class _Totals(NamedTuple):
    """Weighted sums over a batch of deals."""

    weight: float
    correction: float  # A box's net, less its luck in the draws and the table's value of its deal.
    correction_squared: float
    net_squared: float
    staked: float
    first_moves: Floats


class _Sampler:
    """Plays random deals, to correct the edge that the tables give."""

    def __init__(self, strategy: Strategy, boxes: int) -> None:
        self._strategy = strategy
        self._seen = HAND_SIZE * (boxes - 1)
        sizes = _hands_by_class()[1]
        chances = sizes / sizes.sum()
        held = (RANK_OF[hand_classes(HAND_SIZE).examples] == np.arange(RANKS)[:, None, None]).sum(1)
        up_chances = (SUITS - held) / (len(DECK) - HAND_SIZE)
        values = (up_chances * [each.dealt_values for each in strategy]).sum(axis=0)
        self._table_value = float((chances * values).sum())
        # The deviation turns on rare strong hands, so they are dealt more often and weigh less.
        # The edge's error comes from weak ones, and grows with any more emphasis than this.
        emphasis = 1 + values.clip(0) / 8
        self._weights = (chances * emphasis).sum() / emphasis
        self._chances_dealt = chances / self._weights

    def batch(self, seed: int) -> _Totals:
        classes, hands, rest = self._deal(np.random.default_rng(seed))
        ups, seen, stock = np.split(rest, [1, 1 + self._seen])
        dealt = Boxes(hands, SUIT_OF[ups[0]], WHOLE_DECK - card_sets(np.vstack([hands, ups, seen])))

        # An instant hand stays as it starts here.
        net = self._strategy[0].game.instant[classes]
        results = np.array(_Results(net, net**2, np.ones_like(net)))
        corrections, first_moves = np.zeros_like(net), np.full(len(net), len(_FIRST_MOVES))
        for up_rank, at in groups(RANK_OF[ups[0]]):
            strategy, at = self._strategy[up_rank], at[np.isnan(net[at])]
            for ending in strategy.play(select(dealt, at), stock[:, at]):
                ended = at[ending.course.places]
                results[:, ended] = found = _results(ending)
                expected = strategy.dealt_values[classes[ended]] + ending.course.luck
                corrections[ended] = found.net - expected
                first_moves[ended] = ending.course.moves[0].clip(max=FIRST_DRAW + 1)

        weights = self._weights[classes]
        corrections *= weights
        _, net_squared, staked = (results * weights).sum(axis=1)
        shares = (weights * (first_moves == np.arange(len(_FIRST_MOVES))[:, None])).sum(axis=1)
        return _Totals(
            weights.sum(), corrections.sum(), (corrections**2).sum(), net_squared, staked, shares
        )

    def edge(self, batches: Sequence[_Totals]) -> Edge:
        totals = _Totals(*(np.sum(each, axis=0) for each in zip(*batches, strict=True)))
        deals = len(batches) * _DEALS_IN_A_BATCH
        correction = totals.correction / deals
        variance = totals.correction_squared / deals - correction**2
        value = self._table_value + correction
        return Edge(
            house_edge=float(-100 * value),
            error=100 * sqrt(variance / deals),
            deviation=sqrt(totals.net_squared / totals.weight - value**2),
            staked=float(totals.staked / totals.weight),
            first_moves=dict(
                zip(_FIRST_MOVES, (totals.first_moves / totals.weight).tolist(), strict=True)
            ),
        )

    def _deal(self, random: np.random.Generator) -> tuple[Ints, Ints, Ints]:
        """Returns each deal's class, its hand, and the rest of the deck in a random order."""
        every, sizes = _hands_by_class()
        classes = random.choice(len(sizes), _DEALS_IN_A_BATCH, p=self._chances_dealt)
        hands = every[:, sizes.cumsum()[classes] - 1 - random.integers(sizes[classes])]
        order = random.random((_DEALS_IN_A_BATCH, len(DECK)))
        np.put_along_axis(order, hands.T, -1, axis=1)
        return classes, hands, order.argsort(axis=1)[:, HAND_SIZE:].T


@cache
def _hands_by_class() -> tuple[Ints, Ints]:
    """Returns every hand of five in the order of its class, and the size of each class."""
    hands = every_hand(HAND_SIZE)
    parts = [hand_classes(HAND_SIZE).of(part) for part in np.array_split(hands, 100, axis=1)]
    classes = np.concatenate(parts).astype(np.int16)
    return hands[:, classes.argsort(kind="stable")], np.bincount(classes)
