"""A second settlement of legal rounds, written from the rules and sharing nothing with the product.

It works on requests as the dealing module writes them, in fractions, with no thought for speed.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations

from verification.definition import CATEGORIES, RANKS, first_and_second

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
BUILT_IN = {"classic": CLASSIC, "alternate": ALTERNATE}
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
}
MEASURES = ("net", "total_return", "payout")


def options_of(ruleset):
    if isinstance(ruleset, str):
        return BUILT_IN[ruleset]
    base = BUILT_IN[ruleset["extends"]]
    return base | ruleset | {"pay_table": base["pay_table"] | ruleset.get("pay_table", {})}


def written(amount):
    """A fraction as the decimal string that the contract asks for."""
    units = Fraction(amount) * 10**8
    assert units.denominator == 1
    digits = str(abs(units.numerator)).rjust(9, "0")
    return f"{'-' * (units < 0)}{digits[:-8]}.{digits[-8:-6]}{digits[-6:].rstrip('0')}"


@cache
def _made(cards):
    return first_and_second(cards)


def made(cards):
    return _made(tuple(sorted(cards)))


def category(cards):
    return made(cards)[0].category if made(cards) else "nothing"


def rank(card):
    return RANKS.index(card[0])


def value(cards):
    """Comparable: the combination, then the kickers."""
    return max(
        (made(five)[:1], sorted(map(rank, five), reverse=True)) for five in combinations(cards, 5)
    )


def paid_categories(cards, options):
    found = made(cards)
    allowed = {"any_hand": 2, "six_cards": len(cards) - 4, "never": 1}[
        options["second_combination"]
    ]
    names = [each.category for each in found[:allowed]]
    paired = names == ["straight", "straight"] and found[0] == found[1]
    return (
        ["straight", "pair"] if paired and options["paired_straight"] != "two_straights" else names
    )


def is_insurable(cards):
    return CATEGORIES.index(category(cards)) >= CATEGORIES.index("three_of_a_kind")


def given_up(cards, options):
    return (max if options["buy_game_replaces"] == "highest" else min)(cards, key=rank)


def after_draw(cards, drawn, options):
    return [drawn if card == given_up(cards, options) else card for card in cards]


def final_cards(box):
    cards = list(box["cards"])
    for action in box["actions"]:
        cards = [card for card in cards if card not in action.get("discard", [])]
        cards += action.get("draw", []) + ([action["card"]] if "card" in action else [])
    return cards


def actions_of(box, kind):
    return [action for action in box["actions"] if action["type"] == kind]


def faced_cards(round, box):
    dealer, options = round["dealer"], options_of(round["ruleset"])
    if actions_of(box, "buy_game"):
        return after_draw(dealer["cards"], dealer["draws"][-1], options)
    return dealer["cards"]


def outcome(round, box):
    if actions_of(box, "fold"):
        return "fold"
    if not made(faced_cards(round, box)):
        return "no_game"
    mine, theirs = value(final_cards(box)), value(faced_cards(round, box))
    return "win" if mine > theirs else "lose" if mine < theirs else "push"


def wagers(round, box, result=None):
    """[item, stake, amount] for each line but the cap. `result` overrides the outcome."""
    options, result = options_of(round["ruleset"]), result or outcome(round, box)
    ante, cards = Fraction(box["ante"]), final_cards(box)
    bought, exchanges = actions_of(box, "buy_game"), actions_of(box, "exchange")
    sixth = actions_of(box, "buy_sixth")

    on_win = options["ante_on_win"]
    ante_odds = {
        "fold": -1,
        "lose": -1,
        "push": 0,
        "no_game": not bought or options["ante_after_failed_buy"] == "paid",
        "win": on_win == "paid" or (on_win == "paid_unless_drew" and not sixth + exchanges),
    }[result]
    forfeited = bought and options["buy_game_fee"] == "ante_forfeited"
    lines = [["ante", ante, -ante if forfeited else ante * ante_odds]]

    if "bonus" in box:
        odds = options["bonus_pay_table"].get(category(box["cards"]), -1)
        if result == "fold" and options["bonus_on_fold"] == "lost":
            odds = -1
        lines.append(["bonus", Fraction(box["bonus"]), Fraction(box["bonus"]) * odds])
    lines += [["sixth_card_fee", ante, -ante] for _ in sixth]
    for antes in options["exchange_fees"][: len(exchanges)]:
        lines.append(["exchange_fee", ante * antes, -ante * antes])

    if result == "win":
        first, *second = [options["pay_table"][name] for name in paid_categories(cards, options)]
        lines.append(["bet", 2 * ante, 2 * ante * first])
        lines += [["second_combination", 0, 2 * ante * odds] for odds in second]
    elif result != "fold":
        lines.append(["bet", 2 * ante, -2 * ante if result == "lose" else 0])

    for insure in actions_of(box, "insure"):
        if not is_insurable(cards):
            odds = 0
        elif not made(round["dealer"]["cards"]):
            odds = 1
        else:
            odds = -(result == "win" or options["insurance_if_dealer_qualifies"] == "lost")
        lines.append(["insurance", Fraction(insure["amount"]), Fraction(insure["amount"]) * odds])
    if bought and not forfeited:
        lines.append(["buy_game_fee", ante, -ante])
    return lines


def totals(round, lines):
    covers_bonus, cap = (
        options_of(round["ruleset"])["cap_covers_bonus"],
        round["table"]["max_payout"],
    )
    won = {item: amount for item, _, amount in lines if amount > 0}
    counted = sum(amount for item, amount in won.items() if covers_bonus or item != "bonus")
    excess = 0 if cap == "none" else max(0, counted - Fraction(cap))
    staked = sum(stake for _, stake, _ in lines)
    net = sum(amount for _, _, amount in lines) - excess
    return {
        "staked": staked,
        "payout": sum(won.values()) - excess,
        "cap_adjustment": -excess,
        "total_return": staked + net,
        "net": net,
    }
