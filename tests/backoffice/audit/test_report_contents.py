"""A report's causes, debts and warnings, which are the same on each of its outputs."""

import csv
import html
import json
import re
from datetime import datetime

import openpyxl
import pytest

from tests.support.logs import NO_GAME, QUEENS, queens, run, summary_of, tables_of
from tests.support.service import command

THREE_ACES = {"cards": "Ah Ad Ac 5s 3h"}
# A pair and an ace-king each win 1 to 1 on the bet of 20. Either mistake gives 20 in place of 40.
PAIR_WITH_ACE_KING = {"cards": "Qs Qh Ac Kc 4d"}
TWO_CAUSES = "Second combination missed, or odds on ante"


class Outputs:
    def __init__(self, rounds, folder, *options):
        page, table, book = (folder / f"out.{kind}" for kind in ("html", "csv", "xlsx"))
        result = run("audit", rounds, "--html", page, "--csv", table, "--xlsx", book, *options)
        self.lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
        self.text = " ".join(result.stdout.split())
        words = html.unescape(re.sub("<[^>]*>", " ", page.read_text(encoding="utf-8")))
        self.page = " ".join(words.split())
        self.csv = [*csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())]
        self._book = openpyxl.load_workbook(book)

    def column(self, sheet, heading):
        [cells] = [it for it in self._book[sheet].iter_cols(values_only=True) if it[0] == heading]
        return [*cells[1:]]

    def debts(self):
        """The rows of the text report's first list of debts."""
        first = next(at for at, line in enumerate(self.lines) if line.startswith("Owed to")) + 2
        return self.lines[first : self.lines.index("", first)]


def opening(rounds, *options):
    return " ".join(run("audit", rounds, *options).stdout.split()).partition("Rounds:")[0]


def many(count, net, name="R", **changes):
    return [queens(net, f"{name}{n}", **changes) for n in range(count)]


def test_a_habit_keeps_its_cause_whatever_else_the_log_holds(tmp_path):
    unpaid_antes = many(3, 0, dealer=NO_GAME)  # A push would give the same figure.
    losses_paid = many(5, 60, "L", dealer=THREE_ACES)
    assert summary_of(unpaid_antes)["causes"] == {"ante_not_paid": 3}
    rounds = unpaid_antes + losses_paid
    assert summary_of(rounds)["causes"] == {"wrong_outcome": 5, "ante_not_paid": 3}
    outputs = Outputs(rounds, tmp_path)
    codes = ["ante_not_paid"] * 3 + ["wrong_outcome"] * 5
    assert [row["cause"] for row in outputs.csv] == [row["causes"] for row in outputs.csv] == codes
    assert outputs.column("Boxes", "Cause") == ["Ante not paid"] * 3 + ["Wrong outcome"] * 5
    assert "Ante not paid EUR 3 30.00 0.00" in outputs.lines


def test_causes_that_give_one_figure_are_reported_together_and_counted_under_the_first(tmp_path):
    rounds = [queens(20, box=PAIR_WITH_ACE_KING), *many(2, 30)]  # 30 is only the odds on the ante.
    assert summary_of(rounds)["causes"] == {"odds_on_ante": 2, "second_combination_missed": 1}
    outputs = Outputs(rounds, tmp_path)
    assert f"Odds on ante EUR 2 60.00 0.00 {TWO_CAUSES} EUR 1 20.00 0.00" in outputs.text
    assert f"Odds on ante 2 60.00 – {TWO_CAUSES} 1 20.00 –" in outputs.page
    assert outputs.column("Boxes", "Cause")[0] == TWO_CAUSES
    row = outputs.csv[0]
    assert row["causes"] == "second_combination_missed odds_on_ante"
    assert row["cause"] == "second_combination_missed"
    assert outputs.page.count("The figure fits if") == outputs.text.count("The figure fits if") == 4


def test_one_box_is_not_set_off_against_another_and_the_debts_add_up(tmp_path):
    round = queens(40)
    two_pairs = {"box": 2, "cards": "Js Jh 8d 8c 5d", "recorded": {"net": 100}}  # It is due 40.
    round["boxes"].append(QUEENS | two_pairs)
    outputs = Outputs([round, queens(90, "X2", {"player": "P-8"})], tmp_path)
    assert outputs.debts() == ["P-7 EUR 20.00 60.00", "P-8 EUR 0.00 30.00", "Total EUR 20.00 90.00"]
    assert "EUR 3 3 90.00 20.00 90.00" in outputs.lines
    assert re.search(r"P-7 20.00 60.00 P-8 . 30.00 Total 20.00 90.00", outputs.page)
    assert outputs.column("Players", "Owed to the player") == [20, 0]
    assert outputs.column("Players", "Owed to the house") == [60, 30]
    assert [row["difference"] for row in outputs.csv] == ["-20.00", "60.00", "30.00"]
    assert outputs.csv[2]["causes"] == ""  # 90 is its total return, which is no excuse.


