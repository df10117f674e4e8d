"""Where a report keeps whatever grows with the log."""

import pickle
import sqlite3
import weakref
from collections.abc import Iterator
from functools import cached_property
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Shelf(Generic[Item]):
    """A list that moves to a temporary file once it outgrows a couple of megabytes."""

    def __init__(self) -> None:
        self._count = 0

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect("")
        weakref.finalize(self, database.close)
        database.execute("CREATE TABLE items (key, item)")
        return database

    def add(self, item: Item, key: str | int = "") -> None:
        self._database.execute("INSERT INTO items VALUES (?, ?)", (key, pickle.dumps(item)))
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Item]:
        return self._read("SELECT item FROM items ORDER BY rowid")

    def by_key(self) -> Iterator[Item]:
        self._index()
        return self._read("SELECT item FROM items ORDER BY key, rowid")

    def under(self, key: str | int) -> Iterator[Item]:
        self._index()
        return self._read("SELECT item FROM items WHERE key = ? ORDER BY rowid", key)

    def _index(self) -> None:
        self._database.execute("CREATE INDEX IF NOT EXISTS keys ON items (key)")

    def _read(self, query: str, *values: str | int) -> Iterator[Item]:
        return (pickle.loads(item) for (item,) in self._database.execute(query, values))
