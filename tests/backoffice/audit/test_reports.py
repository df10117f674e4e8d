"""The report on a log: as text, as CSV and as a page."""

import csv
import re

import pytest

from russian_poker import __version__
from tests.support.logs import queens, run
from tests.support.paper import print_on, sheets_of, smallest_type
from tests.support.service import EXAMPLES, command
from tests.support.statements import words_of

pytest_plugins = ["tests.support.browsers"]

MARKUP = '<img src=x onerror="alert(1)"></td>'


def overpaid(rounds):
    """Round X1 by 1, X2 by 2 and so on, each by its own dealer."""
    return [queens(60 + n, f"X{n}", labels={"dealer": f"D-{n}"}) for n in range(1, rounds + 1)]


def rows_of(rounds, tmp_path, *options):
    run("audit", rounds, "--csv", tmp_path / "out.csv", *options)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        return [*csv.DictReader(stream)]


def page_of(rounds, tmp_path, *options):
    run("audit", rounds, "--html", tmp_path / "out.html", *options)
    return (tmp_path / "out.html").read_text(encoding="utf-8")


def test_the_totals_come_first_and_only_the_largest_discrepancies_follow():
    text = run("audit", overpaid(300), "--by", "dealer").stdout
    _, rounds, totals, *_ = text.split("\n\n")
    assert rounds.startswith("Rounds: 300 (0 correct, 300 mispaid,")
    assert totals.splitlines()[2].split() == ["EUR", "300", "300", "9,000.00", "0.00", "45,150.00"]
    assert re.findall(r"round X(\d+)", text) == [str(n) for n in range(300, 280, -1)]
    assert "And 280 more" in text
    assert "288 others" in text


def test_all_lists_every_discrepancy_and_every_group():
    text = run("audit", overpaid(30), "--by", "dealer", "--all").stdout
    assert re.findall(r"round X(\d+)", text) == [str(n) for n in range(1, 31)]
    assert len(re.findall(r"^D-\d+ .*%", text, re.MULTILINE)) == 30


def test_groups_are_ranked_by_rate_and_not_by_workload():
    busy = [queens(160 if n < 6 else 60, f"B{n}", labels={"dealer": "busy"}) for n in range(120)]
    idle = [queens(61 if n < 3 else 60, f"I{n}", labels={"dealer": "idle"}) for n in range(15)]
    lines = run("audit", busy + idle, "--by", "dealer").stdout.splitlines()
    assert [line.split() for line in lines if re.match("(busy|idle).*%", line)] == [
        ["idle", "EUR", "15", "3", "20.0%", "0.00", "3.00"],
        ["busy", "EUR", "120", "6", "5.0%", "0.00", "600.00"],
    ]


@pytest.mark.parametrize("name", ["settle", "audit"])
def test_the_same_refusal_is_said_once_with_its_count_and_first_places(name):
    rounds = [queens(60, f"X{n}", shoe=n) for n in range(1, 501)] + [queens(60, ruleset="none")]
    errors = run(name, rounds).stderr
    assert "500 rounds were refused alike" in errors
    assert errors.count("/shoe") == errors.count("/ruleset") == 1
    assert re.findall(r"<stdin>:(\d+)", errors) == ["1", "2", "3", "4", "5", "501"]


def test_refusals_that_are_all_different_are_counted_past_the_first_kinds():
    errors = run("audit", [queens(60, **{f"own_{n}": 1}) for n in range(100)]).stderr
    assert errors.count("<stdin>") == 30
    assert "70 rounds refused for other reasons" in errors


def test_the_csv_has_a_column_for_each_label_after_those_that_it_always_had(tmp_path):
    rounds = [queens(70), queens(50, "X2", labels={"shift": "night", "box": "cash", "=x": "=y"})]
    first, second = rows_of(rounds, tmp_path, "--by", "dealer", "--by", "shift")
    always = (
        "file line round_id group labels box player verdict currency measure recorded expected "
        "difference stakes_checked causes detail round_digest"
    )
    assert [*first][:17] == always.split()
    assert [first[name] for name in ("group", "labels", "dealer", "shift")] == [
        *("D-1", "dealer=D-1", "D-1", "")
    ]
    assert [second[name] for name in ("box", "label_box", "shift", "'=x")] == [
        *("1", "cash", "night", "'=y")
    ]


def test_the_csv_can_be_pivoted_to_the_summary(tmp_path):
    royal = queens(2000, "X2", table={"max_payout": "none"})
    misdealt = queens(60, "X3", dealer={"cards": "Qs 2d 9h 6s 2c"})
    rows = rows_of([queens(80), queens(90), royal, misdealt], tmp_path)
    assert [[row[name] for name in ("difference", "cause", "unverified")] for row in rows] == [
        ["20.00", "second_combination_not_due", ""],
        ["1940.00", "wrong_odds", ""],
        ["", "", "60.00"],
    ]


def test_the_page_does_not_grow_with_the_log(tmp_path):
    def log(size):
        rounds = overpaid(size)
        conflicts = [round | {"labels": {}} for round in rounds]
        currencies = [queens(61, f"C{n}", currency=f"C{n}") for n in range(size)]
        return rounds + conflicts + currencies + [{f"own_{n}": 1} for n in range(size)]

    short, long = (len(page_of(log(size), tmp_path, "--by", "dealer")) for size in (120, 300))
    assert long < 1.02 * short


def test_a_page_with_nothing_checked_never_reads_as_clean(tmp_path):
    page = page_of([queens(60, shoe=1)], tmp_path, "--by", "dealer", tmp_path / "missing.jsonl")
    for words in ["No box could be checked", "INCOMPLETE", "1 round was refused", "missing.jsonl"]:
        assert words in page


