"""What must hold of any round that went wrong, and of the rulings that close it."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

from tests.support import referee
from tests.support.breaches import careless_round, garbled_round, nonsense_round
from tests.support.dealing import random_house, random_round
from tests.support.engine import ENGINE, all_money, answer, errors_of
from tests.support.referee import RULINGS, with_ruling, written
from tests.support.seeds import SEED


@cache
def careless_rounds():
    """Some boxes have a ruling, which may or may not be enough. Most were paid something."""
    rng = Random(SEED)
    rounds = [careless_round(rng, random_house(rng)) for _ in range(700)]
    for round in rounds:
        for at, box in enumerate(round["boxes"]):
            if at == 0 or rng.random() < 0.8:
                box["recorded"] = {rng.choice(referee.MEASURES): "77"}
            if rng.random() < 0.15:
                box["ruling"] = rng.choice(RULINGS)
    return rounds


def numbered(boxes, number):
    [box] = [box for box in boxes if box["box"] == number]
    return box


def closed(round, number, ruling):
    """The box as settled under this ruling, once each other box that is at fault is void."""
    round = with_ruling(round, number, ruling)
    while others := {touched for _, touched in referee.faults(round)} - {number}:
        round = with_ruling(round, min(others), "void")
    return numbered(ENGINE.settle(round)["boxes"], number)


def test_the_irregular_boxes_are_those_that_the_referee_finds():
    seen = set()
    for round in careless_rounds():
        audit, faults = ENGINE.audit(round), referee.faults(round)
        irregular = {box["box"] for box in audit["boxes"] if box["verdict"] == "irregular"}
        assert irregular == {number for _, number in faults}, round
        codes = {violation["code"] for violation in audit["violations"]}
        assert codes <= {code for code, _ in faults}, round
        assert answer(ENGINE.settle, round).get("errors", []) == audit["violations"]
        seen |= codes
    assert len(seen) == 16


def test_an_audit_lists_each_ruling_that_closes_a_box_with_what_settling_gives():
    listed = Counter()
    for round in careless_rounds():
        for audited in ENGINE.audit(round)["boxes"]:
            number, irregular = audited["box"], audited["verdict"] == "irregular"
            rulings = referee.closing_rulings(round, number) if irregular else []
            due = [figures(round, number, ruling) for ruling in rulings]
            assert audited["rulings"] == due, (number, round)
            listed[" ".join(rulings)] += 1
    kinds = ["stands trim void forfeit", "stands void forfeit", "trim void forfeit", "void forfeit"]
    assert min(listed[kind] for kind in kinds) > 50


def figures(round, number, ruling):
    box, settled = numbered(round["boxes"], number), closed(round, number, ruling)
    refereed = referee.totals(round, referee.wagers(round, box | {"ruling": ruling}))
    assert settled["net"] == written(refereed["net"]), (number, ruling, round)
    expected = difference = None
    for measure, recorded in box.get("recorded", {}).items():
        expected = settled[measure]
        difference = written(Fraction(recorded) - Fraction(expected))
    return {"ruling": ruling, "net": settled["net"], "expected": expected, "difference": difference}


def test_a_ruling_does_what_the_audit_said_and_harms_no_other_box():
    rng = Random(SEED)
    for _ in range(300):
        round = garbled_round(rng, random_house(rng))
        audit = answer(ENGINE.audit, round)
        if "errors" in audit:
            continue
        box = rng.choice([b for b in audit["boxes"] if b["rulings"]] or audit["boxes"])
        promised = {figure["ruling"]: figure["expected"] for figure in box["rulings"]}
        for ruling in RULINGS:
            ruled = with_ruling(round, box["box"], ruling)
            after = answer(ENGINE.audit, ruled)
            due = {each["box"]: each["expected"] for each in after.get("boxes", [])}
            if promised and due:
                assert due[box["box"]] == promised.get(ruling), ruled
            if not box["ruling"] and (due or ruling in ("void", "forfeit")):
                for other in audit["boxes"]:
                    if other is not box and other["expected"]:
                        assert due.get(other["box"]) == other["expected"], ruled


def test_a_box_has_staked_the_same_under_every_ruling():
    for round in careless_rounds():
        number = round["boxes"][0]["box"]
        rulings = referee.closing_rulings(round, number)
        assert len({closed(round, number, ruling)["staked"] for ruling in rulings}) == 1, round


def test_stands_and_trim_change_no_money_on_a_box_with_no_fault():
    rng = Random(SEED)
    for _ in range(400):
        round = random_round(rng, random_house(rng), lucky=True)
        due = all_money(ENGINE.settle(round))
        for ruling in ("stands", "trim"):
            boxes = [box | {"ruling": ruling} for box in round["boxes"]]
            assert all_money(ENGINE.settle(round | {"boxes": boxes})) == due, round


def test_any_round_settles_once_it_is_void_and_hands_back_all_that_was_placed():
    rng = Random(SEED)
    for _ in range(500):
        round = nonsense_round(rng, random_house(rng)) | {"ruling": "void"}
        settlement, options = ENGINE.settle(round), referee.options_of(round["ruleset"])
        assert settlement["dealer"] is None
        for box in round["boxes"]:
            settled = numbered(settlement["boxes"], box["box"])
            assert (settled["outcome"], settled["net"]) == ("void", "0.00")
            assert (settled["hand"], settled["combinations"]) == (None, [])
            assert [(line["item"], line["stake"]) for line in settled["lines"]] == [
                (item, written(stake)) for item, stake in referee.placed(box, options)
            ]


def test_whatever_is_paid_on_a_void_round_is_overpaid():
    rng = Random(SEED)
    for _ in range(100):
        round = nonsense_round(rng, random_house(rng)) | {"ruling": "void"}
        for box in round["boxes"]:
            box["recorded"] = {"net": "1"}
        assert {box["difference"] for box in ENGINE.audit(round)["boxes"]} == {"1.00"}


def test_a_box_out_of_play_changes_nothing_for_the_others():
    rng = Random(SEED)
    for _ in range(300):
        round = random_round(rng, random_house(rng), lucky=True)
        taken = {box["box"] for box in round["boxes"]}
        intruders = [
            box | {"ruling": rng.choice(["void", "forfeit"]), "player": "P-0"}
            for box in nonsense_round(rng, round["ruleset"])["boxes"]
            if box["box"] not in taken
        ]
        crowded = answer(ENGINE.settle, round | {"boxes": intruders + round["boxes"]})
        assert not errors_of(crowded), (round, intruders)
        others = [box for box in crowded["boxes"] if box["box"] in taken]
        assert others == ENGINE.settle(round)["boxes"]


def test_a_fault_that_only_its_trim_cured_keeps_a_box_from_standing():
    """Three open boxes are too many, which `stands` would cure. `classic` has no bonus."""
    hands = "Qs Qh Qc 7c 2d", "Js Jh 8d 4c 2c", "Ts Th 6d 4d 3c"
    boxes = [
        {"box": number, "player": "P-1", "ante": 10, "cards": cards, "actions": [{"type": "bet"}]}
        for number, cards in enumerate(hands, 1)
    ]
    boxes[0] |= {"bonus": 5, "ruling": "trim"}
    round = {"ruleset": "classic", "table": {"max_payout": "none"}, "boxes": boxes}
    audited = ENGINE.audit(round | {"dealer": {"cards": "Ah Kd 9c 5s 3h"}})["boxes"]
    offered = [[each["ruling"] for each in box["rulings"]] for box in audited]
    assert offered == [["void", "forfeit"], *[["stands", "void", "forfeit"]] * 2]
