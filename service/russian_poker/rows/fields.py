"""The fields of a row, each declared once: its kind, its place in a round and its usual headers."""

import re
from collections.abc import Collection, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from russian_poker.game.round import ActionType
from russian_poker.game.wagers import OPENING_WAGERS
from russian_poker.i18n.message import Message
from russian_poker.schemas import base

Cells: TypeAlias = Mapping[str, str]  # The fields that are given, as they were written.


class FieldKind(Enum):
    TEXT = auto()
    WORD = auto()  # One that we know, in any case.
    CARDS = auto()
    BOX = auto()
    FLAG = auto()
    AMOUNT = auto()
    CAP = auto()  # An amount, or none.
    BET = auto()  # An amount, or yes or no.


class Field(NamedTuple):
    name: str
    kind: FieldKind
    place: tuple[str, ...]  # In the round, or in a box. An action's is its type and then its key.
    # These only ever suggest the field. A file is read by its own name, or by what the user says.
    headers: str = ""  # Those that can mean nothing else, with commas between them.
    hints: str = ""  # Parts of those that may mean it.


def _field(name: str, kind: FieldKind, headers: str = "", hints: str = "") -> Field:
    return Field(name, kind, (name,), headers, hints)


def _limit(name: str, headers: str = "", hints: str = "") -> Field:
    return Field(name, FieldKind.AMOUNT, ("table", name), headers, hints)


def _payment(name: str, hints: str) -> Field:
    """Declares a payment. It has only hints, since houses use the three words differently."""
    return Field(name, FieldKind.AMOUNT, ("recorded", name), "", hints)


def _action(
    name: str, kind: FieldKind, action: tuple[str, ...], headers: str, hints: str = ""
) -> Field:
    return Field(name, kind, ("actions", *action), headers, hints)


def _exchange(key: str, number: int, headers: str, hints: str) -> Field:
    name, known_as = (key, (headers, hints)) if number == 1 else (f"{key}_{number}", ("", ""))
    return _action(name, FieldKind.CARDS, (ActionType.EXCHANGE, key), *known_as)


_ROUND_FIELDS = (
    _field(
        "round_id",
        FieldKind.TEXT,
        "round, round no, hand id, game id, раздача, номер раздачи, № раздачи, id раздачи",
        "round, hand no, game no, раздач, номер игры, №",
    ),
    _field("ruleset", FieldKind.WORD, "", "rules, правила"),
    _field("ruleset_digest", FieldKind.WORD),
    _field("currency", FieldKind.TEXT, "ccy, валюта"),
    Field(
        "max_payout", FieldKind.CAP, ("table", "max_payout"), "максимальная выплата", "макс выплат"
    ),
    _limit("min_ante", "мин анте, минимальное анте"),
    _limit("max_ante", "макс анте, максимальное анте"),
    _limit("min_bonus"),
    _limit("max_bonus"),
    Field(
        "dealer_cards",
        FieldKind.CARDS,
        ("dealer", "cards"),
        "dealer hand, карты дилера, рука дилера",
    ),
    Field(
        "dealer_draws",
        FieldKind.CARDS,
        ("dealer", "draws"),
        "",
        "добор дилер, замена дилер, прикуп дилер, dealer draw",
    ),
    Field("round_ruling", FieldKind.WORD, ("ruling",), "", "status, state, статус, состоян"),
)
_WAGER_HEADERS = {
    "ante": ("анте", "ante"),
    "bonus": ("бонус", "bonus, side bet, бонус"),
    "dealer_bonus": ("бонус дилера, бонус на дилера", "dealer bonus"),
}
EXCHANGES = tuple(
    (
        _exchange("discard", number, "сброс", "discard, exchange, сброс, обмен"),
        _exchange("draw", number, "", "drawn, добор, прикуп"),
    )
    for number in range(1, 9)
)
_PAYMENTS = (
    _payment("net", "win loss, profit, result, результат, итог, выигрыш"),
    _payment("total_return", "returned, возврат"),
    _payment("payout", "paid, выплат"),
)
_BOX_FIELDS = (
    _field("box", FieldKind.BOX, "box no, бокс, номер бокса, № бокса", "seat, spot, место"),
    _field(
        "player",
        FieldKind.TEXT,
        "player id, patron, игрок, клиент, гость, карта гостя, карта клиента, клубная карта",
        "player, guest, member, customer, игрок, гост, клиент",
    ),
    _field("blind", FieldKind.FLAG, "втёмную, втемную", "blind, темн, тёмн"),
    *(
        _field(wager.field, FieldKind.AMOUNT, *_WAGER_HEADERS.get(wager.field, ()))
        for wager in OPENING_WAGERS
    ),
    _field(
        "cards",
        FieldKind.CARDS,
        "player cards, player hand, карты, карты игрока, рука игрока",
        "рука",
    ),
    _action(
        "sixth_card",
        FieldKind.CARDS,
        (ActionType.BUY_SIXTH, "card"),
        "шестая карта",
        "sixth, 6th, шест, 6-я",
    ),
    *(field for pair in EXCHANGES for field in pair),
    _action(
        "bet", FieldKind.BET, (ActionType.BET, "amount"), "", "raise, wager, fold, ставка, бет, пас"
    ),
    _action(
        "insurance", FieldKind.AMOUNT, (ActionType.INSURE, "amount"), "страховка", "insur, страхов"
    ),
    _action(
        "buy_game", FieldKind.FLAG, (ActionType.BUY_GAME,), "покупка игры", "bought game, покупка"
    ),
    _field("ruling", FieldKind.WORD, "", "ruling, void, cancel, решение, отмен, аннул"),
    _field("reason", FieldKind.TEXT, "", "причина"),
    *_PAYMENTS,
)

ROUND_FIELDS = {field.name: field for field in _ROUND_FIELDS}
BOX_FIELDS = {field.name: field for field in _BOX_FIELDS}
FIELDS = ROUND_FIELDS | BOX_FIELDS
PAYMENTS = tuple(field.name for field in _PAYMENTS)  # The first that is given is the one audited.
AMOUNTS = frozenset(
    name
    for name, field in FIELDS.items()
    if field.kind in (FieldKind.AMOUNT, FieldKind.CAP, FieldKind.BET)
)

_SEPARATORS = re.compile(r"[^\w%]|_")


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Returns a key that is the same for "Round ID", "round-id" and "roundId"."""
    return _SEPARATORS.sub("", normalize("NFC", name).casefold()) or name.strip()


_BY_FOLDED_NAME = {name_key(name): name for name in FIELDS}


def field_named(name: str) -> str | None:
    return _BY_FOLDED_NAME.get(name_key(name))


def unknown_field(name: str, among: Collection[str] = FIELDS) -> Message:
    """Returns the refusal of a field name, with the nearest known name or else all of them."""
    further_exchanges = {field.name for pair in EXCHANGES[1:] for field in pair}
    known = [field for field in among if field not in further_exchanges]
    return base.unknown_field(name, known).sentence()
