"""The statements of mispaid and irregular boxes, gathered into a letter for each player."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.batches.summary import Currency
from russian_poker.documents.answers import Audited
from russian_poker.documents.problems import Problem
from russian_poker.i18n.formatter import Formatter
from russian_poker.i18n.message import Message
from russian_poker.labels import is_date_or_time
from russian_poker.moments import Moment
from russian_poker_backoffice.audit.details import AuditDetails, Discrepancy
from russian_poker_backoffice.audit.report.debts import Sums
from russian_poker_backoffice.audit.report.names import day_name
from russian_poker_backoffice.audit.report.rounds import RoundFacts, facts_of
from russian_poker_backoffice.audit.screens import PLAYER, value_of
from russian_poker_backoffice.names import sort_key
from russian_poker_backoffice.storage import DiskList

# Release 1.2.0 wrote a file for each round, and ended every name with its box.
FILE_NAME = re.compile(r"[0-9]{3,}_(.+_)?(letter|box[0-9]+)\.html")

_UNSAFE = re.compile(r"[^\w-]+")
_LONGEST_PART = 48  # Of up to 4 bytes each, and a file's name may have 255.


class PlayerStatement(NamedTuple):
    """One player's part in one round."""

    player: str | None
    round: RoundFacts
    boxes: Sequence[int]  # Those that are mispaid or irregular.
    sums: Sums
    awaits_ruling: bool
    compressed: bytes  # A month can have thousands.

    @property
    def html(self) -> str:
        return zlib.decompress(self.compressed).decode()


class Letter(NamedTuple):
    """A player's statements in order of time, or the one of a box with no player."""

    statements: Sequence[PlayerStatement]
    in_conflict: int  # How many more of their rounds are left out.

    @property
    def player(self) -> str | None:
        return self.statements[0].player

    @property
    def sums(self) -> dict[Currency, Sums]:
        totals: dict[Currency, Sums] = {}
        for each in self.statements:
            totals[each.round.currency] = totals.get(each.round.currency, Sums()).plus(each.sums)
        return totals

    def file_name(self, number: str) -> str:
        """Returns a name that begins with our own number, so that no id can choose or repeat it."""
        first = self.statements[0]
        name = _UNSAFE.sub("_", first.player or first.round.round_id or "")[:_LONGEST_PART]
        end = "letter" if first.player else f"box{first.boxes[0]}"
        return f"{'_'.join(filter(None, [number, name, end]))}.html"


def player_statements(
    answer: Audited, details: AuditDetails, lang: str
) -> Iterator[PlayerStatement | Message]:
    """Yields a statement for each player of the round who needs one, or why a box can have none."""
    from russian_poker.statements.html import statement_article  # jinja2 is slow to import.

    at_issue: dict[str | int, list[Discrepancy]] = {}
    for each in details.discrepancies:
        at_issue.setdefault(each.player or each.box, []).append(each)
    for own in at_issue.values():
        shown = with_readers_date(answer, details.moment, lang)
        try:
            html = statement_article(shown, lang, own[0].box, from_log=True)
        except Problem as problem:
            yield problem.detail
        else:
            yield PlayerStatement(
                value_of(PLAYER, details.labels, own[0].player) or None,
                facts_of(details),
                [each.box for each in own],
                reduce(Sums.plus, map(Sums.of, own)),
                any(not each.difference for each in own),
                zlib.compress(html.encode()),
            )


def with_readers_date(answer: Audited, moment: Moment | None, lang: str) -> Audited:
    """Returns an answer whose labels give its day as the reader writes it, and no other day."""
    if not (moment and moment.date):
        return answer
    labels, day = answer.round.labels, Formatter.of(lang)(day_name(moment.date))
    is_written = any(day in labels[name] for name in labels if is_date_or_time(name))
    if is_written and not moment.is_gaming_day:
        return answer
    shown = {"gaming_day" if moment.is_gaming_day else "date": day}
    shown |= {"time": moment.clock} if moment.time else {}
    shown |= {name: labels[name] for name in labels if not is_date_or_time(name)}
    return replace(answer, round=replace(answer.round, labels=shown))


class PlayerStatements:
    """A log's statements, which wait for its end: a later record may put a round in conflict."""

    def __init__(self) -> None:
        self._stored = DiskList[tuple[int, PlayerStatement]]()

    def __len__(self) -> int:
        return len(self._stored)

    def add(self, round_number: int, statement: PlayerStatement) -> None:
        key = f"{sort_key(statement.player)} {statement.round.moment.sort_key}"
        self._stored.add((round_number, statement), key)

    def count_of(self, rounds: Collection[int]) -> int:
        """Returns how many of the statements are for these rounds."""
        return sum(round in rounds for round, _ in self._stored) if rounds else 0

    def letters(self, in_conflict: Collection[int]) -> Iterator[Letter]:
        """Yields the letters in order of name, without the statements of rounds in conflict."""
        for _, group in groupby(self._stored.by_key(), _addressee):
            own = [*group]
            if kept := [statement for round, statement in own if round not in in_conflict]:
                yield Letter(kept, len({round for round, _ in own if round in in_conflict}))


def _addressee(stored: tuple[int, PlayerStatement]) -> str | tuple[int, int]:
    round, statement = stored
    return statement.player or (round, statement.boxes[0])
