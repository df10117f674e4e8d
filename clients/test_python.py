"""openapi-python-client, with no configuration."""

import json
import re
import subprocess
import sys
from importlib import import_module
from random import Random

import attrs
import pytest

from tests.support.breaches import careless_round, ruled_round
from tests.support.contract import OPERATIONS, PATH
from tests.support.dealing import random_ruleset, round_in_progress
from tests.support.seeds import SEED
from tests.support.service import ROOT

PACKAGE = "russian_poker_client"
JSON_ROUTES = [each for each in OPERATIONS if "application/json" in each.answers]


@pytest.fixture(scope="module", autouse=True)
def generated(tmp_path_factory):
    """The generator's run, whose package can be imported meanwhile."""
    folder = tmp_path_factory.mktemp("client")
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--path", PATH]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "russian-poker-client")
        yield run


@pytest.fixture
def models():
    return import_module(f"{PACKAGE}.models")


@pytest.fixture
def call(service, key):
    def call(name, /, token=key, **arguments):
        [tag] = next(each.spec["tags"] for each in OPERATIONS if each.name == name)
        module = re.sub("(?<=[a-z]) ?(?=[A-Z])| ", "_", f"{PACKAGE}.api.{tag}.{name}").lower()
        with import_module(PACKAGE).AuthenticatedClient(service.url, token) as client:
            return import_module(module).sync_detailed(client=client, **arguments)

    return call


def untyped(value):
    """Whatever the client left as raw JSON, which it does in silence when a model does not fit."""
    if isinstance(value, list):
        return [raw for item in value for raw in untyped(item)]
    if not attrs.has(type(value)):
        return [value] if isinstance(value, dict) else []
    fields = attrs.asdict(value, recurse=False)
    others = fields.pop("additional_properties", None)
    return untyped([*fields.values()]) + ([others] if fields and others else [])


def parsed(response):
    """The answer, of which the client has typed every member and lost none."""
    assert untyped(response.parsed) == []
    assert response.parsed.to_dict() == json.loads(response.content)
    return response.parsed


def queens(models, ruleset="classic", **box):
    """Three queens, which win 3 to 1 on a bet of 20."""
    bet = models.Bet(type_=models.BetType.BET)
    box = {"box": 1, "ante": "10", "cards": ["Qs", "Qh", "Qc", "7c", "2d"], "actions": [bet]} | box
    return models.Round(
        ruleset=ruleset,
        table=models.Table(max_payout="1000"),
        dealer=models.Dealer(cards=["Ah", "Kd", "9c", "5s", "3h"]),
        boxes=[models.Box(**box)],
    )


def test_only_answers_that_are_not_json_are_left_unparsed(generated):
    assert re.findall("^WARNING (.*?)(?: within .*)?$", generated.stderr, re.MULTILINE) == [
        "parsing POST /v1/settlements/batch",
        "parsing POST /v1/audits/batch",
        "parsing GET /openapi.yaml",
    ]


@pytest.mark.parametrize("operation", JSON_ROUTES, ids=lambda operation: operation.name)
def test_every_json_route_is_called_and_read(call, models, operation):
    arguments = {
        "checkHand": {"format_": models.Format.JSON},
        "getRuleset": {"name": "alternate"},
    }.get(operation.name, {})
    for body in operation.spec.get("requestBody", {}).get("content", {}).values():
        model = getattr(models, body["schema"]["$ref"].split("/")[-1])
        arguments["body"] = model.from_dict(body["example"])
    response = call(operation.name, **arguments)
    assert response.status_code == 200
    parsed(response)


def test_figures_are_strings_and_words_are_enums(call, models):
    settlement = parsed(call("settle", body=queens(models)))
    [box] = settlement.boxes
    assert (box.net, settlement.totals.total_return) == ("60.00", "90.00")
    assert (settlement.table.max_payout, settlement.table.max_ante) == ("1000.00", None)
    assert box.outcome is models.Outcome.WIN
    assert [(line.amount, line.odds) for line in box.lines] == [("0.00", None), ("60.00", 3)]


def test_a_client_can_ask_for_russian(call, models):
    [box] = parsed(call("settle", body=queens(models), lang="ru")).boxes
    assert (box.net, "тройка" in box.hand.description.lower()) == ("60.00", True)


def test_a_client_sends_no_option_that_it_was_not_given(call, models):
    for name in ("classic", "alternate"):
        inline = parsed(call("settle", body=queens(models, models.InlineRuleset(extends=name))))
        assert inline.ruleset.digest == parsed(call("getRuleset", name=name)).digest


def test_an_inline_ruleset_is_followed(call, models):
    ruleset = models.InlineRuleset(
        extends="classic",
        ante_on_win=models.AnteOnWin.PAID,
        pay_table=models.PayTable(three_of_a_kind=4),
    )
    assert parsed(call("settle", body=queens(models, ruleset))).totals.net == "90.00"


def test_one_hand_is_read_as_a_settlement_or_as_an_audit(call, models):
    row = models.Row("classic", "none", "10", dealer_cards="AhKd9c5s3h", cards="QsQhQc7c2d")
    assert parsed(call("checkHand", body=row, format_=models.Format.JSON)).totals.net == "60.00"
    row.net = "40"
    audit = parsed(call("checkHand", body=row, format_=models.Format.JSON))
    assert audit.boxes[0].difference == "-20.00"


def test_refusals_are_read(call, models):
    [fault] = parsed(call("settle", body=queens(models, bonus="5"))).errors
    assert fault.code is models.FaultCode.BONUS_NOT_OFFERED
    assert fault.pointer == "/boxes/0/bonus"
    assert parsed(call("listRulesets", token="wrong")).status == 401
    assert parsed(call("getRuleset", name="nowhere")).status == 404


def test_a_batch_is_read_line_by_line(call, models):
    paid = queens(models, recorded=models.Recorded(net="40"))
    for name, model in [
        ("settleBatch", models.SettlementBatchLine),
        ("auditBatch", models.AuditBatchLine),
    ]:
        lines = call(name, body=[paid, queens(models, "nowhere")]).content.splitlines()
        answered, refused, last = read = [model.from_dict(json.loads(line)) for line in lines]
        assert untyped(read) == []
        assert answered.result.boxes[0].box == 1
        assert refused.error.errors[0].code is models.FaultCode.UNKNOWN_RULESET
        assert last.summary.currencies[0].staked == "30.00"


@pytest.mark.parametrize(
    ("name", "deal"),
    [("settle", ruled_round), ("audit", careless_round), ("nextActions", round_in_progress)],
)
def test_random_rounds_go_out_and_come_back_whole(call, models, name, deal):
    rng, statuses = Random(SEED), []
    for _ in range(60):
        round = deal(rng, random_ruleset(rng, every_option=True))
        round["boxes"][0]["recorded"] = {"net": "0"}
        body = models.Round.from_dict(round)
        assert untyped(body) == []
        assert body.to_dict() == round
        response = call(name, body=body)
        parsed(response)
        statuses.append(response.status_code)
    assert statuses.count(200) > 50


def test_the_program_in_the_manual_runs(service, key, capsys):
    manual = (ROOT / "docs" / "service" / "integrating.md").read_text()
    [program] = re.findall(f"```python\n(from {PACKAGE} .*?)```", manual, re.DOTALL)
    exec(program.replace("http://localhost:8000", service.url).replace("KEY", key), {})
    assert capsys.readouterr().out == "win 60.00\n"
