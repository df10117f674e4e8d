"""Names that are totalled apart but may be one person's, such as P-007 and p-7."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from russian_poker.engine.summary.brief import AuditBrief
from russian_poker.engine.summary.luck import PLAYER
from russian_poker.formats.names import likeness_key, sort_key
from russian_poker.papers.reports.shelf import Shelf

_MOST_REMEMBERED = 50_000


class Lookalike(NamedTuple):
    key: str  # The player, or a label that the report is by.
    names: Sequence[str]


class Lookalikes:
    """Looks among the players, and among the values of each label that the report is by."""

    def __init__(self, by: Sequence[str]) -> None:
        self._keys = [*dict.fromkeys([PLAYER, *by])]
        self._recent: set[tuple[str, str]] = set()  # Spares the shelf a name that it has.
        self._names = Shelf[tuple[str, str, str]]()

    def add(self, brief: AuditBrief) -> None:
        for player in brief.players:
            self._add(PLAYER, player)
        for key in self._keys:
            self._add(key, brief.labels.get(key))

    def _add(self, key: str, name: str | None) -> None:
        if name and (key, name) not in self._recent:
            if len(self._recent) == _MOST_REMEMBERED:
                self._recent.clear()
            self._recent.add((key, name))
            likeness = f"{self._keys.index(key)} {likeness_key(name)}"
            self._names.add((likeness, key, name), likeness)

    def __iter__(self) -> Iterator[Lookalike]:
        for (_, key), alike in groupby(self._names.by_key(), itemgetter(0, 1)):
            if len(names := {name for _, _, name in alike}) > 1:
                yield Lookalike(key, sorted(names, key=sort_key))
