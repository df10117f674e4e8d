"""The solver: its edges, its tables of draws, its play, and what it says that mistakes cost."""

import pickle
from itertools import combinations
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from russian_poker.game.cards import DECK, cards_of
from russian_poker.game.hands import Category, best_hand
from russian_poker.game.legality.box import review_box
from russian_poker.game.round import Bet, Box, BuyGame, Exchange, Fold, Insure, Table
from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.edge.arrays import RANKS, card_sets, to_array
from russian_poker_backoffice.edge.classes import hand_classes
from russian_poker_backoffice.edge.draws import IS_DISCARDED, WITH_DISCARDS, Drawing, ValueTable
from russian_poker_backoffice.edge.play import Deal, PlayedBox, costs, play
from russian_poker_backoffice.edge.solver import (
    ONE,
    _Sampler,
    bet_value,
    first_choices,
    house_edge,
    solve,
)
from tests.support.seeds import SEED

CARIBBEAN_STUD = Rules(offered_actions=frozenset(), ante_on_win="paid", second_combination="never")
REPEATS = Rules(
    offered_actions=frozenset({"exchange", "insure", "buy_game"}),
    exchange_max_cards=2,
    exchange_fees=(0, 0, 1),
    instant_pay_table={Category.STRAIGHT_FLUSH: 10, Category.ROYAL_FLUSH: 20},
)
CAP = 15 * ONE // 2
NO_GAME = cards_of("Qd 9h 7d 4h 2d")


@pytest.fixture(scope="module")
def caribbean_stud():
    return solve(CARIBBEAN_STUD)


@pytest.fixture(scope="module")
def classic():
    return solve(Rules())


@pytest.fixture(scope="module")
def repeats():
    return solve(REPEATS, max_payout=CAP)


def test_caribbean_stud_has_its_published_figures(caribbean_stud):
    edge = house_edge(caribbean_stud)
    assert edge.house_edge == pytest.approx(5.224, abs=0.005)
    assert edge.deviation == pytest.approx(2.24, abs=0.02)
    assert edge.staked == pytest.approx(1 + 2 * 0.522, abs=0.01)
    shares = {"fold": 0.478, "bet": 0.522, "buy_sixth": 0, "exchange": 0}
    assert edge.first_moves == pytest.approx(shares, abs=0.005)


def test_six_boxes_of_caribbean_stud_have_their_published_edge(caribbean_stud):
    edge = house_edge(caribbean_stud, 6)
    assert edge.error <= 0.15
    assert edge.house_edge == pytest.approx(0.4, abs=0.2)


def test_the_error_is_that_by_which_seeds_differ(caribbean_stud):
    sampler = _Sampler(caribbean_stud, boxes=2)
    edges = [sampler.edge([sampler.batch(seed)]) for seed in range(12)]
    scatter = stdev(each.house_edge for each in edges)
    assert 0.5 < scatter / fmean(each.error for each in edges) < 1.6  # 99 times in 100.


def test_the_figures_are_the_same_on_any_number_of_cores(caribbean_stud):
    shares = []
    strategy = pickle.loads(pickle.dumps(solve(CARIBBEAN_STUD, processes=2)))  # As Windows does.
    edge = house_edge(strategy, processes=3, progress=shares.append)
    assert edge == house_edge(caribbean_stud)
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] == 1


def test_classic_has_the_edge_of_another_solver_if_played_as_that_plays(classic, monkeypatch):
    """That one found 0.73, but overlooked that the dealer cannot hold a card that is discarded."""
    best = house_edge(classic)
    monkeypatch.setattr(ValueTable, "effect_of_seen_cards", lambda *_: 0)
    plainer = house_edge(classic)
    assert plainer.house_edge == pytest.approx(0.73, abs=0.07)
    assert best.house_edge < plainer.house_edge - 0.1
    assert best.error <= 0.05


@pytest.mark.parametrize("discards", range(6))
def test_luck_averages_zero_for_any_table(discards):
    """The edge is unbiased only if a table's mean is exactly that over every draw."""
    rng, size = Random(SEED), 5 + (not discards)
    values = np.random.default_rng(SEED).random(hand_classes(size).count)
    table = ValueTable(size, values, np.zeros((len(values), RANKS)), up_rank=0)
    for _ in range(20):
        # Decks that are rich in one suit make flushes, and those with few ranks make full houses.
        deck = rng.choice([DECK, DECK[::4] + DECK[1::8], DECK[:20]])
        cards = rng.sample(deck, 14)
        hand, unseen = cards[:5], cards[5:]
        means = table.mean(Drawing(to_array([hand]), card_sets(to_array([unseen]))), discards)
        for draw, (mean,) in zip(WITH_DISCARDS[discards], means, strict=True):
            kept = [card for card, goes in zip(hand, IS_DISCARDED[draw], strict=True) if not goes]
            made = to_array([(*kept, *drawn) for drawn in combinations(unseen, discards or 1)])
            assert mean == pytest.approx(table.value_of(made, discards).mean(), abs=1e-6)


