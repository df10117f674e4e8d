"""Spreadsheets give the same answers as JSON, or a refusal that says how to mend them."""

import csv
import gzip
import json
import subprocess
import zipfile
from datetime import datetime
from random import Random

import pytest
from openpyxl import Workbook

from tests.support.dealing import random_round, record_rightly
from tests.support.rows import AMOUNTS, rows_of, write_csv, write_xlsx
from tests.support.service import COMMAND, EXAMPLES, command, environment

TABLE = ["--set", "ruleset=classic", "--set", "max_payout=none"]
HEADER = "round_id,dealer_cards,box,ante,cards,bet,net"
# Three queens win 60 on an ante of 10, and the fold loses its ante.
WIN = "R1,Ah Kd 9c 5s 3h,1,10,Qs Qh Qc 7c 2d,yes,60"
FOLD = "R1,Ah Kd 9c 5s 3h,2,10,Js 8h 7d 4c 3s,no,-10"


class Audit:
    def __init__(self, path, *options):
        result = command(
            "audit", "--format", "jsonl", path, *options, RULESETS=EXAMPLES / "rulesets"
        )
        self.status, self.stderr = result.returncode, result.stderr
        lines = [*map(json.loads, result.stdout.splitlines())]
        self.results = [line["result"] for line in lines if "result" in line]
        self.refused = [line for line in lines if "error" in line]
        self.summary = lines and lines[-1].get("summary")

    @property
    def verdicts(self):
        return [[box["verdict"] for box in result["boxes"]] for result in self.results]

    @property
    def reasons(self):
        return [error["detail"] for each in self.refused for error in each["error"]["errors"]]


@pytest.fixture
def audit(tmp_path):
    def of(*lines, options=(), encoding="utf-8"):
        (tmp_path / "log.csv").write_text("\n".join(lines), encoding=encoding)
        return Audit(tmp_path / "log.csv", *TABLE, *options)

    return of


@pytest.fixture
def workbook(tmp_path):
    def of(*options, merged=(), **sheets):
        book = Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row.split(",") if isinstance(row, str) else row)
            for cells in merged:
                sheet.merge_cells(cells)
        book.save(tmp_path / "log.xlsx")
        return Audit(tmp_path / "log.xlsx", *TABLE, *options)

    return of


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    """The rows of a random log, and its audit from JSON."""
    rng, houses = Random(13), ["classic", "alternate", "lunar-poker"]
    rounds = [
        record_rightly(rng, random_round(rng, rng.choice(houses), lucky=True)) for _ in range(450)
    ]
    for round in rounds[::9]:
        round["boxes"][0]["recorded"] = {"net": "-1234.50"}
    rounds[1]["ruling"], rounds[2]["boxes"][0]["ruling"] = "void", "trim"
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
    "shuffled": lambda path, rows: gzipped(write_csv(path, Random(1).sample(rows, len(rows)))),
    "workbook": write_xlsx,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_gives_the_answers_of_its_json(month, tmp_path, form):
    rows, from_json = month
    mark = "comma" if form == "semicolons" else "point"
    path = FORMS[form](tmp_path / "no-suffix", rows)
    audit = Audit(path, "--by", "dealer", "--by", "player", "--decimal", mark, "--jobs", "2")
    assert (audit.status, audit.summary) == (1, from_json.summary)
    assert from_json.summary["mispaid"] == 51  # One in nine, and the void round, paid as played.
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


def test_text_with_no_name_is_told_from_json_by_more_than_a_bracket():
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
    assert audit.stderr == "Columns read as labels: Dealer.\n"


def test_titles_totals_repeats_and_other_spellings_change_nothing(audit):
    header = "Round ID,dealer-cards, BOX ,Ante,Cards,Bet,Net"
    respelt = FOLD.replace("Ah Kd 9c 5s 3h,2", "3H5S9CKDAH,2.0")
    lines = [
        '"Casino" report',
        "",
        header,
        WIN,
        ",,,",
        header,
        "\0\0" + respelt,
        WIN,
        "Sum,,,20,,,50",
        "Total:,,3,20,,,50",
        ",,Total,20,,,50",
    ]
    result = audit(*lines)
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]])


