"""`--round`, `--statements` and `--xlsx`."""

import csv
import io
import json
import re
import subprocess

import pytest

from russian_poker_backoffice.audit.report import xlsx as workbook
from russian_poker_backoffice.audit.report.xlsx import ReportTable
from tests.support.english import english_in
from tests.support.logs import QUEENS, queens, run, tables_of
from tests.support.programs import installed
from tests.support.service import EXAMPLES, command
from tests.support.statements import words_of

LONG_ID = "1234567890123456"
KINGS = QUEENS | {"box": 2, "player": "P-8", "cards": "Ks Kh 8c 5d 4h"}  # It is due 20.
TEXTS = ["=1+1", "+7 900", "@me", "<r><t>x</t></r>", "<r>&", "007", "1E5", "http://a.b", "_x0041_"]


def with_kings(round, net, **box):
    return round | {"boxes": [*round["boxes"], KINGS | {"recorded": {"net": net}} | box]}


def test_a_round_from_a_spreadsheet_gets_its_statement_in_place_of_the_report():
    result = command("audit", EXAMPLES / "month.csv", "--round", "R-26030")
    assert (result.stdout.count("MISPAID"), "Rounds:" in result.stdout) == (1, False)
    assert "R-26030" in result.stdout
    assert "month.csv:55: round R-26030" in result.stderr


def test_every_different_record_with_the_id_is_shown_as_the_service_shows_it(service):
    another_deal = queens(59, dealer={"cards": "2c 2d 9h 6s 5c"})
    rounds = [queens(71), queens(60, "X2"), queens(71), another_deal]
    shown = [service.post("/v1/audits?format=text", rounds[at]).text for at in (0, 3)]
    assert run("audit", rounds, "--round", "X1").stdout == "\n".join(shown)
    page = run("audit", rounds, "--round", "X1", "--format", "html").stdout
    assert (page.count("<!doctype html>"), page.count("<article")) == (1, 2)
    lines = run("audit", rounds, "--round", "X2", "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["index"] for line in lines] == [1]


@pytest.mark.parametrize("typed", ["417", "0417", " 000417"])
def test_a_round_is_found_and_shown_once_however_its_id_is_written(typed):
    result = run("audit", [queens(50, "000417"), queens(50, "417")], "--round", typed)
    assert (result.returncode, result.stdout.count("MISPAID")) == (1, 1)


@pytest.mark.parametrize("form", ["text", "html"])
def test_neither_record_of_a_round_in_conflict_is_shown_with_a_debt(form):
    shown = run("audit", [queens(43), queens(49)], "--round", "X1", "--format", form).stdout
    assert re.findall(r"(?i)owed|owes|underpaid by", shown.rpartition("</style>")[2]) == []
    assert shown.count("IN CONFLICT" if form == "text" else "<article") == 2


def test_a_logs_statement_never_excuses_a_figure_as_another_measure(service, tmp_path):
    rounds = [queens(90), queens(50, "X2"), queens(50, "X3")]  # 90 is the total return.
    excuse = "may have been paid correctly"
    assert excuse in service.post("/v1/audits?format=text", rounds[0]).text
    result = run("audit", rounds, "--round", "X1", "--statements", tmp_path)
    for statement in result.stdout, statements_in(tmp_path)["001_P-7_letter.html"]:
        assert ("30.00" in statement, excuse in statement) == (True, False)


@pytest.mark.parametrize(
    ("round", "options", "words"),
    [
        (queens(60), "--round X2", 'No round has the id "X2".'),
        (queens("?"), "--round X1", "round X1, refused"),
        (queens(60), "--format html", "needs --round"),
    ],
)
def test_a_round_that_cannot_be_shown_is_a_failure(round, options, words):
    result = run("audit", [round], *options.split())
    assert (result.returncode, result.stdout, words in result.stderr) == (2, "", True)


def statements_in(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.iterdir())}


def rounds_in(letter):
    return re.findall(r"Audit of round (\S+)", words_of(letter))


def test_each_player_whose_box_is_at_issue_gets_one_letter_of_their_own(tmp_path):
    both, one = with_kings(queens(50), 10), with_kings(queens(60, "X2"), 30)
    two_boxes = with_kings(queens(50, "X3"), 10, player="P-7")
    irregular = queens(60, "X4", table={"max_payout": 100, "max_ante": 5})
    rounds = [both, one, two_boxes, irregular, both, queens(60, "X5")]
    run("audit", rounds, "--statements", tmp_path / "out")
    pages = statements_in(tmp_path / "out")
    assert {name: rounds_in(page) for name, page in pages.items()} == {
        "001_P-7_letter.html": ["X1", "X3", "X4"],
        "002_P-8_letter.html": ["X1", "X2"],
    }
    for name, page in pages.items():
        assert [player for player in ("P-7", "P-8") if player in page] == [name[4:7]]


