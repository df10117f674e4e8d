"""What a house really plays. An option may be set, and yet govern nothing that can happen."""

from russian_poker.game.ruleset import Rules


def most_blind_boxes(rules: Rules) -> int:
    return min(rules.blind_boxes_per_player, rules.max_boxes)


def blind_actions(rules: Rules) -> frozenset[str]:
    return rules.blind_actions & rules.offered_actions if most_blind_boxes(rules) else frozenset()


def exchange_fees(rules: Rules) -> tuple[int, ...]:
    """A further exchange must follow one of a single card."""
    return rules.exchange_fees if rules.exchange_min_cards == 1 else rules.exchange_fees[:1]


def pays_second_combination(rules: Rules) -> bool:
    if rules.second_combination == "six_cards":
        return "buy_sixth" in rules.offered_actions
    return rules.second_combination == "any_hand"
