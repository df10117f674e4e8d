"""The questions that a live table asks."""

import pytest

pytestmark = pytest.mark.quick


def player(service, cards, **options):
    question = {"ruleset": {"extends": "classic", **options}, "cards": cards, "ante": 10}
    return service.post("/v1/hands/player", question)


def dealer(service, cards, draws=None, **options):
    question = {"ruleset": {"extends": "classic", **options}, "cards": cards, "draws": draws}
    return service.post("/v1/hands/dealer", question)


@pytest.mark.parametrize(
    ("cards", "best", "description", "combinations", "payout"),
    [
        ("2c 9h Qd 4s 7s", "Qd 9h 7s 4s 2c", "Queen high", [], "0.00"),
        ("2c Kh Ad 4s 7s", "Ad Kh 7s 4s 2c", "Ace-king", ["Ad Kh"], "20.00"),
        ("6c Kh Ad 6s 7s", "6s 6c Ad Kh 7s", "Pair of sixes", ["6s 6c", "Ad Kh"], "40.00"),
        ("Ac Kh Ad 6s 7s", "Ad Ac Kh 7s 6s", "Pair of aces", ["Ad Ac", "Ad Kh"], "40.00"),
        (
            "4c 4h 7d 7s 8s 8c",
            "8s 8c 7s 7d 4h",
            "Two pair, eights and sevens",
            ["8s 8c 7s 7d", "8s 8c 4h 4c"],
            "80.00",
        ),
        ("Tc Th Td 2s Js", "Th Td Tc Js 2s", "Three tens", ["Th Td Tc"], "60.00"),
        ("As 2h 3d 4c 5s", "5s 4c 3d 2h As", "Five-high straight", ["5s 4c 3d 2h As"], "80.00"),
        (
            "4s 5h 6d 7c 8c 8h",
            "8h 7c 6d 5h 4s",
            "Eight-high straight",
            ["8h 7c 6d 5h 4s", "8c 7c 6d 5h 4s"],
            "160.00",
        ),
        ("2s 4s 9s Js Ks", "Ks Js 9s 4s 2s", "King-high flush", ["Ks Js 9s 4s 2s"], "100.00"),
        ("2s 2h 2d 3s 3h", "2s 2h 2d 3s 3h", "Twos full of threes", ["2s 2h 2d 3s 3h"], "140.00"),
        ("Js Jh Jd Jc Ah", "Js Jh Jd Jc Ah", "Four jacks", ["Js Jh Jd Jc"], "400.00"),
        (
            "5d 6d 7d 8d 9d",
            "9d 8d 7d 6d 5d",
            "Nine-high straight flush",
            ["9d 8d 7d 6d 5d"],
            "1000.00",
        ),
        ("Td Jd Qd Kd Ad", "Ad Kd Qd Jd Td", "Royal flush", ["Ad Kd Qd Jd Td"], "2000.00"),
    ],
)
def test_a_hand_is_laid_out_named_and_priced(
    service, cards, best, description, combinations, payout
):
    advice = player(service, cards).json
    assert (advice["hand"]["cards"], advice["hand"]["description"]) == (best.split(), description)
    assert [" ".join(each["cards"]) for each in advice["combinations"]] == combinations
    assert (advice["bet"], advice["bet_payout"]) == ("20.00", payout)


@pytest.mark.parametrize(
    ("category", "lowest", "highest"),
    [
        ("nothing", "7s 5h 4d 3c 2s", "As Qh Jd Tc 9s"),
        ("ace_king", "As Kh 4d 3c 2s", "As Kh Qd Jc 9s"),
        ("pair", "2s 2h 5d 4c 3s", "As Ah Kd Qc Js"),
        ("two_pair", "3s 3h 2d 2c 4s", "As Ah Kd Kc Qs"),
        ("three_of_a_kind", "2s 2h 2d 4c 3s", "As Ah Ad Kc Qs"),
        ("straight", "5s 4h 3d 2c As", "As Kh Qd Jc Ts"),
        ("flush", "7s 5s 4s 3s 2s", "As Ks Qs Js 9s"),
        ("full_house", "2s 2h 2d 3c 3s", "As Ah Ad Kc Ks"),
        ("four_of_a_kind", "2s 2h 2d 2c 3s", "As Ah Ad Ac Ks"),
        ("straight_flush", "5s 4s 3s 2s As", "Ks Qs Js Ts 9s"),
    ],
)
def test_both_ends_of_each_category(service, category, lowest, highest):
    assert {player(service, cards).json["hand"]["category"] for cards in (lowest, highest)} == {
        category
    }


