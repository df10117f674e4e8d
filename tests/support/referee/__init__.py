"""A second judge of rounds, written from the rules and sharing nothing with the product.

It works on requests as the dealing module writes them, in fractions, with no thought for speed.
"""

from tests.support.referee.faults import closing_rulings, faults, with_ruling
from tests.support.referee.hands import (
    BONUS_CATEGORIES,
    after_draw,
    category,
    given_up,
    is_insurable,
    made,
    paid_categories,
    rank,
)
from tests.support.referee.houses import ALTERNATE, BUILT_IN, CHOICES, CLASSIC, LUNAR, options_of
from tests.support.referee.money import (
    BONUSES,
    FEES,
    MEASURES,
    most_insurance,
    placed,
    totals,
    wagers,
    written,
)
from tests.support.referee.play import (
    RULINGS,
    actions_of,
    as_played,
    dealt_an_instant_hand,
    faced_cards,
    final_cards,
    in_play,
    outcome,
)

__all__ = [
    "ALTERNATE",
    "BONUSES",
    "BONUS_CATEGORIES",
    "BUILT_IN",
    "CHOICES",
    "CLASSIC",
    "FEES",
    "LUNAR",
    "MEASURES",
    "RULINGS",
    "actions_of",
    "after_draw",
    "as_played",
    "category",
    "closing_rulings",
    "dealt_an_instant_hand",
    "faced_cards",
    "faults",
    "final_cards",
    "given_up",
    "in_play",
    "is_insurable",
    "made",
    "most_insurance",
    "options_of",
    "outcome",
    "paid_categories",
    "placed",
    "rank",
    "totals",
    "wagers",
    "with_ruling",
    "written",
]
