"""Rulesets for tests that read the rules themselves, with no round."""

from russian_poker.schemas.ruleset import RulesetSchema
from tests.support import referee
from tests.support.engine import ENGINE
from verification.definition import CATEGORIES


def _rising(names):
    return {name: odds for odds, name in enumerate(names, 2)}


# A house at which every option is in play, and no two rows of a table pay alike.
EVERYTHING = {
    "max_boxes": 8,
    "no_game_pay_table": _rising(CATEGORIES[5:]),
    "instant_pay_table": _rising(CATEGORIES[9:]),
    "bonus_pay_table": _rising([*CATEGORIES[1:], *referee.BONUS_CATEGORIES]),
    "sixth_card_bonus_pay_table": _rising(CATEGORIES[5:]),
    "dealer_bonus_offered": True,
}


def house(**options):
    return RulesetSchema(ENGINE.rulebook).read_request({"extends": "classic", **options})
