"""People, ids and times are taken for what they are, however they are written."""

import csv
import datetime as dt
import re
from random import Random
from unicodedata import normalize

import pytest
from openpyxl import load_workbook

from russian_poker.labels import read_round_id
from russian_poker.moments import Moment, moment_of
from russian_poker_backoffice.names import likeness_key, sort_key
from tests.support.logs import queens, run, summary_of
from tests.support.seeds import SEED
from tests.support.service import command
from tests.support.sheets import FOLD, HEADER, TABLE, WIN, Audit, write_lines

DEALER = "Ah Kd 9c 5s 3h"
UNDEALT = FOLD.replace(DEALER, "")
SHORT = WIN.replace(",60", ",45")  # Underpaid by 15.
ANDREY = "Андрей Ёжиков"
SPELLINGS = [ANDREY, normalize("NFD", ANDREY), "Андрей  Ёжиков", "Андрей\N{NO-BREAK SPACE}Ёжиков"]
DAY = dt.date(2026, 3, 9)


def numbered(tails):
    """An underpaid round for each tail of further cells."""
    return [f"{SHORT.replace('R1', f'R{n}')},{tail}" for n, tail in enumerate(tails, 1)]


@pytest.fixture
def report(tmp_path):
    """The text report of some lines, with its own line breaks taken out."""

    def of(*lines, options=()):
        result = command("audit", write_lines(tmp_path / "log.csv", *lines), *TABLE, *options)
        return " ".join(result.stdout.split())

    return of


def first_cells(path):
    return [row[0] for row in load_workbook(path).worksheets[0].values][1:]


# Names


def test_spellings_of_a_name_are_one_player_and_one_dealer(audit_lines, tmp_path):
    rows = numbered(f"{name},{name}" for name in SPELLINGS)
    options = ["--by", "player", "--by", "dealer", "--statements", tmp_path / "out"]
    audit = audit_lines(f"{HEADER},player,dealer", *rows, options=options)
    assert [(group["by"], group["underpaid"]) for group in audit.summary["groups"]] == [
        ({"player": ANDREY}, "60.00"),
        ({"dealer": ANDREY}, "60.00"),
    ]
    assert [each["settlement"]["boxes"][0]["player"] for each in audit.results] == SPELLINGS
    assert all("Андрей_Ёжиков" in file.name for file in (tmp_path / "out").iterdir())


def test_the_debts_to_spellings_of_a_name_are_one_debt(report):
    text = report(f"{HEADER},player", *numbered(SPELLINGS))
    assert f"{ANDREY} 60.00" in text
    assert "may be one" not in text


def test_a_record_in_another_spelling_is_a_repeat_and_keeps_its_digest():
    rounds = [
        queens(45, box={"player": name}, labels={"dealer": f" {name}"}) for name in SPELLINGS[:3]
    ]
    summary = summary_of(rounds)
    assert (summary["repeats"], summary["conflicts"]) == (2, 0)
    assert summary_of(rounds, name="settle")["repeats"] == 2
    answers = run("audit", rounds, "--format", "jsonl").stdout
    assert len({*re.findall(r'"round_digest":"(.+?)"', answers)}) == 3


def test_rows_of_a_round_may_spell_its_dealer_and_repeat_a_box_in_other_ways(audit_lines):
    rows = [f"{row},{name},{name}" for row, name in zip([WIN, FOLD, WIN], SPELLINGS, strict=False)]
    audit = audit_lines(f"{HEADER},player,dealer", *rows, options=["--by", "dealer"])
    assert (audit.status, audit.verdicts) == (0, [["correct", "correct"]])


@pytest.mark.parametrize(
    "names",
    [
        ("ivanov", "IVANOV"),
        ("P-007", "P-7"),
        ("Семёнов", "Семенов"),
        ("KOCTEP", "КОСТЕР"),
        ("100 221", "100221"),
        ("Ann", "Ann\N{ZERO WIDTH SPACE}"),
    ],
)
def test_names_that_look_alike(names):
    assert len({*map(likeness_key, names)}) == 1


@pytest.mark.parametrize("names", [("P-10", "P-1"), ("P-101", "P-11"), ("Зоя", "Зои")])
def test_names_that_do_not_look_alike(names):
    assert len({*map(likeness_key, names)}) == 2


def test_names_that_look_alike_stay_apart_and_are_pointed_out(report):
    rows = [*numbered(["P-007", "P-8"]), f"{WIN.replace('R1', 'R9')},p-7"]
    text = report(f"{HEADER},player", *rows)
    assert "P-007 15.00" in text
    assert re.search('may be one -+ Player: "P-007" and "p-7" are totalled apart', text)


