"""Teaches schemathesis that a batch's answer is many JSON values, each with a schema."""

import json

import schemathesis

from tests.support.contract import CONTRACT, check

LINES = "application/x-ndjson"


@schemathesis.deserializer(LINES)
def read_lines(context, response):
    answers = CONTRACT["paths"][context.operation.path]["post"]["responses"]["200"]["content"]
    for line in response.content.splitlines():
        check(json.loads(line), answers[LINES]["x-line-schema"])
    return response.content.decode()
