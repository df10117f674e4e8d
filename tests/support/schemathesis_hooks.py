"""Teaches schemathesis that a batch answer is many JSON values, each a `BatchLine`."""

import json

import schemathesis

from tests.support.contract import check


@schemathesis.deserializer("application/x-ndjson")
def read_lines(_, response):
    *entries, summary = map(json.loads, response.content.splitlines())
    for entry in entries:
        check(entry, "BatchLine")
    return summary
