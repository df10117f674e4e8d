"""A log's own facts about a round: their usual names, and those that tell two rounds apart."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

from russian_poker.formats.rows.fields import folded
from russian_poker.formats.schemas.values import LONGEST_TEXT

MOST_LABELS = 20
ROUND_KEY = ("date", "table")

Key: TypeAlias = tuple[str, ...]  # The value of each label of the round key, or "".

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
_TIME_OF_DAY = re.compile(r",?(?:\s+|T)\d?\d:\d\d.*|^\d?\d:\d\d\S*\s+")
_DOTTED_DAY = re.compile(r"(\d\d)\.(\d\d)\.(\d{4})")


def usual_label(name: str) -> str | None:
    return _USUAL.get(folded(name))


def label_for(wanted: str, names: Sequence[str]) -> str | None:
    """The name that is the one wanted, or else is usual for the same thing, as in Russian."""
    usual = usual_label(wanted)
    same = (name for name in names if folded(name) == folded(wanted))
    alike = (name for name in sorted(names) if usual and usual_label(name) == usual)
    return next(same, None) or next(alike, None)


def key_of(labels: Mapping[str, str], round_key: tuple[str, ...]) -> Key:
    return tuple(
        _day(labels[name]) if is_date else labels.get(name, "")
        for name, is_date in _key_labels(round_key, *labels)
    )


@lru_cache(maxsize=256)
def _key_labels(round_key: tuple[str, ...], *names: str) -> list[tuple[str, bool]]:
    found = (label_for(wanted, names) or "" for wanted in round_key)
    return [(name, usual_label(name) == "date") for name in found]


@lru_cache(maxsize=1024)
def _day(date: str) -> str:
    """A workbook may have one day as a date in one row, and as text in the next."""
    return _DOTTED_DAY.sub(r"\3-\2-\1", _TIME_OF_DAY.sub("", date))


def label_name(header: str) -> str:
    """As JSON would name it."""
    return as_label(re.sub("[ -]+", "_", header.lower()))


def as_label(text: str) -> str:
    """A long remark of the casino's own must not cost its round the audit."""
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 3]}..."