def test_a_list_of_debts_that_is_cut_still_adds_up(tmp_path):
    rounds = [queens(60 - n, f"X{n}", {"player": f"P-{n}"}) for n in range(-2, 104) if n]
    assert Outputs(rounds, tmp_path).debts()[99:102] == [
        "P-4 EUR 4.00 0.00",
        "5 others EUR 6.00 3.00",
        "Total EUR 5,356.00 3.00",
    ]


def test_the_sums_of_a_round_in_conflict_are_marked_wherever_debts_are_listed(tmp_path):
    another_deal = queens(55, dealer={"cards": "3s 3d 9h 6s 2c"})  # With the same id.
    outputs = Outputs([another_deal, queens(40), queens(60)], tmp_path)
    rows = ["P-7 EUR 25.00 0.00", "of which in conflict EUR 20.00 0.00", "Total EUR 25.00 0.00"]
    assert outputs.debts()[:3] == rows
    assert "<stdin>:2: round X1, dealer D-1, player P-7, EUR, in conflict" in outputs.lines
    assert re.search("P-7 25.00 . of which in conflict 20.00", outputs.page)
    assert [row["in_conflict"] for row in outputs.csv] == ["false", "true"]
    assert outputs.column("Boxes", "In conflict") == [None, "Yes"]
    assert outputs.column("Players", "Of which in conflict, to the player") == [20]


def test_the_title_counts_the_rounds_that_were_checked(tmp_path):
    rounds = [*many(3, 60), queens(60, "R0"), queens(50, "R1"), *many(2, "?", "Bad")]
    assert "Audit of 3 rounds, with 2 more refused" in Outputs(rounds, tmp_path).page


@pytest.mark.parametrize(
    ("others", "right", "warns"), [(2, 24, True), (3, 20, False), (2, 25, False)]
)
def test_another_measure_on_most_mispaid_boxes_and_over_a_tenth_of_all_holds_back_statements(
    tmp_path, others, right, warns
):
    rounds = many(3, 90, "T") + many(others, 50, "U") + many(right, 60)  # 90 is the total return.
    said = opening(rounds, "--statements", tmp_path)
    assert ("would be right in another measure: 3 of 5" in said, bool(said)) == (warns, warns)
    letters = "".join(path.read_text(encoding="utf-8") for path in tmp_path.glob("*.html"))
    assert letters.count("<h1>Audit of round") == (0 if warns else 3 + others)


@pytest.mark.parametrize(
    ("alike", "boxes", "warns"), [(11, 200, True), (10, 200, False), (11, 199, False)]
)
def test_one_set_of_causes_on_over_a_twentieth_of_the_boxes_opens_the_report(alike, boxes, warns):
    rounds = many(alike, 20, "A", box=PAIR_WITH_ACE_KING) + many(9, 30, "B")
    said = opening(rounds + many(boxes - len(rounds), 60))
    assert (f"mispaid alike: 11 of 200. {TWO_CAUSES}." in said, bool(said)) == (warns, warns)


def test_the_first_page_says_when_one_name_stands_for_different_rules(tmp_path):
    def riga(max_boxes, name="riga"):
        ruleset = {"extends": "classic", "name": name, "max_boxes": max_boxes}
        return queens(60, f"X{max_boxes}", ruleset=ruleset)

    assert opening([riga(2), riga(3, "minsk")]) == ""
    page = Outputs([riga(2), riga(3, "Riga")], tmp_path).page
    assert "The name riga stands for different rules" in page.partition("No box was mispaid")[0]

    (tmp_path / "riga.toml").write_text('extends = "classic"\nmax_boxes = 2')
    same, other = (
        command("audit", "-", stdin=json.dumps(riga(boxes)), RULESETS=tmp_path).stdout
        for boxes in (2, 3)
    )
    assert same.startswith("Rounds:")
    assert other.startswith("The rules that this log calls riga differ from the known ruleset")


