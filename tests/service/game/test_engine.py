"""The Python API."""

import json
import subprocess
import sys
from decimal import Decimal
from types import MappingProxyType

import pytest

from russian_poker import Engine, Problem
from tests.support.engine import ENGINE
from tests.support.service import EXAMPLES, example

pytestmark = pytest.mark.quick

ROUTES = {"settle": "/v1/settlements", "audit": "/v1/audits", "next": "/v1/rounds/next"}


def with_ante(ante, **changes):
    round = example("mucked.json")
    round["boxes"][0] |= {"ante": ante, **changes}
    return round


def types_in(value):
    members = [*value, *value.values()] if isinstance(value, dict) else value
    inner = map(types_in, members) if isinstance(value, dict | list) else []
    return {type(value)}.union(*inner)


@pytest.mark.parametrize("operation", ROUTES)
def test_an_answer_is_the_document_that_the_service_gives(service, operation):
    round = example("dispute.json")
    answer = getattr(ENGINE, operation)(round)
    assert answer == service.post(ROUTES[operation], round).json
    assert types_in(answer) <= {dict, list, str, int, bool, type(None)}
    assert round == example("dispute.json")


@pytest.mark.parametrize("operation", ROUTES)
def test_a_refusal_is_the_problem_that_the_service_gives(service, operation):
    round = json.loads(json.dumps(example("dispute.json")).replace("Kd", "Kx"))
    what = "a card that may be face down" if operation == "next" else '"Kx" as a card'
    with pytest.raises(Problem, match=f"Cannot read {what}") as refusal:
        getattr(ENGINE, operation)(round)
    assert refusal.value.document() == service.post(ROUTES[operation], round).json


@pytest.mark.parametrize(
    ("ante", "net"),
    [
        (0.1, "-0.10"),
        (19.99, "-19.99"),
        (1e-7, "-0.0000001"),
        (Decimal("12.50"), "-12.50"),
        (Decimal("1E+2"), "-100.00"),
    ],
)
def test_a_number_is_read_as_it_is_written(ante, net):
    assert ENGINE.settle(with_ante(ante))["boxes"][0]["net"] == net


@pytest.mark.parametrize(
    "bonus", [0.1 + 0.2, float("nan"), float("inf"), Decimal("NaN"), Decimal("1e999999"), {1}, True]
)
def test_what_is_no_exact_amount_is_refused_and_never_dropped(bonus):
    with pytest.raises(Problem):
        ENGINE.settle(with_ante(10, bonus=bonus) | {"ruleset": "bonus-house"})


def test_tuples_and_any_mapping_are_plain_values():
    round = example("round.json")
    frozen = MappingProxyType(round | {"boxes": tuple(map(MappingProxyType, round["boxes"]))})
    assert ENGINE.settle(frozen) == ENGINE.settle(round)


def test_a_folder_of_rulesets_can_be_named_by_a_string():
    round = example("round.json") | {"ruleset": "bonus-house"}
    assert Engine(str(EXAMPLES / "rulesets")).settle(round)["totals"]["net"] == "105.00"
    with pytest.raises(Problem, match="not a known ruleset"):
        Engine().settle(round)


def test_importing_it_loads_no_server():
    program = "import sys, russian_poker; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert "marshmallow" in loaded.split()
    assert not {"flask", "gevent", "gunicorn", "prometheus_client"} & set(loaded.split())
