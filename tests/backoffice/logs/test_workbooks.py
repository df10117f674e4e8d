"""A workbook's cells are read as a person sees them, whoever wrote it, or are plainly refused."""

import doctest
import json
import re
import resource
import subprocess
from datetime import datetime
from random import Random

import openpyxl
import pytest
import xlsxwriter

from russian_poker_backoffice.logs.xlsx import formats
from tests.support.seeds import SEED
from tests.support.service import COMMAND, environment
from tests.support.workbooks import LINKS, MAIN, SHEET, merged, number, parts_of, row, text, zipped

COLUMNS = ["round_id", "dealer_cards", "box", "ante", "cards", "bet", "net"]
# Three queens win 60 on an ante of 10, and the fold loses its ante.
WIN = dict(zip(COLUMNS, ["R1", "Ah Kd 9c 5s 3h", 1, 10, "Qs Qh Qc 7c 2d", 20, 60], strict=True))
FOLD = WIN | {"box": 2, "cards": "Js 8h 7d 4c 3s", "bet": "no", "net": -10}
HEADER = row(*COLUMNS)
BLANK = "<c/>"
COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006"
RECALCULATE = '<calcPr fullCalcOnLoad="1"/>'


def box(values, *more, **changes):
    cells = (values | changes).values()
    return row(*(cell if isinstance(cell, str) else number(cell) for cell in cells), *more)


class Audit:
    """Run with 1 GiB of memory, and with 64 MiB for any one temporary file."""

    def __init__(self, path, *options):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
            resource.setrlimit(resource.RLIMIT_FSIZE, (2**26, 2**26))

        table = ["--set", "ruleset=classic", "--set", "max_payout=none"]
        result = subprocess.run(
            [COMMAND, "audit", "--format", "jsonl", "--jobs", "1", path, *table, *options],
            capture_output=True,
            encoding="utf-8",
            env=environment(),
            preexec_fn=limit,
            timeout=60,
        )
        assert "Traceback" not in result.stderr
        lines = [*map(json.loads, result.stdout.splitlines())]
        errors = [each for line in lines if "error" in line for each in line["error"]["errors"]]
        self.status = result.returncode
        self.results = [line["result"] for line in lines if "result" in line]
        self.verdicts = [[box["verdict"] for box in each["boxes"]] for each in self.results]
        self.said = "\n".join([*(error["detail"] for error in errors), result.stderr])

    def is_refused(self, *words):
        return self.status == 2 and not self.results and all(word in self.said for word in words)


@pytest.fixture
def audit(tmp_path):
    return lambda parts, *options: Audit(zipped(tmp_path / "log.xlsx", parts), *options)


@pytest.fixture
def shown(audit):
    """The text of each cell, as the label of a round of its own."""

    def of(cells, **book):
        rounds = [box(WIN, cell, round_id=f"R{at}") for at, cell in enumerate(cells)]
        result = audit(parts_of([row(*COLUMNS, "note"), *rounds], **book), "--extra", "note")
        assert result.status == 0, result.said
        return [each["labels"]["note"] for each in result.results]

    return of


def test_a_number_is_what_excel_shows(shown):
    numbers = {
        "0.30000000000000004": "0.3",
        "0.33333333333333331": "0.333333333333333",
        "1234567.8899999999": "1234567.89",
        "40.0": "40",
        "-0": "0",
        "1.5E-7": "0.00000015",
        "2.5e+21": "2500000000000000000000",
        "12345678901234567891": "12345678901234567891",
        "1.2345678901234568E+17": "123456789012345680",
    }
    assert shown(map(number, numbers)) == [*numbers.values()]


def test_float_noise_is_dropped_and_a_typed_digit_is_not(shown):
    numbers = {
        repr(1040.1 - 1000.1): "40",
        repr(3_000_020.2 - 3_000_000.1): "20.1",
        repr(0.3 - 0.1 - 0.2): "0",
        "39.9999999999999": "40",
        "1234.123456789": "1234.123456789",
        "1E-10": "0.0000000001",
    }
    assert shown(map(number, numbers)) == [*numbers.values()]


