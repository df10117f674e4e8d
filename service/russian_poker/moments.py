"""Reads from a round's labels when it was played, and the key that tells rounds of an id apart."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from russian_poker.labels import (
    calls_it_a_gaming_day,
    label_for,
    read_name,
    usual_label,
)

Key: TypeAlias = tuple[str, ...]  # The value of each label of the round key, or "".

_TIME = re.compile(
    r"(?:^|,? |T)(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?"
    r"(?:[.,][0-9]+)?(?: ?(?P<half>[AP])\.?M\.?)?(?P<zone> ?(?:Z|UTC|[-+][0-9][0-9:]{1,4}))?"
    r"(?:,? |$)",
    re.IGNORECASE,
)
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)[-./](\d\d?)")
_DAY_FIRST = re.compile(r"(\d\d?)\.(\d\d?)\.(\d{4}|\d\d)")


class Moment(Struct, frozen=True, gc=False):
    """A date and a time. One that cannot be read is the log's own text, or "" if absent."""

    date: dt.date | str = ""
    time: dt.time | str = ""
    zone: str = ""  # As written after the time. It is shown, and never applied.
    is_gaming_day: bool = False  # Then the calendar day is this one or the next.

    @property
    def at(self) -> dt.datetime | None:
        """The calendar day with the time, if both are known."""
        if self.is_gaming_day or isinstance(self.date, str) or isinstance(self.time, str):
            return None
        return dt.datetime.combine(self.date, self.time)

    @property
    def clock(self) -> str:
        return f"{self.time}{self.zone}"

    @property
    def sort_key(self) -> str:
        """Sorts by time as far as it is known, so a stable sort leaves the rest in log order."""
        return "~" if isinstance(self.date, str) else str(self.at or self.date)


def moment_of(
    labels: Mapping[str, str],
    day_starts: dt.time | None = None,
    headers: Mapping[str, str] | None = None,
) -> Moment:
    """Reads a round's date and time. `headers` gives the column that each label came from."""
    date_label, time_label = _labels_to_read(bool(day_starts), *labels)
    date, time, zone = split_date_and_time(labels[date_label] if date_label else "")
    is_gaming_day = bool(date and day_starts) or _is_gaming_day(date_label, headers)
    if is_gaming_day and time == dt.time.min:  # A date alone is often saved with 0:00:00.
        time = ""
    if time_label:
        beside, clock, clock_zone = split_date_and_time(labels[time_label])
        if clock and beside and (not date or isinstance(beside, dt.date)):
            return Moment(beside, clock, clock_zone)  # It has its own calendar day.
        if clock and not beside:
            time, zone = clock, clock_zone
        elif not time:
            time = read_name(labels[time_label])
    if day_starts and isinstance(date, dt.date) and isinstance(time, dt.time):
        with suppress(OverflowError):
            return Moment(date + dt.timedelta(days=time < day_starts), time, zone)
    return Moment(date, time, zone, is_gaming_day and bool(date))


def key_of(labels: Mapping[str, str], round_key: tuple[str, ...]) -> Key:
    """Returns the values of the round key's labels as read, with a date's day alone."""
    return tuple(
        str(split_date_and_time(labels[name])[0]) if is_date else read_name(labels.get(name, ""))
        for name, is_date in _key_labels(round_key, *labels)
    )


@lru_cache(maxsize=1024)
def split_date_and_time(text: str) -> tuple[dt.date | str, dt.time | str, str]:
    """Returns the date, the time and the zone in a text that has any of them."""
    text = read_name(text)
    if not (found := _TIME.search(text)):
        return _read_date(text), "", ""
    hour, minute, second, half, zone = found.groups("")
    hours = int(hour) % 12 + 12 * (half in "Pp") if half else int(hour)
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip()
    return rest and _read_date(rest), dt.time(hours, int(minute), int(second or 0)), zone


def date_of(year: str, month: str, day: str) -> dt.date | None:
    """Returns the date with these digits, or None if the calendar has no such day."""
    try:
        return dt.date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    except ValueError:
        return None


def _is_gaming_day(label: str | None, headers: Mapping[str, str] | None) -> bool:
    if not label:
        return False
    return calls_it_a_gaming_day(label) or calls_it_a_gaming_day((headers or {}).get(label, ""))


@lru_cache(maxsize=256)
def _labels_to_read(has_gaming_days: bool, *names: str) -> tuple[str | None, str | None]:
    """Returns the labels of the date and the time. A log may give a gaming day and a date."""
    fitting = [name for name in names if calls_it_a_gaming_day(name) == has_gaming_days]
    return label_for("date", fitting) or label_for("date", names), label_for("time", names)


@lru_cache(maxsize=256)
def _key_labels(round_key: tuple[str, ...], *names: str) -> list[tuple[str, bool]]:
    found = (label_for(wanted, names) or "" for wanted in round_key)
    return [(name, usual_label(name) == "date") for name in found]


@lru_cache(maxsize=1024)
def _read_date(text: str) -> dt.date | str:
    """Returns a date, or else the text if its form leaves the order of day and month open.

    01/02/2026 stays text, and so does 30/01/2026, so that a log is never half read.
    """
    if found := _YEAR_FIRST.fullmatch(text):
        return date_of(*found.groups()) or text
    if found := _DAY_FIRST.fullmatch(text):
        return date_of(*reversed(found.groups())) or text
    return text
