"""A statement to hand to each player whose box is at issue."""

import re
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from russian_poker.documents.answers import Audited
from russian_poker.documents.problems import Problem
from russian_poker.i18n.message import Message
from russian_poker.labels import read_player, sort_key
from russian_poker.moments import Moment, with_calendar_time
from russian_poker_backoffice.audit.screens import PLAYER
from russian_poker_backoffice.storage import DiskList

FILE_NAME = re.compile(r"[0-9]{3,}_(.+_)?box[0-9]+\.html")

_UNSAFE = re.compile(r"[^\w-]+")
_LONGEST_PART = 24  # Of up to 4 bytes each, and a file's name may have 255.


class PlayerStatement(NamedTuple):
    player: str | None
    round_id: str | None
    box: int
    moment: Moment
    packed: bytes  # Most of a page is its styles, and a month can have thousands.


def handouts_of(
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
            packed = zlib.compress(page)
            yield PlayerStatement(player, round.round_id, box.number, moment or Moment(), packed)


class Handouts:
    """A log's statements, which wait for its end: a later record may put a round in conflict."""

    def __init__(self) -> None:
        self._shelf = DiskList[tuple[int, PlayerStatement]]()

    def add(self, round_number: int, handout: PlayerStatement) -> None:
        key = f"{sort_key(handout.player)} {handout.moment.sort_key}"
        self._shelf.add((round_number, handout), key)

    def count_of(self, rounds: Collection[int]) -> int:
        return sum(round in rounds for round, _ in self._shelf) if rounds else 0

    def files(self, in_conflict: Collection[int]) -> Iterator[tuple[str, bytes]]:
        """Yields the name and the bytes of each, a player's together and in order of time.

        A number of our own leads the name, so that no id can choose or repeat one.
        """
        digits = max(len(str(len(self._shelf))), 3)
        sound = (handout for round, handout in self._shelf.by_key() if round not in in_conflict)
        for number, (player, round_id, box, _, packed) in enumerate(sound, 1):
            names = [_UNSAFE.sub("_", name)[:_LONGEST_PART] for name in (player, round_id) if name]
            stem = "_".join([f"{number:0{digits}}", *names, f"box{box}"])
            yield f"{stem}.html", zlib.decompress(packed)
