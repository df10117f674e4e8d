"""What must hold of any round that settles, with rulings or without, under any ruleset."""

import json
import re
from collections import Counter
from copy import deepcopy
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from pokerkit import StandardHighHand

from russian_poker.game.ledger import Item
from russian_poker.game.showdown import Outcome
from tests.support import referee
from tests.support.breaches import ruled_round
from tests.support.cases import load_cases, round_of
from tests.support.dealing import random_house, random_round
from tests.support.engine import ENGINE, all_money, answer, money
from tests.support.referee import written
from tests.support.seeds import SEED

TOTALS = ("staked", "payout", "cap_adjustment", "total_return", "net")
CARD = "[2-9TJQKA][shdc]"


@cache
def rounds():
    rng = Random(SEED)
    return [
        ruled_round(rng, random_house(rng))
        if at % 3 == 0
        else random_round(rng, random_house(rng), lucky=rng.random() < 0.6, ties=at % 3 == 1)
        for at in range(1500)
    ]


@pytest.fixture(scope="module")
def settlements():
    return [*map(ENGINE.settle, rounds())]


@pytest.fixture(scope="module")
def boxes(settlements):
    """Each box as it was sent, with its round and its settlement."""
    return [
        (round, box, settled)
        for round, settlement in zip(rounds(), settlements, strict=True)
        for box, settled in zip(in_order(round), settlement["boxes"], strict=True)
    ]


def in_order(round):
    return sorted(round["boxes"], key=lambda box: box["box"])


def alone(round, box):
    bought = referee.actions_of(box, "buy_game")
    dealer = round["dealer"] if bought else {"cards": round["dealer"]["cards"]}
    # In a house with no blind boxes, this one may owe its seat to a ruling on another.
    house = {"extends": "classic"} | referee.options_of(round["ruleset"])
    ruleset = house | {"blind_boxes_per_player": 1} if box.get("blind") else round["ruleset"]
    return round | {"ruleset": ruleset, "dealer": dealer, "boxes": [box]}


def places_of_cards(value):
    """Each card of a round, as the list or object that holds it and its key there."""
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, dict | list):
            yield from places_of_cards(member)
        elif re.fullmatch(CARD, str(member)):
            yield value, key


def test_the_rounds_reach_every_kind_of_hand_and_line(boxes):
    outcomes = Counter(settled["outcome"] for *_, settled in boxes)
    assert outcomes.keys() == {*Outcome}
    assert min(outcomes.values()) > 100
    assert len({settled["hand"]["category"] for *_, settled in boxes if settled["hand"]}) == 11
    assert {line["item"] for *_, settled in boxes for line in settled["lines"]} == {*Item}


def test_every_line_agrees_with_the_referee(boxes):
    for round, box, settled in boxes:
        wagers = referee.wagers(round, box)
        lines = [
            [item, stake, amount] for item, _, stake, amount in money(settled) if item != "cap"
        ]
        assert lines == wagers, round
        assert settled["outcome"] == referee.outcome(round, box)
        if settled["outcome"] in ("instant", "void", "forfeit"):
            assert settled["combinations"] == []
        totals = referee.totals(round, wagers)
        assert {name: settled[name] for name in TOTALS} == {
            name: written(totals[name]) for name in TOTALS
        }
        assert ("cap" in [line["item"] for line in settled["lines"]]) == (
            totals["cap_adjustment"] < 0
        )


def test_lines_sum_to_the_net(boxes):
    for *_, settled in boxes:
        assert sum(amount for *_, amount in money(settled)) == Fraction(settled["net"])


def test_a_line_that_won_is_its_stake_times_its_odds(boxes):
    for *_, settled in boxes:
        stakes = {line["item"]: Fraction(line["stake"]) for line in settled["lines"]}
        for line in settled["lines"]:
            stake = stakes["bet" if line["item"] == "second_combination" else line["item"]]
            if line["result"] == "won":
                assert Fraction(line["amount"]) == stake * line["odds"]
            else:
                assert line["odds"] is None


def test_a_note_is_one_sentence_that_names_its_money(boxes):
    for *_, settled in boxes:
        for line in settled["lines"]:
            figure = line["stake"] if line["result"] == "returned" else line["amount"].lstrip("-")
            assert re.search(rf" {re.escape(figure)}\b", line["note"]), line
            assert re.fullmatch(r"[A-Z](?:[^.]|\.\d)*\.", line["note"]), line


