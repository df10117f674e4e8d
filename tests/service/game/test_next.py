"""Worked rounds in progress: what each box may do, and what the dealer must."""

import pytest

from tests.support.cases import round_of
from tests.support.engine import ENGINE, answer, errors_of

pytestmark = pytest.mark.quick

QUALIFIES, FAILS = "2c 2d 9h 6s 3c", "Ah Jd 9c 5s 3h"
TRIPS, PAIR, ROYAL, UNSEEN = "Qs Qh Qc 7c 2s", "8s 8h 4c 5d Ts", "As Ks Qs Js Ts", "?? ?? ?? ?? ??"
ACES = "As Ad 4c 5d Ts"
DECIDE = "fold 0.00; bet 20.00"
DRAW_OR_DECIDE = f"buy_sixth 10.00; exchange 10.00 1 5; {DECIDE}"
BONUS = {"extends": "bonus-house", "cap_covers_bonus": "true"}


def box(cards, play="", **more):
    return {"ante": "10", "cards": cards, "play": play, **more}


def house(**options):
    return {"ruleset": {"extends": "classic", **options}}


def advice(*boxes, **case):
    return answer(ENGINE.next, round_of({"boxes": boxes, **case}))


def allowed(advised):
    return "; ".join(" ".join(map(str, offer.values())) for offer in advised["allowed"])


@pytest.mark.parametrize(
    ("played", "case", "offers"),
    [
        (box(TRIPS), {}, f"{DRAW_OR_DECIDE}; insure 10.00 30.00 None 20.00"),
        (box(PAIR), {}, DRAW_OR_DECIDE),
        (box(PAIR), house(insurance_on_weak_hand="returned"), DRAW_OR_DECIDE),
        (box(UNSEEN), {}, DRAW_OR_DECIDE),
        (box(TRIPS), house(offered_actions=[]), DECIDE),
        (box(TRIPS), house(insurance_min_antes=4), DRAW_OR_DECIDE),
        (box(PAIR, blind=True), {}, f"{DECIDE}; insure 10.00 None None 20.00"),
        (box(PAIR, "buy_sixth 8c"), {}, f"{DECIDE}; insure 10.00 30.00 None 20.00"),
        (box(PAIR, "exchange Ts for 2d"), {}, DECIDE),
        (
            box(PAIR, "exchange Ts for 2d"),
            house(exchange_fees=[1, 3], exchange_max_cards=4),
            f"exchange 30.00 1 4; {DECIDE}",
        ),
        (box(PAIR, "exchange Ts 5d for 2d 3d"), house(exchange_fees=[1, 3]), DECIDE),
        (box(TRIPS, "insure 10"), {}, "bet 20.00"),
        (
            box(PAIR, "insure 10", blind=True),
            house(blind_actions=["insure", "buy_sixth"]),
            "buy_sixth 10.00; bet 20.00",
        ),
        (box(TRIPS, "bet"), {}, "insure 10.00 30.00 None None"),
        (
            box(TRIPS, "bet", ruling="trim"),
            {"table": {"max_payout": "none", "max_ante": "8"}},
            "insure 8.00 24.00 None None",
        ),
        (box(TRIPS, "fold"), {}, ""),
        (box(TRIPS, ruling="void"), {}, ""),
        (box(ROYAL), {"ruleset": "lunar-poker"}, ""),
        (box(ROYAL, "bet", ruling="trim"), {"ruleset": "lunar-poker", "dealer": FAILS}, ""),
        (box(TRIPS, "bet"), {"dealer": QUALIFIES}, ""),
        (box(TRIPS, "bet"), {"dealer": FAILS}, "buy_game 10.00"),
        (box(TRIPS, "bet", blind=True), {"dealer": FAILS}, ""),
        (
            box(TRIPS, "bet"),
            {"dealer": FAILS, **house(buy_game_fee="ante_forfeited")},
            "buy_game 0.00",
        ),
        (box(TRIPS, "bet; insure 10"), {"dealer": FAILS, **house(buy_game_when_insured=False)}, ""),
    ],
)
def test_what_a_box_may_do(played, case, offers):
    assert allowed(advice(played, **case)["boxes"][0]) == offers


