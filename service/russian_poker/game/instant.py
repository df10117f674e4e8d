"""Hands that a house pays as soon as they are dealt."""

from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Cards, are_readable
from russian_poker.game.hands import best_hand
from russian_poker.game.round import Box, Ruling
from russian_poker.game.ruleset import Rules


def is_instant(dealt: Cards, blind: bool, rules: Rules) -> bool:
    if blind or not rules.instant_pay_table or len(dealt) != HAND_SIZE:
        return False
    return are_readable(dealt) and best_hand(dealt).category in rules.instant_pay_table


def may_be_instant(box: Box, rules: Rules) -> bool:
    """Whether a ?? hides the answer, and money depends on it."""
    if box.blind or not rules.instant_pay_table or UNSEEN not in box.cards:
        return False
    if not box.actions:
        return True
    # A mucked hand that was played on is taken for an ordinary one. But a trim would pay it if
    # it were instant, so a single unseen card that could make it so is asked for.
    seen = tuple(card for card in box.cards if card != UNSEEN)
    trimmed = box.ruling is Ruling.TRIM
    return trimmed and any(is_instant((*seen, card), box.blind, rules) for card in DECK)