def test_names_sort_as_a_reader_expects():
    names = ["2", "10", "adam", "Émile", "Eva", "P-9", "P-010", "P-11", "Ель", "Енот", "Ефим"]
    names += ["Ёлка", "Жук", "Иод", "Ия", "Йог", "юг", "Яр"]
    assert sorted(Random(SEED).sample(names, len(names)), key=sort_key) == names
    assert sort_key("P-7") != sort_key("p-07")


def test_the_workbook_lists_players_in_that_order(report, tmp_path):
    rows = numbered(["Яр", "Ёлка", "10", "Енот", "2"])
    report(f"{HEADER},player", *rows, options=["--xlsx", tmp_path / "out.xlsx"])
    players = [row[0] for row in load_workbook(tmp_path / "out.xlsx").worksheets[1].values]
    assert players[1:6] == ["2", "10", "Енот", "Ёлка", "Яр"]


# Ids


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *(("00520", "520"), ("000", "0"), (" 07 a", "7 a"), ("12.0", "12"), ("0120.00", "120")),
        *((kept, kept) for kept in ["T1-05", "0.5", "1.10", "120", "1.2.0", "T1.0", "12.000"]),
    ],
)
def test_an_id_loses_only_the_zeros_that_a_spreadsheet_drops(written, read):
    assert read_round_id(written) == read


def test_a_round_that_a_spreadsheet_saved_again_is_totalled_once(tmp_path):
    header = f"{HEADER},date,time"
    logs = [
        write_lines(tmp_path / name, header, f"{SHORT.replace('R1', round_id)},{when}")
        for name, round_id, when in [
            ("first.csv", "00520", "2026-03-09,08:05:00"),
            ("saved.csv", "520", "09.03.2026,8:05"),
        ]
    ]
    audit = Audit(*logs, *TABLE)
    counts = audit.summary["repeats"], audit.summary["conflicts"], audit.total("underpaid")
    assert counts == (1, 0, "15.00")
    assert [each["round_id"] for each in audit.results] == ["00520", "520"]
    found = Audit(logs[0], *TABLE, "--round", "0520")
    assert (found.status, len(found.results)) == (1, 1)


def test_another_payment_or_time_under_the_same_id_is_still_a_conflict():
    first = queens(45, "00520", labels={"time": "8:05"})
    for second in queens(60, "520", labels={"time": "8:05"}), first | {"labels": {"time": "9:05"}}:
        assert summary_of([first, second])["conflicts"] == 1


def test_rows_whose_ids_differ_in_leading_zeros_are_one_round(audit_lines):
    audit = audit_lines(HEADER, WIN.replace("R1", "052"), UNDEALT.replace("R1", "52"))
    assert (audit.status, audit.verdicts) == (0, [["correct", "correct"]])


# Times


@pytest.mark.parametrize(
    ("labels", "moment"),
    [
        ({"date": "9.03.26", "time": "7:05"}, Moment(DAY, dt.time(7, 5))),
        ({"Дата": "09.03.2026 0:00:00", "Время": "19:05:30.250"}, Moment(DAY, dt.time(19, 5, 30))),
        ({"timestamp": "2026-03-09T19:05:30+03:00"}, Moment(DAY, dt.time(19, 5, 30), "+03:00")),
        ({"time": "2026/03/09 12:05 am"}, Moment(DAY, dt.time(0, 5))),
        ({"date": "7:05 PM, 2026-03-09"}, Moment(DAY, dt.time(19, 5))),
        ({"date": "09/03/2026 7:05"}, Moment("09/03/2026", dt.time(7, 5))),
        ({"date": "30.02.2026", "time": "late"}, Moment("30.02.2026", "late")),
        ({"date": "2026-03-09", "time": "25:10"}, Moment(DAY, "25:10")),
        ({"gaming_day": "2026-03-08", "time": "2026-03-09 02:00"}, Moment(DAY, dt.time(2))),
        ({"gaming_day": "2026-03-08", "timestamp": "2026-03-09 02:00"}, Moment(DAY, dt.time(2))),
        ({"gaming_day": "09.03.2026 0:00:00"}, Moment(DAY, is_gaming_day=True)),
        ({}, Moment()),
    ],
)
def test_a_moment_is_read_or_kept_as_text(labels, moment):
    assert moment_of(labels) == moment


