"""A row with money and no box passes only as a total that adds up."""

import doctest

import pytest

from russian_poker_backoffice.logs.spreadsheets import totals
from tests.support.sheets import FOLD, HEADER, NEXT, TABLE, WIN, Audit, write_book

# Antes and nets: R1 has 20 and 50 in two rows, R2 has 10 and 60, R3 10 and -10, R4 20 and 50.
R1, R2, R3 = [WIN, FOLD], [NEXT], [FOLD.replace("R1", "R3")]
R4 = [row.replace("R1", "R4") for row in R1]


def total(ante, net, label=""):
    return f"{label},,,{ante},,,{net}"


AS_EXPORTS_HAVE_THEM = {
    "unlabelled": [*R1, *R2, total(30, 110)],
    "of the payments alone": [*R1, *R2, total("", 110)],
    "under each round": [*R1, total(20, 50), *R2, total(10, 60), *R3, total(10, -10)],
    "under each round, with its id": [*R1, total("", 50, "R1"), *R2, total("", 60, "R2")],
    "under some rounds": [*R2, *R1, total(20, 50), *R3, total(40, 100)],
    "of one row, which says so": [*R1, *R2, total(10, 60, "R2 Total"), *R3],
    "nested by table and day": [
        *(*R1, total(20, 50), *R2, total(10, 60), total(30, 110, "Table 1")),
        *(*R3, total(10, -10), total(10, -10, "Table 2"), total(40, 100, "1 May")),
        *(*R4, total(20, 50), total(20, 50, "Table 1"), total(20, 50, "2 May"), total(60, 150)),
    ],
    "nested, of the payments alone": [
        *(*R1, total("", 50), total("", 50, "Table 1")),
        *(*R2, total("", 60), *R3, total("", -10), total("", 50, "Table 2")),
        *(*R4, total("", 50), total("", 50, "Table 3"), total("", 150)),
    ],
    "of the payments alone, with only some rounds totalled": [
        *(*R2, total("", 60, "Total 1")),
        *(*R1, total("", 50), *R3, total("", 40, "Total 2")),
    ],
    "above their rows, as 1C writes them": [
        *(total(60, 150, "01.05.2026"), total(30, 110, "Стол 1"), *R1, *R2),
        *(total(30, 40, "Стол 2"), *R3, *R4, total(60, 150, "Итого")),
    ],
    "above each round": [total(20, 50, "R1"), *R1, total(10, 60, "R2"), *R2],
    "of each page, and carried forward": [
        *(*R2, WIN, total(20, 120), HEADER, FOLD, total(20, 50, "R1"), *R3),
        *(total(20, -20), total(40, 100)),
    ],
    "with the box numbers summed": [*R1, ",,3,20,,,50"],
    "with float noise": [*R1, total("20.00", "50.0000000100000001")],
    "of an empty group, and filled down": [*R1, total(20, 50), total(0, 0, "Total"), total(0, 0)],
}


