"""Discrepancies as CSV: a row for each mispaid or irregular box, and a column for each label."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from typing import IO

from russian_poker.game.money import Money, format_money
from russian_poker.i18n.escaping import printable
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.rounds import BoxReport
from russian_poker_backoffice.audit.screens import value_of

_COLUMNS = (
    *("file", "line", "round_id", "group", "labels", "box", "player", "verdict", "currency"),
    *("measure", "recorded", "expected", "difference", "stakes_checked", "causes", "detail"),
    *("round_digest", "irregular_overpaid", "unverified", "cause", "irregular_underpaid"),
    "in_conflict",
)
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def write_csv(stream: IO[bytes], report: LogReport, lang: str = ENGLISH) -> None:
    """Only `detail` follows the language, since programs read the rest."""
    names, formatter = sorted(report.labels_at_issue), Formatter.of(lang)
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))  # Excel needs the byte order mark.
    writer.writerow([*_COLUMNS, *_headings(names)])
    for each in report.at_issue.by_key():
        labels = [_text(each.round.labels.get(name)) for name in names]
        writer.writerow([*_cells(each, report, formatter), *labels])


def _headings(labels: Sequence[str]) -> Iterator[str]:
    """A program that reads by heading must not get a label in place of one of our columns."""
    taken = {*_COLUMNS}
    for heading in map(_text, labels):
        while heading in taken:
            heading = f"label_{heading}"
        taken.add(heading)
        yield heading


def _cells(each: BoxReport, report: LogReport, formatter: Formatter) -> list[str]:
    place, round, box = each
    recorded, by = box.recorded, report.summary.by
    return [
        _text(place.file),
        str(place.line),
        _text(round.round_id),
        _text(value_of(by[0], round.labels, box.player) if by else None),
        _text(" ".join(f"{name}={value}" for name, value in round.labels.items())),
        str(box.box),
        _text(box.player),
        box.verdict.value,
        _text(round.currency),
        recorded.measure if recorded else "",
        _figure(recorded.amount if recorded else None),
        _figure(box.expected),
        _figure(box.difference),
        str(box.stakes_checked).lower(),
        " ".join(box.codes),
        _text(" ".join(formatter(detail) for _, detail in box.reasons)),
        round.digest,
        _figure(None if box.difference else box.irregular_overpaid),
        _figure(None if box.difference else box.unverified),
        box.judgement.cause if box.difference else "",
        _figure(None if box.difference else box.irregular_underpaid),
        str(round.number in report.in_conflict).lower(),
    ]


def _figure(amount: Money | None) -> str:
    return "" if amount is None else format_money(amount)


def _text(text: str | None) -> str:
    """An apostrophe stops a formula. In some locales a semicolon starts a cell too."""
    return _FORMULA.sub("'", printable(text or ""))
