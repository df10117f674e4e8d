"""Every row of an export has one known fate, and no hand goes unread in silence."""

import pytest

from tests.support.sheets import FOLD, HEADER, NEXT, TABLE, WIN, Audit, write_book

BOTH = [["correct", "correct"]]
OVERPAID = WIN.replace("R1", "R3").replace(",60", ",600")


@pytest.fixture
def audit_book(tmp_path):
    def of(*options, **sheets):
        return Audit(write_book(tmp_path / "log.xlsx", **sheets), *TABLE, *options)

    return of


def test_titles_totals_repeats_and_other_spellings_change_nothing_and_are_counted(audit_lines):
    header = "Round ID,dealer-cards, BOX ,Ante,Cards,Bet,Net"
    respelt = FOLD.replace("Ah Kd 9c 5s 3h,2", "3H5S9CKDAH,2.0")
    title = '"Casino" report,December'
    totals = ["Sum,,,20,,,50", "Total:,,3,20,,,50", ",,Total,20,,,50", "Итого по столу 2,,,20,,,50"]
    result = audit_lines(
        *(
            title,
            "",
            header,
            WIN,
            "-,---,NULL",
            "Page 1 of 2",
            title,
            header,
            "\0\0" + respelt,
            WIN,
        ),
        *totals,
    )
    assert (result.status, result.verdicts) == (0, BOTH)
    assert "13 rows: 2 in rounds, 2 headers, 1 repeat, 8 titles or totals." in result.stderr
    assert "Row 10 repeats row 4, and is counted once." in result.stderr


@pytest.mark.parametrize(
    "row",
    ["Signed,Ann", f'"{OVERPAID}"', "Total,,,20,Qs Qh Qc 7c 2d,,50", ",,,,?? ?? ?? ?? ??,,"],
)
def test_what_is_not_furniture_is_refused(audit_lines, row):
    result = audit_lines(HEADER, WIN, FOLD, row)
    assert (result.status, result.verdicts) == (2, BOTH)
    assert "4 rows: 2 in rounds, 1 header, 1 refused row." in result.stderr


@pytest.mark.parametrize(
    ("remark", "status"),
    [
        *((total, 0) for total in ["Total:", "Round total", "Итого по раздаче 7", "Всего"]),
        *((remark, 2) for remark in ["wrong sum", "Total refund", "Возврат: неверная сумма"]),
    ],
)
def test_a_remark_does_not_make_a_rounds_payment_a_total(audit_lines, remark, status):
    payment = f"{WIN.split(',')[0]},,,,,,50,{remark}"
    result = audit_lines(f"{HEADER},remark", f"{WIN},", payment)
    assert result.status == status
    assert ("1 title or total" if status == 0 else "2 refused rows") in result.stderr


def test_cards_above_the_header_make_the_audit_incomplete(audit_lines):
    result = audit_lines(OVERPAID, HEADER, WIN, FOLD)
    assert (result.status, result.summary) == (2, None)
    assert "Row 1 has cards and no header above it" in result.stderr


def test_cards_beside_the_table_stop_the_file(audit_book):
    result = audit_book(Rounds=[HEADER, f"{WIN},,{OVERPAID}"])
    assert (result.status, result.results) == (2, [])
    assert 'Column J has no header, and has "Ah Kd 9c 5s 3h" in row 2' in result.stderr


def test_rounds_continued_on_a_sheet_with_no_header_are_not_passed_over(audit_book):
    sheets = {"Rounds": [HEADER, WIN, FOLD], "Sheet2": [OVERPAID]}
    result = audit_book(**sheets)
    assert (result.status, '"Sheet2" has no header' in result.stderr) == (2, True)
    assert audit_book("--sheet", "rounds", **sheets).status == 0
    assert audit_book("--sheet", "Rounds", "--sheet", "Sheet2", **sheets).status == 2


def test_every_visible_sheet_is_read_and_a_round_may_lie_across_two(audit_book):
    sheets = {
        "Notes": ["Exported,on Monday"],
        "May": [HEADER, WIN],
        "June": [HEADER, FOLD, OVERPAID],
    }
    result = audit_book(**sheets)
    assert (result.status, result.verdicts) == (1, [*BOTH, ["overpaid"]])
    assert "6 rows: 3 in rounds, 2 headers, 1 title or total." in result.stderr
    assert audit_book("--sheet", "may", **sheets).verdicts == [["correct"]]
    assert 'There is no sheet "July"' in audit_book("--sheet", "July", **sheets).stderr


def test_a_place_in_a_workbook_of_several_sheets_names_its_sheet(audit_book):
    result = audit_book(May=[HEADER, WIN], June=[HEADER, NEXT.replace("Qs", "Qx")])
    assert result.refused[0]["file"].endswith("log.xlsx[June]")
    assert result.reasons[0].startswith('Row 2 (June), column "cards"')


