"""The baseline: Flask, stock marshmallow fields and PokerKit, with no settling at all."""

import json
import os
from pathlib import Path
from typing import Any

from flask import Flask, Response, jsonify, request
from marshmallow import Schema, fields, validate
from pokerkit import StandardHighHand

_DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]


def _card() -> fields.String:
    return fields.String(validate=validate.OneOf(_DECK))


def _object(**members: Any) -> fields.Nested:
    return fields.Nested(Schema.from_dict(members))


def _strings(*names: str) -> dict[str, Any]:
    return {name: fields.String() for name in names}


_ROUND = Schema.from_dict(
    {
        **_strings("round_id", "ruleset", "currency"),
        "labels": fields.Dict(fields.String(), fields.String()),
        "table": _object(
            min_ante=fields.Decimal(), max_ante=fields.Decimal(), **_strings("max_payout")
        ),
        "dealer": _object(cards=fields.List(_card()), draws=fields.List(_card())),
        "boxes": fields.List(
            _object(
                box=fields.Integer(required=True),
                player=fields.String(),
                blind=fields.Boolean(),
                ante=fields.Decimal(required=True),
                bonus=fields.Decimal(),
                cards=fields.List(_card(), required=True),
                actions=fields.List(
                    _object(
                        type=fields.String(required=True),
                        card=_card(),
                        discard=fields.List(_card()),
                        draw=fields.List(_card()),
                        amount=fields.Decimal(),
                    )
                ),
            )
        ),
    }
)()


def _field_like(value: Any) -> Any:
    """The stock field that dumps a value of this shape."""
    if isinstance(value, dict):
        return _object(**{name: _field_like(member) for name, member in value.items()})
    if isinstance(value, list):
        return fields.List(_field_like(value[0] if value else None))
    by_type: dict[type, Any] = {str: fields.String, int: fields.Integer, bool: fields.Boolean}
    return by_type.get(type(value), fields.Raw)()


_CANNED = json.loads(Path(os.environ["RUSSIAN_POKER_CANNED"]).read_text())
_SETTLEMENT = _field_like(_CANNED).schema

app = Flask(__name__)


@app.get("/healthz")
@app.post("/empty")
def empty() -> str:
    request.get_data()
    return "{}"


@app.post("/v1/settlements")
def settle() -> Response:
    round = _ROUND.load(request.get_json())
    StandardHighHand.from_game("".join(round["dealer"]["cards"]))
    for box in round["boxes"]:
        cards = box["cards"]
        for action in box["actions"]:
            cards = [card for card in cards if card not in action.get("discard", ())]
            cards += [*action.get("draw", ()), *filter(None, [action.get("card")])]
        StandardHighHand.from_game("".join(cards))
    return jsonify(_SETTLEMENT.dump(_CANNED))