def test_a_draw_is_worth_the_mean_of_the_bets_that_it_leads_to():
    rules = Rules(offered_actions=frozenset({"exchange"}), exchange_fees=(2,))
    cards, left = cards_of("Kh 9h 6h 3h 2c"), cards_of("Ah Kd 9c 8c 5s 4d")
    seen = tuple(card for card in DECK if card not in (*cards, *left, "Jd"))
    choices = first_choices(rules, cards, "Jd", seen)
    assert [each.value for each in choices] == pytest.approx(sorted(c.value for c in choices)[::-1])
    # The dealer holds four of the six cards left, so no more than two can be drawn.
    assert {len(each.discard) for each in choices} == {0, 1, 2}
    bets = [bet_value(rules, (*cards[:4], card), "Jd", (*seen, "2c")) for card in left]
    (value,) = [each.value for each in choices if each.discard == ("2c",)]
    assert value == pytest.approx(fmean(max(bet, -1) for bet in bets) - 2)


def test_an_instant_hand_has_no_choices_and_no_cost(repeats):
    cards = cards_of("9s 8s 7s 6s 5s")
    assert first_choices(REPEATS, cards, "Qd") == []
    assert play(repeats, [Deal(cards, NO_GAME, ())]) == [()]
    assert costs(repeats, [PlayedBox(ONE, cards, (), "Qd", NO_GAME)]) == [0]


@pytest.mark.parametrize("others", [0, 1, 7])
def test_the_strategy_plays_lawfully_and_at_no_cost(repeats, others):
    rng = Random(SEED)
    decks = [tuple(rng.sample(DECK, len(DECK))) for _ in range(2000)]
    end = len(DECK) - 5 * others
    deals = [Deal(deck[:5], deck[5:10], deck[10:end], deck[end:]) for deck in decks]
    played = play(repeats, deals)
    boxes = []
    for deal, actions in zip(deals, played, strict=True):
        box = Box(1, ONE, deal.cards, actions)
        assert not review_box(0, box, best_hand(deal.dealer), Table(CAP), REPEATS).faults
        boxes.append(PlayedBox(ONE, deal.cards, actions, deal.up, deal.dealer, deal.seen))
    assert max(costs(repeats, boxes)) < 1e-5
    assert any(sum(type(each) is Exchange for each in actions) > 1 for actions in played)


def test_insurance_stops_where_the_cap_would_take_its_winnings(repeats):
    """With only low cards left the dealer has no game, and the ante wins 1 of the cap's 7.5."""
    cards, dealer = cards_of("As Ah Ad Ac Ks"), cards_of("9d 7h 5d 3h 2d")
    seen = tuple(card for card in DECK if card not in cards + dealer)
    assert play(repeats, [Deal(cards, dealer, (), seen)]) == [(Bet(), Insure(CAP - ONE))]


def test_each_mistake_costs_what_it_gives_up(classic):
    full_house, pair = cards_of("Ks Kh Kc 3s 3c"), cards_of("As Ah Kd 7c 3s")

    def cost(cards, *actions, dealer=(), ante=ONE):
        return costs(classic, [PlayedBox(ante, cards, actions, "Qd", dealer)])[0]

    assert cost(pair, Bet()) == 0
    assert cost(pair, Fold()) == pytest.approx(bet_value(Rules(), pair, "Qd") + 1)

    # The queen goes, and the 3 queens among 42 cards are redrawn. Of the other 39, 12 make a
    # pair, which the full house beats for 14. The fee is 1, and the ante would have won 1.
    gain = 14 * 12 / 39 - 2
    bought = cost(full_house, Bet(), BuyGame(), dealer=NO_GAME)
    assert cost(full_house, Bet(), dealer=NO_GAME) - bought == pytest.approx(gain)
    assert cost(full_house, Bet()) == bought  # An unseen dealer leaves that choice unjudged.
    # A pair of aces with ace-king wins 4. It holds one of the sevens.
    assert cost(pair, Bet(), BuyGame(), dealer=NO_GAME) == pytest.approx(2 - 4 * 11 / 39)

    # The dealer's queen is likelier than not to qualify, so each ante of insurance loses alike.
    one, three = (cost(full_house, Bet(), Insure(n * 5 * ONE), ante=5 * ONE) for n in (1, 3))
    assert three - one == pytest.approx(2 * (one - bought))
    assert one > bought
    assert one == pytest.approx(cost(full_house, Bet(), Insure(ONE)))  # Costs are in antes.
