"""The shapes of the questions that a live table asks."""

from typing import Any

from russian_poker.formats.schemas.cards import FIVE, SOME, CardsField
from russian_poker.formats.schemas.money import StakeField
from russian_poker.formats.schemas.round import TableSchema
from russian_poker.formats.schemas.ruleset import PlayedSchema, RulesetField
from russian_poker.formats.schemas.values import Nested
from russian_poker.game.cards import HAND_SIZE, Cards
from russian_poker.game.money import Money
from russian_poker.game.round import Table
from russian_poker.game.ruleset import Between, Rules


class PlayerHandSchema(PlayedSchema[tuple[Cards, Money, Table | None, Rules]]):
    ruleset = RulesetField(required=True)
    cards = CardsField(Between(HAND_SIZE, HAND_SIZE + 1), required=True)
    ante = StakeField(required=True)
    table = Nested(TableSchema())

    def build(self, loaded: dict[str, Any]) -> tuple[Cards, Money, Table | None, Rules]:
        return loaded["cards"], loaded["ante"], loaded.get("table"), loaded["ruleset"].rules


class DealerHandSchema(PlayedSchema[tuple[Cards, Cards, Rules]]):
    ruleset = RulesetField(required=True)
    cards = CardsField(FIVE, required=True)
    draws = CardsField(SOME)

    def build(self, loaded: dict[str, Any]) -> tuple[Cards, Cards, Rules]:
        return loaded["cards"], loaded.get("draws", ()), loaded["ruleset"].rules
