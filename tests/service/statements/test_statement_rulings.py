"""A statement before a ruling and after it, and the debts that each measure can show."""

import re
from random import Random

import pytest

from tests.support import referee
from tests.support.breaches import careless_round, ruled_round
from tests.support.engine import ENGINE
from tests.support.seeds import SEED
from tests.support.statements import (
    FIGURES,
    against_a_pair,
    as_in_json,
    jack_high,
    printed,
    three_queens,
)

pytestmark = pytest.mark.quick

LIMITED = {"max_payout": "none", "max_ante": 100}
BOUGHT = [{"type": "bet"}, {"type": "buy_game"}]
TOO_HIGH = "The ante of 105.00 on box 1 is above the table's maximum of 100.00."


@pytest.fixture(params=["text", "html"])
def form(request):
    return request.param


def choices(words):
    """Returns what the first box says of each ruling."""
    choices = words.split("unless the record is wrong. ")[1].split(" Dealt ")[0]
    _, *parts = re.split("(Stands|Trim|Void|Forfeit):? ", choices)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_an_irregular_box_starts_with_who_owes_what_and_names_its_hand(form):
    words = printed(
        against_a_pair(three_queens(ante=105, recorded={"net": 600}), table=LIMITED), form
    )
    assert {ruling: text.split(". ")[0] for ruling, text in choices(words).items()} == {
        "Stands": "The house owes 30.00 EUR to the player",
        "Trim": "Nothing more is owed",
        "Void": "The player owes the house 600.00 EUR",
        "Forfeit": "The player owes the house 915.00 EUR",
    }
    assert words.index("Forfeit") < words.index("Three queens") < words.index("Staked 315.00")


def test_a_ruling_says_what_the_hand_wins_and_never_calls_it_due(form):
    box = three_queens(ante=105, recorded={"payout": 630})
    words = printed(against_a_pair(box, table=LIMITED), form)
    under = choices(words)
    assert under["Stands"].startswith("The winnings have been paid in full.")
    assert re.search("three queens .* bet of 210.00 wins 3 to 1: 630.00", under["Stands"])
    assert under["Trim"].startswith("The player owes the house 30.00 EUR in winnings.")
    assert "bet of 200.00 wins 3 to 1: 600.00" in under["Trim"]
    assert under["Trim"].endswith("The winnings come to 600.00, and the table has paid 630.00. ")
    assert " due" not in words


def test_only_the_rulings_that_would_close_a_box_are_offered(form):
    box = three_queens(actions=BOUGHT, recorded={"net": 50})
    under = choices(printed(against_a_pair(box), form))
    assert [*under] == ["Trim", "Void", "Forfeit"]
    assert under["Trim"].startswith("The house owes 10.00 EUR to the player.")
    ruled = printed(against_a_pair(box | {"ruling": "trim"}), form)
    assert "Rule broken: No game can be bought" in ruled


def test_the_hand_that_is_named_is_the_one_after_the_draw(form):
    actions = [{"type": "exchange", "discard": "7c 4d", "draw": "Kh Kd"}, {"type": "bet"}]
    words = printed(against_a_pair(three_queens(ante=105, actions=actions), table=LIMITED), form)
    assert "Queens full of kings" in words
    assert "Three queens" not in words


def test_with_no_payment_on_record_no_debt_is_named(form):
    words = printed(against_a_pair(three_queens(ante=105), jack_high(), table=LIMITED), form)
    assert [text.split(". ")[0] for text in choices(words).values()] == [
        "The player wins 630.00 EUR",
        "The player wins 600.00 EUR",
        "The player neither wins nor loses",
        "The player loses 315.00 EUR",
    ]
    assert "owe" not in words


def test_a_payout_cannot_show_where_the_stakes_went(form):
    round = against_a_pair(jack_high(1, ante=105, recorded={"payout": 0}), table=LIMITED)
    under = choices(printed(round, form))
    assert "no winnings. The 315.00 EUR staked belongs to the player." in under["Void"]
    assert "Of the 315.00 EUR staked, 15.00 EUR belongs to the player" in under["Trim"]
    assert "The 315.00 EUR staked belongs to the house." in under["Forfeit"]
    assert printed(round, form).count("not who now holds the stakes") == 1

    round["boxes"][0]["ruling"] = "void"
    assert "The 315.00 staked must come back" in printed(round, form)


def test_every_debt_that_a_payout_shows_is_one_of_winnings(form):
    rng, debts = Random(SEED), []
    for deal in [careless_round, ruled_round] * 30:
        round = deal(rng)
        for box in round["boxes"]:
            box["recorded"] = {"payout": rng.choice(["0", box["ante"]])}
        words = printed(round, form)
        assert not re.search("nothing (more )?(is )?owed", words.lower())
        debts += re.findall(rf"owes? (?:the house )?{FIGURES['en']}(?: EUR)?( in winnings)?", words)
    assert set(debts) == {" in winnings"}


