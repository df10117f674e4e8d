"""What is paid rightly and is still too lucky."""

from itertools import chain, combinations
from math import comb, prod
from statistics import fmean

import pytest
from phevaluator import evaluate_cards

from russian_poker.game.cards import DECK, RANKS, cards_of
from russian_poker.game.hands import best_hand
from russian_poker_backoffice.audit.details import details_of
from russian_poker_backoffice.audit.fold_chance import chance_of_losing
from russian_poker_backoffice.audit.summary import LogSummary
from tests.support.engine import ENGINE
from tests.support.fair_months import (
    FAVOURED,
    FOLDER,
    PEEKER,
    STRONG_SHARE,
    fair_month,
    favoured_rounds,
    peeked_rounds,
    rounds_with_cards_seen,
    screened,
)
from tests.support.logs import NO_GAME, QUEENS, STUD, queens, run, summary_of
from tests.support.seeds import SEED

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


def losing_share(folded, up, *others):
    """By dealing the dealer every four of the cards that are left."""
    left = [card for card in DECK if card not in " ".join([folded, up, *others]).split()]
    place = evaluate_cards(*folded.split())  # The best hand is the first.
    return fmean(evaluate_cards(up, *hidden) < place for hidden in combinations(left, 4))


@pytest.mark.parametrize(
    ("folded", "up", "others"),
    [
        ("2s 2h 9c 5d 4h", "Kd", "Ks Kh Kc 3d 7d"),
        ("As Ah 9c 9d 4h", "9h", "Th Jh Qh 2c 3c 2d"),
        ("Ks 9s 7s 4s 2s 3d", "Ts", ""),
        ("5s 4h 3d 2c As", "2d", ""),
    ],
)
def test_the_chance_of_a_fold_is_the_share_of_all_the_dealers_hands(folded, up, others):
    strength = best_hand(cards_of(folded)).strength
    chance = chance_of_losing(strength, up, cards_of(f"{folded} {others}"))
    assert chance == pytest.approx(losing_share(folded, up, others), rel=1e-12)


def folds_beaten_by_aces(times):
    """Box 2 folds twos and box 3 threes, under each rank of up card in turn."""
    exchange = {"type": "exchange", "discard": "7h", "draw": "8h"}
    boxes = [
        QUEENS | {"box": 3, "cards": "3h 3d 6h Td Jd", "recorded": {"net": -10}} | FOLDED,
        QUEENS | {"box": 2, "cards": "2h 2d 9d 5d 7h", "actions": [exchange, {"type": "fold"}]},
        QUEENS | {"box": 1, "player": "P-8", "cards": "Kh Qh 9h 5h 4d"} | FOLDED,
    ]
    return [
        queens(0, None, dealer={"cards": f"As Ah 8s 6s {rank}c"}, boxes=boxes)
        for rank in RANKS * times
    ]


def summary_with(rounds, up_card):
    """In process, which spares solving the rules."""
    summary = LogSummary("audit", ["player", "dealer"], up_card)
    for round in rounds:
        audited = ENGINE.answer("audit", ENGINE.read(round))
        summary.add(details_of(audited, summary.by, up_card=up_card))
    return summary


def test_a_players_lowest_fold_counts_once_with_the_chance_that_their_own_cards_give():
    rounds = folds_beaten_by_aces(2)
    rounds += [rounds[0] | {"dealer": {"cards": "Ks Qs 8s 6s 4c"}}]  # This one was not beaten.
    rounds += [rounds[0] | {"dealer": {"cards": "?? ?? ?? ?? 4c"}}]  # No one can say of this.
    own = cards_of("2h 2d 9d 5d 8h 7h 3h 3d 6h Td Jd")
    twos = best_hand(own[:5]).strength
    chances = [chance_of_losing(twos, f"{rank}c", own) for rank in RANKS * 2 + "4"]
    all_or_all_but_one = prod(chances) * (1 + sum((1 - each) / each for each in chances))
    [screen] = summary_with(rounds, "last").screens
    assert screen[:4] == ("lucky_folds", {"player": "P-7"}, 26, 27)
    assert screen.expected == pytest.approx(sum(chances))
    # There are two players, three screens for each key, and this one.
    assert screen.p == pytest.approx(all_or_all_but_one * 2 * 7)
    assert summary_with(rounds, None).screens == []
    assert summary_with(rounds, "first").screens == []  # It is nearly always an ace.


def test_a_report_lists_the_folds_that_were_beaten():
    rounds = [
        each | {"ruleset": STUD, "boxes": each["boxes"][:1]} for each in folds_beaten_by_aces(2)
    ]
    text = " ".join(run("audit", rounds, "--by", "player", "--up-card", "last").stdout.split())
    assert "1. player P-7 A folded pair or better would have lost in 26 of 26 rounds" in text
    assert "net on those folds is -260.00 EUR" in text
    assert "<stdin>:1: box 3, dealer D-1, -10.00" in text


def test_fair_months_raise_no_alarm():
    """Many short months measure a rate, which a few long ones cannot."""
    alarms = [*filter(None, (screened(fair_month(f"{SEED} {month}", 100)) for month in range(200)))]
    assert len(alarms) <= 4


def test_a_favoured_player_and_one_who_sees_the_dealers_cards_are_named():
    wanted = {("strong_deals", FAVOURED), ("lucky_bluffs", PEEKER), ("lucky_folds", f"{FOLDER} 2")}
    named = 0
    for month in range(2):
        seed = f"{SEED} crooked {month}"
        crooked = favoured_rounds(seed), peeked_rounds(seed), rounds_with_cards_seen(seed, 2, 1000)
        rounds = chain(fair_month(seed, 1000), *crooked)
        named += wanted <= {(each.kind, each.who.get("player")) for each in screened(rounds)}
    assert named  # About one month in 500 deals the favoured too few.
