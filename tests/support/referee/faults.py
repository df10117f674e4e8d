"""The faults of a round whose cards are all seen, and whose draws were made in due order."""

from fractions import Fraction

from tests.support.referee.hands import is_insurable, made
from tests.support.referee.houses import options_of
from tests.support.referee.money import BONUSES, most_insurance
from tests.support.referee.play import (
    RULINGS,
    actions_of,
    as_played,
    dealt_an_instant_hand,
    final_cards,
    in_play,
)


def faults(round):
    """(code, box number) for each box that a fault touches, even if it follows from another."""
    options = options_of(round["ruleset"])
    boxes = [as_played(round, box) for box in round["boxes"] if in_play(round, box)]
    found = {
        (code, box["box"])
        for code, touched in _seating(round, boxes, options)
        if not any(box.get("ruling") == "stands" for box in touched)
        for box in touched
    }
    for box in boxes:
        found |= {(code, box["box"]) for code in _beyond_cure(round, boxes, box, options)}
        if "ruling" not in box:
            found |= {(code, box["box"]) for code in _curable(round["table"], box, options)}
    return found


def with_ruling(round, number, ruling):
    boxes = [box | {"ruling": ruling} if box["box"] == number else box for box in round["boxes"]]
    return round | {"boxes": boxes}


def closing_rulings(round, number):
    """Each ruling that, put on this box alone, leaves no fault touching it."""
    return [
        ruling
        for ruling in RULINGS
        if all(touched != number for _, touched in faults(with_ruling(round, number, ruling)))
    ]


def _seating(round, boxes, options):
    def player(box):
        return box.get("player", box["box"])

    if len(boxes) > options["max_boxes"]:
        yield "too_many_boxes", boxes
    for who in {*map(player, boxes)}:
        own = [box for box in boxes if player(box) == who]
        blind = sum(box.get("blind", False) for box in own)
        if len(own) - blind > options["open_boxes_per_player"]:
            yield "too_many_open_boxes", own
        if blind > options["blind_boxes_per_player"]:
            yield "too_many_blind_boxes", own
        if options["equal_antes"] and len({Fraction(box["ante"]) for box in own}) > 1:
            yield "unequal_antes", own
        numbers = [box["box"] for box in own]
        held = {box["box"] for box in round["boxes"] if player(box) == who}
        if options["adjacent_boxes"] and not held >= {*range(min(numbers), max(numbers))}:
            yield "boxes_not_adjacent", own


def _beyond_cure(round, boxes, box, options):
    dealt = [*round["dealer"]["cards"]]
    if any(actions_of(each, "buy_game") for each in boxes):
        dealt += round["dealer"]["draws"]
    for each in boxes:
        dealt += final_cards(each)
        dealt += [card for action in actions_of(each, "exchange") for card in action["discard"]]
    if len(dealt) > len({*dealt}):
        yield "duplicate_card"

    taken = {action["type"] for action in box["actions"]}
    # A trim pays an instant hand at once, however far it was played on.
    is_paid = dealt_an_instant_hand(box, options) and (not taken or box.get("ruling") == "trim")
    if not taken & {"bet", "fold"} and not is_paid:
        yield "action_out_of_order"
    if taken - {"bet", "fold", *options["offered_actions"]}:
        yield "action_not_offered"
    if taken >= {"insure", "buy_game"} and not options["buy_game_when_insured"]:
        yield "action_not_offered"
    if "buy_game" in taken and made(round["dealer"]["cards"]):
        yield "dealer_already_qualifies"
    if "bonus" in box and not options["bonus_pay_table"]:
        yield "bonus_not_offered"
    if "dealer_bonus" in box and not options["dealer_bonus_offered"]:
        yield "bonus_not_offered"


def _curable(table, box, options):
    ante, cards, blind = Fraction(box["ante"]), final_cards(box), box.get("blind")
    if not _within(ante, table.get("min_ante"), table.get("max_ante")):
        yield "ante_out_of_limits"
    for bonus in BONUSES:
        if bonus in box and not _within(box[bonus], table.get("min_bonus"), table.get("max_bonus")):
            yield "bonus_out_of_limits"
    if any(Fraction(bet.get("amount", 2 * ante)) != 2 * ante for bet in actions_of(box, "bet")):
        yield "wrong_bet_amount"
    for insure in actions_of(box, "insure"):
        if is_insurable(cards):
            most = None if blind else most_insurance(ante, cards, options)
            if not _within(insure["amount"], ante * options["insurance_min_antes"], most):
                yield "insurance_out_of_limits"
        elif not blind and options["insurance_on_weak_hand"] == "refused":
            yield "insurance_hand_too_weak"
    taken = {action["type"] for action in box["actions"]}
    if blind and taken - {"bet", "fold", *options["blind_actions"]}:
        yield "action_not_allowed_blind"
    if taken and dealt_an_instant_hand(box, options):
        yield "action_out_of_order"


def _within(amount, least, most):
    return Fraction(least or 0) <= Fraction(amount) <= Fraction(most or amount)
