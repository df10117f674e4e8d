"""Every option that could change the edge reaches the solver."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache
from random import Random
from typing import get_args, get_type_hints

import numpy as np
import pytest

from russian_poker.game.cards import DECK, RANKS, cards_of
from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.round import BuySixth
from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.edge.payoffs import Payoffs, kind_of
from russian_poker_backoffice.edge.solver import ONE, bet_value
from tests.support.seeds import SEED

# The edge is that of one open box with no bonus, and the number of boxes is given with each call.
CANNOT_CHANGE_THE_EDGE = {
    "max_boxes",
    "open_boxes_per_player",
    "equal_antes",
    "adjacent_boxes",
    "blind_boxes_per_player",
    "blind_actions",
    "bonus_pay_table",
    "sixth_card_bonus_pay_table",
    "dealer_bonus_offered",
    "bonus_on_fold",
    "cap_covers_bonus",
    "insurance_on_weak_hand",  # Such insurance is refused or handed back, so it never plays.
}
FIVES = [cards_of("As Ah Kd 7c 3s"), cards_of("Qs Qh Qd 9c 7s"), cards_of("As Ks Qs Js Ts")]
SIXES = [cards_of("8s 8h 7d 6c 5s 4h"), cards_of("Qs Qh Qd Qc 7s 7h")]


def values_of(option):
    """The default first, and then others of the option's type."""
    default = getattr(Rules(), option)
    declared = get_args(get_type_hints(Rules, include_extras=True)[option])
    match default:
        case bool():
            others = [not default]
        case int():
            others = declared[1]  # Its bounds.
        case str():
            others = declared
        case frozenset():
            others = [default ^ {each} for each in get_args(declared[0])]
        case tuple():
            others = [default * 2, (default[0] + 1,)]
        case Mapping():
            others = [dict.fromkeys(PAYING_CATEGORIES, 9)]
    return [default, *(each for each in others if each != default)]


def payoffs_with_each_value(option):
    others = [replace(Rules(), **{option: value}) for value in values_of(option)[1:]]
    return [default_payoffs(), *map(payoffs_under, others)]


@cache
def default_payoffs():
    return payoffs_under(Rules())


def payoffs_under(rules):
    """All that the solver is told of a box, at each stage of play."""
    payoffs = Payoffs(rules, ONE, max_payout=ONE * 3 // 2)
    uncapped = Payoffs(rules, ONE, None)
    told, waiting = [[uncapped.of_instant_hand(cards) for cards in FIVES]], [()]
    for draws in waiting:
        offered = [*payoffs.draws_offered(draws)]
        waiting += [(*draws, draw) for draw, _ in offered[:2]]
        told += [offered, payoffs.of_fold(draws)]
        for cards in SIXES if any(type(draw) is BuySixth for draw in draws) else FIVES:
            bets = payoffs.of_bets(draws, cards) + uncapped.of_bets(draws, cards)
            told += [(bet.insurance, bet.nets.tolist()) for bet in bets]
    return told


@cache
def royal_flush_with(option, value):
    """It buys every game that it can, so its value shows what the dealer draws."""
    return bet_value(replace(Rules(), **{option: value}), FIVES[-1], "9h")


@pytest.mark.parametrize(
    "option", [each.name for each in fields(Rules) if each.name not in CANNOT_CHANGE_THE_EDGE]
)
def test_each_value_of_an_option_is_a_different_game_to_the_solver(option):
    values = values_of(option)
    assert len(values) > 1
    told = payoffs_with_each_value(option)
    for first, second in zip(*np.triu_indices(len(values), 1), strict=True):
        one, other = values[first], values[second]
        assert told[first] != told[second] or (
            royal_flush_with(option, one) != royal_flush_with(option, other)
        ), f"The solver cannot tell {one} from {other}."


@pytest.mark.parametrize("option", sorted(CANNOT_CHANGE_THE_EDGE))
def test_an_option_that_is_excused_changes_no_payoff(option):
    default, *others = payoffs_with_each_value(option)
    assert all(other == default for other in others)


def test_hands_of_one_kind_are_paid_alike():
    """The solver asks about one hand of each kind, so an option must not tell them apart."""
    rng = Random(SEED)
    rules = replace(
        Rules(), **{each.name: rng.choice(values_of(each.name)) for each in fields(Rules)}
    )
    payoffs, paid = Payoffs(rules, ONE, None), {}
    for _ in range(300):
        low = rng.randrange(len(RANKS) - 5)  # A short deck makes strong hands.
        cards = tuple(rng.sample(DECK[4 * low :][:24], rng.choice([5, 6])))
        draws = tuple(map(BuySixth, cards[5:]))
        nets = [bet.nets.tolist() for bet in payoffs.of_bets(draws, cards)]
        found = nets, payoffs.of_instant_hand(cards)
        assert paid.setdefault((draws == (), kind_of(cards, rules)), found) == found
