"""A box's actions."""

from collections.abc import Callable
from typing import Any

from marshmallow import ValidationError

from russian_poker.formats.schemas.base import Field, ObjectSchema, expected
from russian_poker.formats.schemas.cards import SOME, CardField, CardsField
from russian_poker.formats.schemas.money import StakeField
from russian_poker.formats.schemas.values import Word
from russian_poker.game.round import (
    Action,
    Bet,
    BuyGame,
    BuySixth,
    Exchange,
    Fold,
    Insure,
)
from russian_poker.words.message import say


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
    amount = StakeField()


class InsureSchema(ActionSchema):
    amount = StakeField(required=True)


_ACTIONS = {
    BuySixth.type: BuySixthSchema(BuySixth),
    Exchange.type: ExchangeSchema(Exchange),
    Fold.type: ActionSchema(Fold),
    Bet.type: BetSchema(Bet),
    Insure.type: InsureSchema(Insure),
    BuyGame.type: ActionSchema(BuyGame),
}
ACTION_KEYS = frozenset({"type"}).union(*(schema.known for schema in _ACTIONS.values()))
_ACTION_TYPE = Word(say("an action"), _ACTIONS, required=True)


class ActionField(Field[Action]):
    """An action's `type` chooses the schema for the rest of it."""

    def read(self, value: object) -> Action:
        if not isinstance(value, dict):
            raise expected(say("an action such as {example}", example='{"type": "bet"}'), value)
        rest = value.copy()
        try:
            action = _ACTION_TYPE.deserialize(rest.pop("type", None), "type")
        except ValidationError as error:
            raise ValidationError({"type": error.messages}) from None
        return _ACTIONS[action].read(rest)
