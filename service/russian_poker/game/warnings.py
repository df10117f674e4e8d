"""Warnings about rules that a table could follow, but that are more likely a mistake."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.names import CATEGORY_NAMES, ITEM_NAMES
from russian_poker.game.returns import returns_of
from russian_poker.game.ruleset import Rules
from russian_poker.i18n.message import Message, say


class RulesWarning(NamedTuple):
    code: Literal["return_above_stake", "odds_out_of_order"]
    detail: Message


def warnings_of(rules: Rules) -> Iterator[RulesWarning]:
    for item, found in returns_of(rules).items():
        if found.net > 0:
            detail = say(
                "The {wager} returns {percent} of what is staked on it, so the house loses on it. "
                "Check its odds.",
                wager=ITEM_NAMES[item],
                percent=found,
            )
            yield RulesWarning("return_above_stake", detail)
    for worse, better in pairwise(PAYING_CATEGORIES):
        if rules.pay_table[better] < rules.pay_table[worse]:
            detail = say(
                "A better hand wins less on the bet: "
                "{better} at {better_odds} to 1, but {worse} at {worse_odds} to 1.",
                better=CATEGORY_NAMES[better],
                better_odds=rules.pay_table[better],
                worse=CATEGORY_NAMES[worse],
                worse_odds=rules.pay_table[worse],
            )
            yield RulesWarning("odds_out_of_order", detail)