@pytest.mark.parametrize("rows", AS_EXPORTS_HAVE_THEM.values(), ids=AS_EXPORTS_HAVE_THEM)
def test_totals_as_exports_have_them_pass(audit_lines, rows):
    result = audit_lines(HEADER, *rows)
    boxes = [row for row in rows if row in [*R1, *R2, *R3, *R4]]
    assert (result.status, sum(map(len, result.verdicts))) == (0, len(boxes))
    assert f"{len(rows) - len(boxes) - rows.count(HEADER)} total" in result.stderr


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([WIN, total("", 500)], 'the 1 row above it: "500" in the column "net" against 60.00.'),
        ([WIN, total("", 500, "wrong sum")], '"500" in the column "net" against 60.00.'),
        (
            [*R1, total(110, 5050, "Total")],
            'the 2 rows above it: "110" in the column "ante" against 20.00, '
            '"5050" in the column "net" against 50.00.',
        ),
        ([total(20, 51, "Table 1"), *R1], 'the 2 rows below it: "51" in the column "net" against'),
        ([*R1, total(0, 0, "Total")], '"0" in the column "net" against 50.00.'),
        # Each figure is right for some run, but not for the same one.
        ([*R2, *R1, total(20, 110, "Total")], "is not the total of"),
        # The rows that come to 50 do not reach a total or a header.
        ([*R1, *R2, *R3, total(20, 50)], "is not the total of"),
        ([*R1, *R2, total("", 60)], "could be a second payment"),
        ([WIN, total("", 60)], "could be a second payment"),
        # R3 and R4 come to 40, but a payment would often meet some such run by chance.
        (
            [*R2, total("", 60), *R3, total("", -10), *R4, total("", 50), total("", 40)],
            '"40" in the column "net" against 50.00.',
        ),
    ],
)
def test_other_money_is_refused_with_both_figures(audit_lines, rows, reason):
    result = audit_lines(HEADER, *rows)
    [given] = result.reasons
    assert (result.status, "has money and no box" in given, reason in given) == (2, True, True)
    assert sum(map(len, result.verdicts)) == sum("Ah Kd" in row for row in rows)
    assert "1 refused row" in result.stderr


def test_a_lone_payment_that_passes_for_a_total_is_shown(audit_lines):
    known = [total(20, 50), total("", 50, "Total"), total("", 0)]
    result = audit_lines(HEADER, *R1, *known, *R2, *R3, total("", 50), total("", 7))
    assert "1 row was taken for a total because it adds up" in result.stderr
    assert "has only a payment and does not say that it is one: row 9.\n" in result.stderr


def test_the_worked_example_runs():
    failed, tried = doctest.testmod(totals)
    assert (failed, tried > 0) == (0, True)


def test_a_payment_with_a_rounds_id_costs_that_round(audit_lines):
    result = audit_lines(HEADER, *R1, *R2, total("", 500, "R1"))
    assert (result.status, [each["round_id"] for each in result.results]) == (2, ["R2"])


def test_a_row_that_voids_its_round_is_not_taken_for_its_total(audit_lines):
    void = f"{WIN.replace('yes,60', ',0')},"
    result = audit_lines(f"{HEADER},round_ruling", void, "R1,,,,,,0,void")
    assert (result.status, result.verdicts) == (0, [["correct"]])


def test_the_rows_say_what_a_figure_with_a_separator_means(audit_lines):
    rows = [f"R{n},Ah Kd 9c 5s 3h,1,500,Js 8h 7d 4c 3s,no,-500" for n in (1, 2, 3)]
    assert audit_lines(HEADER, *rows, total('"1,500"', '"-1,500"')).status == 0
    assert audit_lines(HEADER, *rows, total("1.500", "(1.500)")).status == 0


@pytest.mark.parametrize(
    ("last", "status"),
    [
        *((total(30, 110), 0), (total(40, 100), 0), (total(40, 110), 2)),
        (total(99, 99, "Total to date"), 0),
    ],
)
def test_a_total_may_count_the_rows_that_are_left_out_or_not(audit_lines, last, status):
    profile = 'skip.round_id = ["R3", "Total to date"]'
    assert audit_lines(HEADER, *R1, *R3, *R2, last, profile=profile).status == status


def test_a_total_may_be_of_its_sheet_or_of_the_whole_workbook(tmp_path):
    june = [HEADER, *R2, *R3, total(20, 50), total(40, 100)]
    path = write_book(tmp_path / "log.xlsx", May=[HEADER, *R1], June=june)
    assert Audit(path, *TABLE).status == 0


@pytest.mark.parametrize(("net", "status"), [(60 * 450, 0), (60 * 449, 2)])
def test_a_total_counts_every_one_of_many_rows(audit_lines, net, status):
    rows = [WIN.replace("R1", f"R{number}") for number in range(450)]
    assert audit_lines(HEADER, *rows, total("", net)).status == status