@pytest.mark.parametrize("options", [[], ["--decimal", "comma"]])
def test_a_number_needs_no_decimal_mark_to_be_named(audit, options):
    folds = [box(FOLD, box=1, ante=0.1 + 0.2, net=-0.3, cards=WIN["cards"])]
    folds += [box(FOLD, ante=1.125, net=-1.125, bet='<c t="b"><v>0</v></c>')]
    [result] = audit(parts_of([HEADER, *folds]), *options).results
    assert [each["expected"] for each in result["boxes"]] == ["-0.30", "-1.125"]
    assert result["verdict"] == "correct"


def test_only_its_format_makes_a_number_a_date(shown):
    cases = [
        (14, 46357, "2026-12-01"),
        (22, 46357.75, "2026-12-01 18:00:00"),
        (21, 0.5, "12:00:00"),
        (14, 59, "1900-02-28"),
        (14, -5, "-5"),
        ("[$-419]dd\\.mm\\.yyyy;@", 46357.999999999, "2026-12-02"),
        ("hh:mm:ss.000", 0.25, "06:00:00"),
        ('yyyy"-"mm"-"dd" "hh":"mm":"ss"."000', 46357.75, "2026-12-01 18:00:00"),
        ("dd\\.mm\\.yy\\ hh:mm:ss\\,00", 46357.75, "2026-12-01 18:00:00"),
        ("[$-x-sysdate]dddd, mmmm dd, yyyy", 46357, "2026-12-01"),
        *((built_in, 46357, "2026-12-01") for built_in in (27, 58, 71, 72, 77, 81)),
        (79, 1.5, "36:00:00"),
        *((built_in, 46357, "46357") for built_in in (7, 44, 59, 70)),
        ('0.0" [h]"', 1.5, "1.5"),
        ("[h]:mm", 1.5, "36:00:00"),
        ("General", 46357, "46357"),
        ('0" days"', 46357, "46357"),
        ("#,##0.00 USD;[Red]-#,##0.00", 46357, "46357"),
    ]
    cells = [number(saved, style) for style, (_, saved, _) in enumerate(cases, 1)]
    assert shown(cells, formats=[code for code, _, _ in cases]) == [each for _, _, each in cases]


def test_a_date_may_count_from_1904_or_be_saved_as_text(shown):
    cells = [number(46357 - 1462, 1), '<c t="d"><v>2026-12-01T18:00:00Z</v></c>']
    settings = '<workbookPr date1904="true"/>'
    assert shown(cells, formats=[14], settings=settings) == ["2026-12-01", "2026-12-01 18:00:00"]


def test_text_is_read_however_it_is_saved(shown):
    items = {
        "<t xml:space='preserve'> plain </t>": "plain",
        "<r><rPr><b/></rPr><t>bold </t></r>\n  <r><t>and not</t></r>": "bold and not",
        "<t>P-</t><r><t>7</t></r>": "P-7",
        "<t>東京</t><rPh sb='0' eb='2'><t>トウキョウ</t></rPh>": "東京",
        "<t>ended_x000D_\n</t>": "ended",
        "<t>_x005F_x0041_ _xD83C__xDCA1_ &amp;</t>": "_x0041_ \N{PLAYING CARD ACE OF SPADES} &",
    }
    inline = [f'<c t="inlineStr"><is>{item}</is></c>' for item in items]
    shared = [f'<c t="s"><v>{at}</v></c>' for at in range(len(items))]
    others = ['<c t="b"><v>1</v></c>', '<c t="str"><f>A1</f><v>result</v></c>']
    expected = [*items.values(), *items.values(), "True", "result"]
    assert shown([*inline, *shared, *others], strings=items) == expected


@pytest.mark.parametrize(
    ("bet", "settings", "why"),
    [
        ('<c t="e"><v>#N/A</v></c>', "", "#N/A"),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "", "#DIV/0!"),
        ("<c><v>NaN</v></c>", "", "NaN"),
        ("<c><f>2*D2</f></c>", "", "calculated"),
        ("<c><f>2*D2</f><v/></c>", "", "calculated"),
        ('<c t="str"><f>2*D2</f></c>', "", "calculated"),
        ('<c><f t="shared" si="0"/></c>', "", "calculated"),
        ("<c><f>2*D2</f><v>0</v></c>", RECALCULATE, "calculated"),
    ],
)
def test_an_error_or_a_formula_with_no_result_is_never_a_fold(audit, bet, settings, why):
    result = audit(parts_of([HEADER, box(WIN, bet=bet)], settings=settings))
    assert result.is_refused("Row 2", '"bet"', why), result.said


