"""Dates and times. A workbook saves them as numbers of days, and only a style tells them apart."""

import re
from datetime import datetime, time, timedelta
from typing import NamedTuple

from russian_poker.formats.rows.workbook.archive import Archive

_DAY = timedelta(days=1)
# The formats that a workbook may use without spelling them out, each by one of its kind.
_BUILT_IN = {
    **dict.fromkeys(map(str, [*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)]), "d"),
    "46": "[h]",
}
_ELAPSED = re.compile(r"\[(?:h+|m+|s+)\]")
# Words, spacing, a colour or a locale, the decimals of a second, and the later sections.
_ORNAMENT = re.compile(r'"[^"]*+"|[\\_*].|\[[^\[\]]*+\]|(?<=s)[.,]0+|;.*')
_DATE = re.compile(r"[^0#]*?[dmyhs][^0#]*+")
_LONGEST_FORMAT = 255  # Excel's own limit.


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


def date_styles(archive: Archive, part: str, is_from_1904: bool) -> dict[str, DateStyle]:
    """By the number that a cell gives as its style."""
    if part not in archive:
        return {}
    formats = _BUILT_IN | {
        each.get("numFmtId", ""): each.get("formatCode", "")
        for each in archive.elements(part, "numFmts", "numFmt")
    }
    styles = {id: _style(code, is_from_1904) for id, code in formats.items()}
    return {
        str(number): style
        for number, each in enumerate(archive.elements(part, "cellXfs", "xf"))
        if (style := styles.get(each.get("numFmtId", "0")))
    }


def iso_text(saved: str) -> str:
    """Of a date that is saved as text, as a Strict workbook's are."""
    try:
        return _moment_text(datetime.fromisoformat(saved).replace(tzinfo=None))
    except ValueError:
        return saved  # A time of day.


def _style(code: str, is_from_1904: bool) -> DateStyle | None:
    code = code[:_LONGEST_FORMAT].lower()
    is_elapsed = bool(_ELAPSED.search(code))
    is_date = is_elapsed or _DATE.fullmatch(_ORNAMENT.sub("", code))
    return DateStyle(is_elapsed, is_from_1904) if is_date else None


def _moment_text(moment: datetime) -> str:
    return str(moment.date() if moment.time() == time.min else moment)
