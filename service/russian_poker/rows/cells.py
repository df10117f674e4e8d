"""Reads each kind of cell, as people and programs write it."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial

from marshmallow import ValidationError

from russian_poker.game.cards import Cards
from russian_poker.i18n.message import Quoted, say, sentences
from russian_poker.rows.amounts import DecimalMark, read_amount, readings_of
from russian_poker.rows.fields import FieldKind
from russian_poker.schemas.base import reject
from russian_poker.schemas.cards import SOME, CardsField

# What databases and people write for nothing.
NULLS = frozenset(["NULL", "null", "\\N", "N/A", "n/a"])
DASHES = frozenset(["-", "\N{EN DASH}", "\N{EM DASH}"])
BLANKS = NULLS | DASHES | {"", "[]", "{}"}

FLAGS = {
    **dict.fromkeys(["yes", "y", "true", "да", "истина"], True),
    **dict.fromkeys(["no", "n", "false", "нет", "ложь"], False),
}
BETS = {**FLAGS, "bet": True, "ставка": True, "fold": False, "пас": False}
NULL_BET_ADVICE = say(
    "If this export does write a fold so, say so under [values.bet] in a profile."
)
_SMALL_NUMBER = re.compile(r"0*([0-9])(?:[.,]0*)?")  # A column with gaps often has 1.0 for 1.
_LIST_MARKS = str.maketrans("[](){}'\"", 8 * " ")
_CARDS = CardsField(SOME)


@cache
def reader_of(kind: FieldKind, decimal: DecimalMark | None) -> Callable[[str], object] | None:
    """Returns the function that turns a cell into its JSON value, or None if the text will do."""
    remembered = lru_cache(maxsize=4096)  # A log names the same few amounts many times.
    readers: dict[FieldKind, Callable[[str], object]] = {
        FieldKind.CARDS: _without_brackets,
        FieldKind.BOX: read_box_number,
        FieldKind.FLAG: _read_flag,
        FieldKind.AMOUNT: remembered(partial(read_amount, decimal)),
        FieldKind.CAP: remembered(partial(_read_cap, decimal)),
        FieldKind.BET: remembered(partial(_read_bet, decimal)),
    }
    return readers.get(kind)


@lru_cache(maxsize=64)
def _read_flag(text: str) -> bool:
    if (number := read_box_number(text)) in (0, 1):
        return bool(number)
    if text.lower() not in FLAGS:
        raise reject(say("Expected yes or no, not {text}.", text=Quoted(text)))
    return FLAGS[text.lower()]


def read_buy_game(decimal: DecimalMark | None, text: str, ante: str) -> bool:
    """Returns whether the game was bought. Some systems write its price, which is the ante."""
    if read_box_number(text) in (0, 1) or not readings_of(text):
        return _read_flag(text)
    price = read_amount(decimal, text)
    if price != "0" and price not in readings_of(ante).values():
        why = say("Expected yes, no or an amount equal to the ante, not {text}.", text=Quoted(text))
        raise reject(why)
    return price != "0"


@lru_cache(maxsize=64)
def read_box_number(text: str) -> int | str:
    """Returns a one-digit number, or any other text unchanged for the schema to refuse."""
    number = _SMALL_NUMBER.fullmatch(text)
    return int(number[1]) if number else text


def _read_cap(decimal: DecimalMark | None, text: str) -> str:
    return "none" if text.lower() in ("none", "нет") else read_amount(decimal, text)


def _read_bet(decimal: DecimalMark | None, text: str) -> str | bool:
    """Returns the bet's amount or, if none is stated, whether there was a bet."""
    if (placed := BETS.get(text.lower())) is not None:
        return placed
    if text in NULLS:
        missing = say(
            "{text} is missing data, not a fold. Write the bet, or fold.", text=Quoted(text)
        )
        raise reject(sentences(missing, NULL_BET_ADVICE), "missing_value")
    amount = read_amount(decimal, text)
    return amount != "0" and amount


def _without_brackets(cards: str) -> str:
    """Removes the brackets and quotes of a list printed as ['Qs', 'Qh'], or as {Qs,Qh}."""
    return cards.translate(_LIST_MARKS).strip() if cards[-1:] in "])}'\"" else cards


def cards_in(text: str) -> Cards:
    """Returns a cell's cards, or none if they cannot be read. The schemas then say why."""
    try:
        return _CARDS.read(_without_brackets(text))
    except ValidationError:
        return ()


@lru_cache(maxsize=1024)
def cards_key(text: str) -> Cards | str:
    """Returns a key that is the same for the same cards, in any order or spelling."""
    return tuple(sorted(cards_in(text))) or text
