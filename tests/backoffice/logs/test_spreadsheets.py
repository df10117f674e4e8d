"""Spreadsheets give the same answers as JSON, or a refusal that says how to mend them."""

import csv
import gzip
import json
import subprocess
from random import Random

import pytest

from tests.support.dealing import random_round, record_rightly
from tests.support.rows import AMOUNTS, rows_of, write_csv, write_xlsx
from tests.support.seeds import SEED
from tests.support.service import COMMAND, EXAMPLES, command, environment
from tests.support.sheets import FOLD, HEADER, NEXT, TABLE, WIN, Audit, write_lines


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """The rows of a random log, and its audit from JSON."""
    rng, houses = Random(SEED), ["classic", "alternate", "lunar-poker"]
    rounds = [
        record_rightly(rng, random_round(rng, rng.choice(houses), lucky=True)) for _ in range(450)
    ]
    for round in rounds[1], *rounds[::9]:
        round["boxes"][0]["recorded"] = {"net": "-1234.50"}
    rounds[1]["ruling"], rounds[2]["boxes"][0]["ruling"] = "void", "trim"
    for box in rounds[1]["boxes"]:  # In a void round, a row with no bet is not taken for a fold.
        box["actions"] = [action for action in box["actions"] if action["type"] != "fold"]
    path = tmp_path_factory.mktemp("month") / "log.jsonl"
    path.write_text("\n".join(map(json.dumps, rounds)))
    return [*rows_of(rounds)], Audit(path, "--by", "dealer", "--by", "player")


def with_commas(rows):
    return [
        {name: text.replace(".", ",") if name in AMOUNTS else text for name, text in row.items()}
        for row in rows
    ]


def gzipped(path):
    path.write_bytes(gzip.compress(path.read_bytes()))
    return path


