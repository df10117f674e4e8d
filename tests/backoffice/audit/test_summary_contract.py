"""What the command adds to an audit's summary is described in openapi.yaml too."""

import json

from tests.support.contract import check
from tests.support.service import EXAMPLES, command


def test_the_commands_groups_and_patterns_fit_the_contract():
    by = ["--by", "dealer", "--by", "player"]
    output = command("audit", EXAMPLES / "month.csv", "--format", "jsonl", *by).stdout
    summary = json.loads(output.splitlines()[-1])["summary"]
    assert summary["groups"]
    assert summary["patterns"]
    check(summary, "AuditSummary")
