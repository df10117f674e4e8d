"""The options of a ruleset in a player's words, in the order in which the form asks them."""

from collections.abc import Mapping
from typing import NamedTuple

from russian_poker.game.names import ACTION_NAMES, CATEGORY_NAMES
from russian_poker.i18n.formatter import Value
from russian_poker.i18n.message import Message, say, say_as


class Wording(NamedTuple):
    label: Message
    values: Mapping[str, Message] = {}  # Of an option that is one of some words.
    hint: Value = ""


SECTIONS: dict[Message, dict[str, Wording]] = {
    say_as("a part of the rules", "The deal"): {
        "max_boxes": Wording(say("Most boxes in a round")),
        "open_boxes_per_player": Wording(say("Most open boxes for one player")),
        "blind_boxes_per_player": Wording(say("Most blind boxes for one player")),
        "equal_antes": Wording(say("One player's boxes must have equal antes")),
        "adjacent_boxes": Wording(say("One player's boxes must be side by side")),
    },
    say_as("a part of the rules", "The player's choices"): {
        "offered_actions": Wording(say("Besides folding and betting, a box may")),
        "blind_actions": Wording(say("Of those, a blind box may")),
        "exchange_min_cards": Wording(say("Fewest cards in an exchange")),
        "exchange_max_cards": Wording(say("Most cards in an exchange")),
        "exchange_fees": Wording(
            say("The fee for each exchange, in antes"),
            hint=say("Fill in as many as a box may make, and leave the rest empty."),
        ),
    },
    say_as("a part of the rules", "The showdown"): {
        "pay_table": Wording(say_as("a part of the rules", "What the bet wins")),
        "ante_on_win": Wording(
            say("When the box beats the dealer, the ante"),
            {
                "returned": say("is returned unpaid"),
                "paid": say("is paid"),
                "paid_unless_drew": say("is paid, unless the box bought or exchanged cards"),
            },
        ),
        "second_combination": Wording(
            say("A second combination is paid"),
            {
                "any_hand": say("in any hand"),
                "six_cards": say("only in a hand of six cards"),
                "never": say_as("a second combination is paid", "never"),
            },
        ),
        "paired_straight": Wording(
            say("A straight such as 4 5 6 7 8 8 is paid as"),
            {
                "two_straights": say("two straights"),
                "straight_and_pair": say("a straight and a pair"),
            },
        ),
        "no_game_pay_table": Wording(
            say("What the ante wins when the dealer has no game"),
            hint=say("A hand that is left empty wins 1 to 1."),
        ),
        "instant_pay_table": Wording(
            say_as("a part of the rules", "Hands paid at once"),
            hint=say("Odds on the ante, for a dealt hand that is paid with no bet."),
        ),
    },
    say_as("a part of the rules", "Buying a game"): {
        "buy_game_replaces": Wording(
            say("The dealer discards"),
            {"highest": say("the highest card"), "lowest": say("the lowest card")},
        ),
        "buy_game_fee": Wording(
            say("Buying a game costs"),
            {
                "extra_ante": say("one more ante"),
                "ante_forfeited": say("the box's own ante, whatever the outcome"),
            },
        ),
        "buy_game_redraw": Wording(
            say("A new card of the same rank as the discard"),
            {
                "same_rank": say("is replaced, as often as that happens"),
                "same_rank_once": say("is replaced, but only once"),
                "unchanged_hand": say("is replaced each time, unless it makes a flush"),
                "never": say("stays in the dealer's hand"),
            },
        ),
        "ante_after_failed_buy": Wording(
            say("If the dealer still has no game, the ante"),
            {"returned": say("is returned unpaid"), "paid": say("is paid")},
        ),
        "buy_game_when_insured": Wording(say("An insured box may buy a game")),
    },
    say_as("a part of the rules", "Insurance"): {
        "insurance_min_antes": Wording(say("The least insurance, in antes")),
        "insurance_max": Wording(
            say("The most insurance is"),
            {
                "half_payout": say("half of what the bet would win"),
                "full_payout": say("all that the bet would win"),
            },
        ),
        "insurance_covers": Wording(
            say("That limit counts"),
            {
                "both_combinations": say("both combinations"),
                "first_combination": say("only the first combination"),
            },
        ),
        "insurance_if_dealer_qualifies": Wording(
            say("If the dealer has a game, the insurance"),
            {
                "lost": say("is always lost"),
                "lost_only_on_win": say("is lost if the box wins, and otherwise returned"),
            },
        ),
        "insurance_on_weak_hand": Wording(
            say("Insurance on an open hand below three of a kind"),
            {"refused": say("breaks the rules"), "returned": say("is handed back")},
        ),
    },
    say_as("a part of the rules", "The bonus"): {
        "bonus_pay_table": Wording(
            say("What the bonus wins"), hint=say("Leave it all empty if there is no bonus.")
        ),
        "sixth_card_bonus_pay_table": Wording(
            say("What the bonus wins with a sixth card"),
            hint=say("For a second chance, when the five dealt cards win nothing."),
        ),
        "bonus_on_fold": Wording(
            say("If the box folds, its bonus"),
            {"settled": say("still plays"), "lost": say("is lost")},
        ),
        "dealer_bonus_offered": Wording(say("A bonus may be staked on the dealer's cards")),
        "cap_covers_bonus": Wording(say("Bonuses count towards the maximum payout")),
    },
}
WORDINGS = {option: each for section in SECTIONS.values() for option, each in section.items()}

_ENTRY_NAMES = {str(key): name for key, name in (*ACTION_NAMES.items(), *CATEGORY_NAMES.items())}


def entry_name(key: str | int) -> Message:
    """Returns the name of an action in a set, a hand in a table or a place in a list."""
    return say("No. {number}", number=key) if isinstance(key, int) else _ENTRY_NAMES[key]


# The game's own sentences name options by their codes, so the form has its own, by their English.
CONTRADICTIONS = {
    "exchange_min_cards of {least} is above exchange_max_cards of {most}.": say(
        "The fewest cards cannot be more than the most."
    ),
    "{option} pays {lowest}, so it must also pay {missing}.": say(
        "If a hand is paid, every better hand must be paid too. Fill in their odds."
    ),
    "{option} needs a bonus_pay_table.": say("This needs a bonus. Fill in what the bonus wins."),
}