def test_one_persons_spellings_are_one_player_whose_statements_are_in_order_of_time(tmp_path):
    composed, decomposed = "Андрей К", "Андреи\u0306\u00a0 К"
    late = queens(50, "X1", {"player": composed}, labels={"date": "01.11.2026"})
    early = queens(50, "X2", {"player": decomposed}, labels={"date": "30.10.2026"})
    others = [queens(50, name, {"player": name}) for name in ("P-10", "P-2")]
    both = with_kings(late, 10, player=decomposed)
    run("audit", [both, *others, early], "--statements", tmp_path)
    pages = statements_in(tmp_path)
    assert [*pages] == ["001_P-2_letter.html", "002_P-10_letter.html", "003_Андрей_К_letter.html"]
    assert rounds_in(pages["003_Андрей_К_letter.html"]) == ["X2", "X1"]
    assert "Box 2" in pages["003_Андрей_К_letter.html"]


def test_a_letter_opens_with_both_sums_of_each_currency(tmp_path):
    rounds = [queens(50), queens("57.5", "X2"), queens(64, "X3"), queens(61, "X4", currency="BYN")]
    run("audit", rounds, "--statements", tmp_path)
    assert (
        "The house owes you 12.50 EUR You owe the house 4.00 EUR "
        "The house owes you 0.00 BYN You owe the house 1.00 BYN"
    ) in words_of(statements_in(tmp_path)["001_P-7_letter.html"])


def test_a_letter_says_which_round_awaits_a_ruling_although_its_other_box_does_not(tmp_path):
    table = {"max_payout": 1000, "max_ante": 10}
    both = with_kings(queens(50, table=table), 40, player="P-7", ante=20)
    run("audit", [both, queens(50, "X2")], "--statements", tmp_path)
    letter = words_of(statements_in(tmp_path)["001_P-7_letter.html"])
    assert re.findall(r"(X\d)[^X]{0,30}awaits a ruling", letter) == ["X1"]
    assert "The supervisor's ruling may add to them." in letter


def test_a_letter_has_a_line_to_sign(tmp_path):
    run("audit", [queens(50)], "--statements", tmp_path)
    assert "Checked by Signature Date" in words_of(statements_in(tmp_path)["001_P-7_letter.html"])


@pytest.mark.parametrize(("rounds", "is_said"), [(99, True), (100, False)])
def test_the_all_clear_of_a_short_log_says_that_it_is_short(rounds, is_said):
    folds = [
        queens(-10, f"X{n}", {"actions": [{"type": "fold"}], "cards": "?? ?? ?? ?? ??"})
        for n in range(rounds)
    ]
    report = " ".join(run("audit", folds, "--by", "player").stdout.split())
    assert "than chance explains." in report
    assert ("With so few rounds" in report) == is_said


def test_each_box_with_no_player_has_a_letter_of_its_own(tmp_path):
    rounds = [with_kings(queens(50, box={"player": None}), 10, player=None)]
    run("audit", [*rounds, queens(55, "X2", {"player": None})], "--statements", tmp_path)
    owed = {
        name: re.search(r"owes you (\S+)", words_of(page))[1]
        for name, page in statements_in(tmp_path).items()
    }
    assert owed == {
        "001_X1_box1.html": "10.00",
        "002_X1_box2.html": "10.00",
        "003_X2_box1.html": "5.00",
    }


def test_letters_replace_the_statements_of_an_earlier_release(tmp_path):
    for name in "001_P-7_X1_box1.html", "002_box3.html", "003_P-9_letter.html":
        (tmp_path / name).write_text("old")
    run("audit", [queens(50)], "--statements", tmp_path, "--replace")
    assert [*statements_in(tmp_path)] == ["001_P-7_letter.html"]


def test_no_id_steers_a_statements_name_or_place(tmp_path):
    ids = ["../../x", "/tmp/x", "C:\\x", "CON", "con", "x" * 128, "𝔵" * 128, ".", "a\u202eb", None]
    rounds = [queens(50, each, {"player": each and each[:64]}) for each in ids]
    run("audit", rounds, "--statements", tmp_path / "out")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path.parent.name for path in files] == ["out"] * len(ids)
    assert all(path.stem.replace("_", "").isalnum() for path in files)


def test_a_box_whose_player_is_not_known_is_said_to_have_no_statement(tmp_path):
    result = run("audit", [with_kings(queens(60), 20, box=1)], "--statements", tmp_path)
    assert "<stdin>:1: A statement was not written." in result.stderr
    assert statements_in(tmp_path) == {}


@pytest.mark.parametrize("nets", [(40, 60), (60, 40), (40, 50)])
def test_a_round_in_conflict_gets_no_statement(tmp_path, nets):
    first, second = map(queens, nets)
    result = run("audit", [first, queens(50, "X2"), second], "--statements", tmp_path)
    assert (result.returncode, [*statements_in(tmp_path)]) == (1, ["001_P-7_letter.html"])
    letter = words_of(statements_in(tmp_path)["001_P-7_letter.html"])
    assert ("owes you 10.00 EUR" in letter, "X1" in letter) == (True, False)
    assert ("1 more round is left out" in letter) == (nets[0] != 60)
    assert ("1 statement was not written" in result.stderr) == (nets[0] != 60)


