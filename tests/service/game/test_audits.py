"""Who is owed what, and what went wrong."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from russian_poker.game.audit.mistakes import MISTAKES
from tests.support import referee
from tests.support.breaches import ruled_round
from tests.support.cases import round_of
from tests.support.dealing import random_house, random_round, record_rightly
from tests.support.engine import ENGINE, answer, errors_of
from tests.support.referee import written
from tests.support.seeds import SEED
from tests.support.service import example
from tests.support.slips import slips

QUALIFIES, FAILS = "2c 2d 9h 6s 3c", "Ah Jd 9c 5s 3h"
LUNAR, LIMITED = {"ruleset": "lunar-poker"}, {"table": {"max_ante": "8"}}
TRIPS = "Qs Qh Qc 7c 2s"
# The audit knows more ways to make these mistakes than are planted.
BROAD = {
    *("wrong_odds", "wrong_outcome", "second_combination_not_due"),
    *("ruling_not_followed", "instant_not_paid", "ante_not_paid"),
}


def box(cards, play, **more):
    return {"ante": "10", "cards": cards, "play": play, **more}


def audit(dealer, *boxes, **case):
    return answer(ENGINE.audit, round_of({"dealer": dealer, "boxes": boxes, **case}))


def paid_rounds(rng, count):
    for at in range(count):
        house, lucky = random_house(rng), rng.random() < 0.5
        dealt = random_round(rng, house, lucky=lucky) if at % 4 else ruled_round(rng, house)
        yield record_rightly(rng, dealt)


@cache
def planted():
    """Rounds with one mistake each: the round, the box, the mistake and the difference.

    The mistake comes with any others that would have given the same figure.
    """
    rng, plants, used = Random(SEED), [], Counter()
    for round in paid_rounds(rng, 3500):
        victim = rng.choice(round["boxes"])
        [(measure, due)] = victim["recorded"].items()
        figures = defaultdict(list)
        for code, totals in slips(round, victim):
            if totals[measure] != Fraction(due) and (measure == "net" or totals[measure] >= 0):
                figures[code].append(totals[measure])
        if figures:
            code = min(figures, key=used.__getitem__)  # So that rare mistakes get their share.
            used[code] += 1
            figure = rng.choice(figures[code])
            victim["recorded"] = {measure: written(figure)}
            codes = {code for code in figures if figure in figures[code]}
            plants.append((round, victim["box"], codes, figure - Fraction(due)))
    return plants


def test_every_planted_mistake_is_measured_exactly_and_named():
    listed = 0
    for round, number, codes, difference in planted():
        audit = ENGINE.audit(round)
        [wrong] = [box for box in audit["boxes"] if box["verdict"] != "correct"]
        assert (audit["verdict"], wrong["box"]) == ("mispaid", number)
        assert wrong["difference"] == written(difference)
        assert wrong["verdict"] == ("overpaid" if difference > 0 else "underpaid")
        assert codes <= {cause["code"] for cause in wrong["causes"]} <= codes | BROAD, round
        listed += len(wrong["causes"])
    assert len(planted()) >= 3000
    assert {code for _, _, codes, _ in planted() for code in codes} == MISTAKES.keys()
    assert listed / len(planted()) < 3


def test_a_rightly_paid_round_is_never_flagged():
    for audit in map(ENGINE.audit, paid_rounds(Random(SEED), 600)):
        assert audit["verdict"] == "correct"
        assert {(box["difference"], *box["causes"]) for box in audit["boxes"]} == {("0.00",)}


def test_the_example_round_paid_in_full():
    round = example("round.json")
    round["boxes"][0]["recorded"] = {"payout": 210}
    audit = ENGINE.audit(round)
    first, second = audit["boxes"]
    [cause] = first.pop("causes")
    assert cause["code"] == "cap_not_applied"
    assert "210.00" in cause["detail"]
    assert first == {
        "box": 1,
        "ruling": None,
        "reason": None,
        "verdict": "overpaid",
        "measure": "payout",
        "recorded": "210.00",
        "expected": "150.00",
        "difference": "60.00",
        "stakes_checked": False,
        "rulings": [],
    }
    assert (second["verdict"], second["difference"]) == ("unchecked", None)
    assert (audit["verdict"], audit["violations"]) == ("mispaid", [])
    assert audit["settlement"] == ENGINE.settle(round)


@pytest.mark.parametrize(
    ("dealer", "cards", "play", "net", "code", "says"),
    [
        (
            QUALIFIES,
            "As Ks Kh 7c 4s",
            "bet",
            "20",
            "second_combination_missed",
            "ace-king (As Ks), worth 20.00",
        ),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "140", "wrong_odds", "as full house, at 7 to 1"),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "50", "odds_on_ante", "on the ante of 10.00"),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "-30", "wrong_outcome", "as a loss"),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "130", "other_measure", "total return of 130.00"),
        (FAILS, "?? ?? ?? ?? ??", "fold", "10", "wrong_outcome", "as no game"),
        (FAILS, "?? ?? ?? ?? ??", "bet", "-10", "wrong_outcome", "as a fold"),
        (FAILS, "?? ?? ?? ?? ??", "fold", "0", "wrong_outcome", "fee back after a fold"),
        (QUALIFIES, "Js 8h 7d 4c 3s", "buy_sixth Td; bet", "0", "wrong_outcome", "after a loss"),
    ],
)
def test_a_cause_names_its_cards_and_figures(dealer, cards, play, net, code, says):
    [wrong] = audit(dealer, box(cards, play, recorded={"net": net}))["boxes"]
    assert any(cause["code"] == code and says in cause["detail"] for cause in wrong["causes"]), (
        wrong
    )


@pytest.mark.parametrize(
    ("dealer", "played", "case", "difference"),
    [
        (QUALIFIES, box("Qs Qh Qc 7c 2s", "bet", recorded={"net": "59.99"}), {}, "-0.01"),
        # Paid as four of a kind it would be 400, but the cap would have held that to 90.
        (
            QUALIFIES,
            box("Qs Qh Qc 7c 2s", "bet", recorded={"net": "400"}),
            {"table": {"max_payout": "90"}},
            "340.00",
        ),
        # To have been paid for no game would take cards that no one saw.
        (FAILS, box("?? ?? ?? ?? ??", "fold", recorded={"net": "10"}), LUNAR, "20.00"),
        ("?? ?? ?? ?? ??", box("Qs Qh Qc 7c 2s", "fold", recorded={"net": "10"}), {}, "20.00"),
        # To have lost, the box would have had to show its cards.
        (FAILS, box("?? ?? ?? ?? ??", "bet", recorded={"net": "-30"}), {}, "-40.00"),
    ],
)
def test_no_cause_is_offered_where_none_fits(dealer, played, case, difference):
    [wrong] = audit(dealer, played, **case)["boxes"]
    assert (wrong["difference"], wrong["causes"]) == (difference, [])


@pytest.mark.parametrize(
    ("dealer", "played", "case", "net", "code"),
    [
        (QUALIFIES, box("As Ks Qs Js Ts", ""), LUNAR, "10", "instant_not_paid"),
        (FAILS, box("4s 5h 6d 7c 8s", "bet"), LUNAR, "10", "no_game_odds_missed"),
        (
            "Kc Ks Kh 4d 3d",
            box(TRIPS, "fold", dealer_bonus="3"),
            LUNAR,
            "-13",
            "dealer_bonus_not_paid",
        ),
        (QUALIFIES, box(TRIPS, "bet", ruling="trim"), LIMITED, "60", "ruling_not_followed"),
        (QUALIFIES, box(TRIPS, "bet", ruling="trim"), LIMITED, "24", "odds_on_ante"),
        (QUALIFIES, box(TRIPS, "bet", ruling="void"), {}, "60", "ruling_not_followed"),
        (FAILS, box(TRIPS, "bet; insure 47", blind="true"), {}, "57", "ruling_not_followed"),
    ],
)
def test_the_most_specific_cause_comes_first(dealer, played, case, net, code):
    [wrong] = audit(dealer, played | {"recorded": {"net": net}}, **case)["boxes"]
    assert wrong["causes"][0]["code"] == code


@pytest.mark.parametrize(
    ("played", "rulings"),
    [
        (
            box(TRIPS, "bet; insure 35", recorded={"total_return": "5000"}),
            [
                "stands 45.00 110.00 4890.00",
                "trim 40.00 105.00 4895.00",
                "void 0.00 65.00 4935.00",
                "forfeit -65.00 0.00 5000.00",
            ],
        ),
        (box(TRIPS, "buy_sixth 4d"), ["void 0.00 None None", "forfeit -20.00 None None"]),
        # To let it play would need a card that the dealer never drew.
        (
            box("?? ?? ?? ?? ??", "bet; buy_game", blind="true"),
            ["void 0.00 None None", "forfeit -40.00 None None"],
        ),
        (box(TRIPS, "bet"), []),
        (box(TRIPS, "bet", box="2"), []),
    ],
)
def test_an_irregular_box_has_a_figure_for_each_ruling_that_would_close_it(played, rulings):
    other = box("?? ?? ?? ?? ??", "fold", recorded={"net": "-10"})
    figures = audit(FAILS, played, other)["boxes"][0]["rulings"]
    assert [" ".join(map(str, figure.values())) for figure in figures] == rulings


def test_a_fold_paid_as_no_game_had_no_bet_to_hand_back():
    reply = audit(FAILS, box("?? ?? ?? ?? ??", "fold", recorded={"total_return": "20"}))
    assert [cause["code"] for cause in reply["boxes"][0]["causes"]] == ["wrong_outcome"]


FOLDED = box("?? ?? ?? ?? ??", "fold", recorded={"net": "-10"})
SHORT = box("8s 8h 4c 5d Ts", "bet", recorded={"net": "0"})
BUYER = box("Qs Qh Qc 7c 2s", "bet; buy_game", recorded={"net": "50"})


@pytest.mark.parametrize(
    ("boxes", "case", "verdicts"),
    [
        ([FOLDED | {"bonus": "1"}, FOLDED, SHORT], {}, "irregular correct underpaid"),
        ([*[FOLDED | {"player": "P"}] * 3, SHORT], {}, "irregular irregular irregular underpaid"),
        ([BUYER, SHORT], {"draws": "As"}, "irregular underpaid"),
        ([BUYER, SHORT], {"draws": "9d", "replaced": "3h"}, "irregular underpaid"),
        (
            [BUYER, BUYER | {"cards": "?? ?? ?? ?? ??", "blind": "true", "play": "fold; buy_game"}],
            {"draws": "9d"},
            "correct irregular",
        ),
        (
            [FOLDED | {"box": "8"}, SHORT | {"cards": "Ah 8h 4c 5d Ts", "box": "1"}],
            {},
            "irregular irregular",
        ),
        ([FOLDED, FOLDED | {"box": "1"}, SHORT], {}, "irregular irregular irregular"),
        ([FOLDED] * 5, {}, "irregular " * 5),
    ],
)
def test_a_violation_makes_irregular_only_the_boxes_it_touches(boxes, case, verdicts):
    reply = audit(FAILS, *boxes, **case)
    assert (reply["verdict"], reply["settlement"]) == ("irregular", None)
    assert [box["verdict"] for box in reply["boxes"]] == verdicts.split()
    assert [box["stakes_checked"] for box in reply["boxes"]] == [
        verdict != "irregular" for verdict in verdicts.split()
    ]
    refusal = answer(ENGINE.settle, round_of({"dealer": FAILS, "boxes": boxes, **case}))
    assert reply["violations"] == refusal["errors"]


@pytest.mark.parametrize(
    ("played", "error"),
    [
        (BUYER, ("dealer_draws_missing", "/dealer/draws")),
        (box("?? ?? ?? ?? ??", "fold"), ("nothing_recorded", "/boxes")),
        (FOLDED | {"recorded": {"net": 1, "payout": 1}}, ("invalid_value", "/boxes/0/recorded")),
        (FOLDED | {"recorded": {"payout": -1}}, ("invalid_money", "/boxes/0/recorded/payout")),
        (FOLDED | {"recorded": {"net": 10**22}}, ("invalid_money", "/boxes/0/recorded/net")),
    ],
)
def test_a_gap_in_the_record_is_refused_not_found(played, error):
    reply = audit(FAILS, played)
    assert errors_of(reply) == [" ".join(error)]
    assert reply["type"].endswith("invalid-request")


def test_a_figure_of_thirty_digits_is_compared_exactly():
    figure = "9999999999999999999999.99999999"
    [wrong] = audit(FAILS, SHORT | {"recorded": {"net": figure}})["boxes"]
    assert wrong["difference"] == "9999999999999999999989.99999999"


@pytest.mark.parametrize(
    ("net", "verdict"),
    [("9.99999999", "underpaid"), ("10", "correct"), ("10.00000001", "overpaid")],
)
def test_the_smallest_difference_counts(net, verdict):
    assert audit(FAILS, SHORT | {"recorded": {"net": net}})["boxes"][0]["verdict"] == verdict


def test_only_a_payout_leaves_the_stakes_unchecked():
    boxes = [FOLDED | {"recorded": {measure: 0}} for measure in referee.MEASURES]
    audited = audit(FAILS, *boxes)["boxes"]
    assert [box["stakes_checked"] for box in audited] == [True, True, False]
