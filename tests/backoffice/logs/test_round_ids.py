"""Which rows, and which records, are one round."""

import json
from decimal import Decimal
from random import Random

import pytest

from tests.support import referee
from tests.support.dealing import random_round, record_rightly
from tests.support.logs import queens, summary_of
from tests.support.rows import rows_of, write_csv
from tests.support.seeds import SEED
from tests.support.sheets import FOLD, HEADER, TABLE, WIN, Audit, write_lines

DEALER = "Ah Kd 9c 5s 3h"
UNDEALT = FOLD.replace(DEALER, "")
OTHER_DEAL = WIN.replace("9c", "8c")
MUCKED = {"box": 1, "ante": 10, "cards": "?? ?? ?? ?? ??", "actions": [{"type": "fold"}]}


def test_an_id_that_was_saved_as_a_float_names_the_same_round(audit_lines):
    result = audit_lines(HEADER, WIN.replace("R1", "12"), FOLD.replace("R1", "12.0"))
    assert result.verdicts == [["correct"] * 2]


def test_an_id_with_other_dealers_cards_names_another_round(audit_lines):
    result = audit_lines(HEADER, WIN, OTHER_DEAL, FOLD)
    assert (result.verdicts, result.summary["reused_ids"]) == ([["correct"] * 2, ["correct"]], 1)


@pytest.mark.parametrize(
    ("labels", "boxes"),
    [
        (["11-01,2", "11-02,2", "11-02,2"], [1, 2]),
        (["11-01,2", "11-01,3", ",2"], [2, 1]),
        (["2026-11-01 20:00:05,2", "2026-11-02T20:00,2", "01.11.2026 20:00:19,"], [2, 1]),
        (["11-01,2", "11-02,2", "11-03,2"], [1, 1, 1]),
    ],
)
def test_a_row_with_no_dealers_cards_goes_by_its_date_and_table(audit_lines, labels, boxes):
    rows = [f"{row},{label}" for row, label in zip([WIN, OTHER_DEAL, UNDEALT], labels, strict=True)]
    for names in "date,table", "Дата,Стол":
        result = audit_lines(f"{HEADER},{names}", *rows)
        assert (result.status, [*map(len, result.verdicts)]) == (0, boxes)


def test_a_row_that_fits_several_rounds_is_refused_with_them_and_no_others(audit_lines):
    rows = [f"{WIN},1,2", f"{OTHER_DEAL},1,3", f"{WIN.replace('9c', '7d')},2,2", f"{UNDEALT},1,"]
    result = audit_lines(f"{HEADER},date,table", *rows)
    assert [reason[:41] for reason in result.reasons] == 2 * [
        "Row 5 could belong to more than one round"
    ]
    assert [each["labels"]["date"] for each in result.results] == ["2"]


def test_a_damaged_row_costs_no_round_of_another_day(audit_lines):
    shifted = f"{UNDEALT.replace('-10', '-1,000')},11-02"
    result = audit_lines(f"{HEADER},date", f"{WIN},11-01", f"{OTHER_DEAL},11-02", shifted)
    assert [each["labels"] for each in result.results] == [{"date": "11-01"}]
    assert [reason[:20] for reason in result.reasons] == ["Row 4 has more cells"]


def test_a_profile_can_name_other_labels_to_go_by(audit_lines):
    lines = [f"{HEADER},shoe", f"{WIN},1", f"{OTHER_DEAL},2", f"{UNDEALT},2"]
    assert [*map(len, audit_lines(*lines, profile='round_key = ["shoe"]').verdicts)] == [1, 2]
    assert 'no label "shoo"' in audit_lines(*lines, profile='round_key = ["shoo"]').stderr


def test_a_label_whose_rows_disagree_has_its_first_value_and_makes_no_conflict(
    audit_lines, tmp_path
):
    header, rows = f"{HEADER},Pit Boss,Time", [f"{WIN},,21:00", f"{FOLD},Ann,21:01"]
    assert audit_lines(header, *rows).results[0]["labels"] == {"pit_boss": "Ann", "time": "21:00"}
    by_boss = audit_lines(header, *rows, options=["--by", "Pit Boss"])
    assert by_boss.summary["groups"][0]["by"] == {"Pit Boss": "Ann"}
    assert (
        "cannot be used to compare"
        in audit_lines(header, *rows, options=["--by", "time"]).reasons[0]
    )
    resorted = write_lines(tmp_path / "again.csv", header, *reversed(rows))
    summary = Audit(tmp_path / "log.csv", resorted, *TABLE).summary
    assert (summary["repeats"], summary["conflicts"]) == (1, 0)


@pytest.mark.parametrize(
    ("labels", "recurrence"),
    [
        ({"date": "11-02", "table": "2"}, "reused_ids"),
        ({"date": "11-01", "table": "3"}, "reused_ids"),
        ({"date": "11-01 23:59", "table": "2"}, "conflicts"),
        ({"date": "11-01"}, "conflicts"),
        ({}, "conflicts"),
    ],
)
def test_records_with_no_card_seen_are_distinguished_by_their_labels(labels, recurrence):
    first = queens(-10, box=MUCKED, dealer=None, labels={"date": "11-01", "table": "2"})
    summary = summary_of([first, queens(0, box=MUCKED, dealer=None, labels=labels)])
    assert {name: summary[name] for name in ("reused_ids", "conflicts") if summary[name]} == {
        recurrence: 1
    }


def test_a_month_whose_ids_start_again_each_day_totals_every_round(tmp_path):
    rng, rounds, staked = Random(SEED), [], 0
    for day in range(1, 31):
        for number in range(24):
            round = random_round(rng, "classic", rng.randint(1, 3))
            round |= {"round_id": str(number // 2 + 1), "currency": "EUR"}
            round["labels"] = {"date": f"2026-11-{day:02}", "table": str(number % 2)}
            if rng.random() < 0.4:
                del round["dealer"]
                round["boxes"] = [
                    MUCKED | {"box": box["box"], "recorded": {"net": -10}} for box in round["boxes"]
                ]
                round["table"] = {"max_payout": "none"}
                staked += 10 * len(round["boxes"])
            else:
                record_rightly(rng, round)
                staked += sum(
                    referee.totals(round, referee.wagers(round, box))["staked"]
                    for box in round["boxes"]
                )
            rounds.append(round)
    rows = [*rows_of(rounds)]
    logs = [
        write_lines(tmp_path / "month.jsonl", *map(json.dumps, rounds)),
        write_csv(tmp_path / "month.csv", rows),
        write_csv(tmp_path / "shuffled.csv", rng.sample(rows, len(rows))),
    ]
    for log in logs:
        audit = Audit(log, "--decimal", "point")
        counts = [audit.summary[name] for name in ("correct", "conflicts", "repeats", "reused_ids")]
        assert (audit.status, counts) == (0, [720, 0, 0, 720 - 12])
        assert Decimal(audit.total("staked")) == Decimal(referee.written(staked))