def test_a_payout_is_not_turned_into_a_net(form):
    round = against_a_pair(
        three_queens(recorded={"payout": 0}),
        jack_high(player="B", recorded={"net": -30}),
        jack_high(3, player="C", cards="Jd Tc 8s 5d 4s", recorded={"total_return": 5}),
    )
    words = printed(round, form)
    assert "P-7, box 1 +60.00 house owes 60.00 in winnings" in words
    assert "Boxes 2 and 3 -60.00 -55.00 overpaid by 5.00" in words


@pytest.mark.parametrize("operation", ["settle", "audit"])
@pytest.mark.parametrize("ruling", referee.RULINGS)
def test_a_ruled_box_still_says_which_rule_was_broken(form, operation, ruling):
    box = three_queens(ante=105, ruling=ruling, recorded={"net": 0})
    words = printed(against_a_pair(box, table=LIMITED), form, "en", operation)
    assert f"Rule broken: {TOO_HIGH} Ruling: {ruling}." in words


def test_every_fault_that_a_ruling_closes_is_still_there():
    rng, checked = Random(SEED), 0
    while checked < 100:
        round = careless_round(rng)
        violations = ENGINE.audit(round)["violations"] if referee.faults(round) else []
        if not 0 < len(violations) <= 10:  # A longer list is cut.
            continue
        for box in round["boxes"]:
            box["ruling"] = rng.choice(["void", "forfeit"])
        words = as_in_json(printed(round, "text", operation="settle"))
        for violation in violations:
            if "neither bets nor folds" not in violation["detail"]:  # Another may explain that.
                assert violation["detail"] in words
                checked += 1
        assert 0 < words.count("Rule broken") <= len(violations)


@pytest.mark.parametrize(
    ("boxes", "changes", "broken"),
    [
        (
            [three_queens(cards="Qs Qh Qc 7c", actions=[], ruling="void")],
            {},
            ["Box 1 is recorded with 4 cards, not five."],
        ),
        (
            [three_queens(actions=[])],
            {"ruling": "void", "dealer": {"cards": "2c 2d 9h 6s 3c 8h"}},
            ["The dealer is recorded with 6 cards, not five."],
        ),
        ([three_queens(actions=[], ruling="forfeit")], {}, ["Box 1 neither bets nor folds."]),
        (
            [three_queens(ruling="void"), jack_high(cards="Qs Th 8d 5c 4h")],
            {},
            ["Q♠ appears twice: as card 1 of box 1's hand and as card 1 of box 2's hand."],
        ),
        ([three_queens(actions=[])], {"ruling": "void"}, []),
        ([{"box": 1, "ante": 10, "ruling": "void"}], {}, []),
    ],
)
def test_the_rule_that_a_void_or_a_forfeit_closed(form, boxes, changes, broken):
    words = printed(against_a_pair(*boxes, **changes), form, operation="settle")
    assert re.findall(r"Rule broken[^:]*: (.*?\.) ", words) == broken


@pytest.mark.parametrize("ruling", [None, "void"])
def test_a_long_list_of_faults_is_cut_and_the_rest_counted(form, ruling):
    wrong_bets = [{"type": "bet", "amount": 7}] * 13  # And the second is out of order.
    box = three_queens(actions=wrong_bets, ruling=ruling, recorded={"net": 0})
    section = printed(against_a_pair(box), form).split("Box 1, player")[1]
    assert section.count("Box 1 bets 7.00") == 9
    assert "There are 4 more faults." in section


def test_a_fault_that_is_still_open_is_not_called_closed(form):
    round = against_a_pair(three_queens(ante=105, actions=[], ruling="trim"), table=LIMITED)
    assert re.findall(r"Rule broken[^:]*: (.*?\.) ", printed(round, form)) == [TOO_HIGH]


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({"ante": 105, "ruling": "trim", "recorded": {"net": 630}}, "takes back 30.00"),
        ({"ante": 105, "ruling": "void", "recorded": {"net": 630}}, "takes back 630.00"),
        ({"ruling": "void", "recorded": {"net": -30}}, "gives the player a further 30.00"),
        # The table kept the fee for a game that could not be bought, and no ruling allows that.
        (
            {"actions": BOUGHT, "ruling": "trim", "recorded": {"net": 50}},
            "gives the player a further 10.00",
        ),
        # With the dealer's card in it, the box has no figure as played.
        (
            {"cards": "Qs Qh Qc 7c 2d", "ruling": "void", "recorded": {"net": 60}},
            "takes back 60.00",
        ),
    ],
)
def test_a_table_that_paid_before_the_ruling_is_not_blamed(form, changes, finding):
    words = printed(against_a_pair(three_queens(**changes), table=LIMITED), form)
    assert f"The ruling {finding}." in words
    assert not re.search("mispaid|overpaid|underpaid|mistake|though", words.lower())


def test_a_mistake_on_a_ruled_box_is_still_a_mistake(form):
    box = three_queens(ante=105, ruling="stands", recorded={"net": 420})
    assert "Underpaid by 210.00." in printed(against_a_pair(box, table=LIMITED), form)
