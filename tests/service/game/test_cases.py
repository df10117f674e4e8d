import json
from collections import defaultdict
from dataclasses import fields
from itertools import combinations

import pytest

from russian_poker.game.ruleset import Rules
from tests.support import referee
from tests.support.cases import load_cases, round_of
from tests.support.engine import ENGINE, answer, errors_of

pytestmark = pytest.mark.quick

CASES = [*load_cases()]
NOT_VIOLATIONS = ("card_needed", "dealer_draws_", "missing_field", "invalid_value")
LINE = ("item", "result", "stake", "amount", "rule")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    document = answer(ENGINE.settle, round_of(case))
    assert errors_of(document) == case.get("refused", []), document
    assert case.get("says", "") in json.dumps(document)
    if "refused" in case:
        invalid = case["refused"][0].startswith(NOT_VIOLATIONS)
        assert document["type"].endswith("invalid-request" if invalid else "rule-violation")
        return
    boxes, lines = document["boxes"], document["boxes"][0]["lines"]
    found = {
        "net": [box["net"] for box in boxes],
        "staked": [box["staked"] for box in boxes],
        "outcomes": [box["outcome"] for box in boxes],
        "rules": [line["rule"] for line in lines],
        "lines": [" ".join(line[key] for key in LINE) for line in lines],
    }
    stated = {"net"} | (found.keys() & case.keys())
    assert {key: found[key] for key in stated} == {key: case[key] for key in stated}


def test_any_two_values_of_an_option_are_told_apart_by_some_case():
    results = defaultdict(lambda: defaultdict(dict))
    for case in CASES:
        if "option" in case:
            result = case.get("net") or case["refused"]
            results[case["option"]][str(case["boxes"]) + str(case.get("draws"))][
                str(case["value"])
            ] = result

    assert results.keys() == {option.name for option in fields(Rules)}
    for option, rounds in results.items():
        told_apart = {
            frozenset([one, other])
            for by_value in rounds.values()
            for one, other in combinations(by_value, 2)
            if by_value[one] != by_value[other]
        }
        values = [str(value).lower() for value in referee.CHOICES.get(option, [])]
        assert told_apart, option
        assert told_apart >= {*map(frozenset, combinations(values, 2))}, option
