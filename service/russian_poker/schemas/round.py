"""The shape of a round."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from marshmallow import ValidationError

from russian_poker.game.cards import HAND_SIZE
from russian_poker.game.money import format_money
from russian_poker.game.round import (
    Action,
    Bet,
    Box,
    BuyGame,
    BuySixth,
    Dealer,
    Exchange,
    Fold,
    Insure,
    Recorded,
    Round,
    Table,
)
from russian_poker.game.ruleset import BOXES_ON_A_TABLE, Between
from russian_poker.schemas.base import Field, Message, ObjectSchema, expected, reject
from russian_poker.schemas.cards import CardField, CardsField
from russian_poker.schemas.money import Cap, Figure, Stake
from russian_poker.schemas.ruleset import PlayedSchema, RulesetField
from russian_poker.schemas.values import Flag, ListOf, MapOf, Nested, Text, Whole, Word

FIVE = Between(HAND_SIZE, HAND_SIZE)
# More than any house allows, so that too many is a finding about the round and not bad input.
SOME = Between(0, 16)


class ActionSchema(ObjectSchema[Action]):
    def __init__(self, action: Callable[..., Action]) -> None:
        super().__init__()
        self.action = action

    def build(self, loaded: dict[str, Any]) -> Action:
        return self.action(**loaded)


class BuySixthSchema(ActionSchema):
    card = CardField(required=True)


class ExchangeSchema(ActionSchema):
    discard = CardsField(SOME, required=True)
    draw = CardsField(SOME, required=True)


class BetSchema(ActionSchema):
    amount = Stake()


class InsureSchema(ActionSchema):
    amount = Stake(required=True)


_ACTIONS = {
    BuySixth.type: BuySixthSchema(BuySixth),
    Exchange.type: ExchangeSchema(Exchange),
    Fold.type: ActionSchema(Fold),
    Bet.type: BetSchema(Bet),
    Insure.type: InsureSchema(Insure),
    BuyGame.type: ActionSchema(BuyGame),
}
_ACTION_TYPE = Word("an action", _ACTIONS, required=True)


class ActionField(Field[Action]):
    """An action's `type` chooses the schema for the rest of it."""

    def read(self, value: object) -> Action:
        if not isinstance(value, dict):
            raise expected('an action such as {"type": "bet"}', value)
        rest = value.copy()
        try:
            action = _ACTION_TYPE.deserialize(rest.pop("type", None), "type")
        except ValidationError as error:
            raise ValidationError({"type": error.messages}) from None
        return _ACTIONS[action].read(rest) if rest else _bare(action)


@cache
def _bare(action: str) -> Action:
    """Most actions are only a type, and those load the same every time."""
    return _ACTIONS[action].read({})


class RecordedSchema(ObjectSchema[Recorded]):
    net = Figure(signed=True)
    total_return = Figure()
    payout = Figure()

    def build(self, loaded: dict[str, Any]) -> Recorded:
        if len(loaded) != 1:
            raise reject("Record exactly one of net, total_return or payout.")
        measure: Any
        [(measure, amount)] = loaded.items()
        return Recorded(measure, amount)


class BoxNumber(Whole):
    def read(self, value: object) -> int:
        # Some exports write every number as a string.
        digit = isinstance(value, str) and re.fullmatch("[0-9]", value)
        return super().read(int(digit[0]) if digit else value)


class BoxSchema(ObjectSchema[Box]):
    number = BoxNumber(Between(1, BOXES_ON_A_TABLE), required=True, data_key="box")
    player = Text()
    blind = Flag()
    ante = Stake(required=True)
    bonus = Stake()
    cards = CardsField(FIVE, required=True)
    actions = ListOf(ActionField(), SOME, required=True)
    recorded = Nested(RecordedSchema())

    def build(self, loaded: dict[str, Any]) -> Box:
        # Exports leave an unknown player blank, and those are not all the same person.
        if not loaded.get("player", "").strip():
            loaded["player"] = None
        return Box(**loaded)


class DealerSchema(ObjectSchema[Dealer]):
    cards = CardsField(FIVE, required=True)
    draws = CardsField(SOME)
    replaced = CardField()

    def build(self, loaded: dict[str, Any]) -> Dealer:
        return Dealer(**loaded)


class TableSchema(ObjectSchema[Table]):
    min_ante = Stake()
    max_ante = Stake()
    max_payout = Cap(required=True)

    def build(self, loaded: dict[str, Any]) -> Table:
        table = Table(**loaded)
        if table.min_ante and table.max_ante and table.min_ante > table.max_ante:
            detail = (
                f"min_ante of {format_money(table.min_ante)} is above "
                f"max_ante of {format_money(table.max_ante)}."
            )
            raise ValidationError({"min_ante": [Message("invalid_value", detail)]})
        return table


class DigestField(Field[str]):
    def read(self, value: object) -> str:
        digest = value.strip().lower() if isinstance(value, str) else ""
        if not re.fullmatch("sha256:[0-9a-f]{64}", digest):
            raise expected('"sha256:" and 64 hexadecimal digits', value)
        return digest


class RoundSchema(PlayedSchema[Round]):
    round_id = Text()
    ruleset = RulesetField(required=True)
    ruleset_digest = DigestField()
    currency = Text()
    labels = MapOf(Text(), Text(), most=20)
    table = Nested(TableSchema(), required=True)
    dealer = Nested(DealerSchema(), required=True)
    boxes = ListOf(Nested(BoxSchema()), Between(1, SOME.high), required=True)

    def build(self, loaded: dict[str, Any]) -> Round:
        pinned = loaded.pop("ruleset_digest", None)
        round = Round(**loaded)
        if pinned and pinned != round.ruleset.digest:
            detail = (
                f"The round was played under {pinned}, but its ruleset is {round.ruleset.digest}."
            )
            raise ValidationError({"ruleset_digest": [Message("ruleset_changed", detail)]})
        return round


_ROUND_ID = Text()


def round_id_of(document: object) -> str | None:
    """The id of a round that was refused, if that much of it is sound."""
    try:
        return _ROUND_ID.read(document.get("round_id")) if isinstance(document, dict) else None
    except ValidationError:
        return None
