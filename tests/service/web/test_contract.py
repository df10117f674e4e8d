"""The routes, examples and answers of openapi.yaml are those of the service."""

import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from openapi_spec_validator import validate

from russian_poker.documents.problems import KINDS
from russian_poker.game.faults import Gap, Violation
from russian_poker.web import create_app
from tests.support.breaches import careless_round, ruled_round
from tests.support.cases import load_cases, round_of
from tests.support.contract import CONTRACT, OPERATIONS, PATH, check, resolved
from tests.support.contract_examples import real_answers
from tests.support.dealing import random_ruleset, round_in_progress
from tests.support.seeds import SEED
from tests.support.service import ROOT, environment, serving

REFUSALS = {
    name: response["content"]["application/problem+json"]["example"]
    for name, response in CONTRACT["components"]["responses"].items()
}


def test_the_contract_is_valid_and_served(service):
    validate(CONTRACT)
    assert service.get("/openapi.yaml").body == PATH.read_bytes()
    assert service.get("/healthz").json["version"] == CONTRACT["info"]["version"]


def test_the_routes_are_those_of_the_contract():
    routes = {
        (rule.rule.replace("<", "{").replace(">", "}").rstrip("/"), method.lower())
        for rule in create_app().url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith(("/static/", "/docs/swagger-ui/"))  # Scripts and styles.
    }
    assert routes == {(path.rstrip("/"), method) for path, method, _ in OPERATIONS}


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.name)
def test_each_example_request_gets_the_answer_described(service, operation):
    for body in operation.spec.get("requestBody", {}).get("content", {}).values():
        check(body["example"], body["schema"])
    for media, described in operation.answers.items():
        reply = operation.send_example(service, media)
        assert (reply.status, reply.headers.get_content_type()) == (200, media)
        if media.endswith("json"):
            assert described["examples"]
            for answer in reply.lines:
                check(answer, described.get("x-line-schema", described["schema"]))


def test_the_example_answers_are_real():
    with serving() as service:
        assert CONTRACT["components"]["examples"] == real_answers(service), "run `make examples`"


def test_the_example_refusals_are_real(tmp_path):
    key = {"Authorization": "Bearer table-7-secret-key"}
    [batch] = [each for each in OPERATIONS if each.name == "settleBatch"]
    _, misdealt = batch.spec["requestBody"]["content"]["application/json"]["example"]
    (clients := tmp_path / "clients.toml").write_text(
        '[any]\nkeys = ["table-7-secret-key"]\n[held]\nkeys = ["held"]\nrulesets = ["alternate"]'
    )
    inline, held = {"ruleset": {"extends": "classic"}}, {"Authorization": "Bearer held"}
    with serving(CLIENTS_FILE=clients, READ_TIMEOUT=1) as service:
        replies = {
            "Malformed": service.post("/v1/settlements", "{", key),
            "Unauthorized": service.get("/v1/rulesets"),
            "Forbidden": service.post("/v1/settlements", inline, held),
            "NotFound": service.get("/v1/rulesets/house", key),
            "TimedOut": service.post("/v1/settlements", "{", key | {"Content-Length": "2"}),
            "TooLarge": service.post("/v1/settlements", " " * 70_000, key),
            "UriTooLong": service.get("/" + "a" * 5000),
            "UnsupportedEncoding": service.post("/v1/audits", "", key | {"Content-Encoding": "br"}),
            "Refused": service.post("/v1/settlements", misdealt, key),
            "HeadersTooLarge": service.get("/", {"Cookie": "a" * 10_000}),
        }
    assert {name: reply.json for name, reply in replies.items()} == {
        name: REFUSALS[name] for name in REFUSALS.keys() - {"Failed", "Busy"}
    }


def test_each_kind_of_problem_is_listed_under_its_status():
    kinds = {(f"/problems/{kind.name}", str(kind.title), kind.status) for kind in KINDS}
    listed = set()
    for operation in OPERATIONS:
        for status, response in operation.spec["responses"].items():
            if problem := resolved(response)["content"].get("application/problem+json"):
                assert (
                    problem["example"]["type"],
                    problem["example"]["title"],
                    int(status),
                ) in kinds
                listed.add(int(status))
    # No operation can answer that its own method is not allowed.
    assert listed == {kind.status for kind in KINDS} - {405}


@pytest.mark.parametrize(
    ("path", "deal", "schema"),
    [
        ("/v1/settlements", ruled_round, "Settlement"),
        ("/v1/audits", careless_round, "Audit"),
        ("/v1/rounds/next", round_in_progress, "RoundState"),
    ],
)
def test_random_rounds_and_their_answers_fit_the_contract(service, path, deal, schema):
    rng, statuses = Random(SEED), []
    for _ in range(40):
        round = deal(rng, random_ruleset(rng, every_option=True))
        round["boxes"][0]["recorded"] = {"net": "0"}
        check(round, "Round")
        reply = service.post(path, round)
        check(reply.json, schema if reply.status == 200 else "Problem")
        statuses.append(reply.status)
    assert statuses.count(200) > 30


def test_every_case_fits_the_contract_and_every_code_has_a_case(service):
    lines = service.post("/v1/settlements/batch", [*map(round_of, load_cases())]).lines
    for line in lines:
        check(line, "SettlementBatchLine")
    codes = {
        fault["code"] for line in lines if "error" in line for fault in line["error"]["errors"]
    }
    assert codes >= {*Violation, *Gap}


def test_schemathesis_finds_no_answer_outside_the_contract(service, tmp_path):
    schemathesis = Path(sys.executable).with_name("schemathesis")
    arguments = ["--config-file", ROOT / "tests" / "schemathesis.toml"]
    arguments += ["run", PATH, "--url", service.url]
    arguments += ["--seed", str(SEED), "--max-examples", "10", "--phases", "examples,fuzzing"]
    result = subprocess.run(
        [schemathesis, *arguments],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": ROOT},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert f"Tested: {len(OPERATIONS)}" in result.stdout
