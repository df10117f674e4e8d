"""What a box did, and how that ended."""

from tests.support.referee.hands import after_draw, category, made, value
from tests.support.referee.houses import options_of

RULINGS = ("stands", "trim", "void", "forfeit")


def final_cards(box):
    cards = list(box["cards"])
    for action in box["actions"]:
        cards = [card for card in cards if card not in action.get("discard", [])]
        cards += action.get("draw", []) + ([action["card"]] if "card" in action else [])
    return cards


def actions_of(box, kind):
    return [action for action in box.get("actions", []) if action["type"] == kind]


def ruling_on(round, box):
    return round.get("ruling") or box.get("ruling")


def in_play(round, box):
    return ruling_on(round, box) not in ("void", "forfeit")


def dealt_an_instant_hand(box, options):
    return not box.get("blind") and category(box["cards"]) in options["instant_pay_table"]


def as_played(round, box):
    """A trimmed box plays as if it had neither bought a game in vain, nor staked a bonus that the
    house does not offer."""
    if box.get("ruling") != "trim":
        return box
    options = options_of(round["ruleset"])
    offered = {"bonus": options["bonus_pay_table"], "dealer_bonus": options["dealer_bonus_offered"]}
    box = {name: value for name, value in box.items() if offered.get(name, True)}
    if actions_of(box, "buy_game") and made(round["dealer"]["cards"]):
        box["actions"] = [action for action in box["actions"] if action["type"] != "buy_game"]
    return box


def faced_cards(round, box):
    dealer, options = round["dealer"], options_of(round["ruleset"])
    if actions_of(as_played(round, box), "buy_game"):
        return after_draw(dealer["cards"], dealer["draws"][-1], options)
    return dealer["cards"]


def outcome(round, box):
    if not in_play(round, box):
        return ruling_on(round, box)
    played_on = box["actions"] and box.get("ruling") == "stands"
    if dealt_an_instant_hand(box, options_of(round["ruleset"])) and not played_on:
        return "instant"
    if actions_of(box, "fold"):
        return "fold"
    if not made(faced_cards(round, box)):
        return "no_game"
    mine, theirs = value(final_cards(box)), value(faced_cards(round, box))
    return "win" if mine > theirs else "lose" if mine < theirs else "push"
