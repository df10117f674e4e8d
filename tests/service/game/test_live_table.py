"""A table that knows no rule, and only picks from what `next` allows."""

import json
import re
from copy import deepcopy
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple

from tests.support import referee
from tests.support.dealing import DECK, random_house, random_round
from tests.support.engine import ENGINE, answer, errors_of
from tests.support.referee import written
from tests.support.seeds import SEED

LEAST = Fraction(1, 10**8)
KEENNESS = {"fold": 1, "buy_sixth": 2, "exchange": 3, "bet": 4, "insure": 12, "buy_game": 4}


class Moment(NamedTuple):
    round: dict
    advice: dict
    debits: list
    stock: list


def play(rng):
    """Each moment of one round, from the deal until nothing more is wanted."""
    deal = random_round(rng, random_house(rng), lucky=rng.random() < 0.7)
    dealer, boxes = deal.pop("dealer")["cards"], sorted(deal["boxes"], key=lambda box: box["box"])
    round = deal | {"boxes": [box | {"actions": []} for box in boxes]}
    stock = [card for card in DECK if f'"{card}"' not in json.dumps([round, dealer])]
    rng.shuffle(stock)
    debits = [
        sum(Fraction(box.get(stake, 0)) for stake in ("ante", *referee.BONUSES))
        for box in round["boxes"]
    ]
    while True:
        advice = ENGINE.next(round)
        yield Moment(deepcopy(round), advice, [*debits], [*stock])
        offers = [(at, offer) for at, box in enumerate(advice["boxes"]) for offer in box["allowed"]]
        if offers and (any(box["must_act"] for box in advice["boxes"]) or rng.random() < 0.6):
            [(at, offer)] = rng.choices(offers, [KEENNESS[offer["type"]] for _, offer in offers])
            action, cost = accept(rng, offer, round["boxes"][at], stock)
            round["boxes"][at]["actions"].append(action)
            debits[at] += cost
        elif advice["dealer"]["needs"] == "cards":
            round["dealer"] = {"cards": dealer}
        elif advice["dealer"]["needs"] == "draw":
            replaced = advice["dealer"]["replace"]
            if rng.random() < 0.4:  # So that redraws are common.
                stock.sort(key=lambda card: card[0] == replaced[0])
            draws = [*round["dealer"].get("draws", []), stock.pop()]
            round["dealer"] |= {"replaced": replaced, "draws": draws}
        else:
            return


def accept(rng, offer, box, stock):
    if offer["type"] == "insure":
        least = Fraction(offer["min"]) or LEAST
        amount = rng.choice([least, Fraction(offer["max"] or least + 500)])
        return {"type": "insure", "amount": written(amount)}, amount
    size = rng.randint(offer.get("min_cards", 1), offer.get("max_cards", 1))
    action = action_of(offer["type"], box, stock, size)
    if offer["type"] in ("buy_sixth", "exchange"):
        del stock[-size:]
    return action, Fraction(offer["cost"])


def action_of(kind, box, stock, size=1):
    if kind == "exchange":
        return {"type": kind, "discard": referee.final_cards(box)[:size], "draw": stock[-size:]}
    return {"type": kind} | ({"card": stock[-1]} if kind == "buy_sixth" else {})


@cache
def games():
    rng = Random(SEED)
    return [[*play(rng)] for _ in range(250)]


def moments():
    return [moment for game in games() for moment in game]


def test_the_table_always_reaches_a_round_that_settles():
    for *_, last in games():
        settlement = ENGINE.settle(last.round)
        assert [box["staked"] for box in settlement["boxes"]] == [*map(written, last.debits)]
        assert [box["net"] for box in settlement["boxes"]] == [
            written(referee.totals(last.round, referee.wagers(last.round, box))["net"])
            for box in last.round["boxes"]
        ]
    taken = re.findall(r'"type": "(\w+)"', json.dumps([game[-1].round for game in games()]))
    assert min(map(taken.count, KEENNESS)) > 30


def test_its_debits_are_what_is_staked_at_every_step():
    for round, advice, debits, _ in moments():
        assert [box["staked"] for box in advice["boxes"]] == [*map(written, debits)], round


def test_a_round_is_complete_exactly_when_it_would_settle():
    for round, advice, *_ in moments():
        assert advice["complete"] == ("errors" not in answer(ENGINE.settle, round)), round


