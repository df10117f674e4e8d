"""Amounts as people and spreadsheets write them."""

import re
from functools import lru_cache
from typing import Literal, TypeAlias

from marshmallow import ValidationError

from russian_poker.formats.rows.currencies import MARK, mark_of
from russian_poker.formats.schemas.base import reject
from russian_poker.words.message import Message, say
from russian_poker.words.values import Quoted, one_of

DecimalMark: TypeAlias = Literal["point", "comma"]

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
    readings = readings_of(text)
    meanings = {amount for mark, amount in readings.items() if decimal in (None, mark)}
    if len(meanings) == 1:
        return meanings.pop()
    if not readings:
        raise _invalid(say("Expected an amount, not {text}.", text=Quoted(text)))
    if decimal == "point":
        raise _invalid(
            say("Expected an amount with a decimal point, not {text}.", text=Quoted(text))
        )
    if decimal == "comma":
        raise _invalid(
            say("Expected an amount with a decimal comma, not {text}.", text=Quoted(text))
        )
    raise _invalid(
        say(
            "The amount {text} could mean {either}. Write the one that is meant, "
            "or give the command --decimal point or --decimal comma.",
            text=Quoted(text),
            either=one_of([*map(unmistakable, sorted(meanings))]),
        )
    )


def readings_of(text: str) -> dict[str, str]:
    """What it means with each decimal mark that it could have. Empty if it is no amount."""
    if len(text) > _LONGEST_AMOUNT:
        return {}
    signed = _SIGNED.fullmatch(MARK.sub("¤", text, 1) if mark_of(text) else text)
    if not signed:
        return {}
    sign, digits = "" if signed[1] else "-", next(filter(None, signed.groups()))
    numbers = {mark: pattern.fullmatch(digits) for mark, pattern in _NUMBERS.items()}
    return {mark: _plain(sign, number) for mark, number in numbers.items() if number}


def _invalid(why: Message) -> ValidationError:
    return reject(why, "invalid_money")


def _plain(sign: str, number: re.Match[str]) -> str:
    whole = re.sub("[^0-9]", "", number["whole"]).lstrip("0") or "0"
    digits = f"{whole}.{number['decimals'] or ''}".rstrip("0").removesuffix(".")
    return digits if digits == "0" else sign + digits


def unmistakable(number: str, decimal: DecimalMark | None = None) -> str:
    """A plain number, written so that its decimals cannot be taken for thousands."""
    padded = f"{number}0" if number[-4:-3] == "." else number
    return padded.replace(".", ",") if decimal == "comma" else padded