def test_rounds_are_listed_in_order_of_time_and_the_workbook_has_date_cells(tmp_path):
    times = [("02.11.2026", "20:00"), ("30.10.2026", "21:40:00"), ("30.10.2026", "9:15:00")]
    times += [("01/02/2026", "8:00"), ("2026-11-01", "")]
    rounds = [
        queens(50, f"X{n}", labels={"date": day} | ({"time": time} if time else {}))
        for n, (day, time) in enumerate(times)
    ]
    outputs = Outputs(rounds, tmp_path)
    assert [row["round_id"] for row in outputs.csv] == ["X2", "X1", "X4", "X0", "X3"]
    assert outputs.column("Boxes", "Time") == [
        *map(datetime.fromisoformat, ["2026-10-30 09:15", "2026-10-30 21:40", "2026-11-01"]),
        datetime.fromisoformat("2026-11-02 20:00"),
        "01/02/2026 08:00:00",
    ]


def test_a_findings_rounds_are_in_order_of_time(tmp_path):
    late_first = [
        queens(30, f"X{day}", PAIR_WITH_ACE_KING, labels={"dealer": "A", "date": f"{day}.11.2026"})
        for day in range(25, 0, -1)
    ]
    outputs = Outputs(
        late_first + many(200, 40, box=PAIR_WITH_ACE_KING), tmp_path, "--by", "dealer"
    )
    assert outputs.column("Rounds to check", "Round") == [f"X{day}" for day in range(1, 26)]


def test_a_gaming_day_is_never_joined_to_a_time(tmp_path):
    outputs = Outputs([queens(50, labels={"Игровой день": "07.10.2026", "time": "1:55"})], tmp_path)
    [cell] = outputs.column("Boxes", "Time")
    assert cell == "gaming day 2026-10-07, clock time 01:55:00"
    assert cell in outputs.text
    assert cell in outputs.page


@pytest.mark.parametrize(
    ("header", "time", "options", "heading"),
    [
        ("Игровой день", "1:55", (), "gaming day"),
        ("Игровой день", "08.10.2026 1:55", (), "gaming day"),
        ("Дата", "1:55", ("--day-starts", "08:00"), "gaming day"),
        ("Дата", "1:55", (), "date"),
    ],
)
def test_the_workbook_calls_a_gaming_day_one(tmp_path, audit_lines, header, time, options, heading):
    audit_lines(
        f"{header},time,round_id,dealer_cards,box,ante,cards,bet,net",
        f"07.10.2026,{time},X1,2c 2d 9h 6s 3c,1,10,{QUEENS['cards']},20,50",
        profile=f'labels.date = "{header}"',
        options=[*options, "--by", "date", "--xlsx", tmp_path / "a.xlsx"],
    )
    tables = tables_of(tmp_path / "a.xlsx")
    assert tables["Boxes"][0][heading] == "07.10.2026"
    assert tables["Groups"][1]["Grouped by"] == heading.capitalize()


def test_names_sort_as_a_reader_expects_and_those_that_may_be_one_are_pointed_out(tmp_path):
    names = ["2", "10", "P-007", "p-7", "Енот", "Ёлка", "Жук"]
    rounds = [queens(50, f"X{n}", {"player": name}) for n, name in enumerate(reversed(names))]
    outputs = Outputs(rounds, tmp_path, "--by", "player")
    assert outputs.column("Players", "Player") == outputs.column("Groups", "Who")[1:] == names
    assert [row.split()[0] for row in outputs.debts()] == [*names, "Total"]
    alike = 'Player: "P-007" and "p-7" are totalled apart.'
    assert alike in outputs.text
    assert alike in outputs.page
    assert alike in outputs.column("What was read", "Explanation")


def test_what_the_reader_passed_over_is_on_the_page_and_in_the_workbook(tmp_path):
    book = openpyxl.Workbook()
    header = "round_id ruleset max_payout dealer_cards box ante cards bet net total_return"
    book.active.append(header.split())
    round = ["X1", "classic", 1000, "2c 2d 9h 6s 3c"]
    book.active.append([*round, 1, 10, QUEENS["cards"], 20, 60, 5])
    book.active.append(["Connection lost <b>"])
    book.copy_worksheet(book.active).sheet_state = "hidden"
    book.save(tmp_path / "export.xlsx")
    outputs = Outputs([queens(60, "X2")], tmp_path, tmp_path / "export.xlsx")
    assert "Some of the input was passed over." in outputs.page
    for said in outputs.page, " ".join(outputs.column("What was read", "Explanation")):
        assert 'Row 3 (Sheet) was passed over: "Connection lost <b>"' in said
        assert 'hidden: "Sheet Copy"' in said
        assert 'The column "total_return" was not used' in said
