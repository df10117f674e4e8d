"""Brings the rows of each id together. They wait on disk, so a file can be of any size."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from operator import attrgetter

import msgspec

from russian_poker.formats.documents.codec import encode
from russian_poker.formats.documents.problems import TOO_LARGE, Problem
from russian_poker.formats.names import read_round_id
from russian_poker.formats.rows.box_row import BoxRow
from russian_poker.words.message import say

_MOST_MEBIBYTES_FOR_AN_ID = 16

_IN_FILE_ORDER = attrgetter("heading", "number")
_decode = msgspec.json.Decoder(list[BoxRow]).decode


class RowStore:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._rows = self._given = 0
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_MEBIBYTES_FOR_AN_ID * 2**20)
        database.execute("CREATE TABLE runs (round_id, rows)")

    def add(self, rows: Sequence[BoxRow]) -> None:
        """Neighbours with one id are stored as one."""
        self._rows += len(rows)
        runs = ((round_id, encode([*run])[1:-1]) for round_id, run in groupby(rows, _id_of))
        self._database.executemany("INSERT INTO runs VALUES (?, ?)", runs)

    def by_id(self) -> Iterator[list[BoxRow]]:
        """In the order in which the ids first come."""
        self._given = 0
        for _, text in self._database.execute(
            "SELECT min(rowid), group_concat(rows) FROM runs GROUP BY round_id ORDER BY 1"
        ):
            rows = _decode(f"[{text}]")
            self._given += len(rows)
            yield sorted(rows, key=_IN_FILE_ORDER)

    @property
    def share_given(self) -> float:
        return self._given / self._rows


def _id_of(row: BoxRow) -> str | int:
    """A row with none stands alone."""
    return read_round_id(row.round.get("round_id")) or (row.heading << 40) + row.number


@contextmanager
def row_store() -> Iterator[RowStore]:
    try:
        with closing(sqlite3.connect("")) as database:  # With no name, it is a temporary file.
            yield RowStore(database)
    except sqlite3.DataError:
        too_many = say(
            "The rows of one round_id come to more than {most} MiB. "
            "Is that the right column? See --column.",
            most=_MOST_MEBIBYTES_FOR_AN_ID,
        )
        raise Problem(TOO_LARGE, too_many) from None
    except sqlite3.OperationalError as error:
        no_room = say(
            "The rows cannot be kept in a temporary file: {error}. "
            "Set TMPDIR to a folder with room.",
            error=str(error),
        )
        raise Problem(TOO_LARGE, no_room) from None
