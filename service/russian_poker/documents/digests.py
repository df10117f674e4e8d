"""SHA-256 over canonical JSON. Users store these, so the forms here can never change.

Whatever is absent or at its default is left out, so that a field or an option added later
changes no digest. docs/service/api.md defines the forms.
"""

from dataclasses import fields
from functools import lru_cache
from hashlib import sha256
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict

from russian_poker.game.cards import UNSEEN, are_readable
from russian_poker.game.dealer import card_given_up
from russian_poker.game.money import format_money
from russian_poker.game.round import (
    NOT_GIVEN,
    Action,
    Bet,
    Box,
    BuySixth,
    Dealer,
    Exchange,
    Insure,
    Round,
    Table,
)
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import OPENING_WAGERS

_canonical = msgspec.json.Encoder(order="sorted").encode  # Sorts sets as well as keys.
_DEFAULTS = {option.name: getattr(Rules(), option.name) for option in fields(Rules)}


def ruleset_digest(rules: Rules) -> str:
    options = {name: getattr(rules, name) for name in _DEFAULTS}
    return _digest({name: value for name, value in options.items() if value != _DEFAULTS[name]})


def round_digest(round: Round) -> str:
    form = {
        "ruleset": round.ruleset.digest,
        "table": _table(round.table),
        "boxes": [_box(box) for box in sorted(round.boxes, key=attrgetter("number"))],
    }
    if dealer := _dealer(round.dealer, round.ruleset.rules):
        form["dealer"] = dealer
    if round.round_id is not None:
        form["round_id"] = round.round_id
    if round.currency is not None:
        form["currency"] = round.currency
    if round.ruling:
        form["ruling"] = round.ruling
    return _digest(form)


def _digest(form: object) -> str:
    return f"sha256:{sha256(_canonical(form)).hexdigest()}"


@lru_cache(maxsize=256)
def _table(table: Table) -> dict[str, str]:
    return {name: format_money(limit) for name, limit in asdict(table).items() if limit is not None}


def _dealer(dealer: Dealer, rules: Rules) -> dict[str, Any]:
    cards, draws, replaced = dealer.cards, dealer.draws, dealer.replaced
    form: dict[str, Any] = {"cards": sorted(cards)} if cards else {}
    if draws:
        form["draws"] = draws
    # Stating the card that was due adds nothing. Another card makes it another, irregular, round.
    if replaced not in (None, UNSEEN) and not (
        cards and are_readable(cards) and replaced == card_given_up(cards, rules)
    ):
        form["replaced"] = replaced
    return form


def _box(box: Box) -> dict[str, Any]:
    form: dict[str, Any] = {"box": box.number}
    for wager in OPENING_WAGERS:
        if amount := wager.placed(box):
            form[wager.field] = format_money(amount)
    if box.cards:
        form["cards"] = sorted(box.cards)
    if box.actions is not NOT_GIVEN:
        form["actions"] = [_action(action, box) for action in box.actions]
    if box.player is not None:
        form["player"] = box.player
    if box.blind:
        form["blind"] = True
    if box.ruling:
        form["ruling"] = box.ruling
    return form


def _action(action: Action, box: Box) -> dict[str, Any]:
    if type(action) is Bet or type(action) is Insure:
        return {"type": action.type, "amount": format_money(action.amount or box.bet)}
    if type(action) is BuySixth:
        return {"type": action.type, "card": action.card}
    if type(action) is Exchange:
        return {"type": action.type, "discard": sorted(action.discard), "draw": sorted(action.draw)}
    return {"type": action.type}
