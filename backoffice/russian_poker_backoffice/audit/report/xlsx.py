"""The report as a workbook, which has in full every list that the other formats cut short."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from heapq import merge
from itertools import chain, count, islice
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, NamedTuple, TypeAlias

import xlsxwriter

from russian_poker.batches.summary import Currency
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Amount, format_money
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, say, say_as
from russian_poker.labels import calls_it_a_gaming_day
from russian_poker.rendering.formatters import TextFormatter
from russian_poker.statements.names import label_name
from russian_poker_backoffice.audit.report import decisions, findings, sentences
from russian_poker_backoffice.audit.report.columns import (
    COLUMNS,
    MONEY_WIDTH,
    WORKBOOK_COLUMNS,
    Cell,
    amount_cell,
    label_column,
    time_cell,
)
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.names import KINDS, causes_name, month_name, value_name
from russian_poker_backoffice.audit.report.rounds import DEALER
from russian_poker_backoffice.audit.summary import Tally
from russian_poker_backoffice.names import sort_key

Row: TypeAlias = Sequence[Cell | float]  # A float is a rate.
Heading: TypeAlias = tuple[Value, int]  # A column's title and its width.

_MOST_ROWS = 1_048_575  # Below the heading.
_MOST_DIGITS = 15
_MOST_CHARACTERS = 32_767
_DEALER: Heading = say("Dealer"), 34
_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)  # So that the same audit gives the same bytes.
_STYLES = {
    "heading": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"},
    "text": {"num_format": "@"},
    "rate": {"num_format": "0.0%"},
    "amount": {"num_format": "#,##0.00######"},
    "long_amount": {"num_format": "@", "align": "right", "font_color": "#B3202A"},
}


class ReportTable(NamedTuple):
    """One sheet of the workbook."""

    name: Value
    headings: Sequence[Heading]
    rows: Iterable[Row]


def sheets_of(report: LogReport) -> list[ReportTable]:
    sheets = [_boxes(report), _players(report), _findings(report), _groups(report)]
    by_dealer = [
        sheet for sheet in (_dealers_causes(report), _dealers_months(report)) if sheet.rows
    ]
    return [*sheets, _sources(report), *by_dealer, *_costs(report)]


def write_workbook(stream: IO[bytes], sheets: Iterable[ReportTable], lang: str) -> None:
    """Writes the sheets a row at a time. Text stays text, and no amount is rounded."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, TemporaryFile() as copy:
        book = xlsxwriter.Workbook(
            copy, {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        )
        book.set_properties({"author": "russian-poker", "created": _NO_DATE})
        writer = _Writer(book, TextFormatter.of(lang))
        for sheet in sheets:
            writer.add(sheet)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OSError(str(error)) from None
        copy.seek(0)
        copyfileobj(copy, stream)


def _boxes(report: LogReport) -> ReportTable:
    columns = [COLUMNS[name] for name in WORKBOOK_COLUMNS]
    columns += [label_column(it, _label_name(it, report)) for it in sorted(report.labels_at_issue)]
    columns.append(COLUMNS["detail"])
    unchecked = (it for it in report.unchecked.by_key() if it.box.verdict is BoxVerdict.UNCHECKED)
    boxes = merge(report.at_issue.by_key(), unchecked, key=lambda it: it.round.moment.sort_key)
    rows = ([column.value(each, report) for column in columns] for each in boxes)
    return ReportTable(say("Boxes"), [(it.heading, it.width) for it in columns], rows)


def _players(report: LogReport) -> ReportTable:
    headings = [
        (say("Player"), 40),
        *_headings("currency"),
        *_money(say("Owed to the player"), say("Owed to the house")),
        *_headings("irregular_underpaid", "irregular_overpaid"),
        *_money(say("Of which in conflict, to the player")),
        *_money(say("Of which in conflict, to the house")),
    ]
    rows = (
        [name, currency, *map(Amount, [*sums, in_conflict.to_player, in_conflict.to_house])]
        for name, currency, sums, in_conflict in report.debts
    )
    return ReportTable(say("Players"), headings, rows)


def _findings(report: LogReport) -> ReportTable:
    headings = [
        (say("Finding"), 10),
        (say("Who"), 34),
        *_headings("time", "table", "round_id", "box", "player"),
        (say("What happened"), 26),
        *_headings("currency"),
        *_money(say("Amount")),
        *_headings("cause", "file", "line"),
        _DEALER,
    ]
    rows = (
        [
            finding.number,
            findings.title(finding),
            time_cell(each.round),
            each.round.label("table"),
            each.round.round_id,
            each.box,
            each.player,
            KINDS[each.kind],
            each.round.currency,
            Amount(each.amount),
            causes_name(each.causes) if each.causes else None,
            *each.place,
            each.round.label(DEALER),
        ]
        for finding in report.findings
        for each in finding.boxes_to_check()
    )
    return ReportTable(say("Rounds to check"), headings, rows)


def _groups(report: LogReport) -> ReportTable:
    headings = [
        (say("Grouped by"), 14),
        (say("Who"), 20),
        *_headings("currency"),
        (say("Rounds"), 10),
        (say_as("a column of counts", "Mispaid"), 11),
        *_money(say("Staked"), say("Underpaid"), say("Overpaid")),
        *_money(say("House's result, as due"), say("House's result, as paid")),
        *_money(say("Swing of chance")),
    ]
    audits = report.summary.audits
    everyone: list[tuple[Value, Cell, Currency, Tally]] = [
        (say("All"), None, *each) for each in sentences.currencies(report.summary)
    ]
    groups = (
        (Capitalized(_label_name(key, report)), value_name(key, value), currency, tally)
        for key, tallies in audits.by_key().items()
        for (currency, value), tally in sorted(
            tallies.items(), key=lambda each: sort_key(each[0][1])
        )
    )
    rows: Iterator[Row] = (
        [
            key,
            value,
            currency,
            own.rounds,
            own.mispaid_rounds,
            *map(Amount, [own.staked, own.underpaid, own.overpaid, own.house_due, own.house_paid]),
            amount_cell(own.swing),
        ]
        for key, value, currency, own in chain(everyone, groups)
    )
    return ReportTable(say("Groups"), headings, rows)


def _dealers_causes(report: LogReport) -> ReportTable:
    headings = [
        _DEALER,
        (say("Cause"), 50),
        (say("Boxes"), 10),
        *_headings("currency", "underpaid", "overpaid"),
    ]
    rows: list[Row] = [
        [
            dealer,
            causes_name(causes),
            it.mispaid_boxes,
            currency,
            Amount(it.underpaid),
            Amount(it.overpaid),
        ]
        for dealer, currency, causes, it in report.dealers.causes()
    ]
    return ReportTable(sentences.CAUSES_BY_DEALER, headings, rows)


def _dealers_months(report: LogReport) -> ReportTable:
    headings = [_DEALER, (say("Month"), 10), (say("Rounds"), 10)]
    headings += [(say_as("a column of counts", "Mispaid"), 11), (say("Rate"), 10)]
    rows: list[Row] = [
        [dealer, month_name(month), rounds, mispaid, mispaid / rounds]
        for dealer, month, (mispaid, rounds) in report.dealers.months()
    ]
    return ReportTable(sentences.MONTHS_BY_DEALER, headings, rows)


def _costs(report: LogReport) -> Iterator[ReportTable]:
    if costs := decisions.costs(report.summary, None):
        headings = [(each, 22) for each in [*decisions.HEADINGS, say("Remark")]]
        rows: list[Row] = [
            [it.player, it.boxes, it.unseen, it.share, it.remark] for it in costs.players
        ]
        yield ReportTable(decisions.TITLE, headings, rows)


def _sources(report: LogReport) -> ReportTable:
    summary = report.summary
    about = [report.profile.house, *sentences.warnings(report)]
    about += [report.period.describe(), sentences.rounds_read(summary), *sentences.caveats(summary)]
    about += [*sentences.options_in_words(report), *decisions.not_looked_for(summary)]
    rows: list[Row] = [[None, each] for each in about if each]
    rows += [[sentences.LOOKALIKES, each] for each in sentences.lookalikes(report, None)]
    for name, digest, notes, warnings, passed_over in chain(
        sentences.file_sources(report, in_full=True), sentences.ruleset_sources(report)
    ):
        rows += [[name, each] for each in [*warnings, digest, *notes, *passed_over] if each]
    heading, options = sentences.options(report)
    long_amounts = say(
        "An amount of more than 15 digits, which Excel would round, is red text that sums skip."
    )
    closing = sentences.DIGESTS_ARE, sentences.BLIND_SPOTS, sentences.MADE_BY, long_amounts
    rows += [[None, each] for each in closing]
    technical: list[Value] = [*sentences.columns_as_fields(report), heading, *options]
    rows += [[sentences.TECHNICAL, each] for each in technical]
    return ReportTable(say("What was read"), [(say("Source"), 55), (say("Explanation"), 150)], rows)


def _label_name(label: str, report: LogReport) -> Value:
    """Returns a label's name. A date is a gaming day if its header or `day_starts` says so."""
    columns = (column for file in report.inputs for column in file.reading_notes.columns)
    by_header = any(calls_it_a_gaming_day(it.header) for it in columns if it.name == label)
    has_its_own_label = any(map(calls_it_a_gaming_day, report.labels | report.labels_at_issue))
    by_profile = report.profile.day_starts and not has_its_own_label
    return label_name("gaming_day" if label == "date" and (by_header or by_profile) else label)


def _headings(*names: str) -> list[Heading]:
    """Returns the headings of columns that a sheet shares with the sheet of boxes."""
    return [(COLUMNS[name].heading, COLUMNS[name].width) for name in names]


def _money(*titles: Value) -> list[Heading]:
    return [(title, MONEY_WIDTH) for title in titles]


class _Writer:
    def __init__(self, book: Any, formatter: TextFormatter) -> None:
        self._book, self._formatter = book, formatter
        day = formatter(say_as("a date", "{year}-{month}-{day}", year="yyyy", month="mm", day="dd"))
        dates = {"day": day, "time": f"{day} hh:mm:ss"}
        styles = _STYLES | {name: {"num_format": it, "align": "left"} for name, it in dates.items()}
        self._styles = {name: book.add_format(style) for name, style in styles.items()}

    def add(self, sheet: ReportTable) -> None:
        """Writes a sheet. Rows beyond Excel's limit go on to another."""
        rows, name = iter(sheet.rows), self._formatter(sheet.name)
        for part in count(1):
            worksheet = self._book.add_worksheet(name if part == 1 else f"{name} {part}")
            worksheet.freeze_panes(1, 0)
            for column, (heading, width) in enumerate(sheet.headings):
                worksheet.set_column(column, column, width)
                self._text(worksheet, 0, column, self._formatter(heading), "heading")
            row = 0
            for row, cells in enumerate(islice(rows, _MOST_ROWS), 1):
                for column, cell in enumerate(cells):
                    self._cell(worksheet, row, column, cell)
            worksheet.autofilter(0, 0, row, len(sheet.headings) - 1)
            if (following := next(rows, None)) is None:
                return
            rows = chain([following], rows)

    def _cell(self, worksheet: Any, row: int, column: int, cell: Cell | float) -> None:
        if isinstance(cell, Amount):
            digits = format_money(cell.money)
            if len(digits.replace(".", "").strip("-0")) <= _MOST_DIGITS:
                worksheet.write_number(row, column, Decimal(digits), self._styles["amount"])
            else:
                self._text(worksheet, row, column, self._formatter(cell), "long_amount")
        elif isinstance(cell, date):
            style = "time" if isinstance(cell, datetime) else "day"
            worksheet.write_datetime(row, column, cell, self._styles[style])
        elif isinstance(cell, float):
            worksheet.write_number(row, column, cell, self._styles["rate"])
        elif isinstance(cell, int):
            worksheet.write_number(row, column, cell)
        elif cell:
            self._text(worksheet, row, column, self._formatter(cell), "text")

    def _text(self, worksheet: Any, row: int, column: int, text: str, style: str) -> None:
        if len(text) > _MOST_CHARACTERS:
            text = f"{text[: _MOST_CHARACTERS - 3]}..."
        if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
            worksheet.write_rich_string(
                row, column, text[0], text[1], text[2:], self._styles[style]
            )
        else:
            worksheet.write_string(row, column, text, self._styles[style])
