"""What must hold of any legal round, under the built-in rulesets and under random ones."""

import json
import re
from copy import deepcopy
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from pokerkit import StandardHighHand

from tests.support import referee
from tests.support.dealing import random_round, random_ruleset
from tests.support.referee import written

TOTALS = ("staked", "payout", "cap_adjustment", "total_return", "net")


@cache
def rounds():
    rng = Random(1)
    rulesets = [
        ruleset for _ in range(400) for ruleset in ("classic", "alternate", random_ruleset(rng))
    ]
    return [random_round(rng, ruleset, lucky=rng.random() < 0.6) for ruleset in rulesets]


@pytest.fixture(scope="module")
def settlements(service):
    return service.results("/v1/settlements", rounds())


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


def money(box, scale=1):
    return [
        (
            line["item"],
            line["result"],
            Fraction(line["stake"]) * scale,
            Fraction(line["amount"]) * scale,
        )
        for line in box["lines"]
    ]


def all_money(settlements, scale=1):
    return [[money(box, scale) for box in settlement["boxes"]] for settlement in settlements]


def test_the_rounds_reach_every_kind_of_hand_and_line(boxes):
    assert {settled["outcome"] for *_, settled in boxes} >= {"fold", "no_game", "win", "lose"}
    assert len({settled["hand"]["category"] for *_, settled in boxes}) == 11
    assert len({line["item"] for *_, settled in boxes for line in settled["lines"]}) == 9


def test_every_line_agrees_with_the_referee(boxes):
    for round, box, settled in boxes:
        wagers = referee.wagers(round, box)
        lines = [
            [item, stake, amount] for item, _, stake, amount in money(settled) if item != "cap"
        ]
        assert lines == wagers, round
        assert settled["outcome"] == referee.outcome(round, box)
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
    for _, box, settled in boxes:
        for line in settled["lines"]:
            stake = Fraction(line["stake"]) or 2 * Fraction(box["ante"])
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
        exempt = [amount for item, *_, amount in money(settled) if item == "bonus" and not covered]
        if round["table"]["max_payout"] != "none":
            limit = Fraction(round["table"]["max_payout"]) + max([0, *exempt])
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


def test_renaming_the_suits_changes_no_money(service, settlements):
    swap = dict(zip("shdc", "hcsd", strict=True))
    text = re.sub(r'(?<="[2-9TJQKA])[shdc](?=")', lambda suit: swap[suit[0]], json.dumps(rounds()))
    assert all_money(service.results("/v1/settlements", json.loads(text))) == all_money(settlements)


def test_the_order_of_cards_and_boxes_changes_nothing(service, settlements):
    rng, shuffled = Random(2), deepcopy(rounds())
    for round in shuffled:
        for cards in [
            round["boxes"],
            round["dealer"]["cards"],
            *(box["cards"] for box in round["boxes"]),
        ]:
            rng.shuffle(cards)
    assert service.results("/v1/settlements", shuffled) == settlements


def test_a_box_settles_the_same_without_the_others(service, settlements):
    alone = []
    for round in rounds():
        box = in_order(round)[0]
        dealer = (
            round["dealer"]
            if referee.actions_of(box, "buy_game")
            else {"cards": round["dealer"]["cards"]}
        )
        alone.append(round | {"dealer": dealer, "boxes": [box]})
    settled = service.results("/v1/settlements", alone)
    assert [each["boxes"][0] for each in settled] == [each["boxes"][0] for each in settlements]


@pytest.mark.parametrize("scale", [Fraction(7, 10**6), 1_234_567_891])
def test_scaling_every_amount_scales_every_result(service, settlements, scale):
    amounts = r'("(?:ante|bonus|amount|min_ante|max_ante|max_payout)": ")([0-9.]+)'
    text = re.sub(
        amounts, lambda hit: hit[1] + written(Fraction(hit[2]) * scale), json.dumps(rounds())
    )
    scaled = service.results("/v1/settlements", json.loads(text))
    assert all_money(scaled) == all_money(settlements, scale)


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
