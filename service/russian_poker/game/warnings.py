"""Warnings about rules that a table could follow, but that are more likely a mistake."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from russian_poker.game.hands import PAYING_CATEGORIES
from russian_poker.game.names import CATEGORY_NAMES, ITEM_NAMES
from russian_poker.game.returns import returns_of
from russian_poker.game.ruleset import Ruleset
from russian_poker.i18n.message import Message, say

# The rulesets that we ship under which one box beats the house, by digest, with the house's loss
# in whole percent of the ante. The service has no solver, so a back office test holds these to it.
HOUSE_LOSSES = {
    "sha256:c8523d73b6e12085ae0bfb77f5df6b130c9ea491743d9162131eacf745b87b31": 8,  # alternate
    "sha256:2d0d0c9981eca8f3e90bf346781ac5b842c77334696413f7f5625493ef3bf249": 2,  # lunar-poker
}


class RulesWarning(NamedTuple):
    code: Literal["return_above_stake", "odds_out_of_order", "house_loses"]
    detail: Message


def warnings_of(ruleset: Ruleset) -> Iterator[RulesWarning]:
    rules = ruleset.rules
    if loss := HOUSE_LOSSES.get(ruleset.digest):
        detail = say(
            "The house loses under these rules. With no maximum payout, "
            "best play on one box wins about {percent}% of the ante on average.",
            percent=loss,
        )
        yield RulesWarning("house_loses", detail)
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