@pytest.mark.parametrize(
    ("cap", "played", "case", "max_paid"),
    [
        ("40", box(TRIPS, "bet"), {}, None),
        ("39.99", box(TRIPS, "bet"), {}, "29.99"),
        ("9", box(TRIPS, "bet"), {}, "0.00"),
        ("70", box(TRIPS, "bet", bonus="2"), {"ruleset": BONUS}, "10.00"),
        ("39", box(TRIPS, "bet", bonus="2"), {"ruleset": "bonus-house"}, "29.00"),
        # A bonus on a deal that no one has seen is not yet won.
        (
            "39",
            box("Qs Qh Qc 7c ??", "exchange ?? for 2s; bet", bonus="2"),
            {"ruleset": BONUS},
            "29.00",
        ),
        ("100", box(ROYAL, "bet"), house(no_game_pay_table={"royal_flush": 4}), "60.00"),
    ],
)
def test_the_cap_limits_what_insurance_could_be_paid(cap, played, case, max_paid):
    [insure] = advice(played, table={"max_payout": cap}, **case)["boxes"][0]["allowed"]
    assert insure["max_paid"] == max_paid


@pytest.mark.parametrize(
    ("plays", "case", "dealer", "complete", "second_may"),
    [
        (["", "bet"], {}, (None, None), False, ""),
        (["", "bet"], {"dealer": FAILS}, (None, None), False, ""),
        (["fold", "fold"], {}, (None, None), True, ""),
        (["fold", "bet"], {}, ("cards", None), False, ""),
        (["fold", "bet"], {"dealer": "Ah Jd 9c 5s ??"}, ("cards", None), False, ""),
        (["fold", "bet"], {"dealer": FAILS}, (None, None), True, "buy_game 10.00"),
        (["bet; buy_game", "bet"], {"dealer": FAILS}, ("draw", "Ah"), False, "buy_game 10.00"),
        (["bet; buy_game", "bet"], {"dealer": FAILS, "draws": "As"}, ("draw", "Ah"), False, ""),
        (["bet; buy_game", "bet"], {"dealer": FAILS, "draws": "As 9d"}, (None, None), True, ""),
    ],
)
def test_what_the_dealer_must_do(plays, case, dealer, complete, second_may):
    advised = advice(*map(box, [TRIPS, PAIR], plays), **case)
    assert (advised["dealer"]["needs"], advised["dealer"]["replace"]) == dealer
    assert (advised["complete"], allowed(advised["boxes"][1])) == (complete, second_may)
    assert [each["must_act"] for each in advised["boxes"]] == [not play for play in plays]


def full_table(first, left):
    return [first, *[box(UNSEEN, "buy_sixth ??; fold")] * (7 - left), *[box(UNSEEN, "fold")] * left]


@pytest.mark.parametrize(
    ("left", "offers"),
    [
        (2, f"buy_sixth 10.00; exchange 10.00 1 2; {DECIDE}"),
        (1, f"buy_sixth 10.00; exchange 10.00 1 1; {DECIDE}"),
        (0, DECIDE),
    ],
)
def test_a_card_that_the_deck_lacks_is_not_sold(left, offers):
    assert allowed(advice(*full_table(box(PAIR), left), **house(max_boxes=8))["boxes"][0]) == offers


