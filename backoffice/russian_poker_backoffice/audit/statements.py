"""The statements of `--statements`: one for each player whose box is mispaid or irregular."""

import re
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from russian_poker.documents.answers import Audited
from russian_poker.documents.problems import Problem
from russian_poker.i18n.message import Message
from russian_poker.labels import read_player
from russian_poker.moments import Moment
from russian_poker_backoffice.audit.screens import PLAYER
from russian_poker_backoffice.names import sort_key
from russian_poker_backoffice.storage import DiskList
from russian_poker_backoffice.times import with_calendar_time

FILE_NAME = re.compile(r"[0-9]{3,}_(.+_)?box[0-9]+\.html")

_UNSAFE = re.compile(r"[^\w-]+")
_LONGEST_PART = 24  # Of up to 4 bytes each, and a file's name may have 255.


class PlayerStatement(NamedTuple):
    player: str | None
    round_id: str | None
    box: int
    moment: Moment
    compressed: bytes  # Most of a page is its styles, and a month can have thousands.


def player_statements(
    answer: Audited, moment: Moment | None, lang: str
) -> Iterator[PlayerStatement | Message]:
    """Yields a statement for each player of the round who needs one, or why a box can have none."""
    from russian_poker.statements.html import statement_html  # jinja2 is slow to import.

    round = answer.round
    at_issue = [each.box for each in answer.audit.boxes if each.difference or not each.due]
    for box in {read_player(box.player) or box.number: box for box in reversed(at_issue)}.values():
        shown = with_calendar_time(answer, moment)
        try:
            page = statement_html(shown, lang, box.number, from_log=True).encode()
        except Problem as problem:
            yield problem.detail
        else:
            player = read_player(box.player) or read_player(round.labels.get(PLAYER))
            compressed = zlib.compress(page)
            yield PlayerStatement(
                player, round.round_id, box.number, moment or Moment(), compressed
            )


class PlayerStatements:
    """A log's statements, which wait for its end: a later record may put a round in conflict."""

    def __init__(self) -> None:
        self._stored = DiskList[tuple[int, PlayerStatement]]()

    def add(self, round_number: int, statement: PlayerStatement) -> None:
        key = f"{sort_key(statement.player)} {statement.moment.sort_key}"
        self._stored.add((round_number, statement), key)

    def count_of(self, rounds: Collection[int]) -> int:
        """Returns how many of the statements are for these rounds."""
        return sum(round in rounds for round, _ in self._stored) if rounds else 0

    def files(self, in_conflict: Collection[int]) -> Iterator[tuple[str, bytes]]:
        """Yields the name and the bytes of each, a player's together and in order of time.

        A number of our own begins the name, so that no id can choose or repeat one.
        """
        digits = max(len(str(len(self._stored))), 3)
        kept = (statement for round, statement in self._stored.by_key() if round not in in_conflict)
        for number, (player, round_id, box, _, compressed) in enumerate(kept, 1):
            names = [_UNSAFE.sub("_", name)[:_LONGEST_PART] for name in (player, round_id) if name]
            stem = "_".join([f"{number:0{digits}}", *names, f"box{box}"])
            yield f"{stem}.html", zlib.decompress(compressed)
