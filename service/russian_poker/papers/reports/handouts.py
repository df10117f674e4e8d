"""A statement to hand to each player whose box is at issue."""

import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import Audited
from russian_poker.game.round import player_key
from russian_poker.papers.reports.shelf import Shelf
from russian_poker.words.message import Message

OPENING = b"<!-- russian-poker audit --statements -->\n"

_UNSAFE = re.compile(r"[^\w-]+")
_LONGEST_PART = 24  # Of up to 4 bytes each, and a file's name may have 255.


class Handout(NamedTuple):
    player: str | None
    round_id: str | None
    box: int
    packed: bytes  # Most of a page is its styles, and a month can have thousands.


def handouts_of(answer: Audited, lang: str) -> Iterator[Handout | Message]:
    """Or why a box can have none."""
    from russian_poker.papers.statements.html import statement_html  # jinja2 is slow to import.

    at_issue = [each.box for each in answer.audit.boxes if each.difference or not each.due]
    for box in {player_key(box): box for box in reversed(at_issue)}.values():
        try:
            page = OPENING + statement_html(answer, lang, box.number).encode()
        except Problem as problem:
            yield problem.detail
        else:
            yield Handout(box.player, answer.round.round_id, box.number, zlib.compress(page))


def as_files(handouts: Shelf[Handout]) -> Iterator[tuple[str, bytes]]:
    """A player's come together. A number of our own leads, so no id can choose or repeat a name."""
    digits = max(len(str(len(handouts))), 3)
    for number, (player, round_id, box, packed) in enumerate(handouts.by_key(), 1):
        names = [_UNSAFE.sub("_", name)[:_LONGEST_PART] for name in (player, round_id) if name]
        stem = "_".join([f"{number:0{digits}}", *names, f"box{box}"])
        yield f"{stem}.html", zlib.decompress(packed)
