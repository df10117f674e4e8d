"""A log's own facts about a round: its labels, and their usual names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from russian_poker.formats.rows.fields import folded
from russian_poker.formats.schemas.values import LONGEST_TEXT

MOST_LABELS = 20
ROUND_KEY = ("date", "table")

_USUAL_NAMES = {
    "date": "date, day, game date, gaming date, gaming day, date time, date and time, timestamp, "
    "дата, день, дата игры, игровой день, дата время, дата и время",
    "time": "time, game time, start time, end time, время, время игры, время начала",
    "table": "table, table id, table no, table number, table name, стол, номер стола, № стола",
    "dealer": "dealer, dealer id, dealer no, dealer name, croupier, дилер, крупье, id дилера",
    "shift": "shift, смена",
    "pit": "pit, pit boss, пит, пит-босс",
}
_USUAL = {folded(name): label for label, names in _USUAL_NAMES.items() for name in names.split(",")}
_GAMING_DAY = re.compile("(?:gaming|business)da(?:y|te)|игров(?:ойдень|огодня|ыесутки|аядата)")


def usual_label(name: str) -> str | None:
    return _USUAL.get(folded(name))


def label_for(wanted: str, names: Sequence[str]) -> str | None:
    """The name that is the one wanted, or else is usual for the same thing, as in Russian."""
    usual = usual_label(wanted)
    same = (name for name in names if folded(name) == folded(wanted))
    alike = (name for name in sorted(names) if usual and usual_label(name) == usual)
    return next(same, None) or next(alike, None)


@lru_cache(maxsize=256)
def is_date_or_time(name: str) -> bool:
    return usual_label(name) in ("date", "time")


@lru_cache(maxsize=256)
def calls_it_a_gaming_day(header: str) -> bool:
    return bool(_GAMING_DAY.search(folded(header)))


def label_name(header: str) -> str:
    """As JSON would name it."""
    return as_label(re.sub("[ -]+", "_", header.lower()))


def as_label(text: str) -> str:
    """A long remark of the casino's own must not cost its round the audit."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."
