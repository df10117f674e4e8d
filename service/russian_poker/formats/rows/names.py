"""The fields of a row, and where each stands in a round."""

import re
from collections.abc import Collection, Mapping
from typing import TypeAlias

from russian_poker.formats.schemas.base import FieldFault
from russian_poker.words.text import quote

Row: TypeAlias = Mapping[str, str]  # The fields that are given, as they were written.

LIMITS = ("max_payout", "min_ante", "max_ante", "min_bonus", "max_bonus")
# Each has the object that holds it, or None for the round itself, and its key there.
ROUND_FIELDS: Mapping[str, tuple[str | None, str]] = {
    **{name: (None, name) for name in ("round_id", "ruleset", "ruleset_digest", "currency")},
    **{name: ("table", name) for name in LIMITS},
    "dealer_cards": ("dealer", "cards"),
    "dealer_draws": ("dealer", "draws"),
    "round_ruling": (None, "ruling"),
}
EXCHANGES = (("discard", "draw"), *((f"discard_{n}", f"draw_{n}") for n in range(2, 9)))
EXCHANGE_FIELDS = tuple(name for pair in EXCHANGES for name in pair)
PAYMENTS = ("net", "total_return", "payout")  # The first that is given is the one audited.
BOX_FIELDS = (
    *("box", "player", "blind", "ante", "bonus", "dealer_bonus", "cards", "sixth_card"),
    *(*EXCHANGE_FIELDS, "bet", "insurance", "buy_game", "ruling", "reason", *PAYMENTS),
)
FIELDS = (*ROUND_FIELDS, *BOX_FIELDS)
AMOUNTS = (*LIMITS, "ante", "bonus", "dealer_bonus", "bet", "insurance", *PAYMENTS)

_SEPARATORS = re.compile(r"[^\w%]|_")


def folded(name: str) -> str:
    """What is the same in "Round ID", "round-id" and "roundId"."""
    return _SEPARATORS.sub("", name.casefold()) or name.strip()


FIELD_BY_FOLDED_NAME = {folded(field): field for field in FIELDS}


def field_named(name: str) -> str | None:
    return FIELD_BY_FOLDED_NAME.get(folded(name))


def unknown_field(name: str, among: Collection[str] = FIELDS) -> str:
    """The sentence that refuses it, with the nearest name or else those that are known."""
    known = [field for field in among if field not in EXCHANGE_FIELDS[2:]]
    return str(FieldFault("unknown_field", f"Unknown field {quote(name)}.", name, known).sentence())
