"""The schemas of a round, from its parts to the whole: actions, boxes, dealer and table."""

import re
from collections.abc import Callable
from typing import Any

from marshmallow import Schema, ValidationError

from russian_poker.game.money import Amount
from russian_poker.game.round import (
    OUT_OF_PLAY,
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
    Ruling,
    Table,
)
from russian_poker.game.ruleset import BOXES_ON_A_TABLE, Between, Rulebook
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.i18n.message import say
from russian_poker.schemas.base import Field, FieldFault, ObjectSchema, expected, reject
from russian_poker.schemas.cards import FIVE, SOME, CardField, CardsField, CardsOrNone
from russian_poker.schemas.fields import (
    Cached,
    Flag,
    ListOf,
    MapOf,
    Nested,
    OrBlank,
    Text,
    Whole,
    Word,
)
from russian_poker.schemas.money import Cap, Figure, StakeField, StakeOrZero
from russian_poker.schemas.ruleset import PlayedSchema, RulesetField

_LONGEST_REASON = 500
_DIGITS: dict[object, int] = {str(digit): digit for digit in range(10)}
_BOXES = Between(1, SOME.high)
_RULING = Word(say("a ruling"), Ruling)
_ROUND_ID = Text()
_SIXTH_CARD = say(
    'A sixth card is given apart: as the action "buy_sixth", or in a row as sixth_card.'
)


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
    """An action, whose `type` chooses the schema for the rest of it."""

    def read(self, value: object) -> Action:
        if not isinstance(value, dict):
            raise expected(say("an action such as {example}", example='{"type": "bet"}'), value)
        rest = value.copy()
        try:
            action = _ACTION_TYPE.deserialize(rest.pop("type", None), "type")
        except ValidationError as error:
            raise ValidationError({"type": error.messages}) from None
        return _ACTIONS[action].read(rest)


class RecordedSchema(ObjectSchema[Recorded]):
    net = Figure(signed=True)
    total_return = Figure()
    payout = Figure()

    def build(self, loaded: dict[str, Any]) -> Recorded:
        if len(loaded) != 1:
            raise reject(say("Record exactly one of net, total_return or payout."))
        measure: Any
        [(measure, amount)] = loaded.items()
        return Recorded(measure, amount)


class BoxNumber(Whole):
    def read(self, value: object) -> int:
        # Some exports write every number as a string.
        is_digit = isinstance(value, str) and value in _DIGITS
        return super().read(_DIGITS[value] if is_digit else value)


_BoxFields: Any = Schema.from_dict(
    {
        "number": Cached(BoxNumber(Between(1, BOXES_ON_A_TABLE), required=True, data_key="box")),
        # Exports leave an unknown player blank, and those are not all the same person.
        "player": OrBlank(Text()),
        "blind": Flag(),
        "ante": Cached(StakeField(required=True)),
        **{wager.field: StakeOrZero() for wager in SIDE_BETS},
        "cards": CardsField(FIVE, required=True, one_more=_SIXTH_CARD),
        # Legality asks for these, unless the hand is instant.
        "actions": ListOf(Cached(ActionField()), SOME),
        "ruling": OrBlank(_RULING),
        "reason": Text(_LONGEST_REASON),
        "recorded": Cached(Nested(RecordedSchema())),
    }
)


class BoxSchema(ObjectSchema[Box], _BoxFields):  # type: ignore[misc]
    def build(self, loaded: dict[str, Any]) -> Box:
        return Box(**loaded)


class OutOfPlayBoxSchema(BoxSchema):
    cards = CardsField(SOME)


_BOX, _OUT_OF_PLAY_BOX = BoxSchema(), OutOfPlayBoxSchema()


class BoxField(Field[Box]):
    def read(self, value: object) -> Box:
        return (_OUT_OF_PLAY_BOX if _is_out_of_play(value) else _BOX).read(value)


class DealerSchema(ObjectSchema[Dealer]):
    cards = CardsOrNone(FIVE)
    draws = CardsField(SOME)
    replaced = OrBlank(CardField())
    face_down = Flag()

    def build(self, loaded: dict[str, Any]) -> Dealer:
        return Dealer(**loaded)


class VoidDealerSchema(DealerSchema):
    cards = CardsOrNone(SOME)


class TableSchema(ObjectSchema[Table]):
    min_ante = StakeOrZero()
    max_ante = StakeField()
    min_bonus = StakeOrZero()
    max_bonus = StakeField()
    max_payout = Cap(required=True)

    def build(self, loaded: dict[str, Any]) -> Table:
        for low, high in ("min_ante", "max_ante"), ("min_bonus", "max_bonus"):
            least, most = loaded.get(low), loaded.get(high)
            if least and most and least > most:
                detail = say(
                    "{low} of {least} is above {high} of {most}.",
                    low=low,
                    least=Amount(least),
                    high=high,
                    most=Amount(most),
                )
                raise ValidationError({low: [FieldFault("invalid_value", detail)]})
        return Table(**loaded)


class DigestField(Field[str]):
    def read(self, value: object) -> str:
        digest = value.strip().lower() if isinstance(value, str) else ""
        if not re.fullmatch("sha256:[0-9a-f]{64}", digest):
            raise expected(say('"sha256:" and 64 hexadecimal digits'), value)
        return digest


class RoundSchema(PlayedSchema[Round]):
    round_id = Text()
    ruleset = RulesetField(required=True)
    ruleset_digest = DigestField()
    currency = Text()
    labels = Cached(MapOf(Text(), Text(), most=20))
    table = Cached(Nested(TableSchema(), required=True))
    dealer = Nested(DealerSchema())  # Legality asks for it, if money depends on it.
    boxes = ListOf(BoxField(), _BOXES, required=True)
    ruling = OrBlank(Word(say("a ruling on a whole round"), [Ruling.VOID]))
    reason = Text(_LONGEST_REASON)

    def build(self, loaded: dict[str, Any]) -> Round:
        pinned = loaded.pop("ruleset_digest", None)
        round = Round(**loaded)
        if pinned and pinned != round.ruleset.digest:
            detail = say(
                "The round was played under {pinned}, but its ruleset is {digest}.",
                pinned=pinned,
                digest=round.ruleset.digest,
            )
            raise ValidationError({"ruleset_digest": [FieldFault("ruleset_changed", detail)]})
        return round


class VoidRoundSchema(RoundSchema):
    dealer = Nested(VoidDealerSchema())
    boxes = ListOf(Nested(_OUT_OF_PLAY_BOX), _BOXES, required=True)


class RoundReader:
    """Reads a round by the schema that its ruling calls for."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._played, self._void = RoundSchema(rulebook), VoidRoundSchema(rulebook)

    def read_request(self, document: object) -> Round:
        return (self._void if _is_out_of_play(document) else self._played).read_request(document)


def round_id_of(document: object) -> str | None:
    """Returns the id of a round that was refused, if that much of it is sound."""
    try:
        return _ROUND_ID.read(document.get("round_id")) if isinstance(document, dict) else None
    except ValidationError:
        return None


def _is_out_of_play(document: object) -> bool:
    """Whether a box or a round is ruled so, which decides what else it must have."""
    ruling = document.get("ruling") if isinstance(document, dict) else None
    return isinstance(ruling, str) and _RULING.find(ruling) in OUT_OF_PLAY
