"""Seeded random rounds in which something went wrong, and the rulings that close them."""

import json
from fractions import Fraction

from tests.support import referee
from tests.support.dealing import ACTIONS, DECK, random_round
from tests.support.referee import written

# A careless table plays by some of these in place of its own house's options.
_LAX = {
    "max_boxes": 8,
    "blind_boxes_per_player": 8,
    "offered_actions": ACTIONS,
    "blind_actions": ACTIONS,
    "insurance_min_antes": 0,
    "insurance_max": "full_payout",
    "insurance_covers": "both_combinations",
    "insurance_on_weak_hand": "returned",
    "buy_game_when_insured": True,
    "instant_pay_table": {},
    "dealer_bonus_offered": True,
    "equal_antes": False,
    "adjacent_boxes": False,
}
_REASONS = ["Accepted before the deal.", "The player left the table.", "Misdeal, seen on camera."]


def careless_round(rng, ruleset="classic"):
    """About three in four are irregular, and `referee.faults` says how."""
    lax = {option: value for option, value in _LAX.items() if rng.random() < 0.2}
    house = {"extends": "classic"} | referee.options_of(ruleset) | lax
    round = random_round(rng, house, lucky=rng.random() < 0.7) | {"ruleset": ruleset}
    round["table"] |= {"min_bonus": "1", "max_bonus": "5"}
    for box in round["boxes"]:
        for breach, chance in _BREACHES.items():
            if rng.random() < chance:
                breach(rng, round, box)
    if not any(referee.actions_of(box, "buy_game") for box in round["boxes"]):
        round["dealer"].pop("draws", None)
    return round


def ruled_round(rng, ruleset="classic"):
    """A careless round that rulings have closed. Some fall on a box with no fault."""
    round = careless_round(rng, ruleset)
    if rng.random() < 0.03:
        return round | {"ruling": "void", "reason": rng.choice(_REASONS)}
    for box in round["boxes"]:
        if rng.random() < 0.1:
            box["ruling"] = rng.choice(referee.RULINGS)
    while touched := sorted(number for _, number in referee.faults(round)):
        number = rng.choice(touched)
        rulings = referee.closing_rulings(round, number)
        [ruling] = rng.choices(rulings, [1 + 3 * (each in ("stands", "trim")) for each in rulings])
        round = referee.with_ruling(round, number, ruling)
    for box in round["boxes"]:
        if "ruling" in box and rng.random() < 0.5:
            box["reason"] = rng.choice(_REASONS)
        if not referee.in_play(round, box) and rng.random() < 0.3:
            box["cards"] = box["cards"][: rng.randint(0, 4)]
    return round


def garbled_round(rng, ruleset="classic"):
    """A careless round as a careless clerk would record it: beyond what the referee can judge."""
    round = careless_round(rng, ruleset)
    text = json.dumps(round)
    unused = [card for card in DECK if f'"{card}"' not in text] or ["??"]
    for box in round["boxes"]:
        actions, card = box["actions"], rng.choice(unused)
        strays = [
            {"type": "buy_sixth", "card": card},
            {"type": "exchange", "discard": [rng.choice([*box["cards"], "??"])], "draw": [card]},
            {"type": "insure", "amount": box["ante"]},
            *({"type": kind} for kind in ("fold", "bet", "buy_game")),
        ]
        if rng.random() < 0.2:
            actions.insert(rng.randint(0, len(actions)), rng.choice(strays))
        if actions and rng.random() < 0.1:
            actions.remove(rng.choice(actions))
        if rng.random() < 0.1:
            box["cards"][rng.randrange(5)] = "??"
        if rng.random() < 0.2:
            box["ruling"] = rng.choice(referee.RULINGS)
        box["recorded"] = {rng.choice(referee.MEASURES): rng.choice(["0", box["ante"]])}
    if rng.random() < 0.1:
        round["dealer"]["draws"] = rng.choices(unused, k=rng.randint(0, 2))
    if rng.random() < 0.05:
        round["dealer"] = rng.choice([None, round["dealer"] | {"cards": ["??"] * 5}])
    return round


