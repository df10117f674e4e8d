"""What is paid rightly and is still too lucky. FAIR_MONTHS=100 runs the long trial."""

import os
from itertools import chain
from math import comb

import pytest

from tests.support.fair_months import (
    FAVOURED,
    PEEKER,
    STRONG_SHARE,
    fair_month,
    favoured_rounds,
    peeked_rounds,
    screened,
)
from tests.support.logs import NO_GAME, QUEENS, queens, run, summary_of
from tests.support.seeds import SEED

MONTHS = int(os.environ.get("FAIR_MONTHS", 3))
BLUFF = {"cards": "Qs Th 8c 7c 4d"}
FOLDED = {"actions": [{"type": "fold"}]}
KINGS = {"cards": "Kh Kd Kc 5s 3h"}


def screens_of(rounds, key="player"):
    found = summary_of(rounds, "--by", key)["screens"]
    return [(each["kind"], *each["who"].values(), each["count"], each["of"]) for each in found]


def test_the_chance_is_that_of_the_binomial_test():
    rounds = [queens(60, None)] * 6 + [queens(-10, None, BLUFF | FOLDED)] * 14
    rounds += [queens(-10, None, BLUFF | FOLDED | {"player": "P-8"})]
    tail = sum(comb(20, k) * STRONG_SHARE**k * (1 - STRONG_SHARE) ** (20 - k) for k in range(6, 21))
    assert summary_of(rounds, "--by", "player")["screens"] == [
        {
            "kind": "strong_deals",
            "who": {"player": "P-7"},
            "count": 6,
            "of": 20,
            "expected": 0.57,
            "p": pytest.approx(tail * 6, rel=0.05),  # Two players, and three screens.
        }
    ]


def test_a_deal_is_the_first_five_cards_of_a_box_in_play():
    exchange = {"type": "exchange", "discard": "Th 8c", "draw": "Qh Qc"}
    drawn = queens(50, None, BLUFF | {"actions": [exchange, {"type": "bet"}]})
    mucked = queens(-10, None, FOLDED | {"cards": "?? " * 5})
    void = [queens(0, None, {"ruling": "void"}), queens(0, None, ruling="void")]
    rounds = [queens(60, None)] * 8 + [drawn, mucked, *void]
    assert screens_of(rounds) == [("strong_deals", "P-7", 8, 10)]


def test_boxes_that_met_one_dealers_hand_count_as_one_round():
    def two_bluffs(net, dealer):
        round = queens(net, None, BLUFF, dealer=dealer)
        round["boxes"].append(round["boxes"][0] | {"box": 2, "cards": "Qd Td 8d 7s 4s"})
        return round

    rounds = [two_bluffs(10, NO_GAME)] * 25 + [
        two_bluffs(-30, KINGS),
        queens(0, None, ruling="void"),
    ]
    assert screens_of(rounds) == [("lucky_bluffs", "P-7", 25, 26)]
    assert screens_of([two_bluffs(-30, KINGS)] * 5, "dealer") == [
        ("strong_dealer_hands", "D-1", 5, 5)
    ]


def test_a_fold_or_an_unseen_hand_is_no_bluff():
    folded = queens(-10, None, BLUFF | FOLDED, dealer=NO_GAME)
    unseen = queens(10, None, {"cards": "?? " * 5}, dealer=NO_GAME)
    assert screens_of([folded, unseen] * 30) == []


def test_a_screen_lists_its_rounds_and_its_money_and_changes_no_status():
    def round(number):
        round = queens(
            10, f"B{number}", BLUFF, dealer=NO_GAME, labels={"стол": "4", "время": "21:07"}
        )
        round["boxes"].append(
            QUEENS | {"box": 2, "player": f"P{number}", "cards": "?? " * 5} | FOLDED
        )
        return round

    result = run("audit", map(round, range(30)), "--by", "player", "--all")
    text = " ".join(result.stdout.split())
    assert result.returncode == 0
    assert "1. player P-7 A bet on less than ace-king met no game in 30 of 30 rounds" in text
    assert "net on those bets is +300.00 EUR" in text
    assert "<stdin>:30: B29, box 1, 21:07:00, table 4, +10.00" in text
    assert "only chosen rounds" in text


def test_fair_months_raise_no_alarm():
    alarms = [
        found for month in range(MONTHS) if (found := screened(fair_month(f"{SEED} {month}", 3000)))
    ]
    print(f"Alarms in {len(alarms)} of {MONTHS} months: {alarms}")
    assert len(alarms) <= max(1, 0.02 * MONTHS)


def test_a_favoured_player_and_one_who_sees_the_dealers_cards_are_named():
    wanted = {("strong_deals", FAVOURED), ("lucky_bluffs", PEEKER)}
    months, named = max(MONTHS * 3 // 10, 2), 0
    for month in range(months):
        seed = f"{SEED} crooked {month}"
        rounds = chain(fair_month(seed, 3000), favoured_rounds(seed), peeked_rounds(seed))
        named += wanted <= {(each.kind, each.who.get("player")) for each in screened(rounds)}
    print(f"Both were named in {named} of {months} months.")
    assert named >= months - 1  # About one month in 500 deals the favoured too few.