def test_a_hidden_sheet_is_read_only_if_it_is_named(audit_book):
    visible = [HEADER.replace("round_id", "Round"), OVERPAID]
    sheets = {"hidden": ["Template"], "November": visible, "Template": [HEADER, WIN]}
    result = audit_book(**sheets)
    assert (result.status, "--column round_id=Round" in result.stderr) == (2, True)
    assert audit_book("--column", "round_id=Round", **sheets).total("overpaid") == "540.00"
    assert audit_book("--sheet", "Template", **sheets).verdicts == [["correct"]]


def test_a_row_with_no_box_may_give_its_rounds_fields_but_no_money(audit_lines):
    boxes = [row.replace("Ah Kd 9c 5s 3h", "") for row in (WIN, FOLD)]
    assert audit_lines(HEADER, "R1,Ah Kd 9c 5s 3h,,0,,NULL,", *boxes).verdicts == BOTH
    result = audit_lines(HEADER, NEXT, "R1,Ah Kd 9c 5s 3h,,,,,500", *boxes)
    assert (result.status, result.verdicts) == (2, [["correct"]])
    assert result.reasons == [
        'Row 3 has no box, but has "500" in the column "net". Give it its box.'
    ]


@pytest.mark.parametrize(
    ("lines", "end", "reason"),
    [
        ([NEXT, WIN, FOLD[:-7]], "", "Row 4 has fewer cells"),
        ([NEXT, WIN, FOLD[:8]], "", "Row 4 has fewer cells"),
        ([NEXT, '"'], "", "Row 3 has fewer cells"),
        ([WIN[:-7], FOLD, NEXT], "\n", "Row 2 has fewer cells"),
        ([WIN.replace(",60", ",1,200.00"), FOLD, NEXT], "\n", "Row 2 has more cells"),
        ([WIN.replace(",1,", ",1,,")[:-2], FOLD, NEXT], "\n", "Row 2 has more cells"),
        ([WIN.replace(",Qs", ',"Qs'), FOLD, NEXT], "\n", "Row 2 has a quotation mark"),
        ([WIN.replace(",Qs", ',"Q"s'), FOLD, NEXT], "\n", "Row 2 has a quotation mark"),
        ([NEXT, WIN.replace("R1", 'R"1')], "\n", 'Row 3, column "round_id": "R"1" has a quotation'),
    ],
)
def test_a_damaged_row_costs_its_round_and_no_other(audit_lines, lines, end, reason):
    result = audit_lines(HEADER, *lines, end=end)
    assert (result.status, [each["round_id"] for each in result.results]) == (2, ["R2"])
    assert [each[: len(reason)] for each in result.reasons] == [reason]


def test_a_lone_row_that_has_shifted_into_an_empty_last_cell_is_refused(audit_lines):
    shifted = WIN.replace(",60", ",1,200.00,")
    result = audit_lines(f"{HEADER},note", shifted, options=["--extra", "note"])
    assert result.reasons[0].startswith("Row 2 has more cells")


@pytest.mark.parametrize(
    "lines",
    [[f"{HEADER},note", WIN, FOLD], [HEADER, f"{WIN},", f"{FOLD},"], [f"{HEADER},", WIN, FOLD]],
)
def test_empty_cells_that_every_row_drops_or_adds_are_no_damage(audit_lines, lines):
    assert audit_lines(*lines).verdicts == BOTH


def test_two_stray_quotes_swallow_no_row_but_a_note_may_have_lines(audit_lines):
    header = f"{HEADER},note"
    result = audit_lines(header, f'{WIN},"', f'{OVERPAID},"', f'{NEXT},"late,\nand ""tired"""')
    assert [reason[:26] for reason in result.reasons] == [
        f"Row {row} has a quotation mark" for row in (2, 3)
    ]
    assert result.results[0]["labels"] == {"note": 'late,\nand "tired"'}


def test_a_second_header_is_followed_or_ends_the_reading(audit_lines):
    swapped = [HEADER.replace("bet,net", "net,bet"), NEXT.replace("yes,60", "60,yes")]
    result = audit_lines(HEADER, WIN, *swapped, HEADER, FOLD)
    assert (result.status, result.verdicts) == (0, [*BOTH, ["correct"]])
    foreign = [f"Round,Dealer,Seat,Stake,Hand,Raise,{net}" for net in ("Paid", "Total", "Итог")]
    for unknown in HEADER.replace("net", "paid"), *foreign:
        result = audit_lines(HEADER, WIN, unknown, NEXT)
        assert (result.status, result.verdicts) == (2, [["correct"]])
        assert "Row 3 is another header, and the rows below it were not read." in result.stderr


def test_different_rows_for_one_box_are_a_fault_of_the_record_and_no_misdeal(audit_lines):
    result = audit_lines(HEADER, WIN.replace("60", "40"), FOLD, WIN.replace("60", "-40"), WIN)
    assert (result.status, result.summary["irregular"]) == (2, 0)
    assert result.reasons[0].startswith("Box 1 has 3 different rows: 2, 4, 5.")
