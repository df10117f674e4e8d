"""The shape of a settlement, and its digests."""

import json
from hashlib import sha256

import pytest

from tests.support import referee
from tests.support.cases import round_of
from tests.support.service import example

pytestmark = pytest.mark.quick

CLASSIC_DIGEST = "sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"


def digest_of(form):
    text = json.dumps(form, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{sha256(text.encode()).hexdigest()}"


def test_the_example_round(service):
    settlement = service.settle(example("round.json")).json
    first, second = settlement["boxes"]
    members = ("item", "result", "stake", "odds", "amount", "rule")
    assert [tuple(map(line.get, members)) for line in first.pop("lines")] == [
        ("ante", "returned", "10.00", None, "0.00", "ante_on_win"),
        ("sixth_card_fee", "fee", "10.00", None, "-10.00", "sixth_card_fee"),
        ("bet", "won", "20.00", 7, "140.00", "pay_table"),
        ("insurance", "won", "70.00", 1, "70.00", "insurance_wins"),
        ("buy_game_fee", "fee", "10.00", None, "-10.00", "buy_game_fee"),
        ("cap", "adjustment", "0.00", None, "-60.00", "max_payout"),
    ]
    cards = ["Qs", "Qh", "Qc", "7d", "7c"]
    capped = {"payout": "150.00", "cap_adjustment": "-60.00", "total_return": "250.00"}
    assert first == {
        "box": 1,
        "player": "P-1",
        "ruling": None,
        "reason": None,
        "outcome": "win",
        "hand": {"cards": cards, "category": "full_house", "description": "Queens full of sevens"},
        "combinations": [{"category": "full_house", "cards": cards, "odds": 7}],
        "staked": "120.00",
        **capped,
        "net": "130.00",
    }
    assert (second["outcome"], second["net"]) == ("fold", "-25.00")
    assert settlement["totals"] == {"staked": "145.00", **capped, "net": "105.00"}
    assert settlement["table"] == {
        "min_ante": "5.00",
        "max_ante": "100.00",
        "min_bonus": None,
        "max_bonus": None,
        "max_payout": "150.00",
    }
    assert settlement["dealer"] == {
        "hand": {
            "cards": ["Ah", "Jd", "9c", "5s", "3h"],
            "category": "nothing",
            "description": "Ace high",
        },
        "qualifies": False,
        "bought_game": {
            "replaced": "Ah",
            "draws": ["9d"],
            "qualifies": True,
            "hand": {
                "cards": ["9d", "9c", "Jd", "5s", "3h"],
                "category": "pair",
                "description": "Pair of nines",
            },
        },
    }


def test_what_was_not_given_goes_out_as_null(service):
    settlement = service.settle(example("mucked.json")).json
    assert [settlement[name] for name in ("round_id", "currency", "ruling", "reason")] == [None] * 4
    assert settlement["labels"] == {}
    assert settlement["table"] == {
        **dict.fromkeys(["min_ante", "max_ante", "min_bonus", "max_bonus"]),
        "max_payout": "none",
    }
    assert settlement["dealer"]["bought_game"] is None
    mucked = settlement["boxes"][0]
    assert (mucked["player"], mucked["hand"], mucked["combinations"]) == (None, None, [])


def test_a_hand_hidden_by_an_unseen_discard_is_null(service):
    box = {"ante": "10", "cards": "Qs Qh Qc 7c 2s", "play": "exchange ?? for Qd; fold"}
    settlement = service.settle(round_of({"dealer": "2c 2d 9h 6s 3c", "boxes": [box]})).json
    assert settlement["boxes"][0]["hand"] is None


def test_the_same_round_gives_the_same_bytes(service):
    assert service.settle(example("round.json")).body == service.settle(example("round.json")).body


@pytest.mark.parametrize("accept", ["text/html", "text/plain", "*/*"])
def test_the_answer_is_json_whatever_is_accepted(service, accept):
    reply = service.post("/v1/settlements", example("round.json"), {"Accept": accept})
    assert reply.headers["Content-Type"] == "application/json"


def test_the_round_digest_is_that_of_the_documented_form(service):
    first = [
        {"type": "buy_sixth", "card": "7d"},
        {"type": "bet", "amount": "20.00"},
        {"type": "insure", "amount": "70.00"},
        {"type": "buy_game"},
    ]
    second = [{"type": "exchange", "discard": ["2c", "4c"], "draw": ["6s", "Kc"]}, {"type": "fold"}]
    form = {
        "round_id": "T7-1042",
        "currency": "EUR",
        "ruleset": CLASSIC_DIGEST,
        "table": {"min_ante": "5.00", "max_ante": "100.00", "max_payout": "150.00"},
        "dealer": {"cards": ["3h", "5s", "9c", "Ah", "Jd"], "draws": ["9d"]},
        "boxes": [
            {
                "box": 1,
                "player": "P-1",
                "ante": "10.00",
                "cards": ["2d", "7c", "Qc", "Qh", "Qs"],
                "actions": first,
            },
            {
                "box": 2,
                "player": "P-2",
                "ante": "12.50",
                "cards": ["2c", "4c", "8d", "Js", "Th"],
                "actions": second,
            },
        ],
    }
    pinned = "sha256:5f1f4ffc9c6339f04458860a01126658e04b1c056e9b95fa7dbe3cfb45e9f96e"
    assert service.settle(example("round.json")).json["round_digest"] == digest_of(form) == pinned


def test_the_digests_of_a_round_with_the_rarer_members(service):
    options = {"bonus_pay_table": {"royal_flush": 9}, "blind_actions": ["insure", "exchange"]}
    player = 'Zoë "\x1f\x7f\u2028'
    box = {
        "box": 3,
        "player": player,
        "blind": True,
        "cards": ["??"] * 5,
        "actions": [{"type": "fold"}],
    }
    round = {
        "ruleset": {"extends": "classic", "bonus_on_fold": "lost", **options},
        "table": {"max_payout": "none"},
        "dealer": {"cards": ["2c", "2d", "3c", "6s", "9h"]},
        "boxes": [box | {"ante": "0.125", "bonus": "1.00"}],
    }
    ruleset = digest_of(
        options | {"bonus_on_fold": "lost", "blind_actions": ["exchange", "insure"]}
    )
    settlement = service.settle(round).json
    assert settlement["ruleset"] == {"name": "custom", "digest": ruleset}
    assert settlement["round_digest"] == digest_of(round | {"ruleset": ruleset, "table": {}})


def test_the_built_in_rulesets_keep_their_digests(service):
    classic, alternate, *_ = service.get("/v1/rulesets").json["rulesets"]
    assert classic["digest"] == CLASSIC_DIGEST == digest_of({})
    pinned = "sha256:c8523d73b6e12085ae0bfb77f5df6b130c9ea491743d9162131eacf745b87b31"
    differences = {
        name: value for name, value in referee.ALTERNATE.items() if value != referee.CLASSIC[name]
    }
    assert alternate["digest"] == digest_of(differences) == pinned


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ('"D-118"', '"D-9"', True),
        ('"ante": 10', '"ante": "10.000", "blind": false, "recorded": {"net": 0}', True),
        ('{"type": "bet"}', '{"type": "bet", "amount": 20}', True),
        ('"draws"', '"replaced": "Ah", "draws"', True),
        ('["4c", "2c"], "draw"', '"2C 4C", "draw"', True),
        ('"classic"', '{"extends": "classic", "name": "ours", "max_boxes": 4}', True),
        ('"classic"', '{"extends": "classic", "max_boxes": 5}', False),
        ('"T7-1042"', '"T7-1043"', False),
        ('"EUR"', '"USD"', False),
        ('"P-2"', '"P-3"', False),
        ('"8d"', '"8s"', False),
        ('"amount": 70', '"amount": 69', False),
        ('"max_ante": 100', '"max_ante": 99', False),
    ],
)
def test_the_digest_follows_the_round_and_not_its_spelling(service, old, new, same):
    text = json.dumps(example("round.json"))
    assert old in text
    before, after = (
        service.settle(body).json["round_digest"] for body in (text, text.replace(old, new))
    )
    assert (before == after) is same
