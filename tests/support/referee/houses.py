"""The options of each house, as the docs give them."""

from verification.definition import CATEGORIES

CLASSIC = {
    "max_boxes": 4,
    "open_boxes_per_player": 2,
    "blind_boxes_per_player": 2,
    "offered_actions": ["buy_game", "buy_sixth", "exchange", "insure"],
    "blind_actions": ["insure"],
    "exchange_min_cards": 1,
    "exchange_max_cards": 5,
    "exchange_fees": [1],
    "pay_table": dict(zip(CATEGORIES[1:], [1, 1, 2, 3, 4, 5, 7, 20, 50, 100], strict=True)),
    "ante_on_win": "returned",
    "second_combination": "any_hand",
    "paired_straight": "two_straights",
    "buy_game_replaces": "highest",
    "buy_game_fee": "extra_ante",
    "buy_game_redraw": "same_rank",
    "ante_after_failed_buy": "returned",
    "insurance_min_antes": 1,
    "insurance_max": "half_payout",
    "insurance_if_dealer_qualifies": "lost_only_on_win",
    "insurance_on_weak_hand": "refused",
    "bonus_pay_table": {},
    "bonus_on_fold": "settled",
    "cap_covers_bonus": True,
    "no_game_pay_table": {},
    "instant_pay_table": {},
    "sixth_card_bonus_pay_table": {},
    "dealer_bonus_offered": False,
    "insurance_covers": "both_combinations",
    "buy_game_when_insured": True,
    "equal_antes": False,
    "adjacent_boxes": False,
}
ALTERNATE = CLASSIC | {
    "max_boxes": 6,
    "open_boxes_per_player": 6,
    "blind_boxes_per_player": 6,
    "blind_actions": ["buy_game", "insure"],
    "ante_on_win": "paid_unless_drew",
    "second_combination": "six_cards",
    "buy_game_redraw": "unchanged_hand",
    "ante_after_failed_buy": "paid",
    "insurance_min_antes": 0,
    "insurance_if_dealer_qualifies": "lost",
}
LUNAR = CLASSIC | {
    "max_boxes": 6,
    "blind_boxes_per_player": 0,
    "offered_actions": ["buy_game", "buy_sixth", "exchange"],
    "exchange_min_cards": 2,
    "buy_game_redraw": "never",
    "no_game_pay_table": dict.fromkeys(CATEGORIES[CATEGORIES.index("straight") :], 4),
    "instant_pay_table": {"straight_flush": 250, "royal_flush": 1000},
    "bonus_pay_table": {
        "four_of_a_kind": 200,
        "five_pictures": 150,
        "full_house": 100,
        **dict.fromkeys(["flush", "straight_flush", "royal_flush"], 60),
        "straight": 30,
        "three_of_a_kind": 8,
        "ace_king_queen": 5,
        "one_colour": 2,
    },
    "dealer_bonus_offered": True,
}
BUILT_IN = {"classic": CLASSIC, "alternate": ALTERNATE}
HOUSES = BUILT_IN | {"lunar-poker": LUNAR}
CHOICES = {
    "ante_on_win": ["returned", "paid", "paid_unless_drew"],
    "second_combination": ["any_hand", "six_cards", "never"],
    "paired_straight": ["two_straights", "straight_and_pair"],
    "buy_game_replaces": ["highest", "lowest"],
    "buy_game_fee": ["extra_ante", "ante_forfeited"],
    "buy_game_redraw": ["same_rank", "same_rank_once", "unchanged_hand", "never"],
    "ante_after_failed_buy": ["returned", "paid"],
    "insurance_max": ["half_payout", "full_payout"],
    "insurance_if_dealer_qualifies": ["lost", "lost_only_on_win"],
    "insurance_on_weak_hand": ["refused", "returned"],
    "bonus_on_fold": ["settled", "lost"],
    "cap_covers_bonus": [True, False],
    "dealer_bonus_offered": [True, False],
    "insurance_covers": ["both_combinations", "first_combination"],
    "buy_game_when_insured": [True, False],
    "equal_antes": [True, False],
    "adjacent_boxes": [True, False],
}


def options_of(ruleset):
    if isinstance(ruleset, str):
        return HOUSES[ruleset]
    base = HOUSES[ruleset["extends"]]
    return base | ruleset | {"pay_table": base["pay_table"] | ruleset.get("pay_table", {})}
