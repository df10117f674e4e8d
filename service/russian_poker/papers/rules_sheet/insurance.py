"""Insurance: on which hands, for how much, and when it wins."""

from russian_poker.game.ruleset import Rules
from russian_poker.papers.rules_sheet import house
from russian_poker.papers.rules_sheet.section import Parts
from russian_poker.words.message import say, say_count


def insurance(rules: Rules) -> Parts:
    if "insure" not in rules.offered_actions:
        return
    yield say(
        "A box that bets on three of a kind or better may insure once, just before or after "
        "the bet. Insurance wins 1 to 1 if the dealer has no game."
    )
    if rules.insurance_if_dealer_qualifies == "lost":
        yield say("If the dealer has a game, insurance is lost.")
    else:
        yield say(
            "If the dealer has a game, insurance is lost when the box wins, "
            "and returned when it does not."
        )
    yield from _limits(rules)
    if rules.insurance_on_weak_hand == "refused":
        yield say("Insurance is not accepted on a hand seen to be below three of a kind.")
    else:
        yield say("Insurance placed on a hand below three of a kind is returned.")
    if "buy_game" in rules.offered_actions and rules.buy_game_when_insured:
        yield say("An insured box may buy a game. The dealer's first hand decides its insurance.")
    elif "buy_game" in rules.offered_actions:
        yield say("An insured box cannot buy a game.")
    yield from _blind(rules)


def _limits(rules: Rules) -> Parts:
    if rules.insurance_min_antes:
        yield say_count(
            "The least insurance is {count} ante.",
            "The least insurance is {count} antes.",
            rules.insurance_min_antes,
        )
    else:
        yield say("There is no minimum for insurance.")
    if rules.insurance_max == "half_payout":
        yield say("The most is half of what the bet would win, before any maximum payout.")
    else:
        yield say("The most is all that the bet would win, before any maximum payout.")
    if house.pays_second_combination(rules):
        if rules.insurance_covers == "both_combinations":
            yield say("A second combination counts towards that limit.")
        else:
            yield say("A second combination does not count towards that limit.")


def _blind(rules: Rules) -> Parts:
    allowed = house.blind_actions(rules)
    if "insure" not in allowed:
        return
    yield say(
        "A blind box may insure whatever it holds. The insurance comes back whole if its "
        "final hand is below three of a kind, and otherwise plays up to the limit."
    )
    if allowed & {"buy_sixth", "exchange"}:
        yield say("A blind box may insure before it takes new cards, and must then bet.")
