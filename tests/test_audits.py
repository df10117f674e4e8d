"""Who is owed what, and what went wrong."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from tests.support import referee
from tests.support.cases import round_of
from tests.support.dealing import random_round, random_ruleset, record_rightly
from tests.support.referee import written
from tests.support.service import example
from tests.support.slips import slips

QUALIFIES, FAILS = "2c 2d 9h 6s 3c", "Ah Jd 9c 5s 3h"


def box(cards, play, **more):
    return {"ante": "10", "cards": cards, "play": play, **more}


def audit(service, dealer, *boxes, **case):
    return service.audit(round_of({"dealer": dealer, "boxes": boxes, **case}))


def paid_rounds(rng, count):
    for _ in range(count):
        ruleset = rng.choice(["classic", "alternate", random_ruleset(rng)])
        yield record_rightly(rng, random_round(rng, ruleset, lucky=rng.random() < 0.5))


@cache
def planted():
    """Rounds with one mistake each: the round, the box, the mistake and the difference."""
    rng, plants, used = Random(3), [], Counter()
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
            plants.append((round, victim["box"], code, figure - Fraction(due)))
    return plants


def test_planted_mistakes_are_measured_exactly_and_named(service, record_property):
    audits = service.results("/v1/audits", [round for round, *_ in planted()])
    named = listed = 0
    for (_, number, code, difference), audit in zip(planted(), audits, strict=True):
        [wrong] = [box for box in audit["boxes"] if box["verdict"] != "correct"]
        assert (audit["verdict"], wrong["box"]) == ("mispaid", number)
        assert wrong["difference"] == written(difference)
        assert wrong["verdict"] == ("overpaid" if difference > 0 else "underpaid")
        named += code in [cause["code"] for cause in wrong["causes"]]
        listed += len(wrong["causes"])
    record_property("planted", f"{len(audits)} rounds, {named} named, {listed} causes listed")
    assert len(audits) >= 3000
    assert len({code for _, _, code, _ in planted()}) == 15
    assert named / len(audits) >= 0.99
    assert listed / len(audits) < 3


def test_a_rightly_paid_round_is_never_flagged(service):
    for audit in service.results("/v1/audits", [*paid_rounds(Random(4), 1000)]):
        assert audit["verdict"] == "correct"
        assert {(box["difference"], *box["causes"]) for box in audit["boxes"]} == {("0.00",)}


def test_the_example_round_paid_in_full(service):
    round = example("round.json")
    round["boxes"][0]["recorded"] = {"payout": 210}
    audit = service.audit(round).json
    first, second = audit["boxes"]
    [cause] = first.pop("causes")
    assert cause["code"] == "cap_not_applied"
    assert "210.00" in cause["detail"]
    assert first == {
        "box": 1,
        "verdict": "overpaid",
        "measure": "payout",
        "recorded": "210.00",
        "expected": "150.00",
        "difference": "60.00",
        "stakes_checked": False,
    }
    assert (second["verdict"], second["difference"]) == ("unchecked", None)
    assert (audit["verdict"], audit["violations"]) == ("mispaid", [])
    assert audit["settlement"] == service.settle(round).json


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
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "-30", "wrong_outcome", "as lose"),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "130", "other_measure", "total_return of 130.00"),
        (QUALIFIES, "Ks Js 8s 7s 4s", "bet", "110", "other_ruleset", "alternate"),
        (FAILS, "?? ?? ?? ?? ??", "fold", "10", "wrong_outcome", "as no_game"),
        (FAILS, "?? ?? ?? ?? ??", "bet", "-10", "wrong_outcome", "as fold"),
    ],
)
def test_a_cause_names_its_cards_and_figures(service, dealer, cards, play, net, code, says):
    [wrong] = audit(service, dealer, box(cards, play, recorded={"net": net})).json["boxes"]
    assert any(cause["code"] == code and says in cause["detail"] for cause in wrong["causes"]), (
        wrong
    )


@pytest.mark.parametrize(
    ("dealer", "played", "case"),
    [
        (QUALIFIES, box("Qs Qh Qc 7c 2s", "bet", recorded={"net": "59.99"}), {}),
        # Paid as four of a kind it would be 400, but the cap would have held that to 90.
        (
            QUALIFIES,
            box("Qs Qh Qc 7c 2s", "bet", recorded={"net": "400"}),
            {"table": {"max_payout": "90"}},
        ),
        # To have lost, the box would have had to show its cards.
        (FAILS, box("?? ?? ?? ?? ??", "bet", recorded={"net": "-30"}), {}),
    ],
)
def test_no_cause_is_offered_where_none_fits(service, dealer, played, case):
    [wrong] = audit(service, dealer, played, **case).json["boxes"]
    assert wrong["verdict"] in ("underpaid", "overpaid")
    assert wrong["causes"] == []


def test_a_fold_paid_as_no_game_had_no_bet_to_hand_back(service):
    reply = audit(service, FAILS, box("?? ?? ?? ?? ??", "fold", recorded={"total_return": "20"}))
    assert [cause["code"] for cause in reply.json["boxes"][0]["causes"]] == ["wrong_outcome"]


def test_a_ruleset_under_which_the_round_is_illegal_is_no_cause(service):
    winner = box("Qs Qh Qc 7c 2s", "bet", recorded={"net": "60"})
    for others, expected in [(3, True), (4, False)]:
        boxes = [winner, *[box("?? ?? ?? ?? ??", "fold")] * others]
        reply = audit(service, QUALIFIES, *boxes, ruleset="alternate")
        assert ("the classic ruleset" in reply.text) is expected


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
def test_a_violation_makes_irregular_only_the_boxes_it_touches(service, boxes, case, verdicts):
    reply = audit(service, FAILS, *boxes, **case)
    assert (reply.status, reply.json["verdict"], reply.json["settlement"]) == (
        200,
        "irregular",
        None,
    )
    assert [box["verdict"] for box in reply.json["boxes"]] == verdicts.split()
    refusal = service.settle(round_of({"dealer": FAILS, "boxes": boxes, **case}))
    assert reply.json["violations"] == refusal.json["errors"]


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
def test_a_gap_in_the_record_is_refused_not_found(service, played, error):
    reply = audit(service, FAILS, played)
    assert reply.errors == [error]
    assert reply.json["type"].endswith("invalid-request")


def test_a_figure_of_thirty_digits_is_compared_exactly(service):
    figure = "9999999999999999999999.99999999"
    [wrong] = audit(service, FAILS, SHORT | {"recorded": {"net": figure}}).json["boxes"]
    assert wrong["difference"] == "9999999999999999999989.99999999"


def test_only_a_payout_leaves_the_stakes_unchecked(service):
    boxes = [FOLDED | {"recorded": {measure: 0}} for measure in referee.MEASURES]
    audited = audit(service, FAILS, *boxes).json["boxes"]
    assert [box["stakes_checked"] for box in audited] == [True, True, False]
