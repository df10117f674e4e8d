"""A list kept on disk, for whatever grows with the log: a sheet's rows, and a report's boxes."""

import pickle
import sqlite3
import weakref
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Generic, TypeAlias, TypeVar

Item = TypeVar("Item")
Key: TypeAlias = str | int

_MOST_IN_A_CHUNK = 64


class DiskList(Generic[Item]):
    """A list of items with keys, which moves to a temporary file past a couple of megabytes.

    Neighbours with one key are encoded together as a chunk, which is faster and smaller.
    """

    def __init__(
        self,
        encode: Callable[[list[Item]], bytes] = pickle.dumps,
        decode: Callable[[bytes], list[Item]] = pickle.loads,
    ) -> None:
        self._encode, self._decode = encode, decode
        self._count = 0
        self._chunk: list[Item] = []  # Not yet written.
        self._key: Key = ""

    def add(self, item: Item, key: Key = "") -> None:
        if key != self._key or len(self._chunk) == _MOST_IN_A_CHUNK:
            self._flush()
        self._key = key
        self._chunk.append(item)
        self._count += 1

    def extend(self, items: Iterable[tuple[Key, Item]]) -> None:
        """Adds items that each have a key of their own, faster than `add` would."""
        self._flush()
        chunks = [(key, self._encode([item])) for key, item in items]
        self._database.executemany("INSERT INTO chunks VALUES (?, ?)", chunks)
        self._count += len(chunks)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Item]:
        return self._items("SELECT items FROM chunks ORDER BY rowid")

    def by_key(self) -> Iterator[Item]:
        self._index()
        return self._items("SELECT items FROM chunks ORDER BY key, rowid")

    def under(self, key: Key) -> Iterator[Item]:
        self._index()
        return self._items("SELECT items FROM chunks WHERE key = ? ORDER BY rowid", key)

    def groups(self) -> Iterator[list[Item]]:
        """Yields the items of each key together, in the order in which the keys first came."""
        self._index()
        chunks = self._query(
            "SELECT first.rowid, each.items FROM chunks first JOIN chunks each USING (key) "
            "WHERE first.rowid IN (SELECT min(rowid) FROM chunks GROUP BY key) "
            "ORDER BY first.rowid, each.rowid"
        )
        for _, group in groupby(chunks, itemgetter(0)):
            yield [item for _, chunk in group for item in self._decode(chunk)]

    def has_group_over(self, size: int) -> bool:
        """Returns whether the items of any one key take more than `size` bytes."""
        self._index()
        query = "SELECT 1 FROM chunks GROUP BY key HAVING sum(length(items)) > ?"
        return any(self._query(query, size))

    @cached_property
    def _database(self) -> sqlite3.Connection:
        database = sqlite3.connect("")  # With no name, it is a temporary file.
        weakref.finalize(self, database.close)
        database.execute("CREATE TABLE chunks (key, items)")
        return database

    def _index(self) -> None:
        self._database.execute("CREATE INDEX IF NOT EXISTS keys ON chunks (key)")

    def _items(self, query: str, *values: Key) -> Iterator[Item]:
        for (chunk,) in self._query(query, *values):
            yield from self._decode(chunk)

    def _query(self, query: str, *values: Key) -> sqlite3.Cursor:
        self._flush()
        return self._database.execute(query, values)

    def _flush(self) -> None:
        if self._chunk:
            row = self._key, self._encode(self._chunk)
            self._database.execute("INSERT INTO chunks VALUES (?, ?)", row)
            self._chunk = []
