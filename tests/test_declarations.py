"""A mistake in the project's own declarations fails loudly, and never pays the wrong money."""

from collections.abc import Mapping
from typing import Annotated

import pytest
from marshmallow import fields, validate, validates

from russian_poker.formats.schemas.base import ObjectSchema
from russian_poker.formats.schemas.money import StakeField
from russian_poker.formats.schemas.options import field_for
from russian_poker.formats.schemas.round import BoxSchema
from russian_poker.formats.schemas.values import Text
from russian_poker.game.ledger import Item, Line, Result, total_of
from russian_poker.game.ruleset import Between, Odds
from russian_poker.game.wagers import OPENING_WAGERS, WAGERS
from russian_poker.game.wagers.wager import OpeningWager
from tests.support.engine import ENGINE, answer, errors_of
from tests.support.service import example


@pytest.mark.parametrize("field", [StakeField, Text])
@pytest.mark.parametrize("option", [{"validate": validate.Length(1)}, {"load_default": "1"}])
def test_a_field_takes_no_option_that_it_would_ignore(field, option):
    with pytest.raises(TypeError):
        field(**option)


def test_a_schema_takes_no_field_whose_errors_have_no_code():
    class Tipped(ObjectSchema):
        tip = fields.Decimal()

    with pytest.raises(TypeError, match="tip"):
        Tipped()


def test_a_schema_takes_no_hook_that_it_would_not_run():
    class Tipped(ObjectSchema):
        tip = StakeField()

        @validates("tip")
        def refuse_all(self, value, **_):
            raise AssertionError

    with pytest.raises(TypeError, match="hooks"):
        Tipped()


@pytest.mark.parametrize(
    "kind",
    [
        int,
        int | None,
        str,
        tuple[bool, ...],
        Annotated[tuple[bool, Odds], Between(2, 2)],
        Annotated[bool, Between(0, 1)],
        Mapping[str, Odds],
        Mapping[Odds, Odds],
    ],
    ids=str,
)
def test_an_option_of_a_type_that_cannot_be_checked_is_refused(kind):
    with pytest.raises(TypeError, match="No field reads tips"):
        field_for("tips", kind)


def test_a_wager_that_leaves_out_a_declaration_cannot_exist():
    class Jackpot(OpeningWager):
        item = Item.BONUS

    with pytest.raises(TypeError, match=r"is_capped\W+is_offered\W+limits\W+lines\W+needs"):
        Jackpot()


def test_every_item_has_one_wager_and_every_opening_wager_a_field():
    made_by_others = {Item.SECOND_COMBINATION, Item.EXCESS, Item.CAP}
    assert [wager.item for wager in WAGERS] == [item for item in Item if item not in made_by_others]
    assert {wager.field for wager in OPENING_WAGERS} <= BoxSchema().fields.keys()


def test_a_line_that_wins_more_than_its_odds_does_not_balance():
    assert total_of([Line(Item.ANTE, Result.WON, 10, 1, 10, "no_game", "")]).net == 10
    with pytest.raises(ArithmeticError):
        total_of([Line(Item.ANTE, Result.WON, 10, 1, 999_999, "no_game", "")])


def test_a_line_that_loses_more_than_its_stake_does_not_balance():
    with pytest.raises(ArithmeticError):
        total_of([Line(Item.ANTE, Result.LOST, 10, None, -11, "lose", "")])


def test_a_value_read_before_does_not_vouch_for_one_that_only_equals_it():
    round = example("mucked.json")
    for table in {"max_payout": 1}, {"max_payout": 1.0}:
        assert ENGINE.settle(round | {"table": table})["table"]["max_payout"] == "1.00"
    refusal = answer(ENGINE.settle, round | {"table": {"max_payout": True}})
    assert errors_of(refusal) == ["invalid_money /table/max_payout"]
