"""A saved number as a person sees it: its digits, or the date or currency that its style shows."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple

from russian_poker.rows.amounts import mark_of
from russian_poker_backoffice.logs.xlsx.archive import Archive

_DAY = timedelta(days=1)

# The formats that a workbook may use without spelling them out, each by one of its kind.
# Those of money show the currency of whoever opens the file, so they name none.
_WESTERN = (*range(14, 23), 45, 47)
_EAST_ASIAN = (*range(27, 37), *range(50, 59))
_THAI = range(71, 82)
_BUILT_IN = {
    **dict.fromkeys(map(str, [*_WESTERN, *_EAST_ASIAN, *_THAI]), "d"),
    **dict.fromkeys(["46", "79"], "[h]"),
}
_LONGEST_FORMAT = 255  # Excel's own limit.

_PIECE = re.compile(
    r'"(?P<quoted>[^"]*+)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\[\]-]*+)[^\[\]]*+\]'
    r"|\[(?P<elapsed>h+|m+|s+)\]"
    r"|[_*].|\[[^\[\]]*+\]|General"  # Spacing, a colour or a condition, and the plain number.
    r"|(?P<bare>.)",
    re.IGNORECASE,
)
_DATE = re.compile(r"[^0#]*?[dmyhs][^0#]*+")
_DECIMALS_OF_A_SECOND = re.compile(r"(?<=s)[.,]?0+")

_NUMBER = re.compile(r"[-+]?(?=\.?[0-9])[0-9]{0,320}(?:\.[0-9]{0,320})?(?:[Ee][-+]?[0-9]{1,3})?")
_AS_EXCEL_SHOWS = Context(prec=15, rounding=ROUND_HALF_UP)
_DECIMALS = 8  # The most that an amount has.
_NOISE = Decimal("1e-9")  # The difference of two balances of a few million is out by less.
_FEWEST_NOISY_DIGITS = 13  # Noise runs to a float's last digits, but 0.0000000001 was typed.


class DateStyle(NamedTuple):
    is_elapsed: bool
    is_from_1904: bool

    def text(self, days: float) -> str | None:
        """Returns the date or time that a number of days stands for, if it stands for any."""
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


class Style(NamedTuple):
    date: DateStyle | None = None
    mark: str | None = None  # Of a currency.


def number_styles(archive: Archive, part: str, is_from_1904: bool) -> dict[str, Style]:
    """Returns the styles of dates and currencies, by the number that a cell gives for them."""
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


def number_text(saved: str) -> str | None:
    """Returns a number as Excel shows it, or None. A whole one may be an id, so keeps each digit.

    >>> [*map(number_text, ["39.99999999999989", "1.5E-7", "12345678901234567", "-0.0", "NaN"])]
    ['40', '0.00000015', '12345678901234567', '0', None]
    """
    if not _NUMBER.fullmatch(saved):
        return None
    number = Decimal(saved)
    if number != int(number):
        number = _without_noise(_AS_EXCEL_SHOWS.normalize(number))
    return str(int(number)) if number == int(number) else f"{number.normalize():f}"


def iso_text(saved: str) -> str:
    """Returns the usual text of a date that is saved as text, as a Strict workbook's are."""
    try:
        return _moment_text(datetime.fromisoformat(saved).replace(tzinfo=None))
    except ValueError:
        return saved  # A time of day.


def _style(code: str, is_from_1904: bool) -> Style | None:
    pieces = [*_PIECE.finditer(code[:_LONGEST_FORMAT])]
    first_section = "".join(piece["bare"] or "" for piece in pieces).partition(";")[0].lower()
    is_elapsed = any(piece["elapsed"] for piece in pieces)
    if is_elapsed or _DATE.fullmatch(_DECIMALS_OF_A_SECOND.sub("", first_section)):
        return Style(date=DateStyle(is_elapsed, is_from_1904))
    mark = _mark(pieces)
    return Style(mark=mark) if mark else None


def _mark(pieces: list[re.Match[str]]) -> str | None:
    """Returns a format's currency: whatever stands in [$...], or else a word known to be one."""
    declared = (piece["currency"].strip() for piece in pieces if piece["currency"])
    shown = "".join(piece["quoted"] or piece["escaped"] or piece["bare"] or " " for piece in pieces)
    return next(filter(None, [*declared, *map(mark_of, [shown, *shown.split()])]), None)


def _without_noise(number: Decimal) -> Decimal:
    rounded = Decimal(f"{number:.{_DECIMALS}f}")
    is_long = len(number.as_tuple().digits) >= _FEWEST_NOISY_DIGITS
    return rounded if is_long and abs(number - rounded) < _NOISE else number


def _moment_text(moment: datetime) -> str:
    return str(moment.date() if moment.time() == time.min else moment)
