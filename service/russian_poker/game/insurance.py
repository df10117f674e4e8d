"""Which hands may be insured, and for how much."""

from typing import NamedTuple

from russian_poker.game.combinations import Combinations
from russian_poker.game.hands import Category, Hand
from russian_poker.game.money import Money
from russian_poker.game.round import ANTES_IN_A_BET
from russian_poker.game.ruleset import Rules

_INSURABLE = frozenset(Category.THREE_OF_A_KIND.and_better())


class InsuranceLimits(NamedTuple):
    min: Money
    max: Money


def is_insurable(hand: Hand) -> bool:
    return hand.category in _INSURABLE


def bet_payout(ante: Money, combinations: Combinations) -> Money:
    """What the bet would be paid on a win, before any cap."""
    return ANTES_IN_A_BET * ante * sum(combination.odds for combination in combinations)


def insurance_limits(ante: Money, combinations: Combinations, rules: Rules) -> InsuranceLimits:
    payout = bet_payout(ante, combinations)
    # A bet is two antes, so half of its payout is always whole.
    most = payout // 2 if rules.insurance_max == "half_payout" else payout
    return InsuranceLimits(rules.insurance_min_antes * ante, most)


def insurance_on_offer(
    ante: Money, hand: Hand, combinations: Combinations, rules: Rules
) -> InsuranceLimits | None:
    """The limits that a player can be quoted, or None if no amount would be accepted."""
    if "insure" not in rules.offered_actions or not is_insurable(hand):
        return None
    limits = insurance_limits(ante, combinations, rules)
    return limits if limits.min <= limits.max else None
