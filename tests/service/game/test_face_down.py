"""No answer from `next` names or depends on a card that is face down."""

import json
import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from tests.support import referee
from tests.support.breaches import garbled_round
from tests.support.cases import round_of
from tests.support.dealing import DECK, random_house, random_round
from tests.support.engine import ENGINE, answer, errors_of
from tests.support.seeds import SEED

TRIPS, PAIR, QUALIFIES = "Qs Qh Qc 7c 2d", "8s 8h 4c 6c 2c", "Ah Kd 9c 5s 3h"
BLIND_EXCHANGE = {"extends": "classic", "blind_actions": ["exchange"]}


def dealt(*plays, blind=False, **case):
    hands = zip([TRIPS, PAIR], plays, strict=False)
    boxes = [{"ante": "10", "cards": cards, "play": play} for cards, play in hands]
    return round_of({"boxes": [box | {"blind": True} if blind else box for box in boxes], **case})


def face_down(round):
    return round | {"dealer": round["dealer"] | {"face_down": True}}


def cards_in(value):
    return re.findall(r'"([2-9TJQKA][shdc])"', json.dumps(value))


def names_a_card(document):
    return re.search(
        r"\b(10|[2-9TJQKA])([shdc]\b|[♠♥♦♣])", json.dumps(document, ensure_ascii=False)
    )


def test_a_table_that_scans_the_dealers_cards_keeps_the_offer_of_insurance():
    advice = ENGINE.next(face_down(dealt("bet", dealer=QUALIFIES)))
    assert [offer["type"] for offer in advice["boxes"][0]["allowed"]] == ["insure"]
    assert (advice["complete"], advice["dealer"]["needs"]) == (False, "cards")


def test_a_settlement_and_its_digest_ignore_the_flag():
    round = dealt("bet", dealer=QUALIFIES)
    assert ENGINE.settle(face_down(round)) == ENGINE.settle(round)


def test_the_dealers_cards_are_face_down_while_a_box_must_act():
    plays = "bet; buy_game", ""
    assert ENGINE.next(dealt(*plays, dealer=QUALIFIES)) == ENGINE.next(dealt(*plays))


def test_a_duplicate_is_found_while_it_is_face_down():
    refusal = answer(ENGINE.next, face_down(dealt("bet 30", dealer="Qs Kd 9c 5s 3h")))
    assert errors_of(refusal) == [
        "duplicate_card /boxes/0/cards/0",
        "wrong_bet_amount /boxes/0/actions/0/amount",
    ]


@pytest.mark.parametrize(
    ("discard", "ruleset", "error"),
    [
        ("As 7c", "classic", "action_not_allowed_blind /boxes/0/actions/0"),
        ("As 7c", BLIND_EXCHANGE, "invalid_exchange /boxes/0/actions/0/discard/0"),
        ("7c 7c", BLIND_EXCHANGE, "invalid_exchange /boxes/0/actions/0/discard/1"),
    ],
)
def test_a_blind_boxs_bad_exchange_names_none_of_its_cards(discard, ruleset, error):
    round = dealt(f"exchange {discard} for 3d 4d", blind=True, ruleset=ruleset)
    refusal = answer(ENGINE.next, round)
    assert (errors_of(refusal), names_a_card(refusal)) == ([error], None)


@pytest.mark.parametrize("cards", [TRIPS, PAIR])
def test_a_blind_boxs_sixth_card_is_asked_for_whether_or_not_its_five_win_the_bonus(cards):
    table = {"three_of_a_kind": 8} | dict.fromkeys([*referee.CLASSIC["pay_table"]][4:], 9)
    tables = {"bonus_pay_table": table, "sixth_card_bonus_pay_table": table}
    ruleset = {"extends": "classic", "blind_actions": ["buy_sixth"], **tables}
    box = {"ante": "10", "bonus": "1", "blind": True, "cards": cards, "play": "buy_sixth ??; fold"}
    [gap] = ENGINE.next(round_of({"ruleset": ruleset, "boxes": [box]}))["missing"]
    assert gap["pointer"] == "/boxes/0/actions/0/card"


