"""`russian-poker settle` and `russian-poker audit`, as installed."""

import csv
import json
import os
import pty
import re
import subprocess
from decimal import Decimal

import pytest

from tests.support.cases import load_cases, round_of
from tests.support.service import COMMAND, EXAMPLES, command, environment, example

LOG = EXAMPLES / "log.jsonl"


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    """More than several processes take at a time, with a broken line now and then."""
    lines = LOG.read_text().splitlines()
    path = tmp_path_factory.mktemp("logs") / "long.jsonl"
    numbered = [lines[at % len(lines)].replace('"T7-', f'"{at}-') for at in range(3000)]
    path.write_text(
        "\n".join(text[:90] if at % 700 == 699 else text for at, text in enumerate(numbered))
    )
    return path


def test_settle_prints_the_statement_that_the_service_gives(service):
    result = command("settle", "examples/round.json")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == service.post("/v1/settlements?format=text", example("round.json")).text


@pytest.mark.parametrize(
    ("name", "route", "status"), [("settle", "settlements", 0), ("audit", "audits", 1)]
)
def test_jsonl_from_standard_input_is_the_batch_answer(service, name, route, status):
    result = command(name, "--format", "jsonl", "-", stdin=LOG.read_text())
    assert result.returncode == status
    assert result.stdout == service.post(f"/v1/{route}/batch", LOG.read_bytes()).text


@pytest.mark.parametrize(
    "arguments", [("settle", "--format", "jsonl"), ("audit", "--by", "dealer")]
)
def test_more_processes_change_nothing(long_log, arguments):
    one, three = (command(*arguments, long_log, LOG, "--jobs", jobs) for jobs in (1, 3))
    assert (one.returncode, one.stdout, one.stderr) == (2, three.stdout, three.stderr)
    assert "3024" in one.stdout.replace(",", "")


def test_a_bad_round_is_reported_with_its_file_line_and_id(long_log):
    result = command("audit", long_log)
    assert f"{long_log}:700: round 699-2004, refused" in result.stderr
    entries = map(
        json.loads, command("settle", "--format", "jsonl", LOG, long_log).stdout.splitlines()
    )
    first = next(entry for entry in entries if "error" in entry)
    assert (first["index"], first["file"], first["line"]) == (24 + 699, str(long_log), 700)


def test_all_lists_each_discrepancy_once_as_it_is_found():
    result = command("audit", LOG, LOG, "--all")
    assert result.returncode == 1
    found = [
        line.split("round ")[1][:7] for line in result.stdout.splitlines() if ": round " in line
    ]
    assert found == ["T7-2006", "T7-2012", "T7-2017"]
    assert "48 (21 correct, 3 mispaid, 0 irregular, 0 refused, 24 repeated)" in result.stdout


def test_a_clean_audit_exits_with_zero_and_an_irregular_one_with_one():
    right = json.dumps(example("dispute.json")).replace('"325"', '"525"')
    assert command("audit", "-", stdin=right).returncode == 0
    result = command("audit", "-", stdin=right.replace("Kd", "Ah"))
    assert (result.returncode, "duplicate_card" in result.stdout) == (1, True)


def test_a_house_ruleset_comes_from_the_environment():
    round = json.dumps(example("round.json") | {"ruleset": "bonus-house"})
    assert command("settle", "-", stdin=round, RULESETS=EXAMPLES / "rulesets").returncode == 0
    assert command("settle", "-", stdin=round).returncode == 2


def test_unreadable_input_costs_no_other_file_and_is_never_called_whole(tmp_path):
    (tmp_path / "cut.json").write_text("[" + ",".join(LOG.read_text().splitlines())[:-9])
    files = [tmp_path / "missing.json", tmp_path, tmp_path / "cut.json", LOG]
    result = command("settle", "--format", "jsonl", *files)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 3)
    assert [[*json.loads(line)] for line in result.stdout.splitlines()] == [
        ["index", "result"]
    ] * 47
    assert "INCOMPLETE" in command("audit", *files).stdout


def test_the_csv_has_a_row_for_each_discrepancy_and_no_formula(tmp_path):
    round = example("dispute.json") | {
        "round_id": "=1+1",
        "currency": "@x",
        "labels": {"+a": "\t=b", "dealer": " -2;=3"},
    }
    round["boxes"][0]["player"] = "Zoë\r=cmd\x1b"
    round["boxes"][1]["bonus"] = 1
    result = command(
        "audit", "-", "--by", "dealer", "--csv", tmp_path / "out.csv", stdin=json.dumps(round) * 2
    )
    assert result.returncode == 1
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        short, irregular = csv.DictReader(stream)
    assert (short["verdict"], short["expected"], short["difference"]) == (
        "underpaid",
        "525.00",
        "-200.00",
    )
    assert (irregular["verdict"], irregular["causes"]) == ("irregular", "bonus_not_offered")
    texts = [short[column] for column in ("round_id", "currency", "group", "player")]
    assert texts == ["'=1+1", "'@x", "'-2;'=3", "Zoë =cmd\\x1b"]  # White space is read as one.
    assert short["labels"].startswith("'+a==b")


def test_a_callers_text_never_reaches_the_terminal_raw():
    escape = "\x1b]0;x\x07"
    round = example("dispute.json") | {
        "round_id": escape,
        "currency": escape,
        "labels": {"dealer": escape},
    }
    result = command(
        "audit", "-", "--by", "dealer", stdin=json.dumps(round) + json.dumps(round | {escape: 1})
    )
    assert all(line.isprintable() for line in (result.stdout + result.stderr).split("\n"))
    assert "\\x1b]0;x" in result.stderr


