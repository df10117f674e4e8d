"""What chance does not explain. HONEST_MONTHS=100 runs the long trial."""

import os
import re
from collections import Counter
from itertools import combinations, product
from math import comb
from random import Random

import pytest
from msgspec.structs import replace

from russian_poker_backoffice.audit.chance import Sample, chance_of_as_many, likely_rates
from russian_poker_backoffice.audit.details import details_of
from russian_poker_backoffice.audit.patterns import WhoPlayed, find_patterns
from tests.support.engine import ENGINE
from tests.support.logs import QUEENS, queens, run, summary_of
from tests.support.months import ACCOMPLICE, CARELESS, CROOKED, simulated_month
from tests.support.seeds import SEED

BY = "--by", "dealer", "--by", "player"
PAIRS = ["Ks Kh 8c 5d 4h", "Js Jh 8d 5c 4s", "Ts Th 8s 5h 7d"]  # Each is due 20.


def named(rounds, *by):
    return [pattern["who"] for pattern in summary_of(rounds, *(by or BY))["patterns"]]


def played(dealer, players, rounds, overpaid=0, *, whole_table=False, **labels):
    """Rounds in which the first player, or else everyone, is `overpaid` so many times."""
    first, *others = players.split()
    for number in range(rounds):
        extra = int(number < overpaid)
        labels["dealer"] = dealer
        round = queens(60 + extra, None, {"player": first}, labels=labels)
        for box, (player, cards) in enumerate(zip(others, PAIRS, strict=False), 2):
            paid = {"net": 20 + extra * whole_table}
            round["boxes"].append(
                QUEENS | {"box": box, "player": player, "cards": cards, "recorded": paid}
            )
        yield round


def test_the_counts_and_the_chance_are_those_of_fishers_test():
    rounds = [*played("A", "P", 20, 8), *played("B", "P", 100, 2)]
    tail = sum(comb(10, k) * comb(110, 20 - k) for k in (8, 9, 10)) / comb(120, 20)
    assert summary_of(rounds, "--by", "dealer")["patterns"] == [
        {
            "who": {"dealer": "A"},
            "direction": "overpaid",
            "rounds": 20,
            "mispaid": 8,
            "expected": 0.4,
            "p": pytest.approx(tail * 4, rel=0.05),  # Two dealers, in two directions.
        }
    ]


def test_the_chance_over_rounds_of_several_sizes_is_the_share_of_all_arrangements():
    own = Sample(Counter({1: 3, 2: 4, 3: 2}), Counter({1: 2, 2: 3, 3: 1}))
    others = Sample(Counter({1: 7, 2: 6, 3: 5}), Counter({2: 1, 3: 1}))
    falling_on_own = [
        [
            sum(at < own.rounds[size] for at in places)
            for places in combinations(
                range(own.rounds[size] + others.rounds[size]),
                own.mispaid[size] + others.mispaid[size],
            )
        ]
        for size in own.rounds
    ]
    as_many = [sum(counts) >= 6 for counts in product(*falling_on_own)]
    assert chance_of_as_many(own, others) == pytest.approx(sum(as_many) / len(as_many))


@pytest.mark.parametrize(("rounds", "rate"), [(10, 0.02), (40, 0.1), (200, 0.01), (60, 0.5)])
def test_the_range_drawn_for_a_rate_holds_it_19_times_in_20(rounds, rate):
    held = sum(
        comb(rounds, count) * rate**count * (1 - rate) ** (rounds - count)
        for count in range(rounds + 1)
        for low, high in [likely_rates(count, rounds)]
        if low <= rate <= high
    )
    assert 0.95 <= held < 0.995


def test_a_dealer_and_a_player_who_collude_are_one_finding():
    month = simulated_month(SEED, 3000, collusion=True)
    assert named(month) == [{"dealer": CROOKED, "player": ACCOMPLICE}]


def test_a_careless_dealer_is_one_finding_whatever_their_regulars_and_tables():
    result = run("audit", simulated_month(SEED, 3000, careless=True), *BY, "--by", "table")
    assert re.findall(r"^\d+\.  (.+)", result.stdout, re.MULTILINE) == [f"dealer {CARELESS}"]
    assert "fraud" not in result.stdout.lower()


def test_honest_months_raise_no_alarm():
    months = int(os.environ.get("HONEST_MONTHS", 2))
    seeds = range(SEED * months, (SEED + 1) * months)
    alarms = [seed for seed in seeds if named(simulated_month(seed, 3000))]
    print(f"Alarms in {len(alarms)} of {months} months.")
    assert len(alarms) <= max(1, 0.03 * months)  # One honest month in 100 may raise one.


def test_many_short_honest_months_keep_to_the_rate_of_false_alarms():
    """Each month gives the same rounds to other dealers and tables."""
    documents = simulated_month(SEED, 400, box_slips=0.05, deals=50)
    rounds = [details_of(ENGINE.answer("audit", ENGINE.read(each))) for each in documents]
    rng, alarms = Random(SEED), 0
    for _ in range(150):
        month = WhoPlayed(["dealer", "table"])
        for round, other in zip(rounds, rng.sample(rounds, len(rounds)), strict=True):
            month.add(replace(round, labels=other.labels))
        alarms += bool(find_patterns(month))
    assert alarms <= 6


@pytest.mark.parametrize(
    "rounds",
    [
        [*played("busy", "P", 400, 40), *played("idle", "Q", 40, 4)],
        # One box in twenty is mispaid, whoever deals.
        [
            *played("full", "P Q R S", 200, 40),
            *played("full", "P", 20, 1),
            *played("empty", "P", 400, 20),
            *played("empty", "P Q R S", 10, 2),
        ],
        [*played("A", "P Q R S", 20, 2, whole_table=True), *played("B", "T U V W", 100)],
        [*played("A", "P", 600), *played("A", "once", 1, 1)],
    ],
    ids=["a busy dealer", "full tables", "two slips of eight boxes", "a rare player"],
)
def test_what_only_looks_like_a_pattern_is_none(rounds):
    assert named(rounds, "--by", "dealer") == []
    assert not any("once" in who.values() for who in named(rounds, "--by", "player"))


def test_two_who_play_alone_are_seen_though_no_one_else_does():
    rounds = [*played("A", "alone", 40, 15), *played("B", "alone Q", 60)]
    rounds += [*played("A", "P Q", 200, 2), *played("B", "P Q", 200, 2)]
    assert named(rounds) == [{"dealer": "A", "player": "alone"}]


def test_a_careless_dealers_regular_is_not_named():
    rounds = [
        *played("A", "regular", 60, 15),
        *played("A", "P", 100, 25),
        *played("B", "P", 400, 4),
    ]
    assert named(rounds) == [{"dealer": "A"}]


def test_a_player_overpaid_by_every_dealer_is_named_alone():
    rounds = [
        round
        for dealer in "ABC"
        for round in [*played(dealer, "lucky", 30, 10), *played(dealer, "P", 100, 1)]
    ]
    assert named(rounds) == [{"player": "lucky"}]


def test_two_that_the_log_cannot_tell_apart_are_both_named():
    rounds = [*played("A", "P", 50, 15, table="1"), *played("B", "P", 200, 2, table="2")]
    rounds = Random(SEED).sample(rounds, len(rounds))
    assert named(rounds, "--by", "dealer", "--by", "table") == [{"dealer": "A"}, {"table": "1"}]