@pytest.mark.parametrize(
    ("fold", "settings"),
    [('<c t="str"><f>""</f><v></v></c>', RECALCULATE), ("<c><f>0*D3</f><v>0</v></c>", "")],
)
def test_a_formula_is_read_by_its_result(audit, fold, settings):
    total = row("Total", BLANK, BLANK, "<c><f>SUM(D2:D3)</f></c>")
    rows = [HEADER, box(WIN, bet="<c><f>2*D2</f><v>20</v></c>"), box(FOLD, bet=fold), total]
    result = audit(parts_of(rows, settings=settings))
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]])


def test_no_cell_of_an_array_that_was_never_calculated_is_a_fold(audit):
    first = '<c><f t="array" ref="F2:F3">2*D2:D3</f><v>0</v></c>'
    rows = [HEADER, box(WIN, bet=first), box(WIN, round_id="R2", bet=0)]
    assert audit(parts_of(rows, settings=RECALCULATE)).is_refused("F2:F3", "never calculated")


ZERO = "<c><f>2*A1</f><v>0</v></c>"


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [
        ("ante", ZERO, ZERO),
        ("bet", ZERO, BLANK),
        ("bet", ZERO, "<c><f>2*A1</f></c>"),
        ("bet", '<c><f t="array" ref="F2:F3">2*D2:D3</f><v>0</v></c>', number(0)),
        ("net", '<c t="n"><f>3*F2</f><v>0.0</v></c>', '<c><f t="shared" si="0"/><v>0</v></c>'),
    ],
)
def test_a_column_of_formulas_that_all_hold_0_was_never_calculated(audit, column, first, second):
    rows = [HEADER, box(WIN, **{column: first}), box(FOLD, **{column: second})]
    result = audit(parts_of(rows))
    assert result.is_refused("Row 2", f'"{column}"', "never calculated"), result.said


def test_formulas_that_hold_0_are_results_where_0_is_likely(audit):
    false = '<c t="b"><f>FALSE()</f><v>0</v></c>'  # As LibreOffice saves one that was typed.
    header, fold = row(*COLUMNS, "insurance", "total_return"), box(FOLD, ZERO, ZERO, bet=false)
    result = audit(parts_of([header, fold]))
    assert (result.status, result.verdicts) == (0, [["correct"]])


def test_a_total_that_is_a_formula_holding_0_is_not_held_against_its_rows(audit):
    result = audit(parts_of([HEADER, box(WIN), box(FOLD), row("Total", *[BLANK] * 5, ZERO)]))
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]])


def test_a_calculated_sheet_does_not_vouch_for_another(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        book.set_calc_mode("manual")
        for name, net in [("June", 60), ("July", "=3*F2")]:
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, COLUMNS)
            sheet.write_row(1, 0, (WIN | {"round_id": name, "net": net}).values())
    result = Audit(tmp_path / "log.xlsx")
    assert (result.status, result.verdicts) == (2, [["correct"]])
    assert re.search(r"Row 2 \(July\).*never calculated", result.said)


DOLLARS, ROUBLES = "[$$-409]#,##0.00", "#,##0.00\\ [$₽-419]"


def in_two_formats(first, second, columns=COLUMNS, more=((), ()), round_id="R2"):
    """Two boxes, with a style for each one's payment."""
    rows = [
        row(*columns),
        box(WIN, *more[0], net=number(60, 1)),
        box(FOLD, *more[1], round_id=round_id, net=number(-10, 2)),
    ]
    return parts_of(rows, formats=[first, second])


