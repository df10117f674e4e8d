"""Rows into a round's document. This only reshapes them: the schemas check the result."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from marshmallow import ValidationError

from russian_poker.formats.documents.answers import Document
from russian_poker.formats.documents.problems import INVALID, problem_of
from russian_poker.formats.rows.cells import (
    FLAGS,
    DecimalMark,
    read_amount,
    read_box_number,
    read_flag,
)
from russian_poker.formats.rows.names import (
    AMOUNTS,
    EXCHANGE_FIELDS,
    EXCHANGES,
    PAYMENTS,
    ROUND_FIELDS,
    Row,
)
from russian_poker.formats.schemas.cards import SOME, CardsField
from russian_poker.game.cards import Cards
from russian_poker.game.faults import Fault, Path
from russian_poker.game.instant import is_instant
from russian_poker.game.round import OUT_OF_PLAY
from russian_poker.game.ruleset import Rulebook, Ruleset

Values: TypeAlias = dict[str, Any]

_BETS = {**FLAGS, "bet": True, "fold": False}
_EXCHANGE_FIELDS = frozenset(EXCHANGE_FIELDS)
_CARDS = CardsField(SOME)


class RowReader:
    """A cell that cannot be read is refused at the path that it would have had in the round."""

    def __init__(self, rulebook: Rulebook, decimal: DecimalMark | None = None) -> None:
        self._rulebook = rulebook
        self._amount = partial(read_amount, decimal)
        self._readers: dict[str, Callable[[str], object]] = {
            **dict.fromkeys(AMOUNTS, self._amount),
            "max_payout": lambda text: text if text.lower() == "none" else self._amount(text),
            "box": read_box_number,
            "blind": read_flag,
            "bet": self._bet,
            "buy_game": read_flag,
        }

    def round_document(self, round: Row, boxes: Sequence[Row]) -> Document:
        document = self.round_fields(round)
        faults: list[Fault] = []
        values = [self._values(box, ("boxes", at), faults) for at, box in enumerate(boxes)]
        if faults:
            raise problem_of(INVALID, faults)
        ruleset = self._rulebook.get(round.get("ruleset", "").lower())
        document["boxes"] = [_box(each, ruleset, "round_ruling" in round) for each in values]
        return document

    def round_fields(self, round: Row) -> Document:
        document: Document = {}
        faults: list[Fault] = []
        for field, value in self._values(round, (), faults).items():
            holder, key = ROUND_FIELDS[field]
            (document.setdefault(holder, {}) if holder else document)[key] = value
        if faults:
            raise problem_of(INVALID, faults)
        return document

    def meaning(self, field: str, text: str) -> object:
        """What two spellings of one value have in common."""
        if field == "dealer_cards":
            return dealt(text)
        if field == "dealer_draws":
            return cards_in(text) or text
        if field in ("ruleset", "ruleset_digest", "round_ruling"):
            return text.lower()
        return self._values({field: text}, (), [])[field]

    def _values(self, row: Row, place: Path, faults: list[Fault]) -> Values:
        values: Values = dict(row)
        for field, text in row.items():
            if field in self._readers:
                try:
                    values[field] = self._readers[field](text)
                except ValidationError as error:
                    if not _is_spare_payment(field, row):
                        [message] = error.args[0]
                        faults.append(Fault(message.code, (*place, field), message.detail))
        return values

    def _bet(self, text: str) -> str | bool:
        """Its amount or, with none stated, whether there was one."""
        if (placed := _BETS.get(text.lower())) is not None:
            return placed
        amount = self._amount(text)
        return amount != "0" and amount


def cards_in(text: str) -> Cards:
    """Empty if they cannot be read, which the schemas will say."""
    try:
        return _CARDS.read(text)
    except ValidationError:
        return ()


def dealt(text: str) -> object:
    """The same for the same cards, in any order or spelling."""
    return tuple(sorted(cards_in(text))) or text


def _is_spare_payment(field: str, row: Row) -> bool:
    return field in PAYMENTS and field != next(filter(row.__contains__, PAYMENTS))


def _box(box: Values, ruleset: Ruleset | None, is_void: bool) -> Document:
    """Gathers the actions and the payment. The other fields are the same in a box as in a row."""
    actions = _draws(box)
    if bet := box.pop("bet", False):
        actions.append({"type": "bet"} if bet is True else {"type": "bet", "amount": bet})
    elif not (
        is_void
        or box.get("ruling", "").lower() in OUT_OF_PLAY
        or (not actions and ruleset and _is_instant(box, ruleset))
    ):
        actions.append({"type": "fold"})
    if (insurance := box.pop("insurance", "0")) != "0":
        actions.append({"type": "insure", "amount": insurance})
    if box.pop("buy_game", False):
        actions.append({"type": "buy_game"})
    box["actions"] = actions
    for measure in PAYMENTS:
        if measure in box:
            box.setdefault("recorded", {measure: box.pop(measure)})
    return box


def _draws(box: Values) -> list[Document]:
    draws = [{"type": "buy_sixth", "card": box.pop("sixth_card")}] if "sixth_card" in box else []
    for discard, draw in EXCHANGES:
        if _EXCHANGE_FIELDS.isdisjoint(box):
            break
        draws.append(
            {"type": "exchange", "discard": box.pop(discard, None), "draw": box.pop(draw, None)}
        )
    return draws


def _is_instant(box: Values, ruleset: Ruleset) -> bool:
    if not ruleset.rules.instant_pay_table:  # Then the cards need not be read twice.
        return False
    return is_instant(cards_in(box.get("cards", "")), box.get("blind", False), ruleset.rules)
