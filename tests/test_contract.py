"""openapi.yaml and the service say the same thing."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from openapi_spec_validator import validate

from russian_poker.audit.mistakes import MISTAKES
from russian_poker.game.faults import Gap, Violation
from russian_poker.settings import read_settings
from russian_poker.web.app import create_app
from tests.support import referee
from tests.support.cases import load_cases, round_of
from tests.support.contract import CONTRACT, OPERATIONS, SCHEMAS, check
from tests.support.dealing import random_round, random_ruleset, record_rightly
from tests.support.service import ROOT, environment, example


def test_the_contract_is_valid_and_served(service):
    validate(CONTRACT)
    assert service.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
    assert service.get("/healthz").json["version"] == CONTRACT["info"]["version"]


def test_the_routes_are_those_of_the_contract():
    routes = {
        (rule.rule.replace("<", "{").replace(">", "}"), method.lower())
        for rule in create_app(read_settings({}, None, None)).app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.endpoint.endswith("static")
    }
    assert routes == {(path, method) for path, method, _ in OPERATIONS}


@pytest.mark.parametrize(
    ("path", "method", "spec"), OPERATIONS, ids=[path for path, *_ in OPERATIONS]
)
def test_each_example_gets_the_answer_described(service, path, method, spec):
    body = spec.get("requestBody", {}).get("content", {}).get("application/json")
    reply = (
        service.post(path, body["example"]) if body else service.get(path.format(name="classic"))
    )
    assert reply.status == 200
    media = reply.headers.get_content_type()
    described = spec["responses"]["200"]["content"][media]
    for answer in reply.lines if media.endswith("json") else []:
        check(answer, described["schema"])
        assert answer == described.get("example", answer)
        assert "error" not in answer


def test_random_rounds_and_their_audits_fit_the_contract(service):
    rng = Random(7)
    rounds = [
        record_rightly(rng, random_round(rng, random_ruleset(rng), lucky=True)) for _ in range(40)
    ]
    for round in [*rounds, example("dispute.json")]:
        check(round, "Round")
        check(service.audit(round).json, "Audit")


def test_every_refusal_fits_the_contract_and_every_code_has_a_case(service):
    codes = set()
    for case in load_cases():
        if "refused" in case:
            reply = service.settle(round_of(case))
            check(reply.json, "Problem")
            codes |= {code for code, _ in reply.errors}
    assert codes == {*Violation, *Gap}
    check(service.post("/v1/audits/batch", "{").lines[0], "BatchLine")


def test_the_codes_are_those_of_the_contract():
    assert SCHEMAS["ViolationCode"]["enum"] == [*Violation]
    assert SCHEMAS["CauseCode"]["enum"] == [*MISTAKES]


@pytest.mark.parametrize(
    ("schema", "old"),
    [
        ("Round", '"round_id"'),
        ("Table", '"min_ante"'),
        ("Dealer", '"draws"'),
        ("Box", '"player"'),
    ],
)
def test_the_fields_accepted_are_those_of_the_contract(service, schema, old):
    [error] = service.settle(json.dumps(example("round.json")).replace(old, '"#"', 1)).json[
        "errors"
    ]
    assert error["detail"].endswith(f"one of: {', '.join(SCHEMAS[schema]['properties'])}.")


def test_the_options_and_their_values_are_those_of_the_contract(service):
    options = SCHEMAS["Options"]["properties"]
    assert [*options] == [*service.get("/v1/rulesets/classic").json["options"]]
    for option in referee.CHOICES.keys() - {"cap_covers_bonus"}:
        reply = service.settle(
            example("round.json") | {"ruleset": {"extends": "classic", option: "#"}}
        )
        assert reply.json["detail"].endswith(f"one of: {', '.join(options[option]['enum'][:-1])}.")


def test_schemathesis_finds_no_answer_outside_the_contract(service, tmp_path):
    schemathesis = Path(sys.executable).with_name("schemathesis")
    arguments = ["--config-file", ROOT / "tests" / "schemathesis.toml"]
    arguments += ["run", ROOT / "openapi.yaml", "--url", service.url]
    arguments += ["--seed", "1", "--max-examples", "15", "--phases", "examples,fuzzing"]
    result = subprocess.run(
        [schemathesis, *arguments],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": ROOT},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert f"Tested: {len(OPERATIONS)}" in result.stdout
