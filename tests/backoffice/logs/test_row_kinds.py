"""Every row of an export is of one known kind, and no hand goes unread in silence."""

import pytest

from tests.support.service import EXAMPLES
from tests.support.sheets import FOLD, HEADER, NEXT, TABLE, WIN, Audit, write_book, write_lines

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
    totals = ["Sum,,,30,,,110", "Total:,,4,30,,,110", ",,Total,30,,,110", "Итого по столу 2,,,30"]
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
            respelt,
            WIN,
        ),
        *totals,
    )
    assert (result.status, result.verdicts) == (0, BOTH)
    counts = "2 in rounds, 2 headers, 1 repeat, 1 title, 4 totals that add up, 3 passed over"
    assert f"13 rows: {counts}." in result.stderr
    assert "Row 10 repeats row 4, and is counted once." in result.stderr


@pytest.mark.parametrize(
    "row",
    ["Signed,Ann", f'"{OVERPAID}"', "Total,,,20,Qs Qh Qc 7c 2d,,50", ",,,,?? ?? ?? ?? ??,,"],
)
def test_a_row_that_may_be_of_a_round_is_refused(audit_lines, row):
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
    payment = f"{WIN.split(',')[0]},,,,,,60,{remark}"
    result = audit_lines(f"{HEADER},remark", f"{WIN},", payment, f"{NEXT},")
    assert result.status == status
    assert ("1 total that adds up" if status == 0 else "2 refused rows") in result.stderr


def test_the_first_twenty_different_rows_that_are_passed_over_are_shown(audit_lines):
    error = "ERROR: canceling statement due to statement timeout"
    pages = [f"Page {number}" for number in range(1, 30)]
    result = audit_lines("A title", HEADER, WIN, error, error, "Total rounds:,1", *pages)
    shown = [line.split(": ", 1)[1] for line in result.stderr.splitlines() if "was passed" in line]
    assert (result.status, result.verdicts) == (0, [["correct"]])
    assert shown == [
        f'Row 4 was passed over: "{error}".',
        'Row 6 was passed over: "Total rounds: | 1".',
        *(f'Row {page + 6} was passed over: "Page {page}".' for page in range(1, 19)),
    ]
    assert "1 title, 32 passed over." in result.stderr


def test_every_sheet_that_is_not_read_is_named(audit_book):
    sheets = {"May": [HEADER, WIN], "Old": [HEADER, OVERPAID], "Notes": ["Exported,on Monday"]}
    result = audit_book(hidden=["Old"], **sheets)
    assert (result.status, result.verdicts) == (0, [["correct"]])
    assert 'Sheets not read, since they are hidden: "Old".' in result.stderr
    assert 'Sheets not read, since they have no header of rounds: "Notes".' in result.stderr
    named = audit_book("--sheet", "May", **sheets).stderr
    assert 'Sheets not read, since others were chosen: "Old", "Notes".' in named


@pytest.mark.parametrize("header", ["round_id,net,why", "Round ID,payout,box,bet"])
def test_a_sheet_of_payments_with_no_cards_makes_the_audit_incomplete(audit_book, header):
    sheets = {"May": [HEADER, WIN], "By hand": ["Corrections", header, "R1,500,1"]}
    result = audit_book(**sheets)
    assert (result.status, result.verdicts) == (2, [["correct"]])
    assert 'The sheet "By hand" has payments for rounds, and no cards' in result.stderr
    assert audit_book("--sheet", "May", **sheets).status == 0
    assert audit_book(hidden=["By hand"], **sheets).status == 0


def test_a_payments_column_that_is_not_used_is_named(audit_lines):
    rows = [f"{WIN},5090", f"{FOLD},0", f"{NEXT[:-2]},90"]
    result = audit_lines(f"{HEADER},Total return", *rows)
    assert (result.status, result.verdicts) == (0, [*BOTH, ["correct"]])
    assert '"Total return" was not used in 2 rows, where "net" gives the payment.' in result.stderr


@pytest.mark.parametrize("nuls", [1, 300_000])
@pytest.mark.parametrize(
    ("before", "after", "read"),
    [
        (f"{WIN}\n", "", ["R1"]),
        (f"{WIN}\n", f"{NEXT}\n", ["R1", "R2"]),
        (WIN[:-1], f"\n{NEXT}\n", ["R2"]),  # What is left of 60 is no payment of 6.
        (f'{WIN}\nR3,"Ah Kd', f"{NEXT}\n", ["R1", "R2"]),
    ],
)
def test_a_run_of_nuls_is_a_refused_round_and_costs_no_other(
    audit_lines, nuls, before, after, read
):
    result = audit_lines(HEADER, before + "\0" * nuls + after, end="")
    assert (result.status, [each["round_id"] for each in result.results]) == (2, read)
    [reason] = result.reasons
    assert reason.startswith(f"Row {before.count(chr(10)) + 2} has a run of NUL bytes")


@pytest.mark.parametrize("nuls", [1, 200_001])
@pytest.mark.parametrize("form", ["{0}\n{nuls}{1}\n", "{0}\n{1}\n{nuls}", "[{0},{nuls}{1}]"])
def test_a_run_of_nuls_in_json_is_a_refused_round_too(tmp_path, form, nuls):
    rounds = (EXAMPLES / "log.jsonl").read_text().splitlines()
    result = Audit(write_lines(tmp_path / "log", form.format(*rounds, nuls="\0" * nuls), end=""))
    [refused] = result.refused
    assert (result.status, len(result.results)) == (2, 2)
    assert "has a run of NUL bytes" in refused["error"]["detail"]


def test_nuls_are_log_rotation_only_at_the_start(audit_lines):
    assert audit_lines("\0" * 500 + HEADER, WIN).status == 0
    result = audit_lines("A title", "\0" * 500, HEADER, WIN)
    assert (result.status, "Row 2 has a run of NUL bytes" in result.stderr) == (2, True)


@pytest.mark.parametrize("rounded", ["4.40012E+11", "4,40012E+11", "1e+16"])
@pytest.mark.parametrize("column", ["round_id", "player"])
def test_an_id_that_a_spreadsheet_rounded_is_refused(audit_lines, column, rounded):
    row = f"{WIN},P-1".replace({"round_id": "R1", "player": "P-1"}[column], f'"{rounded}"')
    result = audit_lines(f"{HEADER},player", row, f"{NEXT},4E11")
    assert (result.status, result.verdicts) == (2, [["correct"]])
    [reason] = result.reasons
    assert reason.startswith(f'Row 2, column "{column}": "{rounded}" is a long number that a')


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
    assert "6 rows: 3 in rounds, 2 headers, 1 title." in result.stderr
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