@pytest.mark.parametrize(
    ("format", "mark"),
    [
        (ROUBLES, "₽"),
        ("[$EUR] 0.00", "EUR"),
        ("#,##0 [$kr-414]", "kr"),
        ('#,##0.00"р.";[Red]\\-#,##0.00"р."', "р."),
        ("0\\ \\г\\р\\н", "грн"),
        ('_-* #,##0.00\\ "₸"_-;\\-* #,##0.00\\ "₸"_-;_-* "-"??\\ "₸"_-;_-@_-', "₸"),
        ('#,##0," тыс. руб."', "руб."),
        ('General"BYN"', "BYN"),
        ("£0.00", "£"),
    ],
)
def test_currencies_that_only_number_formats_show_are_not_added_up(audit, format, mark):
    result = audit(in_two_formats(DOLLARS, format))
    assert result.is_refused('"$"', f'"{mark}"', "would be added together"), result.said


@pytest.mark.parametrize(
    "format", ['0.00" USD"', '"$"0', 7, "#,##0.00_р_.", "0_₽", "[$-419]0", '0" chips"', "0.0E+00"]
)
def test_a_format_with_the_same_currency_or_with_none_mixes_nothing(audit, format):
    result = audit(in_two_formats(DOLLARS, format))
    assert (result.status, result.verdicts) == (0, [["correct"], ["correct"]])


def test_a_format_is_held_against_the_other_marks_of_its_round_and_of_its_log(audit):
    assert audit(in_two_formats(DOLLARS, ROUBLES, round_id="R1")).is_refused("different currencies")
    dollars, roubles = box(WIN, net=number(60, 1)), box(WIN, net=number(60, 2))
    repeated = parts_of([HEADER, dollars, roubles], formats=[DOLLARS, ROUBLES])
    assert audit(repeated).is_refused("different currencies")
    typed = parts_of([HEADER, dollars, box(WIN, round_id="R2", ante="10 €")], formats=[DOLLARS])
    assert audit(typed).is_refused("would be added together")


def test_a_rounds_currency_counts_and_its_format_does_not(audit):
    columns = [*COLUMNS, "currency"]
    result = audit(in_two_formats(DOLLARS, DOLLARS, columns, (["USD"], ["RUB"])))
    assert (result.status, [each["currency"] for each in result.results]) == (0, ["USD", "RUB"])
    assert audit(in_two_formats(DOLLARS, ROUBLES), "--set", "currency=BYN").status == 0


def test_the_format_of_a_label_is_no_mark(audit):
    parts = in_two_formats(DOLLARS, ROUBLES, [*COLUMNS, "table"], ([], [number(3, 2)]))
    parts[SHEET] = parts[SHEET].replace(number(-10, 2), number(-10, 1))
    assert audit(parts).status == 0


def test_a_merged_cell_is_read_in_every_row_that_it_covers(audit):
    header = row(*COLUMNS, "player", "max_ante")
    flush = WIN | {"box": 2, "cards": "Ks Js 8s 7s 4s", "bet": "yes", "net": 100}
    first, last = box(WIN, "P-7", number(50.125), bet="yes"), box(WIN, round_id="R2")
    covered = box(flush, round_id=BLANK, dealer_cards=BLANK, bet=BLANK)
    merges = merged("A2:A3", "B2:B3", "F2:F3", "H2:H3", "I2:I3", "K1:L9")
    result = audit(parts_of([header, first, covered, last], merges))
    assert result.verdicts == [["correct", "correct"], ["correct"]]
    spelled_out = [header, first, box(flush, "P-7", number(50.125)), last]
    assert result.results == audit(parts_of(spelled_out)).results


@pytest.mark.parametrize(
    ("cells", "first", "second"),
    [
        ("H2:H3", [number(1000)], [number(50)]),
        ("H2:H3", [number(1000)], ['<c t="e"><v>#REF!</v></c>']),
        ("H2:H3", [], [number(50)]),
        ("I2:J2", [BLANK, "P-7", number(5)], []),
        ("I2:J3", [BLANK, "P-7", number(5)], [BLANK, "P-8", number(5)]),
        ("H4:J5", [], []),
    ],
    ids=["down", "an error", "under a blank", "across", "a block", "under an empty row"],
)
def test_a_value_that_a_merge_hides_is_not_read(audit, cells, first, second):
    header = row(*COLUMNS, "max_payout", "player", "bonus")
    last = [row(), row(*[BLANK] * 7, number(50), "P-9", number(5))] * (cells == "H4:J5")
    result = audit(parts_of([header, box(WIN, *first), box(FOLD, *second), *last], merged(cells)))
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]]), result.said