def test_max_paid_is_the_most_that_insurance_could_add():
    capped = 0
    for round, advice, *_ in moments():
        for box, advised in zip(round["boxes"], advice["boxes"], strict=True):
            for offer in advised["allowed"]:
                if offer["type"] == "insure" and not box.get("blind"):
                    insure = {"type": "insure", "amount": offer["max"]}
                    gain = payout_on_no_game(round, box, insure) - payout_on_no_game(round, box)
                    assert written(gain) == (offer["max_paid"] or offer["max"]), round
                    assert offer["max_paid"] != offer["max"]
                    capped += offer["max_paid"] is not None
    assert capped > 50


def payout_on_no_game(round, box, *insurance):
    round = round | {"dealer": {"cards": ["2s", "3h", "4s", "5s", "7s"]}}  # Wins no bonus either.
    box = box | {"actions": [*box["actions"], *insurance]}
    return referee.totals(round, referee.wagers(round, box, "no_game"))["payout"]


def attempts(box, offers, stock):
    """Each kind of action, on both sides of its limits, and whether it is on offer."""
    for kind in ("fold", "bet", *("buy_sixth", "buy_game") * bool(stock)):
        yield action_of(kind, box, stock), kind in offers
    if bet := offers.get("bet"):
        for change in (-LEAST, 0, LEAST):
            yield {"type": "bet", "amount": written(Fraction(bet["cost"]) + change)}, not change
    sizes = offers.get("exchange", {"min_cards": 0, "max_cards": 0})
    for size in range(1, min(5, len(stock)) + 1):
        offered = sizes["min_cards"] <= size <= sizes["max_cards"]
        yield action_of("exchange", box, stock, size), offered
    if insure := offers.get("insure"):
        least, most = Fraction(insure["min"]), Fraction(insure["max"] or 10**9)
        for amount in (least - LEAST, least, most, most + LEAST * bool(insure["max"])):
            if amount > 0:
                yield {"type": "insure", "amount": written(amount)}, least <= amount <= most
    else:
        for antes in (1, 3, 4, 10):
            yield {"type": "insure", "amount": written(antes * Fraction(box["ante"]))}, False


def is_an_exception(round, box, action, stock):
    """Legal in a record, which does not say when it happened, but not to be offered now."""
    if action["type"] == "buy_game":
        return "dealer" not in round or "draws" in round["dealer"] or len(stock) < 4
    if action["type"] != "insure":
        return False
    least = Fraction(box["ante"]) * referee.options_of(round["ruleset"])["insurance_min_antes"]
    too_little_unseen = box.get("blind") and Fraction(action["amount"]) < least
    too_weak = not box.get("blind") and not referee.is_insurable(referee.final_cards(box))
    return "dealer" in round or too_weak or too_little_unseen


def test_an_action_is_accepted_if_it_is_allowed_and_otherwise_refused():
    rng = Random(SEED)
    for round, advice, _, stock in rng.sample(moments(), 1000):
        at = rng.randrange(len(round["boxes"]))
        box = round["boxes"][at]
        offers = {offer["type"]: offer for offer in advice["boxes"][at]["allowed"]}
        for action, offered in attempts(box, offers, stock):
            boxes = [*round["boxes"]]
            boxes[at] = box | {"actions": [*box["actions"], action]}
            refused = errors_of(answer(ENGINE.next, round | {"boxes": boxes}))
            if offered:
                assert not refused, (at, action, round)
            else:
                assert refused or is_an_exception(round, box, action, stock), (at, action, round)


def test_nothing_in_an_answer_depends_on_a_blind_boxs_cards():
    rng, compared = Random(SEED), 0
    for round, advice, _, stock in moments():
        for at, box in enumerate(round["boxes"]):
            if box.get("blind"):
                text = json.dumps(box)
                own = [card for card in DECK if f'"{card}"' in text]
                others = dict(zip(own, rng.sample(own + stock, len(own)), strict=True))
                boxes = [*round["boxes"]]
                boxes[at] = json.loads(re.sub(r'(?<=")\w\w(?=")', swap(others), text))
                assert ENGINE.next(round | {"boxes": boxes}) == advice, round
                compared += 1
    assert compared > 300


def swap(cards):
    return lambda found: cards.get(found[0], found[0])
