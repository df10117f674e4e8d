"""What a report says of dealers: in its findings, by cause and month by month."""

import re

import pytest

from tests.support.logs import queens, run, summary_of, tables_of
from tests.support.statements import flowing, words_of

FORMS = ["text", "page"]


def dealt(dealer, nets, date="2026-11-05", player="P-7", **labels):
    """A round for each net, where 60 is due. 40 is wrong odds, and 61 has no known cause."""
    labels |= {"Крупье": dealer, "date": date}
    return [queens(net, None, {"player": player}, labels=labels) for net in nets]


@pytest.fixture
def report(tmp_path):
    def words(rounds, form, *options):
        outputs = "--html", tmp_path / "a.html", "--xlsx", tmp_path / "a.xlsx", "--replace"
        text = run("audit", rounds, *outputs, *options).stdout
        page = (tmp_path / "a.html").read_text(encoding="utf-8")
        return flowing(text) if form == "text" else words_of(page)

    return words


def with_a_lucky_player(by_anna, by_boris):
    honest = dealt("Anna", [60] * 20, player="P-1") + dealt("Boris", [60] * 68, player="P-2")
    return honest + dealt("Anna", [61] * by_anna) + dealt("Boris", [61] * by_boris)


@pytest.mark.parametrize("form", FORMS)
def test_a_finding_says_when_one_dealer_dealt_most_of_its_rounds(report, form, tmp_path):
    said = report(with_a_lucky_player(7, 5), form, "--by", "player", "--all")
    assert (
        "One dealer, Anna, dealt most of these rounds: 7 of 12. "
        "That dealer's share of the whole log is 27.0%."
    ) in said
    to_check = said.partition("27.0%.")[2]
    assert len(re.findall(r"Boris,? (?:player P-7 Unexplained )?\+1\.00", to_check)) == 5
    rows = tables_of(tmp_path / "a.xlsx")["Rounds to check"]
    assert [row["Dealer"] for row in rows if "Over" in row["What happened"]] == [
        *["Anna"] * 7,
        *["Boris"] * 5,
    ]


def test_half_of_the_rounds_is_not_most_however_many_boxes_they_have(report):
    rounds = with_a_lucky_player(6, 6)
    kings = {"box": 2, "cards": "Ks Kh 8d 5c 4h", "recorded": {"net": 21}}
    for round in rounds[88:94]:
        round["boxes"].append(round["boxes"][0] | kings)
    said = report(rounds, "text", "--by", "player")
    assert "Overpaid in 12 of 12 rounds" in said
    assert "of 12. That dealer" not in said


def test_causes_are_counted_by_dealer_without_being_asked_for(report, tmp_path):
    rounds = dealt("Anna", [40, 60, 61]) + dealt("Boris", [40, 40, 40]) + dealt("Clara", [60])
    assert "Boris Wrong odds: 3 dealer Anna Wrong odds: 1 Unexplained: 1" in report(rounds, "text")
    assert "Dealer Wrong odds Unexplained Boris 3 – Anna 1 1 What" in report(rounds, "page")
    assert [[*row.values()] for row in tables_of(tmp_path / "a.xlsx")["Causes, by dealer"]] == [
        ["Anna", "Unexplained", 1, "EUR", 0, 1],
        ["Anna", "Wrong odds", 1, "EUR", 20, 0],
        ["Boris", "Wrong odds", 3, "EUR", 60, 0],
    ]


def test_several_months_give_each_dealers_rate_in_each(report, tmp_path):
    rounds = dealt("Anna", [61, 61, 60, 60], "02.01.2027") + dealt("Boris", [60], "2027-01-31")
    rounds += dealt("Anna", [61, 60, 60, 60, 60], "2026-12-31")
    assert "2026-12: 20.0%, 1 of 5 2027-01: 50.0%, 2 of 4" in report(rounds, "text")
    assert "2026-12 2027-01 Anna 20.0% 1 of 5 50.0% 2 of 4 Boris – 0.0% 0 of 1" in report(
        rounds, "page"
    )
    rows = tables_of(tmp_path / "a.xlsx")["Dealers, month by month"]
    assert [[*row.values()] for row in rows] == [
        ["Anna", "2026-12", 5, 1, 0.2],
        ["Anna", "2027-01", 4, 2, 0.5],
        ["Boris", "2027-01", 1, 0, 0],
    ]


def test_a_months_last_night_is_no_second_month(report):
    rounds = dealt("Anna", [61], time="23:00") + dealt("Anna", [61], "2026-11-30", time="02:00")
    said = report(rounds, "page", "--day-starts", "08:00")
    assert "to 2026-12-01" in said
    assert "month by month" not in said


def test_a_day_is_one_group_however_it_is_written(report):
    dates = "01.11.2026", "2026-11-01", "2026-11-01 22:15"
    rounds = [round for date in dates for round in dealt("Anna", [61], date)]
    [group] = summary_of(rounds, "--by", "date")["groups"]
    assert (group["by"], group["boxes"]) == ({"date": "2026-11-01"}, 3)
    for form in FORMS:
        said = report(rounds, form, "--by", "date", "--lang", "ru")
        assert ("01.11.2026" in said, "2026-11" in said) == (True, False)


def test_groups_and_debts_both_prefer_a_boxs_player_to_the_rounds(report, tmp_path):
    rounds = [queens(50, labels={"player": "label"})]
    rounds.append(queens(55, "X2", {"player": None}, labels={"player": "label"}))
    report(rounds, "text", "--by", "player")
    tables = tables_of(tmp_path / "a.xlsx")
    groups = {row["Who"]: row["Underpaid"] for row in tables["Groups"] if row["Who"]}
    debts = {row["Player"]: row["Owed to the player"] for row in tables["Players"]}
    assert groups == debts == {"P-7": 10, "label": 5}
