"""The schemas of openapi.yaml have the service's fields and words, in a form that generates."""

from typing import get_args, get_type_hints

import pytest
import yaml

from russian_poker.documents.problems import KINDS
from russian_poker.game.advice import DealerProgress
from russian_poker.game.audit.mistakes import MISTAKES
from russian_poker.game.audit.verdicts import BoxVerdict, Verdict
from russian_poker.game.faults import Gap, Violation
from russian_poker.game.hands import Category
from russian_poker.game.ledger import Item, Result
from russian_poker.game.round import Measure, Ruling
from russian_poker.game.showdown import Outcome
from russian_poker.rows.fields import FIELDS
from tests.support.contract import CONTRACT, PATH, SCHEMAS, resolved
from tests.support.service import example

pytestmark = pytest.mark.quick

OPTIONS = SCHEMAS["Options"]["properties"]
ACTIONS = SCHEMAS["Action"]["discriminator"]["mapping"]


def expected(reply):
    """The names that the service offers in place of "#", which is near none of them."""
    [error] = [error for error in reply.json["errors"] if '"#"' in error["detail"]]
    return set(error["detail"].rstrip(".").partition("one of: ")[2].split(", ")) - {""}


def round_with(path, value):
    round = inner = example("round.json") | {"ruleset": {"extends": "classic"}}
    *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    for step in steps:
        inner = inner[step] if isinstance(step, int) else inner.setdefault(step, {})
    inner[last] = value
    return round


@pytest.mark.parametrize(
    ("schema", "path"),
    [
        ("Round", "#"),
        ("Table", "table/#"),
        ("Dealer", "dealer/#"),
        ("Box", "boxes/0/#"),
        ("Recorded", "boxes/0/recorded/#"),
        ("InlineRuleset", "ruleset/#"),
        *[
            (schema["$ref"].split("/")[-1], f"ruleset/{option}/#")
            for option, schema in OPTIONS.items()
            if option.endswith("pay_table")
        ],
    ],
)
def test_the_fields_accepted_are_those_of_the_contract(service, schema, path):
    assert expected(service.settle(round_with(path, 1))) == SCHEMAS[schema]["properties"].keys()


@pytest.mark.parametrize(
    ("schema", "path"),
    [("PlayerQuestion", "/v1/hands/player"), ("DealerQuestion", "/v1/hands/dealer")],
)
def test_the_fields_of_a_question_are_those_of_the_contract(service, schema, path):
    reply = service.post(path, {"#": 1})
    assert expected(reply) == SCHEMAS[schema]["properties"].keys()
    missing = {pointer[1:] for code, pointer in reply.errors if code == "missing_field"}
    assert missing == set(SCHEMAS[schema]["required"])


def test_the_fields_of_a_row_are_those_of_the_contract(service):
    assert SCHEMAS["Row"]["properties"].keys() == set(FIELDS)
    missing = service.post("/v1/check?format=json", "ruling=void").errors
    assert {pointer[1:] for _, pointer in missing} == set(SCHEMAS["Row"]["required"])


@pytest.mark.parametrize("action", ACTIONS)
def test_the_fields_of_an_action_are_those_of_the_contract(service, action):
    schema = resolved({"$ref": ACTIONS[action]})
    assert schema["properties"]["type"]["enum"] == [action]
    reply = service.settle(round_with("boxes/0/actions/0", {"type": action, "#": 1}))
    assert expected(reply) | {"type"} == schema["properties"].keys()
    missing = {pointer.split("/")[-1] for code, pointer in reply.errors if code == "missing_field"}
    assert missing | {"type"} == set(schema["required"])