@pytest.mark.parametrize(
    ("first", "second", "boxes"),
    [
        ("2026-03-31,23:59:40,2", "2026-04-01,00:00:05,2", [2]),
        ("01.04.2026,0:20,2", "2026-03-31,23:20,", [2]),
        ("03/31/2026,11:59 PM,2", "04/01/2026,12:01 AM,2", [2]),
        ("2026-03-31,23:19:59,2", "2026-04-01,00:20:00,2", [1, 1]),
        ("2026-03-31,23:59:40,2", "2026-04-01,00:00:05,3", [1, 1]),
        ("2026-03-31,23:59:40,2", "2026-04-01,23:59:50,2", [1, 1]),
        ("01/02/2026,20:00,2", "02/01/2026,20:00,2", [1, 1]),
    ],
)
def test_rows_within_an_hour_agree_on_the_date(audit_lines, first, second, boxes):
    rows = [f"{WIN},{first}", f"{UNDEALT},{second}"]
    audit = audit_lines(f"{HEADER},date,time,table", *rows, options=["--by", "date"])
    assert (audit.status, [*map(len, audit.verdicts)]) == (0, boxes)


def test_a_card_dealt_twice_is_seen_across_midnight(audit_lines):
    rows = [f"{UNDEALT.replace('Js', 'Qs')},2026-04-01,00:00:05", f"{WIN},2026-03-31,23:59:40"]
    [result] = audit_lines(f"{HEADER},date,time", *rows).results
    assert result["verdict"] == "irregular"
    assert result["labels"] == {"date": "2026-03-31", "time": "23:59:40"}


def test_a_round_under_one_date_starts_before_midnight(audit_lines):
    rows = [f"{WIN},2026-03-31,00:00:05", f"{FOLD},2026-03-31,23:59:40"]
    assert audit_lines(f"{HEADER},date,time", *rows).results[0]["labels"]["time"] == "23:59:40"


@pytest.mark.parametrize("profile", ["", '[labels]\ndate = "Игровой день"'])
def test_a_gaming_day_is_never_joined_to_a_time(report, tmp_path, profile):
    options = ["--profile", write_lines(tmp_path / "profile.toml", profile)]
    options += ["--xlsx", tmp_path / "out.xlsx", "--statements", tmp_path / "out"]
    rows = numbered(["09.03.2026,23:10", "09.03.2026,2:40"])
    text = report(f"{HEADER},Игровой день,Время", *rows, options=options)
    shown = [f"gaming day 2026-03-09, clock time {time}:00" for time in ("23:10", "02:40")]
    assert shown[1] in text
    assert first_cells(tmp_path / "out.xlsx") == shown
    assert all("gaming day" in file.read_text().lower() for file in (tmp_path / "out").iterdir())


@pytest.mark.parametrize(
    ("profile", "options"),
    [('day_starts = "6:00"', []), ("day_starts = 06:00:00", []), ("", ["--day-starts", "06:00"])],
)
def test_a_time_before_the_day_starts_is_on_the_next_day(report, tmp_path, profile, options):
    options = [*options, "--profile", write_lines(tmp_path / "profile.toml", profile)]
    rows = numbered(["31.03.2026,5:59:59", "31.03.2026,6:00"])
    lines = f"{HEADER},date,time", *rows
    text = report(*lines, options=[*options, "--xlsx", tmp_path / "out.xlsx"])
    assert "Played from 2026-03-31 to 2026-04-01." in text
    assert first_cells(tmp_path / "out.xlsx") == [
        dt.datetime(2026, 3, 31, 6),
        dt.datetime(2026, 4, 1, 5, 59, 59),
    ]
    assert "2026-04-01" in report(*lines, options=[*options, "--round", "R1"])


def test_a_json_log_has_gaming_days_too():
    round = queens(45, labels={"date": "2026-03-31", "time": "01:30"})
    assert "2026-04-01 01:30:00" in run("audit", [round], "--day-starts", "08:00").stdout


def test_a_draft_keeps_the_start_of_the_day(tmp_path):
    draft = command(
        "profile", write_lines(tmp_path / "log.csv", HEADER, WIN), "--day-starts", "8:00"
    )
    assert 'day_starts = "08:00"' in draft.stdout


@pytest.mark.parametrize("start", ["8", "24:00", "morning", ""])
def test_a_start_that_is_no_time_is_refused(start):
    result = run("audit", [queens(60)], "--day-starts", start)
    assert (result.returncode, "is not a time of day" in result.stderr) == (2, True)


def test_lists_of_rounds_are_in_order_of_time(report, tmp_path):
    rows = numbered(["01.04.2026,20:00:00", "30.03.2026,21:40:00", "30.03.2026,9:15:00"])
    options = ["--xlsx", tmp_path / "out.xlsx", "--csv", tmp_path / "out.csv"]
    report(f"{HEADER},date,time", *rows, options=options)
    assert first_cells(tmp_path / "out.xlsx") == [
        dt.datetime(2026, 3, 30, 9, 15),
        dt.datetime(2026, 3, 30, 21, 40),
        dt.datetime(2026, 4, 1, 20),
    ]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["round_id"] for row in csv.DictReader(file)] == ["R3", "R2", "R1"]
