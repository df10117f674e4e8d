"""Compares the times of a log's rows and rounds, and chooses the time that a statement shows."""

import datetime as dt
import re
from collections.abc import Sequence

from msgspec.structs import replace

from russian_poker.documents.answers import Audited
from russian_poker.labels import is_date_or_time
from russian_poker.moments import Moment, date_of, split_date_and_time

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


def with_calendar_time(answer: Audited, moment: Moment | None) -> Audited:
    """Returns an answer whose labels, on its statement, cannot be taken for the wrong day."""
    labels = answer.round.labels
    written = {split_date_and_time(labels[name])[0] for name in labels if is_date_or_time(name)}
    if not (moment and moment.date) or (moment.date in written and not moment.is_gaming_day):
        return answer
    shown = {"gaming_day" if moment.is_gaming_day else "date": str(moment.date)}
    shown |= {"time": moment.clock} if moment.time else {}
    shown |= {name: labels[name] for name in labels if not is_date_or_time(name)}
    return replace(answer, round=replace(answer.round, labels=shown))


def _either_way(text: str) -> list[dt.date | None]:
    if not (found := _EITHER_FIRST.fullmatch(text)):
        return []
    first, second, year = found.groups()
    return [date_of(year, first, second), date_of(year, second, first)]
