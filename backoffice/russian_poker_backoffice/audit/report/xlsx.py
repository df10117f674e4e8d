"""The sheets of the workbook, which has in full every list that a report cuts."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from heapq import merge
from itertools import chain, count, islice
from shutil import copyfileobj
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, NamedTuple, TypeAlias

import xlsxwriter

from russian_poker.batches.totals import Currency, Tally, causes_of
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Amount, Money, format_money
from russian_poker.game.names import MEASURE_NAMES
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Capitalized, say, say_as
from russian_poker.labels import sort_key
from russian_poker.rendering.formatters import Beside, TextFormatter
from russian_poker.statements.names import label_name
from russian_poker_backoffice.audit.report import findings as leads
from russian_poker_backoffice.audit.report import sentences
from russian_poker_backoffice.audit.report import sentences as sources
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.people import Sums
from russian_poker_backoffice.audit.report.rounds import (
    IN_CONFLICT,
    KINDS,
    UNNAMED,
    BoxReport,
    RoundFacts,
    causes_name,
)

# MERGED sheets: The sheets of the workbook, which has in full every list that a report cuts.

Cell: TypeAlias = Value | date | None
Row: TypeAlias = Sequence[Cell]
Column: TypeAlias = tuple[Value, int]  # Its heading and its width.

_FIRST_DAY = date(1900, 3, 1)  # Spreadsheet programs disagree about earlier ones.
_MONEY = 21  # Room for billions, since a number that does not fit is shown as ###.
_PLAYER, _CURRENCY = (say("Player"), 18), (say("Currency"), 10)
_BOX = [(say("Time"), 20), (say("Table"), 9), (say("Round"), 20), (say("Box"), 7), _PLAYER]
_PLACE = [(say("File"), 24), (say("Row"), 9)]
_MISPAID = [(say("Underpaid"), _MONEY), (say("Overpaid"), _MONEY)]
_IRREGULAR = [(say("Irregular, underpaid"), _MONEY), (say("Irregular, overpaid"), _MONEY)]


class ReportTable(NamedTuple):
    name: Value
    columns: Sequence[Column]
    rows: Iterable[Row]


def sheets_of(report: LogReport) -> list[ReportTable]:
    return [_boxes(report), _players(report), _findings(report), _groups(report), _sources(report)]


def _boxes(report: LogReport) -> ReportTable:
    labels = sorted(report.labels_at_issue)
    columns: list[Column] = [*_BOX, (say("Verdict"), 15), _CURRENCY, (say("Recorded as"), 14)]
    columns += [(say("Recorded"), _MONEY), (say("Due"), _MONEY), *_MISPAID, *_IRREGULAR]
    columns += [(say("Unverified"), _MONEY), (say("Cause"), 28), (Capitalized(IN_CONFLICT), 12)]
    columns += [*_PLACE, *((label_name(label), 14) for label in labels), (say("Explanation"), 100)]

    def row(each: BoxReport) -> Row:
        place, round, box = each
        recorded = box.recorded
        reasons = [detail for _, detail in box.reasons]
        return [
            *_box(round, box.box, each.player),
            KINDS[box.verdict],
            round.currency,
            MEASURE_NAMES[recorded.measure] if recorded else None,
            _amount(recorded.amount if recorded else None),
            _amount(box.expected),
            *(_amount(amount or None) for amount in (*Sums.of(box), box.unverified)),
            causes_name(causes_of(box)) if box.difference else None,
            say("Yes") if round.number in report.in_conflict else None,
            *place,
            *map(round.labels.get, labels),
            Beside([*reasons, *sentences.due_if(box)]) if reasons else None,
        ]

    unchecked = (it for it in report.unchecked.by_key() if it.box.verdict is BoxVerdict.UNCHECKED)
    boxes = merge(report.at_issue.by_key(), unchecked, key=lambda it: it.round.moment.sort_key)
    return ReportTable(say("Boxes"), columns, map(row, boxes))


def _players(report: LogReport) -> ReportTable:
    columns = [(say("Player"), 40), _CURRENCY, (say("Owed to the player"), _MONEY)]
    columns += [(say("Owed to the house"), _MONEY), *_IRREGULAR]
    columns += [(say("Of which in conflict, to the player"), _MONEY)]
    columns += [(say("Of which in conflict, to the house"), _MONEY)]
    rows = (
        [name, currency, *map(Amount, [*sums, in_conflict.to_player, in_conflict.to_house])]
        for name, currency, sums, in_conflict in report.debts
    )
    return ReportTable(say("Players"), columns, rows)


def _findings(report: LogReport) -> ReportTable:
    columns = [(say("Finding"), 10), (say("Who"), 34), *_BOX, (say("What happened"), 26), _CURRENCY]
    columns += [(say("Amount"), _MONEY), (say("Cause"), 28), *_PLACE]
    rows = (
        [
            finding.number,
            leads.title(finding),
            *_box(each.round, each.box, each.player),
            KINDS[each.kind],
            each.round.currency,
            Amount(each.amount),
            causes_name(each.causes) if each.causes else None,
            *each.place,
        ]
        for finding in report.findings
        for each in finding.exhibits()
    )
    return ReportTable(say("Rounds to check"), columns, rows)


def _groups(report: LogReport) -> ReportTable:
    columns = [(say("Grouped by"), 14), (say("Who"), 20), _CURRENCY, (say("Rounds"), 10)]
    columns += [(say_as("a column of counts", "Mispaid"), 11), (say("Staked"), _MONEY), *_MISPAID]
    columns += [(say("House's result, as due"), _MONEY), (say("House's result, as paid"), _MONEY)]
    columns += [(say("Swing of chance"), _MONEY)]
    audits = report.summary.audits
    everyone: list[tuple[Value, Cell, Currency, Tally]] = [
        (say("All"), None, *each) for each in sentences.currencies(report.summary)
    ]
    groups = (
        (Capitalized(label_name(key)), UNNAMED if value is None else value, currency, tally)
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
            _amount(own.swing),
        ]
        for key, value, currency, own in chain(everyone, groups)
    )
    return ReportTable(say("Groups"), columns, rows)


def _sources(report: LogReport) -> ReportTable:
    summary = report.summary
    about = [*sentences.doubts(report), report.period.said(), sentences.rounds_read(summary)]
    rows: list[Row] = [[None, each] for each in [*about, *sentences.caveats(summary)] if each]
    rows += [[sentences.LOOKALIKES, each] for each in sentences.lookalikes(report, None)]
    for name, digest, notes, warnings, passed_over in chain(
        sources.files(report, in_full=True), sources.rulesets(report)
    ):
        rows += [[name, each] for each in [*warnings, digest, *notes, *passed_over] if each]
    heading, options = sources.options(report)
    long_amounts = say(
        "An amount of more than 15 digits, which Excel would round, is red text that sums skip."
    )
    closing: list[Value] = [heading, *options, sources.BLIND_SPOTS, sources.MADE_BY, long_amounts]
    rows += [[None, each] for each in closing]
    return ReportTable(say("What was read"), [(say("Source"), 30), (say("Explanation"), 150)], rows)


def _box(round: RoundFacts, box: int, player: str | None) -> Row:
    return _time(round), round.label("table"), round.round_id, box, player


def _time(round: RoundFacts) -> Cell:
    """Returns a date cell, or words where that would drop or misstate what the log gives."""
    moment = round.moment
    if isinstance(moment.date, str) or moment.date < _FIRST_DAY or moment.is_gaming_day:
        return round.when
    return moment.at or (round.when if moment.time else moment.date)


def _amount(money: Money | None) -> Amount | None:
    return None if money is None else Amount(money)


# MERGED workbook: Writes tables as a workbook, a row at a time. Text stays text, and no amount i

_MOST_ROWS = 1_048_575  # Below the heading.
_MOST_DIGITS = 15
_MOST_CHARACTERS = 32_767
_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)  # So that the same audit gives the same bytes.
_STYLES = {
    "heading": {"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"},
    "text": {"num_format": "@"},
    "day": {"num_format": "yyyy-mm-dd", "align": "left"},
    "time": {"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"},
    "amount": {"num_format": "#,##0.00######"},
    "long_amount": {"num_format": "@", "align": "right", "font_color": "#B3202A"},
}


def write_workbook(stream: IO[bytes], sheets: Iterable[ReportTable], lang: str) -> None:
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


class _Writer:
    def __init__(self, book: Any, formatter: TextFormatter) -> None:
        self._book, self._formatter = book, formatter
        self._styles = {name: book.add_format(style) for name, style in _STYLES.items()}

    def add(self, sheet: ReportTable) -> None:
        """Rows beyond Excel's limit go on to another sheet."""
        rows, name = iter(sheet.rows), self._formatter(sheet.name)
        for part in count(1):
            page = self._book.add_worksheet(name if part == 1 else f"{name} {part}")
            page.freeze_panes(1, 0)
            for column, (heading, width) in enumerate(sheet.columns):
                page.set_column(column, column, width)
                self._text(page, 0, column, self._formatter(heading), "heading")
            row = 0
            for row, cells in enumerate(islice(rows, _MOST_ROWS), 1):
                for column, cell in enumerate(cells):
                    self._cell(page, row, column, cell)
            page.autofilter(0, 0, row, len(sheet.columns) - 1)
            if (following := next(rows, None)) is None:
                return
            rows = chain([following], rows)

    def _cell(self, page: Any, row: int, column: int, cell: Cell) -> None:
        if isinstance(cell, Amount):
            digits = format_money(cell.money)
            if len(digits.replace(".", "").strip("-0")) <= _MOST_DIGITS:
                page.write_number(row, column, Decimal(digits), self._styles["amount"])
            else:
                self._text(page, row, column, self._formatter(cell), "long_amount")
        elif isinstance(cell, date):
            style = "time" if isinstance(cell, datetime) else "day"
            page.write_datetime(row, column, cell, self._styles[style])
        elif isinstance(cell, int):
            page.write_number(row, column, cell)
        elif cell:
            self._text(page, row, column, self._formatter(cell), "text")

    def _text(self, page: Any, row: int, column: int, text: str, style: str) -> None:
        if len(text) > _MOST_CHARACTERS:
            text = f"{text[: _MOST_CHARACTERS - 3]}..."
        if text.startswith("<r>"):  # XlsxWriter would take it for markup of its own.
            page.write_rich_string(row, column, text[0], text[1], text[2:], self._styles[style])
        else:
            page.write_string(row, column, text, self._styles[style])
