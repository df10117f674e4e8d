from collections import defaultdict
from itertools import combinations

import pytest

from tests.support import referee
from tests.support.cases import load_cases, round_of

CASES = [*load_cases()]
GAPS = ("card_needed", "dealer_draws_missing", "dealer_draws_unbought")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(service, case):
    reply = service.settle(round_of(case))
    if "refused" in case:
        assert reply.status == 422, reply.text
        assert [" ".join(error) for error in reply.errors] == case["refused"]
        kind = "invalid-request" if case["refused"][0].startswith(GAPS) else "rule-violation"
        assert reply.json["type"].endswith(kind)
    else:
        assert reply.status == 200, reply.text
        assert [box["net"] for box in reply.json["boxes"]] == case["net"]
    if "rules" in case:
        assert [line["rule"] for line in reply.json["boxes"][0]["lines"]] == case["rules"]
    if "says" in case:
        assert case["says"] in reply.text


def test_any_two_values_of_an_option_are_told_apart_by_some_case(service):
    results = defaultdict(lambda: defaultdict(dict))
    for case in CASES:
        if "option" in case:
            result = case.get("net") or case["refused"]
            results[case["option"]][str(case["boxes"]) + str(case.get("draws"))][
                str(case["value"])
            ] = result

    assert results.keys() == service.get("/v1/rulesets/classic").json["options"].keys()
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
