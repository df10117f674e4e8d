"""A part of the sheet: a title, then sentences and pay tables in the order that they are read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias, TypeVar

from msgspec import Struct

from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.categories import Category
from russian_poker.game.names import CATEGORY_NAMES
from russian_poker.words.message import Message, say
from russian_poker.words.values import Capitalized
from russian_poker.words.voice import Value

_Paid = TypeVar("_Paid", bound=Category | BonusCategory)


class OddsTable(Struct, frozen=True):
    rows: Sequence[tuple[Value, Value]]  # A hand and its odds.


Parts: TypeAlias = Iterator[Message | OddsTable]


class Section(Struct, frozen=True):
    title: Message
    parts: Sequence[Message | OddsTable]


def odds_table(pay_table: Mapping[_Paid, int], order: Iterable[_Paid]) -> OddsTable:
    """`order` runs from low to high, and the table starts with the highest."""
    rows = [
        (Capitalized(CATEGORY_NAMES[category]), to_one(pay_table[category]))
        for category in order
        if category in pay_table
    ]
    return OddsTable(rows[::-1])


def to_one(odds: int) -> Message:
    return say("{odds} to 1", odds=odds)