@pytest.mark.parametrize(
    ("redraw", "buyer", "needed"),
    [
        ("never", box(PAIR, "bet"), 1),
        ("same_rank_once", box(PAIR, "bet"), 2),
        ("same_rank", box(PAIR, "bet"), 4),  # An ace goes, and three more may come.
        ("unchanged_hand", box(PAIR, "bet"), 4),
        ("same_rank", box(ACES, "bet"), 2),
        ("same_rank", box(ACES, "bet", blind=True), 4),  # Or the offer would tell of them.
    ],
)
def test_a_game_is_sold_only_if_the_deck_is_sure_to_last(redraw, buyer, needed):
    rules = house(max_boxes=8, buy_game_redraw=redraw, blind_actions=["buy_game"])
    for left, offers in (needed, "buy_game 10.00"), (needed - 1, ""):
        shown = advice(*full_table(buyer, left), dealer=FAILS, **rules)
        assert allowed(shown["boxes"][0]) == offers


def test_a_blind_box_gives_nothing_away():
    hidden, seen = advice(box(TRIPS, "insure 500", blind=True), box(PAIR))["boxes"]
    assert (hidden["cards"], hidden["hand"], hidden["combinations"]) == (UNSEEN.split(), None, [])
    assert (hidden["staked"], seen["hand"]["category"]) == ("510.00", "pair")


@pytest.mark.parametrize("cards", [TRIPS, PAIR])
@pytest.mark.parametrize(
    ("play", "case"),
    [
        ("insure 9.99; bet", {}),
        ("insure 9.99", {"dealer": FAILS}),
        ("insure 9.99; bet", {"dealer": QUALIFIES}),
    ],
)
def test_too_little_blind_insurance_is_refused_whatever_the_cards(cards, play, case):
    refusal = advice(box(cards, play, blind=True), **case)
    assert errors_of(refusal) == ["insurance_out_of_limits /boxes/0/actions/0/amount"]


@pytest.mark.parametrize(
    ("played", "case", "missing"),
    [
        (box(TRIPS), {}, []),
        (box(TRIPS, "bet"), {}, ["missing_field /dealer"]),
        (box(TRIPS, "bet"), {"dealer": "Ah Jd 9c 5s ??"}, ["card_needed /dealer/cards/4"]),
        (box(UNSEEN, "bet"), {"dealer": QUALIFIES}, ["card_needed /boxes/0/cards/0"]),
        (box(UNSEEN, "bet", blind=True), {"dealer": QUALIFIES}, ["card_needed /boxes/0/cards/0"]),
        (box(TRIPS, "bet; buy_game"), {"dealer": FAILS}, ["dealer_draws_missing /dealer/draws"]),
        (
            box(TRIPS, "bet"),
            {"dealer": FAILS, "draws": "9d"},
            ["dealer_draws_unbought /dealer/draws"],
        ),
    ],
)
def test_what_keeps_a_round_from_settling_is_named(played, case, missing):
    advised = advice(played, **case)
    assert (errors_of({"errors": advised["missing"]}), advised["complete"]) == (missing, False)


def test_a_hand_that_is_paid_at_once_says_so():
    boxes = advice(box(ROYAL), box("8d 8h 4c 5d Td"), ruleset="lunar-poker")["boxes"]
    assert [(each["instant"], each["must_act"]) for each in boxes] == [(True, False), (False, True)]


def test_a_draw_that_does_not_stand_is_asked_for_again_whoever_bought_it():
    played = box(ROYAL, "bet; buy_game", ruling="trim")
    rules = house(instant_pay_table={"royal_flush": 1000})
    assert advice(played, dealer=FAILS, draws="Ad", **rules)["dealer"]["needs"] == "draw"


def test_a_fault_in_what_has_happened_is_refused():
    refusal = advice(box(TRIPS), box(PAIR, "fold; bet"))
    assert errors_of(refusal) == ["action_out_of_order /boxes/1/actions/1"]


def test_a_box_out_of_play_keeps_its_place_and_its_stakes():
    boxes = advice(box(TRIPS, "buy_sixth 4d", ruling="forfeit"), box(PAIR))["boxes"]
    assert [(each["staked"], each["must_act"]) for each in boxes] == [
        ("20.00", False),
        ("10.00", True),
    ]