def test_an_id_that_starts_again_names_another_round(audit):
    next_day = WIN.replace("9c", "8c")
    result = audit(HEADER, WIN, next_day, FOLD)
    assert (result.verdicts, result.summary["reused_ids"]) == ([["correct"] * 2, ["correct"]], 1)
    result = audit(HEADER, WIN, next_day, FOLD.replace("Ah Kd 9c 5s 3h", ""))
    assert [reason[:41] for reason in result.reasons] == [
        "Row 4 could belong to more than one round"
    ] * 2


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([f"{HEADER},Max Ante", f"{WIN},100", f"{FOLD},50"], 'row 2 has "100", row 3 has "50"'),
        (
            [HEADER, WIN.removeprefix("R1")],
            "Row 2 has a box or cards, and so needs its own round_id",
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
def test_a_refusal_names_its_rows_and_column_and_costs_no_other_round(audit, lines, reason):
    result = audit(*lines, WIN.replace("R1", "R2"))
    assert (result.status, result.verdicts) == (2, [["correct"]])
    assert reason in result.reasons[0]


def test_a_finding_is_placed_at_the_row_of_its_box(audit, tmp_path):
    rows = [HEADER, WIN, WIN.replace("R1", "R2").replace("yes", "25"), FOLD.replace("-10", "0")]
    result = audit(*rows, options=["--csv", tmp_path / "out.csv"])
    assert result.results[1]["violations"][0]["detail"].startswith('Row 3, column "bet": ')
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as stream:
        found = [(row["line"], row["verdict"]) for row in csv.DictReader(stream)]
    assert found == [("4", "overpaid"), ("3", "irregular")]


def test_a_label_whose_rows_disagree_is_left_out_and_cannot_be_used_with_by(audit):
    lines = [f"{HEADER},Pit Boss,Time", f"{WIN},,21:00", f"{FOLD},Ann,21:01"]
    assert audit(*lines).results[0]["labels"] == {"pit_boss": "Ann"}
    assert audit(*lines, options=["--by", "Pit Boss"]).summary["groups"][0]["by"] == {
        "Pit Boss": "Ann"
    }
    assert "so --by cannot use it" in audit(*lines, options=["--by", "time"]).reasons[0]


def test_many_labels_and_long_ones_cost_no_round(audit):
    own = ",".join(f"own{number}" for number in range(25))
    result = audit(f"{HEADER},{own}", WIN + f",{'x' * 300}" * 25, options=["--by", "own24"])
    assert (result.status, "own24" in result.results[0]["labels"]) == (0, True)
    assert "own19, own20, own21, own22, own23." in " ".join(result.stderr.split())


def test_a_near_miss_of_a_field_is_refused_unless_it_is_an_extra(audit):
    near = ["insurence", "Bonus bet", "darw", "Sixth", "dealer_draw"]
    lines = [",".join([HEADER, *near, "dealer", "dealer_id", "table", "date", "note"]), WIN]
    refused = audit(*lines)
    assert (refused.status, refused.results, refused.stderr.count("looks like")) == (
        2,
        [],
        len(near),
    )
    assert "--column bonus='Bonus bet' if it is, or --extra 'Bonus bet'" in refused.stderr
    assert audit(*lines, options=[f"--extra={name}" for name in near]).status == 0


@pytest.mark.parametrize(
    ("lines", "encoding", "why"),
    [
        (["Runde,Box Nr", "1,2"], "utf-8", "--column FIELD=HEADER"),
        ([HEADER.replace("bet", "wager"), WIN], "utf-8", "--column bet=HEADER"),
        ([f"{HEADER},ANTE", WIN], "utf-8", '"ante" and "ANTE" are both ante'),
        ([HEADER, WIN.replace(",Qs", ',"Qs'), FOLD], "utf-8", "Row 2 has a quotation mark"),
        ([HEADER, WIN, "Zoë"], "cp1252", "--encoding cp1252"),
        ([HEADER, WIN], "utf-16-le", "--encoding utf-16-le"),
        (["\xd0\xcf\x11\xe0"], "latin-1", "an .xls workbook, or has a password"),
        (["PK\3\4"], "latin-1", "a damaged workbook"),
    ],
)
def test_a_file_that_cannot_be_read_is_told_the_real_cause(audit, lines, encoding, why):
    result = audit(*lines, encoding=encoding)
    assert (result.status, result.summary, why in result.stderr) == (2, [], True)


@pytest.mark.parametrize("options", [[], ["--decimal", "comma"]])
def test_a_number_in_a_workbook_is_what_excel_shows(workbook, options):
    def row(box, ante, net):
        return [7, "Ah Kd 9c 5s 3h", box, ante, "?? " * 5, False, net, datetime(2026, 12, 1)]

    rows = [f"{HEADER},date", row(1, 0.1 + 0.2, -0.3), [*row(2, 1.125, -1.125), "a remark"]]
    [result] = workbook(*options, Rounds=rows).results
    assert [box["expected"] for box in result["boxes"]] == ["-0.30", "-1.125"]
    assert (result["verdict"], result["round_id"], result["labels"]) == (
        "correct",
        "7",
        {"date": "2026-12-01"},
    )


@pytest.mark.parametrize("cell", ["=2*D2", "#N/A"])
def test_an_error_or_a_formula_with_no_result_is_never_a_fold(workbook, cell):
    result = workbook(Rounds=[HEADER, WIN.replace("yes", cell), "Total,,,=SUM(D2:D2)"])
    assert result.reasons == [f'Row 2, column "bet": Expected an amount, not "{cell}".']


def test_a_merged_cell_is_read_in_every_row_that_it_covers(workbook):
    flush = "R1,Ah Kd 9c 5s 3h,2,10,Ks Js 8s 7s 4s,yes,100"
    rows = [f"{HEADER},player,max_ante", f"{WIN},P-7,50", f"{flush},P-7,50", "R1,,Total,20,,,160"]
    rows += [WIN.replace("R1", "R2")]
    merged = workbook(Rounds=rows, merged=["A2:A4", "B2:B3", "F2:F3", "H2:H3", "I2:I3", "K1:K9"])
    assert merged.verdicts == [["correct", "correct"], ["correct"]]
    assert merged.results == workbook(Rounds=rows).results


def test_a_header_or_a_box_that_is_two_rows_high_is_read_once(workbook):
    tall = [f"{column}{row}:{column}{row + 1}" for column in "ABCDEFG" for row in (1, 3)]
    result = workbook(Rounds=[HEADER, "", WIN, "", FOLD], merged=tall)
    assert result.verdicts == [["correct", "correct"]]


@pytest.mark.parametrize(("cells", "column"), [("D2:D3", "ante"), ("G2:G3", "net")])
def test_an_amount_merged_over_two_boxes_is_refused(workbook, cells, column):
    assert workbook(Rounds=[HEADER, WIN, FOLD], merged=[cells]).reasons == [
        f'Row 3, column "{column}": Expected an amount, not "a cell merged with row 2".'
    ]


def rewritten(path, edit):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, edit(content) if name.endswith("sheet2.xml") else content)
    return Audit(path, *TABLE)


