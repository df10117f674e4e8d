"""openapi.yaml as data: its operations, its example requests, and a check of values against it."""

import json
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import yaml
from jsonschema import Draft202012Validator

from tests.support.service import ROOT

PATH = ROOT / "openapi.yaml"
CONTRACT = yaml.load(PATH.read_bytes(), yaml.CSafeLoader)
SCHEMAS = CONTRACT["components"]["schemas"]
FORM = "application/x-www-form-urlencoded"


class Operation(NamedTuple):
    path: str
    method: str
    spec: dict

    @property
    def name(self):
        return self.spec["operationId"]

    @property
    def answers(self):
        """What the contract says of status 200, by media type."""
        return self.spec["responses"]["200"]["content"]

    def send_example(self, service, media="application/json", **query):
        """Asks for the answer in `media`, where the route gives a choice."""
        parameters = [resolved(each) for each in self.spec.get("parameters", [])]
        path = self.path.format(**{each["name"]: each.get("example") for each in parameters})
        if any(each["name"] == "format" for each in parameters):
            query["format"] = media.split("/")[1].replace("plain", "text")
        if query:
            path += f"?{urlencode(query)}"
        if self.method == "get":
            return service.get(path)
        [(sent, body)] = self.spec["requestBody"]["content"].items()
        # Indented as /docs sends it, since a batch's errors have line numbers.
        encode = urlencode if sent == FORM else partial(json.dumps, indent=2)
        return service.post(path, encode(body["example"]), {"Content-Type": sent})


OPERATIONS = [
    Operation(path, method, spec)
    for path, item in CONTRACT["paths"].items()
    for method, spec in item.items()
]


def resolved(part):
    if "$ref" not in part:
        return part
    *_, section, name = part["$ref"].split("/")
    return CONTRACT["components"][section][name]


# Answers may gain members, so their schemas are open. Ours must still name every one.
_CLOSED = {
    name: schema | {"additionalProperties": False} if "properties" in schema else schema
    for name, schema in SCHEMAS.items()
}


def check(value, schema):
    schema = {"$ref": f"#/components/schemas/{schema}"} if isinstance(schema, str) else schema
    Draft202012Validator(schema | {"components": {"schemas": _CLOSED}}).validate(value)
