"""Compares the times of a log's rows and rounds."""

import datetime as dt
import re
from collections.abc import Sequence

from russian_poker.moments import Moment, date_of

_DAY, HOUR = 86_400, 3600  # In seconds.
_BETWEEN_WAYS = 10**12  # Keeps 01/02 read one way from being near 02/01 read the other.
_EITHER_FIRST = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)")


def instants(moment: Moment) -> list[int]:
    """Returns a moment in seconds, once for each way in which its date could be read."""
    if moment.is_gaming_day or isinstance(time := moment.time, str):
        return []
    days = _either_way(moment.date) if isinstance(moment.date, str) else [moment.date]
    seconds = time.hour * HOUR + time.minute * 60 + time.second
    return [
        day.toordinal() * _DAY + seconds + way * _BETWEEN_WAYS
        for way, day in enumerate(days)
        if day
    ]


def are_within_an_hour(one: Moment, other: Moment) -> bool:
    return any(abs(a - b) <= HOUR for a in instants(one) for b in instants(other))


def start_of(moments: Sequence[Moment]) -> Moment:
    """Returns the earliest of one round's moments, which may cross midnight under one date."""
    timed = {each: each.time.hour for each in moments if isinstance(each.time, dt.time)}
    if 23 in timed.values():
        timed = {each: hour for each, hour in timed.items() if hour != 0}
    return min(timed or moments[:1], key=lambda each: (not each.date, instants(each), each.clock))


def _either_way(text: str) -> list[dt.date | None]:
    if not (found := _EITHER_FIRST.fullmatch(text)):
        return []
    first, second, year = found.groups()
    return [date_of(year, first, second), date_of(year, second, first)]