def test_a_merged_amount_is_each_boxs_only_if_each_still_holds_it(audit):
    def with_ante(hidden):
        return audit(parts_of([HEADER, box(WIN), box(FOLD, ante=hidden)], merged("D2:D3")))

    assert with_ante(10).verdicts == [["correct", "correct"]]
    assert with_ante(25).is_refused("Row 3", '"10" is merged')


def test_a_header_or_a_box_that_is_two_rows_high_is_read_once(audit):
    tall = merged(*(f"{column}{top}:{column}{top + 1}" for column in "ABCDEFG" for top in (1, 3)))
    result = audit(parts_of([HEADER, row(BLANK), box(WIN), row(), box(FOLD)], tall))
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]])


@pytest.mark.parametrize(("cells", "column"), [("D2:D3", "ante"), ("G2:G3", "net")])
def test_an_amount_merged_over_two_boxes_is_refused(audit, cells, column):
    parts = parts_of([HEADER, box(WIN), box(FOLD, **{column: BLANK})], merged(cells))
    assert audit(parts).is_refused("Row 3", f'"{column}"', "merged")


@pytest.mark.parametrize(("cells", "column"), [("D2:E2", "bet"), ("E2:F2", "insurance")])
def test_an_amount_merged_across_another_is_refused(audit, cells, column):
    header = row("round_id", "dealer_cards", "box", "ante", "bet", "insurance", "cards", "net")
    stakes = number(10), number(20) if column == "insurance" else BLANK, BLANK
    only = row("R1", WIN["dealer_cards"], number(1), *stakes, WIN["cards"], number(60))
    assert audit(parts_of([header, only])).results
    assert audit(parts_of([header, only], merged(cells))).is_refused(f'"{column}"', "merged")


def test_hidden_rows_and_columns_are_read(audit):
    parts = parts_of([HEADER, box(WIN), box(FOLD).replace("<row>", '<row hidden="1">')])
    columns = '<cols><col min="6" max="7" hidden="1"/></cols>'
    parts[SHEET] = parts[SHEET].replace("<sheetData>", f"{columns}<sheetData>")
    assert audit(parts).verdicts == [["correct", "correct"]]


def each_part(edit):
    return lambda parts: {name: edit(xml) for name, xml in parts.items()}


def strict(xml):
    xml = xml.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    return xml.replace(LINKS, "http://purl.oclc.org/ooxml/officeDocument/relationships")


def prefixed(xml):
    return re.sub("<(/?)", r"<\1x:", xml).replace("xmlns=", "xmlns:x=")


def alternatives(*names):
    """Gives each element of these names as the fallback to a choice that must not be read."""

    def wrapped(found):
        return (
            f'<mc:AlternateContent xmlns:mc="{COMPATIBILITY}"><mc:Choice Requires="mc">'
            f"{found[0] * 2}</mc:Choice><mc:Fallback>{found[0]}</mc:Fallback></mc:AlternateContent>"
        )

    element = re.compile(rf"<({'|'.join(names)})\b(?:[^>]*/>|.*?</\1>)")
    return each_part(lambda xml: element.sub(wrapped, xml))


def without(*names):
    return lambda parts: {name: xml for name, xml in parts.items() if name not in names}


