"""The days that a log covers."""

from russian_poker.formats.rows.moments import Moment
from russian_poker.words.message import Message, say, say_count, sentences


class Period:
    def __init__(self) -> None:
        self._first = self._last = self._least = self._greatest = ""
        self._is_sortable = True  # 01/02/2026 is in January or February, and we do not guess.
        self._has_gaming_days = False
        self._undated = 0

    def add(self, moment: Moment) -> None:
        self._has_gaming_days |= moment.is_gaming_day
        if not (day := str(moment.date)):
            self._undated += 1
        elif day != self._last:
            self._first, self._last = self._first or day, day
            self._least, self._greatest = min(self._least or day, day), max(self._greatest, day)
            self._is_sortable &= not isinstance(moment.date, str)

    def said(self) -> Message | None:
        if not self._first:
            return None
        if self._least == self._greatest:
            days = say("Played on {day}.", day=self._first)
        elif self._is_sortable:
            days = say("Played from {first} to {last}.", first=self._least, last=self._greatest)
        else:
            days = say(
                "The log's first date is {first}, and its last is {last}.",
                first=self._first,
                last=self._last,
            )
        if self._has_gaming_days:
            days = sentences(days, say("The dates are gaming days, which run past midnight."))
        undated = say_count(
            "{count} round has no date.", "{count} rounds have no date.", self._undated
        )
        return sentences(days, undated) if self._undated else days