def test_no_payout_passes_the_cap(boxes):
    for round, _, settled in boxes:
        covered = referee.options_of(round["ruleset"])["cap_covers_bonus"]
        bonuses = [max(0, amount) for item, *_, amount in money(settled) if item in referee.BONUSES]
        if round["table"]["max_payout"] != "none":
            limit = Fraction(round["table"]["max_payout"]) + (0 if covered else sum(bonuses))
            assert Fraction(settled["payout"]) <= limit


def test_players_and_totals_add_up_their_boxes(settlements):
    for settlement in settlements:
        boxes = {box["box"]: box for box in settlement["boxes"]}
        groups = {}
        for number, box in boxes.items():
            groups.setdefault(box["player"] or number, (box["player"], []))[1].append(number)
        players = settlement["players"]
        assert [(player["player"], player["boxes"]) for player in players] == [*groups.values()]
        for totals in [*players, settlement["totals"] | {"boxes": [*boxes]}]:
            for name in TOTALS:
                assert totals[name] == written(
                    sum(Fraction(boxes[at][name]) for at in totals["boxes"])
                )


def cured_by_trims(round):
    """Such a fault comes back if the card that showed the cure to apply is hidden."""
    boxes = [
        box | {"ruling": None} if box.get("ruling") == "trim" else box for box in round["boxes"]
    ]
    return {
        error["code"] for error in answer(ENGINE.settle, round | {"boxes": boxes}).get("errors", [])
    }


def test_hiding_any_one_card_refuses_the_round_or_changes_no_money(boxes):
    """On every worked case, and on one random box for each way in which a box was settled."""
    ways = {
        str([box.get("ruling"), [(line["rule"], line["result"]) for line in settled["lines"]]]): (
            alone(round, box)
        )
        for round, box, settled in boxes
    }
    worked = [round_of(case) for case in load_cases() if "net" in case]
    refused = Counter()
    for round in [*worked, *deepcopy([*ways.values()])]:
        due = all_money(ENGINE.settle(round))
        for holder, key in places_of_cards(round):
            card, holder[key] = holder[key], "??"
            hidden = answer(ENGINE.settle, round)
            holder[key] = card
            refused["errors" in hidden] += 1
            if "errors" in hidden:
                codes = {error["code"] for error in hidden["errors"]}
                assert "card_needed" in codes or codes <= cured_by_trims(round), (card, round)
            else:
                assert all_money(hidden) == due, (card, round)
    assert min(refused[True], refused[False]) > 1500


def test_renaming_the_suits_changes_no_money(settlements):
    swap = str.maketrans("shdc", "hcsd")  # Suits of one colour stay of one colour.
    text = re.sub(f'"{CARD}"', lambda card: card[0].translate(swap), json.dumps(rounds()))
    for round, settlement in zip(json.loads(text), settlements, strict=True):
        assert all_money(ENGINE.settle(round)) == all_money(settlement), round


def test_the_order_of_cards_and_boxes_changes_nothing(settlements):
    rng = Random(SEED)
    for round, settlement in zip(deepcopy(rounds()), settlements, strict=True):
        for cards in [
            round["boxes"],
            round["dealer"]["cards"],
            *(box["cards"] for box in round["boxes"]),
        ]:
            rng.shuffle(cards)
        assert ENGINE.settle(round) == settlement


def test_a_box_settles_the_same_without_the_others(settlements):
    for round, settlement in zip(rounds(), settlements, strict=True):
        assert ENGINE.settle(alone(round, in_order(round)[0]))["boxes"] == settlement["boxes"][:1]


@pytest.mark.parametrize("scale", [Fraction(7, 10**5), 1_234_567_891])
def test_scaling_every_amount_scales_every_result(settlements, scale):
    amounts = r'("\w*(?:ante|bonus|amount|max_payout)": ")([0-9.]+)'
    text = re.sub(
        amounts, lambda hit: hit[1] + written(Fraction(hit[2]) * scale), json.dumps(rounds())
    )
    for round, settlement in zip(json.loads(text), settlements, strict=True):
        assert all_money(ENGINE.settle(round)) == all_money(settlement, scale), round


def test_the_winner_agrees_with_pokerkit(boxes):
    met = [entry for entry in boxes if entry[2]["outcome"] in ("win", "push", "lose")]
    assert len(met) > 1000
    for round, box, settled in met:
        mine = StandardHighHand.from_game("".join(referee.final_cards(box)))
        theirs = StandardHighHand("".join(referee.faced_cards(round, box)))
        assert settled["outcome"] == (
            "win" if mine > theirs else "lose" if mine < theirs else "push"
        )
        assert StandardHighHand("".join(settled["hand"]["cards"])) == mine