@pytest.mark.parametrize(
    "misread",
    [
        {"dealer": QUALIFIES},
        {"dealer": {"cards": "AhKd9c5s3?", "face_down": True}},
        {"boxes": [{"box": 1, "ante": "10", "blind": True, "cards": "QsQhQc7c2?"}]},
    ],
)
def test_a_hidden_hand_that_cannot_be_read_is_not_repeated(misread):
    refusal = answer(ENGINE.next, dealt("") | misread)
    assert refusal["status"] == 422
    assert not re.search("Ah|Qs", json.dumps(refusal))


@cache
def rounds_in_progress():
    """Legal or not, at any point of play, with many boxes blind and some cards not yet scanned."""
    rng, rounds = Random(SEED), []
    for _ in range(1200):
        round = rng.choice([random_round, garbled_round])(rng, random_house(rng))
        stops_early = rng.random() < 0.6
        for box in round["boxes"]:
            box["blind"] = rng.random() < 0.25 or box.get("blind", False)
            if stops_early:
                del box["actions"][rng.randint(0, len(box["actions"])) :]
            for action in box["actions"]:
                if "card" in action and rng.random() < 0.2:
                    action["card"] = "??"
                if "discard" in action and rng.random() < 0.2:
                    action["discard"][0] = rng.choice(DECK)
        rounds.append(face_down(round) if round["dealer"] and rng.random() < 0.4 else round)
    return [(round, answer(ENGINE.next, round)) for round in rounds]


def has_duplicate(advice):
    return "duplicate_card" in json.dumps(advice)


def must_act(round, box):
    is_instant = "??" not in box["cards"] and referee.dealt_an_instant_hand(
        box, referee.options_of(round["ruleset"])
    )
    has_decided = referee.actions_of(box, "bet") or referee.actions_of(box, "fold")
    return referee.in_play(round, box) and not (has_decided or is_instant)


def hides_its_dealer(round):
    dealer = round["dealer"]
    return dealer and ("face_down" in dealer or any(must_act(round, b) for b in round["boxes"]))


def may_exchange(round, box):
    options = referee.options_of(round["ruleset"])
    is_allowed = "exchange" in options["blind_actions"] or "ruling" in box
    return "exchange" in options["offered_actions"] and is_allowed


def redealt(rng, round):
    """Other cards in place of all those that are face down. A repeat among them stays one."""
    hidden = [box for box in round["boxes"] if box["blind"]]
    hidden += [round["dealer"]] if hides_its_dealer(round) else []
    seen = Counter(cards_in(round)) - Counter(cards_in(hidden))
    unseen = [card for card in DECK if card not in seen]
    others = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    text = re.sub(r'(?<=")\w\w(?=")', lambda at: others.get(at[0], at[0]), json.dumps(round))
    changed = json.loads(text)
    for box in changed["boxes"]:
        if box["blind"] and not may_exchange(round, box):
            for exchange in referee.actions_of(box, "exchange"):
                exchange["discard"][0] = rng.choice([box["cards"][0], *unseen[:1]])
    return changed


def test_other_cards_face_down_get_the_same_answer():
    rng, compared = Random(SEED), Counter()
    for round, advice in rounds_in_progress():
        changed = answer(ENGINE.next, redealt(rng, round))
        if not (has_duplicate(advice) or has_duplicate(changed)):
            assert changed == advice, round
            compared["errors" in advice] += 1
    assert min(compared[True], compared[False]) > 150


def test_a_dealer_who_has_not_shown_gets_the_answer_of_no_dealer():
    hidden = [each for each in rounds_in_progress() if hides_its_dealer(each[0])]
    for round, advice in hidden:
        assert has_duplicate(advice) or advice == answer(ENGINE.next, round | {"dealer": None})
    assert len(hidden) > 400


def test_a_round_that_is_not_complete_always_says_why():
    for round, advice in rounds_in_progress():
        if "errors" in advice:
            continue
        waits = any(box["must_act"] for box in advice["boxes"]) or advice["dealer"]["needs"]
        assert advice["complete"] == (not (waits or advice["missing"])), round
        if advice["complete"] and not hides_its_dealer(round):
            assert not errors_of(answer(ENGINE.settle, round)), round
