"""Checks a value against openapi.yaml."""

import json

import yaml
from jsonschema import Draft202012Validator

from tests.support.service import ROOT

CONTRACT = json.loads(json.dumps(yaml.safe_load((ROOT / "openapi.yaml").read_text())))
SCHEMAS = CONTRACT["components"]["schemas"]
OPERATIONS = [
    (path, method, spec)
    for path, item in CONTRACT["paths"].items()
    for method, spec in item.items()
]


def check(value, schema):
    schema = {"$ref": f"#/components/schemas/{schema}"} if isinstance(schema, str) else schema
    Draft202012Validator(schema | {"components": CONTRACT["components"]}).validate(value)
    assert undocumented(value, [schema]) == []


def expand(schema):
    yield schema
    inner = [*schema.get("anyOf", []), *schema.get("oneOf", [])]
    for each in inner + ([SCHEMAS[schema["$ref"].split("/")[-1]]] if "$ref" in schema else []):
        yield from expand(each)


def undocumented(value, schemas):
    """Answers may gain members, so their schemas are open. Ours must still name every one."""
    schemas = [each for schema in schemas for each in expand(schema)]
    if isinstance(value, list):
        items = [schema["items"] for schema in schemas if "items" in schema]
        return [name for item in value for name in undocumented(item, items)]
    if not isinstance(value, dict) or any(schema.get("additionalProperties") for schema in schemas):
        return []
    missing = []
    for name, member in value.items():
        known = [
            schema["properties"][name] for schema in schemas if name in schema.get("properties", {})
        ]
        missing += undocumented(member, known) if known else [name]
    return missing
