"""Discrepancies as CSV: a row for each mispaid or irregular box, and a column for each label."""

import csv
import pickle
import re
from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import Self, TextIO

from russian_poker.engine.summary.log import LogSummary
from russian_poker.game.money import Money, format_money
from russian_poker.papers.reports.rounds import BoxReport
from russian_poker.words.languages import ENGLISH
from russian_poker.words.text import printable
from russian_poker.words.voice import Voice

_COLUMNS = (
    *("file", "line", "round_id", "group", "labels", "box", "player", "verdict", "currency"),
    *("measure", "recorded", "expected", "difference", "stakes_checked", "causes", "detail"),
    *("round_digest", "irregular_overpaid", "unverified", "cause"),
)
_MOST_LABEL_COLUMNS = 200  # Any others are still in `labels`.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')


class Spreadsheet:
    """Rows wait in a temporary file, since labels and causes are known only at the log's end."""

    def __init__(self, lang: str = ENGLISH) -> None:
        self._voice = Voice.of(lang)  # Of `detail` alone: programs read the rest.

    def __enter__(self) -> Self:
        self._waiting = TemporaryFile()
        self._rows = 0
        self._labels: set[str] = set()
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.close()

    def add(self, each: BoxReport, by: Sequence[str]) -> None:
        causes = each.box.codes if each.box.difference else None
        pickle.dump((_cells(each, by, self._voice), causes, each.round.labels), self._waiting)
        self._rows += 1
        if len(self._labels) < _MOST_LABEL_COLUMNS:
            self._labels.update(each.round.labels)

    def write(self, stream: TextIO, summary: LogSummary) -> None:
        names = sorted(self._labels)
        writer = csv.writer(stream)
        writer.writerow([*_COLUMNS, *_headings(names)])
        self._waiting.seek(0)
        for _ in range(self._rows):
            cells, causes, labels = pickle.load(self._waiting)
            cause = "" if causes is None else summary.audits.likeliest(causes)
            writer.writerow([*cells, cause, *(_text(labels.get(name)) for name in names)])


def _headings(labels: Sequence[str]) -> Iterator[str]:
    """A program that reads by heading must not get a label in place of one of our columns."""
    taken = {*_COLUMNS}
    for heading in map(_text, labels):
        while heading in taken:
            heading = f"label_{heading}"
        taken.add(heading)
        yield heading


def _cells(each: BoxReport, by: Sequence[str], voice: Voice) -> list[str]:
    place, round, box = each
    recorded = box.recorded
    return [
        _text(place.file),
        str(place.line),
        _text(round.round_id),
        _text(round.value_of(by[0], box) if by else None),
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
        _text(" ".join(voice(detail) for _, detail in box.reasons)),
        round.digest,
        _figure(None if box.difference else box.irregular_overpaid),
        _figure(None if box.difference else box.unverified),
    ]


def _figure(amount: Money | None) -> str:
    return "" if amount is None else format_money(amount)


def _text(text: str | None) -> str:
    """An apostrophe stops a formula. In some locales a semicolon starts a cell too."""
    return _FORMULA.sub("'", printable(text or ""))