def test_statements_are_held_back_when_the_payments_are_another_measure(tmp_path):
    total_returns = [queens(90, f"X{number}") for number in range(30)]
    result = run("audit", total_returns, "--statements", tmp_path / "out")
    assert (result.returncode, [*tmp_path.iterdir()]) == (2, [])
    assert "set-up looks wrong" in result.stderr


def test_the_workbook_of_the_example_month_adds_up_to_its_summary(tmp_path):
    options = "--by", "dealer", "--by", "player", "--format", "jsonl", "--xlsx", tmp_path / "a.xlsx"
    lines = command("audit", EXAMPLES / "month.csv", *options).stdout.splitlines()
    summary, tables = json.loads(lines[-1])["summary"], tables_of(tmp_path / "a.xlsx")
    [money] = summary["currencies"]

    def total(sheet, column, **where):
        rows = [row for row in tables[sheet] if where.items() <= row.items()]
        return f"{sum(row[column] or 0 for row in rows):.2f}"

    assert (
        total("Boxes", "Underpaid") == total("Players", "Owed to the player") == money["underpaid"]
    )
    assert total("Boxes", "Overpaid") == total("Players", "Owed to the house") == money["overpaid"]
    for key in "All", "Dealer", "Player":
        assert (
            total("Groups", "House's result, as due", **{"Grouped by": key}) == money["house_due"]
        )
    assert [row["Verdict"] for row in tables["Boxes"]].count("Not checked") == 1
    for number, pattern in enumerate(summary["patterns"], 1):
        rounds = {row["Round"] for row in tables["Rounds to check"] if row["Finding"] == number}
        assert len(rounds) == pattern["mispaid"]
    assert all(row["Time"] and row["Table"] for row in tables["Rounds to check"])


def test_an_amount_that_excel_would_round_is_text(tmp_path):
    nets = ["1234567.12345678", "12345678.12345678"]
    run("audit", [queens(net, net) for net in nets], "--xlsx", tmp_path / "a.xlsx")
    recorded = [row["Recorded"] for row in tables_of(tmp_path / "a.xlsx")["Boxes"]]
    assert recorded == [1234567.12345678, "12,345,678.12345678"]


def test_rows_beyond_excels_limit_go_on_to_another_sheet(monkeypatch):
    monkeypatch.setattr(workbook, "_MOST_ROWS", 2)
    sheets = [
        ReportTable(name, [("n", 5)], ([n] for n in range(1, end)))
        for name, end in [("A", 6), ("B", 3)]
    ]
    workbook.write_workbook(stream := io.BytesIO(), sheets, "en")
    numbers = {name: [row["n"] for row in rows] for name, rows in tables_of(stream).items()}
    assert numbers == {"A": [1, 2], "A 2": [3, 4], "A 3": [5], "B": [1, 2]}


def test_no_english_is_left_in_the_workbook(tmp_path):
    options = "--by", "dealer", "--lang", "ru", "--xlsx", tmp_path / "a.xlsx"
    run("audit", [queens(50, f"X{number}") for number in range(9)], *options)
    tables = tables_of(tmp_path / "a.xlsx")
    cells = [text for rows in tables.values() for row in rows for text in (*row, *row.values())]
    assert (
        english_in(" ".join(map(str, [*tables, *filter(None, cells)])), "EUR classic by dealer")
        == []
    )


@pytest.mark.parametrize(("language", "mark"), [("ru-RU", ","), ("de-DE", ","), ("en-US", ".")])
def test_libreoffice_reads_amounts_as_numbers_and_all_else_as_text(tmp_path, language, mark):
    soffice = installed("soffice")
    rounds = [queens("12.5", LONG_ID[:-1] + str(n), {"player": it}) for n, it in enumerate(TEXTS)]
    run("audit", rounds, "--xlsx", tmp_path / "a.xlsx")
    (settings := tmp_path / "office" / "user").mkdir(parents=True)
    (settings / "registrymodifications.xcu").write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">'
        f"<value>{language}</value></prop></item></oor:items>"
    )
    # Tabs, in UTF-8, with quotes around whatever is text.
    options = "--headless", "--convert-to", "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,true"
    own_settings = f"-env:UserInstallation={settings.parent.as_uri()}"
    subprocess.run([soffice, own_settings, *options, "a.xlsx"], cwd=tmp_path, check=True)
    with (tmp_path / "a.csv").open(encoding="utf-8") as stream:
        rows = [*csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)]
    assert [row['"Player"'] for row in rows] == [f'"{text}"' for text in TEXTS]
    assert [row['"Round"'] for row in rows] == [f'"{round["round_id"]}"' for round in rounds]
    assert {row['"Underpaid"'] for row in rows} == {f"47{mark}50"}