def nonsense_round(rng, ruleset="classic"):
    """Any cards, stakes and actions at all that a void round may hold."""

    def cards():
        return rng.choices([*DECK, "??"], k=rng.choice([0, 1, 4, 5, 5, 5, 6, 16]))

    def amount():
        return written(Fraction(rng.randint(1, 10 ** rng.randint(1, 22)), 10**8))

    def some(**members):
        return {name: value for name, value in members.items() if rng.random() < 0.7}

    def action():
        return rng.choice(
            [
                {"type": "buy_sixth", "card": rng.choice(DECK)},
                {"type": "exchange", "discard": cards(), "draw": cards()},
                {"type": "bet", **some(amount=amount())},
                {"type": "insure", "amount": amount()},
                {"type": "fold"},
                {"type": "buy_game"},
            ]
        )

    def box(number):
        actions = [action() for _ in range(rng.choice([0, 1, 2, 3, 5, 16]))]
        stakes = {"ante": amount(), **some(bonus=amount(), dealer_bonus=amount())}
        seat = some(player="P-0", blind=True, ruling=rng.choice(referee.RULINGS))
        return {"box": number, **stakes, **seat, **some(cards=cards(), actions=actions)}

    return {
        "ruleset": ruleset,
        "table": {"max_payout": amount(), **some(max_ante=amount(), max_bonus=amount())},
        "boxes": [*map(box, rng.sample(range(1, 9), rng.randint(1, 8)))],
        **some(dealer={"cards": cards(), **some(draws=cards(), replaced=rng.choice(DECK))}),
    }


def _wrong_ante(rng, round, box):
    box["ante"] = rng.choice(["0.50", "4.99", "100.01", "105", "250"])


def _wrong_bonus(rng, round, box):
    for bonus in referee.BONUSES:
        if bonus in box:
            box[bonus] = rng.choice(["0.99", "5", "5.01", "40"])


def _wrong_bet(rng, round, box):
    for bet in referee.actions_of(box, "bet"):
        bet["amount"] = written(Fraction(box["ante"]) * rng.choice([1, Fraction(3, 2), 2, 3]))


def _wrong_insurance(rng, round, box):
    for insure in referee.actions_of(box, "insure"):
        amount = Fraction(insure["amount"])
        insure["amount"] = written(rng.choice([amount / 2, amount + Fraction(1, 100), amount * 9]))


def _played_blind(rng, round, box):
    box["blind"] = True
    if rng.random() < 0.5:
        box["actions"].sort(key=lambda action: action["type"] != "insure")


def _taken_by_one_player(rng, round, box):
    box["player"] = "P-0"


def _walked_away(rng, round, box):
    box["actions"] = [each for each in box["actions"] if each["type"] in ("buy_sixth", "exchange")]


def _misread_the_dealer(rng, round, box):
    dealer = round["dealer"]
    if referee.made(dealer["cards"]) and referee.actions_of(box, "bet"):
        text = json.dumps(round)
        unused = [card for card in DECK if f'"{card}"' not in text]
        box["actions"].append({"type": "buy_game"})
        dealer.setdefault("draws", [rng.choice([*unused, dealer["cards"][0]])])


def _stray_bonus(rng, round, box):
    box[rng.choice(referee.BONUSES)] = "2"


def _given_the_dealers_card(rng, round, box):
    if not referee.actions_of(box, "exchange"):
        box["cards"][0] = round["dealer"]["cards"][0]


_BREACHES = {
    _wrong_ante: 0.12,
    _stray_bonus: 0.02,
    _wrong_bonus: 0.1,
    _wrong_bet: 0.1,
    _wrong_insurance: 0.3,
    _played_blind: 0.06,
    _taken_by_one_player: 0.08,
    _walked_away: 0.02,
    _misread_the_dealer: 0.04,
    _given_the_dealers_card: 0.01,
}
