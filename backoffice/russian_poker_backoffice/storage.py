"""Where a report keeps whatever grows with the log."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import Generic, TypeVar

Item = TypeVar("Item")

_MOST_IN_A_BUNDLE = 64


class DiskList(Generic[Item]):
    """A list that moves to a temporary file once it outgrows a couple of megabytes."""

    def __init__(self) -> None:
        self._count = 0
        # Neighbours with one key are pickled together, so that each class is named only once.
        self._bundle: list[Item] = []
        self._key: str | int = ""

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect("")
        weakref.finalize(self, database.close)
        database.execute("CREATE TABLE bundles (key, items)")
        return database

    def add(self, item: Item, key: str | int = "") -> None:
        if key != self._key or len(self._bundle) == _MOST_IN_A_BUNDLE:
            self._put_away()
        self._key = key
        self._bundle.append(item)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Item]:
        return self._read("SELECT items FROM bundles ORDER BY rowid")

    def by_key(self) -> Iterator[Item]:
        self._index()
        return self._read("SELECT items FROM bundles ORDER BY key, rowid")

    def under(self, key: str | int) -> Iterator[Item]:
        self._index()
        return self._read("SELECT items FROM bundles WHERE key = ? ORDER BY rowid", key)

    def _index(self) -> None:
        self._database.execute("CREATE INDEX IF NOT EXISTS keys ON bundles (key)")

    def _read(self, query: str, *values: str | int) -> Iterator[Item]:
        self._put_away()
        for (bundle,) in self._database.execute(query, values):
            yield from pickle.loads(bundle)

    def _put_away(self) -> None:
        if self._bundle:
            row = self._key, pickle.dumps(self._bundle)
            self._database.execute("INSERT INTO bundles VALUES (?, ?)", row)
            self._bundle = []