DIALECTS = {
    "capitals": lambda parts: {name.title(): xml for name, xml in parts.items()},
    "backslashes": lambda parts: {
        name.replace("/", "\\"): xml.replace('Target="worksheets/', 'Target="worksheets\\')
        for name, xml in parts.items()
    },
    "links from the root": each_part(lambda xml: re.sub('Target="(xl/)?', 'Target="/xl/', xml)),
    "strict": each_part(strict),
    "prefixes": each_part(prefixed),
    "indented": each_part(lambda xml: xml.replace("><", ">\n  <")),
    "utf-16": each_part(lambda xml: xml.encode("utf-16")),
    "a module of macros": each_part(
        lambda xml: xml.replace(
            "</sheets>", '<sheet name="M" state="veryHidden" r:id=""/></sheets>'
        )
    ),
    "no styles": without("xl/styles.xml", "_rels/.rels"),
    "empty styles": lambda parts: parts | {"xl/styles.xml": ""},
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_dialect_is_read(audit, dialect):
    rows = [HEADER, box(WIN, round_id='<c t="s"><v>0</v></c>'), box(FOLD, round_id=BLANK)]
    result = audit(DIALECTS[dialect](parts_of(rows, merged("A2:A3"), strings=["<t>R1</t>"])))
    assert (result.status, result.verdicts) == (0, [["correct", "correct"]])


@pytest.mark.parametrize(
    "names",
    ["xf numFmt", "sheet si mergeCell workbookPr", "row", "c", "t v", "sheetData cellXfs"],
)
def test_alternative_content_is_read_by_its_fallback(audit, names):
    rows = [row(*COLUMNS, "date", "dealer")]
    for at in range(100):  # Enough that some are cut in two as the file is read.
        rows += [box(WIN, number(46357 - 1462, 2), '<c t="s"><v>1</v></c>', round_id=f"R{at}")]
    rows += [box(FOLD, round_id=BLANK)]
    book = {"formats": [2, "dd.mm.yy"], "settings": '<workbookPr date1904="1"/>'}
    parts = parts_of(rows, merged("A101:A102"), ["<t>D-1</t>", "<t>D-2</t>"], **book)
    result = audit(alternatives(*names.split())(parts))
    assert (result.status, result.verdicts) == (0, [["correct"]] * 99 + [["correct", "correct"]])
    read = {(each["labels"]["date"], each["labels"]["dealer"]) for each in result.results}
    assert read == {("2026-12-01", "D-2")}


def with_no_fallback(xml):
    choice = f'<mc:Choice Requires="mc">{xml}</mc:Choice>'
    return f'<mc:AlternateContent xmlns:mc="{COMPATIBILITY}">{choice}</mc:AlternateContent>'


@pytest.mark.parametrize(
    "lost",
    [with_no_fallback(box(FOLD)), box(FOLD, bet=with_no_fallback(number(20)))],
    ids=["row", "cell"],
)
def test_cells_that_have_no_fallback_are_refused(audit, lost):
    assert audit(parts_of([HEADER, box(WIN), lost])).is_refused("only some programs can read")


def test_other_content_needs_no_fallback(audit):
    """Excel writes the path of nearly every workbook so."""
    parts = parts_of([HEADER, box(WIN)], settings=with_no_fallback('<absPath url="C:"/>'))
    assert audit(parts).verdicts == [["correct"]]


def test_the_worked_example_runs():
    failed, tried = doctest.testmod(formats)
    assert (failed, tried > 0) == (0, True)


def by_openpyxl(path, rows):
    book = openpyxl.Workbook()
    for values in rows:
        book.active.append(values)
    book.save(path)


def by_xlsxwriter(path, rows):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        sheet = book.add_worksheet()
        for at, values in enumerate(rows):
            sheet.write_row(at, 0, values)
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Sheet1!$G$2:$G$3"})
        book.add_chartsheet().set_chart(chart)


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_librarys_values_are_read_and_its_formulas_are_not(tmp_path, write):
    boxes = [WIN | {"round_id": 7}, FOLD | {"round_id": 7, "bet": False}, WIN | {"bet": "=2*D4"}]
    rows = [[*each.values(), datetime(2026, 12, 1)] for each in boxes]
    write(tmp_path / "log.xlsx", [[*COLUMNS, "date"], *rows])
    result = Audit(tmp_path / "log.xlsx")
    [read] = result.results
    assert (read["round_id"], read["labels"]) == ("7", {"date": "2026-12-01"})
    assert (result.status, result.verdicts) == (2, [["correct", "correct"]])
    assert re.search("Row 4.*calculated", result.said)


def test_a_sheet_is_named_in_any_case_and_a_hidden_one_must_be(audit):
    parts = parts_of([HEADER, box(WIN)])
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace("sheetId", 'state="hidden" sheetId')
    assert audit(parts).is_refused("hidden", '--sheet can be: "Rounds".')
    assert audit(parts, "--sheet", "July").is_refused('no sheet "July"', 'can be: "Rounds".')
    assert audit(parts, "--sheet", " ROUNDS").verdicts == [["correct"]]


@pytest.mark.parametrize(
    ("part", "kind"),
    [
        ("content.xml", ".ods"),
        ("xl/workbook.bin", ".xlsb"),
        ("Index/Document.iwa", "Numbers"),
        ("month.csv", "Unzip it"),
    ],
)
def test_another_kind_of_zip_file_is_refused_with_how_to_save_it(audit, part, kind):
    assert audit({part: "anything"}).is_refused(kind, "as .xlsx or CSV")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("</sheetData></worksheet>", ""),
        ("<row>", '<row r="1">'),
        ("<c s", '<c r="A2" s'),
        ('<c s="0"><v>60', '<c t="s"><v>60'),
        ('<c s="0"><v>60', '<c t="s"><v>-1'),
        ("</worksheet>", "<a>" * 100_000 + "</a>" * 100_000 + "</worksheet>"),
    ],
    ids=["cut", "row twice", "cell twice", "no such string", "string -1", "nested"],
)
def test_a_damaged_sheet_is_refused(audit, right, wrong):
    parts = parts_of([HEADER, box(WIN)], strings=["<t>60</t>"])
    result = audit(parts | {SHEET: parts[SHEET].replace(right, wrong)})
    assert (result.status, "damaged workbook" in result.said) == (2, True)