def test_a_formula_is_read_by_its_result_and_a_wrong_size_loses_no_row(workbook, tmp_path):
    workbook(Rounds=[HEADER, WIN.replace("yes", "=2*D2"), FOLD.replace("no", '=""')])

    def as_calculated(sheet):
        sheet = sheet.replace(b"<f>2*D2</f><v />", b"<f>2*D2</f><v>20</v>")
        return sheet.replace(b'r="F3"', b'r="F3" t="str"').replace(b'"A1:G3"', b'"A1:G2"')

    assert rewritten(tmp_path / "log.xlsx", as_calculated).verdicts == [["correct", "correct"]]


def test_a_workbook_with_several_sheets_of_rounds_needs_one_named(workbook):
    assert workbook(Notes=["Exported on Monday"], May=[HEADER, WIN]).status == 0
    sheets = {"May": [HEADER, WIN], "June": [HEADER, WIN, FOLD]}
    assert '"May", "June". Choose one with --sheet' in workbook(**sheets).stderr
    assert workbook("--sheet", "june", **sheets).verdicts == [["correct", "correct"]]
    assert 'There is no sheet "July"' in workbook("--sheet", "July", **sheets).stderr


def test_a_workbook_that_would_expand_past_the_limit_is_refused(workbook, tmp_path):
    workbook(Rounds=[HEADER, WIN])
    result = rewritten(tmp_path / "log.xlsx", lambda sheet: sheet.ljust(256 * 2**20))
    assert (result.status, "expands to more than 256 MiB" in result.stderr) == (2, True)


def test_a_sheet_with_too_many_merged_cells_is_refused(workbook, tmp_path):
    workbook(Rounds=[HEADER, WIN, FOLD], merged=["A2:A3"])
    merge = b'<mergeCell ref="A2:A3" />'
    result = rewritten(tmp_path / "log.xlsx", lambda sheet: sheet.replace(merge, merge * 500_001))
    assert (result.status, "more than 500,000 merged cells" in result.stderr) == (2, True)
