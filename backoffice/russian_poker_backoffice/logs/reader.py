"""Reads the rounds of a log's files, whether they are JSON or spreadsheets."""

import os
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from russian_poker.batches.reader import RoundText, in_groups, read_rounds
from russian_poker.documents.answers import Operation
from russian_poker.documents.problems import MALFORMED, Problem
from russian_poker.i18n.message import say
from russian_poker_backoffice.logs.files import Content, content_of, is_json, sheets_of
from russian_poker_backoffice.logs.notes import ReadingNotes, unreadable
from russian_poker_backoffice.logs.profile import Profile
from russian_poker_backoffice.logs.spreadsheets.currencies import MarksInTotals
from russian_poker_backoffice.logs.spreadsheets.export import Export, full_disk_explained
from russian_poker_backoffice.logs.spreadsheets.sheet import Layout

# About how much of the time goes on reading a sheet, before any round can be answered.
_READING_TEXT, _READING_A_WORKBOOK = 0.2, 0.45


class SomeRounds(NamedTuple):
    """The next rounds of a file. There are none while a sheet's rows are still being gathered."""

    rounds: list[RoundText]
    share_done: float
    layout: Layout | None = None  # If they are rows of a sheet.


class LogReader:
    def __init__(self, profile: Profile, operation: Operation) -> None:
        self._profile, self._operation = profile, operation
        self._marks = MarksInTotals()

    def read(self, file: IO[bytes], name: str, notes: ReadingNotes) -> Iterator[SomeRounds]:
        """Yields the rounds of one file, some at a time.

        Raises a `Problem` where it can read no further, or at the end if it missed anything.
        """
        has_rounds = False
        with content_of(file) as content:
            read = self._json if is_json(name, content) else self._spreadsheet
            for some in read(content, file, notes):
                has_rounds = has_rounds or bool(some.rounds)
                yield some
        if not has_rounds:
            raise Problem(MALFORMED, say("There is no round in this file."))

    def _json(self, content: Content, file: IO[bytes], _: ReadingNotes) -> Iterator[SomeRounds]:
        for rounds in _in_groups(read_rounds(content.stream.read, self._profile.encoding)):
            yield SomeRounds(rounds, _share_read(file))

    def _spreadsheet(
        self, content: Content, file: IO[bytes], notes: ReadingNotes
    ) -> Iterator[SomeRounds]:
        export = Export(self._profile, self._operation, notes)
        with full_disk_explained():
            with sheets_of(content, self._profile) as (sheets, workbook):
                reading = _READING_A_WORKBOOK if workbook else _READING_TEXT
                for _ in export.gather(sheets):
                    yield SomeRounds([], reading * _share_read(workbook or file))
            layout = export.layout(self._marks)
            for rounds in _in_groups(export.texts()):
                yield SomeRounds(rounds, reading + (1 - reading) * export.share_given, layout)
        if export.unread:
            raise unreadable(export.unread)


def _in_groups(rounds: Iterable[RoundText]) -> Iterator[list[RoundText]]:
    return in_groups(rounds, most_rounds=400, most_characters=1024 * 1024)


def _share_read(file: IO[bytes]) -> float:
    size = file.seekable() and os.fstat(file.fileno()).st_size
    return file.tell() / size if size else 0
