"""A mistake in the project's own declarations fails loudly, and never pays the wrong money."""

import re
from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest
from marshmallow import fields, validate

from russian_poker.game.actions.state import OUT_OF_ORDER, Stage
from russian_poker.game.audit.mistakes import MISTAKES
from russian_poker.game.bonuses import BonusCategory
from russian_poker.game.hands import Category
from russian_poker.game.ledger import Item, Line, Result, total_of
from russian_poker.game.names import (
    ACTION_NAMES,
    CATEGORY_NAMES,
    ITEM_NAMES,
    MEASURE_NAMES,
    RULING_NAMES,
)
from russian_poker.game.round import ActionType, Box, Measure, Ruling
from russian_poker.game.ruleset import Between, Odds, Rules
from russian_poker.game.wagers import OPENING_WAGERS, SIDE_BETS, WAGERS
from russian_poker.game.wagers.wager import OpeningWager
from russian_poker.schemas.base import ObjectSchema
from russian_poker.schemas.fields import Text
from russian_poker.schemas.money import StakeField
from russian_poker.schemas.ruleset import field_for
from tests.support import referee
from tests.support.catalogues import SERVICE
from tests.support.dealing import random_ruleset
from tests.support.engine import ENGINE, answer, errors_of
from tests.support.seeds import SEED
from tests.support.service import example

pytestmark = pytest.mark.quick

OPTIONS = get_type_hints(Rules)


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


def test_no_schema_has_a_hook_which_its_narrowed_form_would_not_run():
    hook = re.compile(r"@(\w+\.)*(validates|validates_schema|pre_load|post_load)\b")
    assert [path for path in SERVICE.rglob("*.py") if hook.search(path.read_text("utf-8"))] == []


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
    assert {wager.field for wager in OPENING_WAGERS} <= {*Box.__struct_fields__}


@pytest.mark.parametrize(
    ("names", "named"),
    [
        (CATEGORY_NAMES, [*Category, *BonusCategory]),
        (ITEM_NAMES, Item),
        (ACTION_NAMES, ActionType),
        (RULING_NAMES, Ruling),
        (MEASURE_NAMES, get_args(Measure)),
        (OUT_OF_ORDER, Stage),
    ],
)
def test_every_code_has_its_words(names, named):
    assert names.keys() == {*named}


def test_the_table_of_mistakes_knows_every_wager_that_can_go_unpaid():
    won_apart = [wager.item for wager in WAGERS if not wager.is_fee and wager.item is not Item.BET]
    assert {f"{item}_not_paid" for item in won_apart} <= MISTAKES.keys()


def test_the_referee_knows_every_side_bet_and_fee():
    assert [*referee.BONUSES] == [wager.item for wager in SIDE_BETS]
    assert [*referee.FEES] == [wager.item for wager in WAGERS if wager.is_fee]


@pytest.mark.parametrize("option", OPTIONS)
def test_the_referee_reads_every_option(option):
    # The referee takes draws as they come, so these are read by the dealing that it judges.
    of_draws = ("exchange_min_cards", "exchange_max_cards", "buy_game_redraw")
    support = Path(referee.__file__).parents[1]
    readers = support.glob("dealing.py" if option in of_draws else "referee/*.py")
    assert any(f'["{option}"]' in path.read_text("utf-8") for path in readers)


@pytest.fixture(scope="module")
def random_rulesets():
    rng = Random(SEED)
    return [random_ruleset(rng, every_option=True) for _ in range(300)]


@pytest.mark.parametrize("option", OPTIONS)
def test_the_random_rulesets_vary_every_option(random_rulesets, option):
    values = {str(ruleset[option]) for ruleset in random_rulesets if option in ruleset}
    assert len(values) > 1
    if get_origin(OPTIONS[option]) is Literal:
        assert values == {*get_args(OPTIONS[option])}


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
