"""Which hands may be insured, and for how much."""

from russian_poker.game.combinations import Combinations
from russian_poker.game.hands import Category, Hand
from russian_poker.game.money import Money
from russian_poker.game.round import ANTES_IN_A_BET
from russian_poker.game.ruleset import Rules

_INSURABLE = frozenset(Category.THREE_OF_A_KIND.and_better())


def is_insurable(hand: Hand) -> bool:
    return hand.category in _INSURABLE


def bet_payout(ante: Money, combinations: Combinations) -> Money:
    """What a full bet would be paid on a win, before any cap."""
    return ANTES_IN_A_BET * ante * sum(combination.odds for combination in combinations)


def covered(combinations: Combinations, rules: Rules) -> Combinations:
    return combinations[:1] if rules.insurance_covers == "first_combination" else combinations


def least_insurance(ante: Money, rules: Rules) -> Money:
    return rules.insurance_min_antes * ante


def most_insurance(ante: Money, combinations: Combinations, rules: Rules) -> Money:
    payout = bet_payout(ante, covered(combinations, rules))
    # A bet is two antes, so half of its payout is always whole.
    return payout // 2 if rules.insurance_max == "half_payout" else payout