FORMS = {
    "commas": lambda path, rows: write_csv(path, rows, quoting=csv.QUOTE_ALL),
    "semicolons": lambda path, rows: write_csv(
        path, with_commas(rows), None, "utf-8-sig", delimiter=";"
    ),
    "tabs": lambda path, rows: write_csv(path, rows, None, "utf-16", delimiter="\t"),
    "shuffled": lambda path, rows: gzipped(write_csv(path, Random(SEED).sample(rows, len(rows)))),
    "workbook": write_xlsx,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_gives_the_answers_of_its_json(month, tmp_path, form):
    rows, from_json = month
    mark = "comma" if form == "semicolons" else "point"
    path = FORMS[form](tmp_path / "no-suffix", rows)
    audit = Audit(path, "--by", "dealer", "--by", "player", "--decimal", mark, "--jobs", "2")
    assert (audit.status, audit.summary) == (1, from_json.summary)
    assert from_json.summary["mispaid"] == 51  # One in nine, and the void round.
    by_id = {result["round_id"]: result["boxes"] for result in from_json.results}
    assert {result["round_id"]: result["boxes"] for result in audit.results} == by_id


@pytest.mark.parametrize("name", ["month.csv", "month.xlsx"])
def test_a_sheet_can_come_through_a_pipe(name):
    piped = subprocess.run(
        [COMMAND, "audit", "--format", "jsonl", "-"],
        input=(EXAMPLES / name).read_bytes(),
        capture_output=True,
        env=environment(),
    )
    summary = json.loads(piped.stdout.splitlines()[-1])["summary"]
    assert summary == Audit(EXAMPLES / "month.csv").summary
    assert summary["rounds"] == 900


def test_text_with_no_name_is_distinguished_from_json_by_more_than_a_bracket():
    sheet = "\n".join(["[Confidential]", HEADER, WIN.replace("R1", "{3F25-04E0}")])
    assert command("audit", "-", *TABLE, stdin=sheet).returncode == 0
    cut_log = (EXAMPLES / "log.jsonl").read_text()[50:]
    assert "1 refused" in command("audit", "-", stdin=cut_log).stdout


def test_an_export_in_another_encoding_is_refused_until_each_option_is_given(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(
        "Декабрь\n\nRound;Dealer;Box;Ante;Cards;Sixth card;Bet;Dealer cards;Win/Loss\n"
        "R1;Дилер 1;1;12,50;Qs Qh Qc 7c 4d;;25,00;2c 2d 9h 6s 3c;35,00\n"
        "R1;Дилер 1;2;1 000,00;Js 8h 7d 4c 3s;5h;0;;-2 000,00\n"
        "Итого;;;1 012,50;;;;;-1 965,00\n",
        encoding="cp1251",
    )
    assert "--encoding cp1251" in Audit(path).stderr
    unnamed = Audit(path, "--encoding", "cp1251").stderr
    for advice in "--column round_id=Round", "--column net=", "--set ruleset=", "--set max_payout=":
        assert advice in unnamed
    columns = ["--column", "round_id=Round", "--column", "net=Win/Loss"]
    audit = Audit(path, "--encoding", "cp1251", *columns, *TABLE)
    assert audit.summary["currencies"][0]["underpaid"] == "40.00"
    assert audit.results[0]["labels"] == {"dealer": "Дилер 1"}
    assert audit.stderr.splitlines() == [
        f"{path}: 5 rows: 2 in rounds, 1 header, 1 title, 1 total that adds up.",
        f"{path}: Columns read as labels: Dealer.",
    ]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([f"{HEADER},Max Ante", f"{WIN},100", f"{FOLD},50"], 'row 2 has "100", row 3 has "50"'),
        (
            [HEADER, WIN.removeprefix("R1")],
            "Row 2 has no round_id",
        ),
        ([HEADER, WIN, f"{FOLD},50"], "Row 3 has more cells than the header"),
        ([f"{HEADER},", f"{WIN},50,"], "Row 2 has more cells than the header"),
        (["Title", HEADER.title(), WIN, FOLD.replace("Js", "Jx")], 'Row 4, column "Cards": Cannot'),
        (
            [HEADER, WIN, FOLD.replace("-10", "-1.250")],
            'Row 3, column "net": The amount "-1.250" could',
        ),
        (
            [f"{HEADER},min_ante", f"{WIN},", f"{FOLD},x"],
            'Row 3, column "min_ante": Expected an amount',
        ),
        ([f"{HEADER},discard", f"{WIN},2d"], "Row 2, which has no column for draw"),
    ],
)
def test_a_refusal_names_its_rows_and_column_and_costs_no_other_round(audit_lines, lines, reason):
    result = audit_lines(*lines, NEXT + "," * (lines[0].count(",") - NEXT.count(",")))
    assert (result.status, result.verdicts) == (2, [["correct"]])
    assert reason in result.reasons[0]


def test_a_finding_is_placed_at_the_row_of_its_box(audit_lines, tmp_path):
    rows = [HEADER, WIN, WIN.replace("R1", "R2").replace("yes", "25"), FOLD.replace("-10", "0")]
    result = audit_lines(*rows, options=["--csv", tmp_path / "out.csv"])
    assert result.results[1]["violations"][0]["detail"].startswith('Row 3, column "bet": ')
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as stream:
        found = [(row["line"], row["verdict"]) for row in csv.DictReader(stream)]
    assert found == [("4", "overpaid"), ("3", "irregular")]