@pytest.mark.parametrize(
    ("cards", "options", "limits"),
    [
        ("Qs Qh Qc Ad Kd", {}, {"min": "10.00", "max": "40.00"}),
        ("Qs Qh Qc Ad Kd", {"extends": "alternate"}, {"min": "0.00", "max": "30.00"}),
        ("Qs Qh Qc 7d 2d", {"insurance_min_antes": 3}, {"min": "30.00", "max": "30.00"}),
        ("Qs Qh Qc 7d 2d", {"insurance_min_antes": 4}, None),
        ("Qs Qh Qc 7d 2d", {"offered_actions": ["exchange"]}, None),
        ("Qs Qh 7c 7d 2d", {}, None),
    ],
)
def test_what_a_hand_may_be_insured_for(service, cards, options, limits):
    assert player(service, cards, **options).json["insurance"] == limits


@pytest.mark.parametrize(
    ("cap", "options", "max_paid"),
    [
        ("none", {}, None),
        ("1010", {}, None),
        ("1009.99", {}, "999.99"),
        ("100", {}, "90.00"),
        ("100", {"no_game_pay_table": {"royal_flush": 4}}, "60.00"),
        ("5", {}, "0.00"),
    ],
)
def test_the_cap_limits_what_insurance_could_be_paid(service, cap, options, max_paid):
    question = {
        "ruleset": {"extends": "classic", **options},
        "table": {"max_payout": cap},
        "cards": "As Ks Qs Js Ts",
        "ante": 10,
    }
    insurance = service.post("/v1/hands/player", question).json["insurance"]
    assert insurance == {"min": "10.00", "max": "1000.00", "max_paid": max_paid}


def test_a_house_that_sells_no_game_never_tells_the_dealer_to_draw(service):
    reply = dealer(service, "Ah Jd 9c 5s 3h", "As", offered_actions=["insure"])
    assert reply.errors == [("action_not_offered", "/draws")]


@pytest.mark.parametrize(
    ("cards", "draws", "options", "category", "replace", "must_draw"),
    [
        ("Ah Kd 9c 5s 3h", None, {}, "ace_king", None, False),
        ("Ah Jd 9c 5s 3h", None, {}, "nothing", "Ah", False),
        ("Ah Jd 9c 5s 3h", None, {"buy_game_replaces": "lowest"}, "nothing", "3h", False),
        ("Ah Jd 9c 5s 3h", None, {"offered_actions": []}, "nothing", None, False),
        ("Ah Jd 9c 5s 3h", "As", {}, "nothing", "Ah", True),
        ("Ah Jd 9c 5s 3h", "As 9d", {}, "pair", None, False),
        ("Ah Jd 9c 5s 3h", "2d", {}, "nothing", None, False),
        ("Ks 9h 7h 4h 3h", "Kh", {}, "nothing", "Ks", True),
        ("Ks 9h 7h 4h 3h", "Kh", {"extends": "alternate"}, "flush", None, False),
    ],
)
def test_how_the_dealer_stands(service, cards, draws, options, category, replace, must_draw):
    advice = dealer(service, cards, draws, **options).json
    assert advice.pop("hand")["category"] == category
    assert advice == {
        "qualifies": category != "nothing",
        "replace": replace,
        "must_draw": must_draw,
    }


@pytest.mark.parametrize(
    ("ask", "cards", "error"),
    [
        (player, ["Qs Qh Qc 7d Qs"], ("duplicate_card", "/cards/4")),
        (player, ["Qs Qh Qc 7d ??"], ("card_needed", "/cards/4")),
        (player, ["Qs Qh Qc 7d"], ("invalid_value", "/cards")),
        (player, ["Qs Qh Qc 7d 2c 3c 4c"], ("invalid_value", "/cards")),
        (dealer, ["Ah Jd 9c 5s Ah"], ("duplicate_card", "/cards/4")),
        (dealer, ["Ah Jd 9c 5s 3h", "Jd"], ("duplicate_card", "/draws/0")),
        (dealer, ["Ah Jd 9c 5s 3h", "??"], ("card_needed", "/draws/0")),
        (dealer, ["Ah Jd 9c 5s 3h", "2d 9d"], ("invalid_dealer_draws", "/draws/1")),
        (dealer, ["Ah Kd 9c 5s 3h", "2d"], ("dealer_already_qualifies", "/draws")),
    ],
)
def test_an_impossible_question_is_refused(service, ask, cards, error):
    assert ask(service, *map(str.split, cards)).errors == [error]