def shown_on_a_terminal(*arguments, **streams):
    terminal, inside = pty.openpty()
    result = subprocess.run(
        [COMMAND, *arguments], stdout=subprocess.PIPE, stderr=inside, env=environment(), **streams
    )
    assert b"rounds..." not in result.stdout
    shown = os.read(terminal, 4096).decode()
    os.close(terminal)
    os.close(inside)
    return shown


def test_progress_is_a_bar_where_the_size_is_known_and_is_cleared():
    shown = shown_on_a_terminal("audit", LOG, LOG)
    assert "[############------------]  50%  24 rounds..." in shown
    assert re.search(r"\r +\r$", shown)
    assert shown_on_a_terminal("audit", "-", input=LOG.read_bytes()).startswith("\r24 rounds...")


def test_rulesets_lists_a_houses_own_and_marks_what_it_changes():
    house = {"RULESETS": EXAMPLES / "rulesets"}
    listed = command("rulesets", **house).stdout.splitlines()
    assert {"classic", "alternate", "bonus-house"} <= {*listed}
    shown = command("rulesets", "Bonus-House", **house).stdout
    assert re.findall(r"^\* (\w+)  ", shown, re.MULTILINE) == [
        "bonus_pay_table",
        "cap_covers_bonus",
    ]
    assert re.search(r"royal_flush +1,000 to 1", shown)


@pytest.mark.parametrize("name", [[], ["alternate"]])
def test_rulesets_as_json_is_what_the_service_gives(service, name):
    result = command("rulesets", *name, "--format", "json", RULESETS=EXAMPLES / "rulesets")
    assert result.stdout == service.get("/".join(["/v1/rulesets", *name])).text


def test_rulesets_says_what_is_wrong_with_a_file_or_a_name(tmp_path):
    (tmp_path / "house.toml").write_text('extends = "classic"\nmax_boxes = 9')
    bad_file, bad_name = command("rulesets", RULESETS=tmp_path), command("rulesets", "house")
    assert (bad_file.returncode, bad_name.returncode) == (2, 2)
    assert "house.toml: max_boxes: Expected a whole number from 1 to 8" in bad_file.stderr
    assert "RUSSIAN_POKER_RULESETS" in bad_name.stderr


def test_set_supplies_only_what_a_round_lacks():
    whole = example("dispute.json")
    bare = {key: whole[key] for key in ("dealer", "boxes")} | {"round_id": "bare"}
    refused = command("settle", "-", stdin=json.dumps(bare))
    assert refused.stderr.endswith("out: --set ruleset=NAME --set max_payout=AMOUNT\n")
    supplied = ["ruleset=classic", "Max Payout=300", "currency=USD"]
    options = [word for each in supplied for word in ("--set", each)]
    result = command("settle", "-", "--format", "jsonl", *options, stdin=json.dumps([bare, whole]))
    answers = [json.loads(line)["result"] for line in result.stdout.splitlines()[:2]]
    assert [(each["currency"], Decimal(each["table"]["max_payout"])) for each in answers] == [
        ("USD", 300),
        (whole["currency"], Decimal(whole["table"]["max_payout"])),
    ]


def test_a_json_log_can_be_in_a_named_encoding(tmp_path):
    round = json.dumps(example("dispute.json") | {"round_id": "Стол"}, ensure_ascii=False)
    (tmp_path / "log").write_text(round, encoding="cp1251")
    assert "round Стол" in command("audit", tmp_path / "log", "--encoding", "cp1251").stdout


def test_extra_allows_a_logs_own_field_anywhere_and_never_hides_one_of_ours():
    round = example("dispute.json")
    box = round["boxes"][0]
    for holder in round, round["table"], round["dealer"], box, box["actions"][0], box["recorded"]:
        holder["shoe"] = 4
    round |= {"type": "live", "ante": {"kind": "chips"}}
    refused = command("audit", "-", stdin=json.dumps(round))
    assert refused.stderr.endswith("the log's own: --extra shoe --extra type --extra ante\n")
    extras = [word for name in ("shoe", "type", "ante") for word in ("--extra", name)]
    result = command("audit", "-", "--format", "jsonl", *extras, stdin=json.dumps(round))
    audit = json.loads(result.stdout.splitlines()[0])["result"]
    assert audit["labels"] == round["labels"] | {"shoe": "4", "type": "live"}
    assert audit["boxes"][0]["difference"] == "-200.00"


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--set ante=10", "ante is a field of a box"),
        ("--set rulset=classic", 'Did you mean "ruleset"?'),
        ("--set max_payout=1,000", "could mean 1 or 1000"),
        ("--column net", 'has no "="'),
        ("--column net=a --column Net=b", "net needs exactly one value"),
        ("--encoding hex", "not a known encoding"),
        ("--csv /tmp/both --html /tmp/both", "the same file"),
        ("--html missing/report.html", "folder that is missing"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(options, why):
    result = command("audit", LOG, *options.split())
    assert (result.returncode, result.stdout, why in result.stderr) == (2, "", True)


@pytest.mark.parametrize("name", ["settle", "audit"])
def test_every_kind_of_answer_and_refusal_can_come_back_from_another_process(tmp_path, name):
    rounds = [round_of(case) for case in load_cases()]
    for round in rounds:
        for box in round["boxes"]:
            box["recorded"] = {"net": "7.77"}
    log = tmp_path / "cases.json"
    log.write_text(json.dumps(rounds))
    house = {"RULESETS": EXAMPLES / "rulesets"}
    one, two = (command(name, log, LOG, "--jobs", jobs, **house) for jobs in (1, 2))
    assert "card_needed" in one.stderr
    assert (two.stdout, two.stderr) == (one.stdout, one.stderr)