def test_many_labels_and_long_ones_cost_no_round(audit_lines):
    own = ",".join(f"own{number}" for number in range(25))
    result = audit_lines(f"{HEADER},{own}", WIN + f",{'x' * 300}" * 25, options=["--by", "own24"])
    assert (result.status, "own24" in result.results[0]["labels"]) == (0, True)
    assert "own19, own20, own21, own22, own23." in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("lines", "encoding", "why"),
    [
        (["Runde,Box Nr", "1,2"], "utf-8", "--column round_id="),
        ([HEADER.replace("bet", "wager"), WIN], "utf-8", "--column bet=wager"),
        ([f"{HEADER},ANTE", WIN], "utf-8", '"ante" and "ANTE" are both ante'),
        ([HEADER], "utf-8", "There is no round in this file"),
        (["<html><table><tr><td>round_id"], "utf-8", "save it as .xlsx or CSV"),
        (['<?xml version="1.0"?><Workbook>'], "utf-16", "save it as .xlsx or CSV"),
        (["MOXCEL\0"], "utf-8", "Save it from 1C as .xlsx"),
        (["%PDF-1.7"], "utf-8", "This is a PDF"),
        ([HEADER, WIN + "," * 1000 + "x"], "utf-8", "Row 2 has more than 1,000 columns"),
        ([f"{HEADER},note", f"{WIN},{'x' * 140_000}"], "utf-8", "A line has more than 131,071"),
        ([f"{HEADER},note", *[f"{WIN},{'x' * 99}"] * 70_000], "utf-8", "more than 16 MiB"),
        ([HEADER, WIN, "Zoë"], "cp1252", "--encoding cp1252"),
        ([HEADER, WIN], "utf-16-le", "--encoding utf-16-le"),
        (["\xd0\xcf\x11\xe0"], "latin-1", "an .xls workbook, or has a password"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_real_cause(
    audit_lines, lines, encoding, why
):
    result = audit_lines(*lines, encoding=encoding)
    assert (result.status, result.summary, why in result.stderr) == (2, [], True)


@pytest.mark.parametrize("content", [HEADER + "\n", "[]", ""])
def test_a_file_with_no_round_replaces_no_report(tmp_path, content):
    report = tmp_path / "report.html"
    assert command("audit", EXAMPLES / "log.jsonl", "--html", report).returncode == 1
    earlier = report.read_bytes()
    result = command("audit", "-", *TABLE, "--html", report, stdin=content)
    assert (result.returncode, report.read_bytes()) == (2, earlier)


def test_a_flood_of_empty_cells_is_only_padding(audit_lines):
    padded = audit_lines(*(line + "," * 16_377 for line in (HEADER, WIN, FOLD)))
    assert (padded.status, padded.verdicts) == (0, [["correct", "correct"]])


@pytest.mark.parametrize(
    ("header", "one", "other", "advice"),
    [
        ("Валюта", "USD", "RUB", "--column currency=Валюта"),
        ("Валюта", "фишки", "наличные", "--column currency=Валюта"),
        ("Счёт", "Доллар США", "Рубль", "--column currency=Счёт"),
        ("unit", "$", "kzt", "--column currency=unit"),
        ("", "EUR", "р.", "Give it a header"),
    ],
)
def test_an_undeclared_column_of_several_currencies_stops_the_file(
    audit_lines, header, one, other, advice
):
    audit = audit_lines(f"{HEADER},{header}", f"{WIN},{one}", f"{NEXT},{other}")
    assert (audit.status, audit.results) == (2, [])
    assert f'has "{one}" in row 2 but "{other}" in row 3' in audit.stderr
    assert advice in audit.stderr


@pytest.mark.parametrize(
    ("header", "one", "other"),
    [("Валюта", "BYN", "руб."), ("Валюта", "USD", "-"), ("host", "Bob", "Ron")],
)
def test_an_undeclared_column_of_one_currency_or_none_is_a_label(audit_lines, header, one, other):
    assert audit_lines(f"{HEADER},{header}", f"{WIN},{one}", f"{NEXT},{other}").status == 0


def test_files_that_each_name_another_currency_are_not_added_up(tmp_path):
    dollars = write_lines(tmp_path / "a.csv", f"{HEADER},Валюта", f"{WIN},USD")
    roubles = write_lines(tmp_path / "b.csv", f"{HEADER},Валюта", f"{NEXT},RUB")
    mixed = Audit(dollars, roubles, *TABLE)
    assert (mixed.status, len(mixed.results)) == (2, 1)
    assert "would be added together" in mixed.stderr
    apart = Audit(dollars, roubles, *TABLE, "--column", "currency=Валюта")
    assert [each["currency"] for each in apart.summary["currencies"]] == ["RUB", "USD"]