@pytest.mark.parametrize(
    ("words", "path", "value"),
    [
        (ACTIONS, "boxes/0/actions/0/type", "#"),
        (SCHEMAS["Offer"]["discriminator"]["mapping"], "boxes/0/actions/0/type", "#"),
        (SCHEMAS["Ruling"]["enum"], "boxes/0/ruling", "#"),
        (SCHEMAS["RoundRuling"]["enum"], "ruling", "#"),
        (SCHEMAS["OptionalAction"]["enum"], "ruleset/offered_actions", ["#"]),
        *[
            (resolved(schema)["enum"], f"ruleset/{option}", "#")
            for option, schema in OPTIONS.items()
            if "enum" in resolved(schema)
        ],
    ],
)
def test_the_words_accepted_are_those_of_the_contract(service, words, path, value):
    assert expected(service.settle(round_with(path, value))) == set(words)


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ("Category", Category),
        ("Outcome", Outcome),
        ("LineItem", Item),
        ("LineResult", Result),
        ("Ruling", Ruling),
        ("Measure", get_args(Measure)),
        ("RoundVerdict", Verdict),
        ("BoxVerdict", BoxVerdict),
        ("CauseCode", MISTAKES),
        ("ViolationCode", Violation),
        ("DealerNeed", get_args(get_args(get_type_hints(DealerProgress)["needs"])[0])),
        ("ProblemName", [kind.name for kind in KINDS]),
    ],
)
def test_the_words_in_answers_are_those_of_the_contract(schema, words):
    assert set(SCHEMAS[schema]["enum"]) == set(words)


def test_the_fault_codes_are_those_of_the_contract(service):
    wrong_values = [
        round_with("table", None),
        round_with("#", 1),
        round_with("boxes/0/box", 9),
        round_with("boxes/0/cards", "#"),
        round_with("boxes/0/ante", "#"),
        round_with("ruleset", "#"),
        round_with("ruleset/dealer_bonus_offered", True),
        round_with("ruleset_digest", "sha256:" + "0" * 64),
        example("round.json"),  # With nothing recorded.
    ]
    codes = {code for round in wrong_values for code, _ in service.audit(round).errors}
    # Only a named client can meet the last, and the example refusals show that one does.
    assert set(SCHEMAS["FaultCode"]["enum"]) == {*Violation, *Gap, *codes, "ruleset_not_allowed"}


def test_a_ruleset_has_every_option_and_can_be_sent_back_inline(service):
    ruleset = service.get("/v1/rulesets/alternate").json
    assert ruleset["options"].keys() == OPTIONS.keys() == set(SCHEMAS["Options"]["required"])
    round = round_with("ruleset", {"extends": "classic", **ruleset["options"]})
    assert service.settle(round).json["ruleset"]["digest"] == ruleset["digest"]
    for option, schema in OPTIONS.items():
        nullable = {"type": ["array", "null"]} if schema.get("type") == "array" else {}
        assert SCHEMAS["InlineRuleset"]["properties"][option] == schema | nullable


@pytest.mark.parametrize(
    ("path", "schema"),
    [
        ("boxes/0/box", SCHEMAS["Box"]["properties"]["box"]),
        ("ruleset/pay_table/pair", SCHEMAS["Odds"]),
        *[(f"ruleset/{option}", each) for option, each in OPTIONS.items() if "maximum" in each],
    ],
)
def test_the_bounds_of_a_number_are_those_of_the_contract(service, path, schema):
    detail = service.settle(round_with(path, -1)).json["detail"]
    assert f"from {schema['minimum']} to {schema['maximum']}," in detail


@pytest.mark.parametrize(("path", "schema"), [("round_id", "Text"), ("reason", "Reason")])
def test_the_length_of_a_text_is_that_of_the_contract(service, path, schema):
    longest = "a" * SCHEMAS[schema]["maxLength"]
    assert service.settle(round_with(path, longest)).status == 200
    assert service.settle(round_with(path, longest + "a")).status == 422


def parts_of(schema):
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    inner += [*schema.get("oneOf", []), schema.get("items"), schema.get("additionalProperties")]
    for part in inner:
        if isinstance(part, dict):
            yield part
            yield from parts_of(part)


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_avoids_what_breaks_generators(name):
    for part in [SCHEMAS[name], *parts_of(SCHEMAS[name])]:
        assert "$ref" not in part or len(part) == 1
        assert not part.keys() & {"const", "default", "allOf"}
        assert not isinstance(part.get("type"), list) or part["type"][1:] == ["null"]
        # YAML ends an unquoted description at a comma, and makes a key of the rest.
        assert None not in part.values()
    assert [part for part in parts_of(SCHEMAS[name]) if part.get("type") == "object"] == []


def test_a_stricter_yaml_reader_reads_the_same_contract():
    assert yaml.safe_load(PATH.read_bytes()) == CONTRACT
