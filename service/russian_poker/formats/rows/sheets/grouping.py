"""Brings the rows of each round together. They wait on disk, so a sheet can be of any size."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from typing import TypeAlias

import msgspec

from russian_poker.formats.documents.codec import encode
from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.logs.reader import RoundText
from russian_poker.formats.rows.cells import BLANKS
from russian_poker.formats.rows.document import dealt
from russian_poker.formats.rows.sheets.header import Sheet
from russian_poker.formats.rows.sheets.layout import Layout

NumberedRow: TypeAlias = tuple[int, list[str]]
# A round's text is the JSON of its rows, and of the numbers of rows that may or may not be its own.
read_rows = msgspec.json.Decoder(tuple[list[NumberedRow], list[int]]).decode

_MOST_MEBIBYTES_FOR_AN_ID = 16
_MOST_STRAYS_NAMED = 5
# A row of totals may sum the box numbers too, or have its title in their column.
_TOTAL = re.compile(r"\s*(?:(?:grand |sub-?)?totals?|итого|всего)\W*$", re.IGNORECASE)


def rows_of_boxes(sheet: Sheet, layout: Layout) -> Iterator[NumberedRow]:
    """Leaves out totals, blank rows, and the header where a new page or file repeats it."""
    header, width = sheet.header.cells, len(layout.headers)
    round_id, box = layout.fields["round_id"], layout.fields["box"]
    cards = layout.fields.get("cards", box)
    for number, cells in enumerate(sheet.rows, sheet.header.row + 1):
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        if cells[cards].strip() in BLANKS and (
            cells[box].strip() in BLANKS
            or _TOTAL.match(cells[round_id])
            or _TOTAL.match(cells[box])
        ):
            continue
        if cells != header:
            yield number, cells


class RowStore:
    def __init__(self, database: sqlite3.Connection, layout: Layout) -> None:
        self._database = database
        self._round_id = layout.fields["round_id"]
        self._dealer_cards = layout.fields.get("dealer_cards")
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_MEBIBYTES_FOR_AN_ID * 2**20)
        database.execute("CREATE TABLE runs (round_id, first_row, dealer_cards, rows)")

    def add(self, rows: Iterable[NumberedRow]) -> None:
        self._database.executemany("INSERT INTO runs VALUES (?, ?, ?, ?)", self._runs(rows))

    def _runs(self, rows: Iterable[NumberedRow]) -> Iterator[tuple[str | int, int, str, bytes]]:
        """Neighbours with one id are stored as one. A row with no id stands alone."""
        id_at, dealer_at = self._round_id, self._dealer_cards
        for round_id, group in groupby(rows, lambda row: row[1][id_at].strip() or row[0]):
            run = [*group]
            hands = () if dealer_at is None else {cells[dealer_at] for _, cells in run}
            yield round_id, run[0][0], "|".join(hands), encode(run)[1:-1]

    def rounds(self) -> Iterator[RoundText]:
        """In the order in which their ids first come."""
        for first_row, hands, rows in self._database.execute(
            "SELECT min(first_row), group_concat(dealer_cards, '|'), group_concat(rows)"
            " FROM runs GROUP BY round_id ORDER BY 1"
        ):
            text = f"[[{rows}],[]]"
            if self._dealer_cards is not None and len({*hands.split("|")} - BLANKS) > 1:
                yield from _by_dealer_cards(sorted(read_rows(text)[0]), self._dealer_cards)
            else:
                yield RoundText(first_row, text)


@contextmanager
def row_store(layout: Layout) -> Iterator[RowStore]:
    try:
        with closing(sqlite3.connect("")) as database:  # With no name, it is a temporary file.
            yield RowStore(database, layout)
    except sqlite3.DataError:
        detail = f"The rows of one round_id come to more than {_MOST_MEBIBYTES_FOR_AN_ID} MiB."
        raise Problem(TOO_LARGE, f"{detail} Is that the right column? See --column.") from None
    except sqlite3.OperationalError as error:
        detail = f"The rows cannot be kept in a temporary file: {error}."
        raise Problem(TOO_LARGE, f"{detail} Set TMPDIR to a folder with room.") from None


def _by_dealer_cards(rows: list[NumberedRow], column: int) -> Iterator[RoundText]:
    """One id can name several rounds, as when ids start again each day."""
    rounds: defaultdict[object, list[NumberedRow]] = defaultdict(list)
    for row in rows:
        text = row[1][column].strip()
        rounds[None if text in BLANKS else dealt(text)].append(row)
    strays = [number for number, _ in rounds.pop(None, [])[:_MOST_STRAYS_NAMED]]
    found = [(own, strays) for own in rounds.values()] if len(rounds) > 1 else [(rows, [])]
    for own, doubtful in found:
        yield RoundText(own[0][0], encode((own, doubtful)).decode())
