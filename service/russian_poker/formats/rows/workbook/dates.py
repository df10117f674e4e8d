"""Dates and times. A workbook saves them as numbers of days, and only a style tells them apart."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

_DAY = timedelta(days=1)


class DateStyle(NamedTuple):
    is_elapsed: bool
    is_from_1904: bool

    def text(self, days: float) -> str | None:
        """None for a number that no date has."""
        if not 0 <= days < 2_950_000:
            return None
        span = timedelta(days=days // 1, milliseconds=round(days % 1 * 86_400_000))
        if self.is_elapsed:
            hours, rest = divmod(span, timedelta(hours=1))
            return f"{hours}{str(rest).removeprefix('0')}"
        if span < _DAY:
            return str((datetime.min + span).time())
        if self.is_from_1904:
            return _moment_text(datetime(1904, 1, 1) + span)
        # Excel counts a 29 February in 1900, which had none.
        return _moment_text(datetime(1899, 12, 31 if days < 60 else 30) + span)


def iso_text(saved: str) -> str:
    """Of a date that is saved as text, as a Strict workbook's are."""
    try:
        return _moment_text(datetime.fromisoformat(saved).replace(tzinfo=None))
    except ValueError:
        return saved  # A time of day.


def _moment_text(moment: datetime) -> str:
    return str(moment.date() if moment.time() == time.min else moment)
