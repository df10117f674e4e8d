"""Amounts, flags and box numbers as people and spreadsheets write them."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from russian_poker.formats.schemas.base import expected, reject
from russian_poker.words.text import quote

DecimalMark: TypeAlias = Literal["point", "comma"]

# What databases and people write for nothing. As a payment, a dash could also be a zero.
BLANK_PAYMENTS = frozenset(["", "NULL", "null", "\\N", "N/A", "n/a"])
BLANKS = BLANK_PAYMENTS | {"-", "\N{EN DASH}", "\N{EM DASH}"}
FLAGS = {
    **dict.fromkeys(["yes", "y", "true"], True),
    **dict.fromkeys(["no", "n", "false"], False),
}
_SMALL_NUMBER = re.compile(r"0*([0-9])(?:[.,]0*)?")  # A column with gaps often has 1.0 for 1.

_CURRENCY = re.compile(
    r"[A-Z]{0,2}\$|[¢-¥֏฿\u20a0-\u20c0]|[A-Z]{3}|(?:руб|грн)\.?|zł|Kč"  # noqa: RUF001
)
_PAD = r"[\s¤]*+"  # The currency, once it has been made a ¤, may stand on either side of a sign.
_MINUS = rf"{_PAD}[-\N{{MINUS SIGN}}\N{{EN DASH}}]{_PAD}"
_DIGITS = rf"{_PAD}([0-9.,](?:[0-9.,'\u2019\s]*[0-9.,])?){_PAD}"
_SIGNED = re.compile(
    rf"{_PAD}\+?{_DIGITS}|{_MINUS}{_DIGITS}|{_DIGITS}{_MINUS}|{_PAD}\({_DIGITS}\){_PAD}"
)


def _number(mark: str, other_mark: str) -> re.Pattern[str]:
    # Groups of two are India's, as in 1,25,000.
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?P<gap>[{other_mark}'\u2019\s])(?:[0-9]{{2,3}}(?P=gap))*[0-9]{{3}}"
    )
    return re.compile(rf"(?=.*[0-9])(?P<whole>[0-9]*|{grouped})(?:[{mark}](?P<decimals>[0-9]*))?")


_NUMBERS = {"point": _number(".", ","), "comma": _number(",", ".")}
_LONGEST_AMOUNT = 64


@lru_cache(maxsize=16_384)  # A log names the same few amounts many times.
def read_amount(decimal: DecimalMark | None, text: str) -> str:
    """The amount as JSON writes it, which for nothing is "0"."""
    signed = len(text) <= _LONGEST_AMOUNT and _SIGNED.fullmatch(_CURRENCY.sub("¤", text, 1))
    if not signed:
        raise expected("an amount", text, "invalid_money")
    sign, digits = "" if signed[1] else "-", next(filter(None, signed.groups()))
    readings = {
        mark: _plain(sign, number)
        for mark, pattern in _NUMBERS.items()
        if decimal in (None, mark) and (number := pattern.fullmatch(digits))
    }
    if not readings:
        wanted = f"an amount with a decimal {decimal}" if decimal else "an amount"
        raise expected(wanted, text, "invalid_money")
    if len(meanings := {*readings.values()}) > 1:
        either = " or ".join(map(unmistakable, sorted(meanings)))
        raise reject(
            f"The amount {quote(text)} could mean {either}. "
            "Write the one that is meant, or give the command --decimal point or --decimal comma.",
            "invalid_money",
        )
    return meanings.pop()


def _plain(sign: str, number: re.Match[str]) -> str:
    whole = re.sub("[^0-9]", "", number["whole"]).lstrip("0") or "0"
    digits = f"{whole}.{number['decimals'] or ''}".rstrip("0").removesuffix(".")
    return digits if digits == "0" else sign + digits


def unmistakable(amount: str) -> str:
    """A plain amount, written so that its decimals cannot be taken for thousands."""
    return f"{amount}0" if amount[-4:-3] == "." else amount


@lru_cache(maxsize=64)
def read_flag(text: str) -> bool:
    if (number := read_box_number(text)) in (0, 1):
        return bool(number)
    if text.lower() not in FLAGS:
        raise expected("yes or no", text)
    return FLAGS[text.lower()]


@lru_cache(maxsize=64)
def read_box_number(text: str) -> int | str:
    """Anything else is left for the schema to refuse."""
    number = _SMALL_NUMBER.fullmatch(text)
    return int(number[1]) if number else text
