"""Discrepancies as CSV: a row for each mispaid or irregular box, and a column for each label."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import IO

from russian_poker.game.money import Amount, format_money
from russian_poker.i18n.escaping import printable
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker_backoffice.audit.report.columns import COLUMNS, CSV_COLUMNS, Cell, label_column
from russian_poker_backoffice.audit.report.log import LogReport

_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def write_csv(stream: IO[bytes], report: LogReport, lang: str = ENGLISH) -> None:
    """Writes the file. Only `detail` follows the language, since programs read the rest."""
    labels, formatter = sorted(report.labels_at_issue), Formatter.of(lang)
    columns = [*(COLUMNS[name] for name in CSV_COLUMNS), *map(label_column, labels)]
    values = [column.csv_value or column.value for column in columns]
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))  # Excel needs the byte order mark.
    writer.writerow([*CSV_COLUMNS, *_label_headings(labels)])
    for each in report.at_issue.by_key():
        writer.writerow([_field(value(each, report), formatter) for value in values])


def _label_headings(labels: Sequence[str]) -> Iterator[str]:
    """Yields a heading for each label, with a prefix where another column has that heading."""
    taken = {*CSV_COLUMNS}
    for heading in map(_text, labels):
        while heading in taken:
            heading = f"label_{heading}"
        taken.add(heading)
        yield heading


def _field(cell: Cell, formatter: Formatter) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return _text(cell)
    if isinstance(cell, Amount):
        return format_money(cell.money)
    if isinstance(cell, bool):
        return "true" if cell else "false"
    return str(cell) if isinstance(cell, int | date) else _text(formatter(cell))


def _text(text: str) -> str:
    """Returns the text with an apostrophe wherever a spreadsheet would start a formula.

    That includes after a semicolon, which starts a cell in some locales.
    """
    return _FORMULA.sub("'", printable(text))
