"""What a cell's style says of its number: that it is a date, or an amount of some currency."""

import re
from typing import NamedTuple

from russian_poker.formats.rows.currencies import mark_of
from russian_poker.formats.rows.workbook.archive import Archive
from russian_poker.formats.rows.workbook.dates import DateStyle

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


class Style(NamedTuple):
    date: DateStyle | None = None
    mark: str | None = None  # Of a currency.


def number_styles(archive: Archive, part: str, is_from_1904: bool) -> dict[str, Style]:
    """Returns those that say anything, by the number that a cell gives as its style."""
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


def _style(code: str, is_from_1904: bool) -> Style | None:
    pieces = [*_PIECE.finditer(code[:_LONGEST_FORMAT])]
    first_section = "".join(piece["bare"] or "" for piece in pieces).partition(";")[0].lower()
    is_elapsed = any(piece["elapsed"] for piece in pieces)
    if is_elapsed or _DATE.fullmatch(_DECIMALS_OF_A_SECOND.sub("", first_section)):
        return Style(date=DateStyle(is_elapsed, is_from_1904))
    mark = _mark(pieces)
    return Style(mark=mark) if mark else None


def _mark(pieces: list[re.Match[str]]) -> str | None:
    """What stands in [$...] is a currency, even if we do not know it. Other words may not be."""
    declared = (piece["currency"].strip() for piece in pieces if piece["currency"])
    shown = "".join(piece["quoted"] or piece["escaped"] or piece["bare"] or " " for piece in pieces)
    return next(filter(None, [*declared, *map(mark_of, [shown, *shown.split()])]), None)