def test_a_damaged_zip_file_is_refused_or_else_read_rightly(tmp_path):
    whole = zipped(tmp_path / "whole", parts_of([HEADER, box(WIN), box(FOLD)])).read_bytes()
    rng, paths = Random(SEED), [tmp_path / f"{at}.xlsx" for at in range(300)]
    for path in paths:
        at = rng.randrange(4, len(whole))
        rest = rng.choice([b"", *[rng.randbytes(1) + whole[at + 1 :]] * 4])
        path.write_bytes(whole[:at] + rest)
    result = Audit(*paths)
    refused = {*re.findall(r"(\d+)\.xlsx: This (?:is a|workbook)", result.said)}
    assert result.verdicts == [["correct", "correct"]] * (len(paths) - len(refused))
    assert refused


def test_padding_and_far_off_empty_cells_cost_nothing(audit):
    far = '<c r="XFD1" s="0"/>'
    rounds = [box(WIN, far, round_id=f"R{at}") for at in range(500)]
    last = f'<row r="1048576">{far}</row>'
    result = audit(parts_of([row(*COLUMNS, far), *rounds, " " * 20_000_000, last]))
    assert (result.status, len(result.results)) == (0, 500)


def test_one_long_string_is_not_copied_for_each_of_its_cells(audit):
    notes, uses = [f"note {at}" for at in range(50)], ['<c t="s"><v>0</v></c>'] * 50
    rounds = [box(WIN, *uses, round_id=f"R{at}") for at in range(700)]
    result = audit(parts_of([row(*COLUMNS, *notes), *rounds], strings=[f"<t>{'x' * 32_767}</t>"]))
    assert (result.status, len(result.results)) == (0, 700)


LIMITS = {
    "expands to more than 256 MiB": lambda: {"after": " " * 2**28},
    "more than 500,000 merged cells": lambda: {"after": merged(*["A2:A3"] * 500_001)},
    "past the first 1,000 columns": lambda: {"cell": '<c r="ALM2"><v>1</v></c>'},
    "more than 32,767 characters": lambda: {"cell": text("x" * 32_768)},
    "a row or a cell of more than 4 MiB": lambda: {"cell": text("x" * 50_000_000)},
}


@pytest.mark.parametrize("limit", LIMITS)
def test_past_a_limit_the_refusal_names_it(audit, limit):
    excess = LIMITS[limit]()
    parts = parts_of([HEADER, box(WIN, excess.get("cell", BLANK))], excess.get("after", ""))
    assert audit(parts).is_refused(limit)


@pytest.mark.parametrize("part", [SHEET, "xl/sharedStrings.xml", "xl/workbook.xml"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused_in_any_part(audit, part, encoding):
    parts = parts_of([HEADER, box(WIN)])
    parts[part] = f'<!DOCTYPE any [<!ENTITY a "a">]>{parts[part]}'.encode(encoding)
    assert audit(parts).is_refused("XML entities")