def test_the_pages_prose_names_no_option_and_quotes_no_profile(tmp_path):
    rounds = overpaid(120)
    rounds += [round | {"labels": {}} for round in rounds] + [queens("?")]
    for options in [], ["--by", "dealer", "--day-starts", "08:00"]:
        page = page_of(rounds, tmp_path, "--replace", *options)
        prose = words_of(re.sub("(?s)<details>.*</details>", "", page))
        assert "Over a fifth" in prose
        assert re.findall(r"--\w+|\w+_\w+| = |russian-poker [a-z]+", prose) == []
    assert "A gaming day starts at 08:00." in prose
    assert 'day_starts = "08:00"' in words_of(page)


def test_the_page_says_which_rows_the_profile_leaves_out(tmp_path):
    (tmp_path / "a.toml").write_text('[skip]\ntable = ["1", "3"]\ndealer = []')
    options = "--profile", tmp_path / "a.toml", "--html", tmp_path / "a.html"
    command("audit", EXAMPLES / "month.csv", *options)
    page = words_of((tmp_path / "a.html").read_text(encoding="utf-8"))
    assert re.findall("left out where (.*?)\\.", page) == ['the column "table" has "1" or "3"']


def test_the_house_heads_a_report_that_ends_with_a_line_to_sign(tmp_path):
    (tmp_path / "house.toml").write_text('house = "<b>Aurora</b>"')
    options = "--profile", tmp_path / "house.toml"
    page = words_of(page_of([queens(50)], tmp_path, *options))
    assert "<b>Aurora</b> Audit of 1 round" in page
    assert page.endswith("Checked by Signature Date")
    text = run("audit", [queens(50)], *options).stdout
    assert re.fullmatch(r"(?s)<b>Aurora</b>\n.*Checked by _+\s+Signature _+\s+Date _+\n", text)


def test_a_ruleset_that_borrows_a_known_name_is_not_passed_off_as_it(tmp_path):
    borrowed = {"extends": "classic", "name": "classic", "max_boxes": 2}
    page = page_of([queens(60), queens(60, "X2", ruleset=borrowed)], tmp_path)
    assert (page.count("Ruleset classic"), page.count("not the same as the known ruleset")) == (
        2,
        1,
    )


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "month.html"
    command("audit", EXAMPLES / "month.csv", "--by", "dealer", "--by", "player", "--html", path)
    return path


def test_the_example_month_reads_in_order_and_fits_a_phone(page, month):
    page.goto(month.as_uri())
    assert page.locator("h2").all_inner_texts() == [
        "The largest single mispayments",
        "Worth a look",
        "Who is owed money",
        "Rounds to check for finding 1",
        "Rounds to check for finding 2",
        "Irregular boxes, in EUR",
        "The largest mispayments explained, in EUR",
        "Boxes not checked",
        "Money by cause, in EUR",
        "Rounds mispaid, by dealer",
        "Rounds mispaid, by player",
        "Causes, by dealer",
        "The house's result, by dealer",
        "The house's result, by player",
        "What this was made from",
    ]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    sources = page.locator(".sources").inner_text()
    assert all(name in sources for name in ["month.csv", "classic", "sha256:", __version__])


def test_on_paper_the_first_sheet_says_what_is_owed_and_what_is_worth_a_look(page, month):
    page.goto(month.as_uri())
    pdf = print_on(page)
    wanted = ["2026-11-01 to 2026-11-30", "1,055.00", "3,885.00", "±", "D-118", "D-204"]
    wanted += ["R-26400", "Cap not applied"]  # The largest single mispayment.
    assert [words for words in wanted if words not in sheets_of(pdf)[0]] == []
    assert smallest_type(pdf) >= 7
    for sheet in sheets_of(pdf):
        assert "Audit of 900 rounds · 2026-11-01 – 2026-11-30" in sheet


def test_a_discrepancy_in_a_spreadsheet_names_the_row_of_its_box(month):
    rows = (EXAMPLES / "month.csv").read_text().splitlines()
    named = re.findall(r">(R-\d+),</span></b>.*?box (\d).*?row (\d+)", month.read_text(), re.S)
    assert {box for _, box, _ in named} > {"1"}
    for round_id, box, row in named:
        cells = rows[int(row) - 1].split(",")
        assert (cells[0], cells[12]) == (round_id, box)


def test_text_from_the_log_stays_text_on_the_page(page, tmp_path):
    def round(net, number, dealer=MARKUP, **changes):
        ruleset = {"extends": "classic", "name": "house"}
        labels = {MARKUP: dealer}
        changes |= {"currency": MARKUP[:16], "labels": labels, "ruleset": ruleset}
        return queens(net, f"{MARKUP}{number}", {"player": MARKUP + "\u202e"}, **changes)

    rounds = [round(70, n) for n in range(12)] + [round(60, n, "other") for n in range(9, 60)]
    rounds += [round(70, 0, table={"max_payout": 9, "max_ante": 5}), {MARKUP: MARKUP}]
    rounds[-2]["round_id"] += "irregular"
    html = page_of(rounds, tmp_path, "--by", MARKUP, "--by", "player")
    assert "<img" not in html
    assert "\u202e" not in html
    page.goto((tmp_path / "out.html").as_uri())
    for title in [
        "Worth a look",
        "Rounds mispaid",
        "The largest",
        "Irregular",
        "Conflicts",
        "Refused",
    ]:
        section = page.locator("section", has=page.locator("h2", has_text=title)).first
        assert "<img src=x" in section.text_content()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_lines_that_break_at_different_places_are_refused_alike():
    lines = "".join(f'{{"round_id": "{"X" * n}" oops}}\n' for n in range(1, 8))
    assert "7 rounds were refused alike" in command("audit", "-", stdin=lines).stderr
