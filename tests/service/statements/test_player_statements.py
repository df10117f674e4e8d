"""A player's own statement has their boxes and the dealer's hand, and nothing of the others'."""

import re
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from russian_poker import Problem
from russian_poker.statements.html import statements_html
from tests.support.breaches import careless_round, garbled_round, ruled_round
from tests.support.dealing import DECK, random_round
from tests.support.engine import ENGINE, answer
from tests.support.referee import MEASURES
from tests.support.seeds import SEED
from tests.support.statements import (
    against_a_pair,
    answer_to,
    jack_high,
    printed,
    three_queens,
    words_of,
)

pytestmark = pytest.mark.quick

THOUSANDTHS = {"en": r"\d\.\d{3}", "ru": r"\d,\d{3}|\d\.001"}
SUITS = dict(zip("cdhs", "♣♦♥♠", strict=True))


@pytest.fixture(params=["text", "html"])
def form(request):
    return request.param


def faces_in(record):
    cards = set(re.findall(r"'(\w\w)'", str(record))).intersection(DECK)
    return {card[0].replace("T", "10") + SUITS[card[1]] for card in cards}


def telltale_round(rng):
    """Half the antes end in a thousandth, as do sums made of them. Free text tells of anyone."""
    deal = rng.choice([random_round, careless_round, ruled_round, garbled_round])
    round = deal(rng, rng.choice(["classic", "alternate"]))
    for box in round["boxes"]:
        if rng.random() < 0.5:
            box["ante"] = box["ante"].partition(".")[0] + ".001"
        box["recorded"] = {rng.choice(MEASURES): rng.choice(["0", box["ante"]])}
        if box.get("player"):
            box["player"] = f"<{box['player']}>"
    if rng.random() < 0.2:
        first, last = round["boxes"][0], round["boxes"][-1]
        last["cards"] = first["cards"][:1] + last["cards"][1:]
    gossip = [
        " ".join([box.get("player", ""), box["ante"], *sorted(faces_in(box))[:5]]).strip()
        for box in round["boxes"]
    ]
    round["labels"] |= {"player": rng.choice(gossip), "note": rng.choice(gossip)}
    for ruled in round, *round["boxes"]:
        if "ruling" in ruled:
            ruled["reason"] = rng.choice(gossip)
    return round


def parted(round, box):
    """The boxes of this box's player, and the others."""
    name = box.get("player")
    own = [each for each in round["boxes"] if each is box or (name and each.get("player") == name)]
    return own, [each for each in round["boxes"] if each not in own]


def repaid(round, others):
    changed = deepcopy(round)
    for box in changed["boxes"]:
        if box in others:
            box["recorded"] = {"net": "-4321"}
    return changed


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_no_statement_holds_another_players_name_cards_or_money(form, lang):
    rng, seen = Random(SEED), Counter()
    while seen["sound"] < 60 or seen["irregular"] < 60:
        round, operation = telltale_round(rng), rng.choice(["settle", "audit", "audit"])
        verdicts = answer(getattr(ENGINE, operation), round).get("boxes", [])
        for box in round["boxes"] if verdicts else []:
            own, others = parted(round, box)
            if not others or [each["box"] for each in verdicts].count(box["box"]) > 1:
                continue
            words = printed(round, form, lang, operation, box["box"])

            assert not [each for each in others if each.get("player", "<>") in words]
            assert box.get("player", "") in words
            faces = {"".join(face) for face in re.findall(r"(10|[2-9JQKA]) ?([♣♦♥♠])", words)}
            assert faces_in([each["cards"] for each in own]) <= faces
            assert faces <= faces_in([own, round.get("dealer")])
            if lang == "en":
                numbers = {int(number) for number in re.findall(r"box (\d)'s", words)}
                assert numbers <= {each["box"] for each in own}
            if not re.search(r"'\d+\.\d{3}'", str(own)):  # Half an ante may have a thousandth too.
                assert not re.search(THOUSANDTHS[lang], words)
            changed = printed(repaid(round, others), form, lang, operation, box["box"])
            assert changed == words
            assert words.count("sha256:") == 1  # The ruleset's, and not the round's.

            [verdict] = [each.get("verdict") for each in verdicts if each["box"] == box["box"]]
            seen["irregular" if verdict == "irregular" else "sound"] += 1


def test_a_player_has_all_their_boxes_and_a_balance_of_their_own(form):
    round = against_a_pair(
        three_queens(recorded={"net": 40}),
        jack_high(recorded={"net": -30}),
        three_queens(3, player="Other", cards="As Ah Ac 7d 4s", ante=77, recorded={"net": 0}),
    )
    words = printed(round, form, box=2)
    assert words == printed(round, form, box=1)
    assert "P-7, boxes 1 and 2 +30.00 +10.00 house owes 20.00" in words
    assert "leaves out the other players' boxes" in words
    assert "All boxes" not in words


def test_one_name_in_two_spellings_is_one_player(form):
    round = against_a_pair(
        three_queens(player="Zo\u00eb K", recorded={"net": 40}),
        jack_high(player="Zoe\u0308  K", recorded={"net": -35}),
    )
    assert "The house owes 25.00 EUR to Zo\u00eb K." in printed(round, form, box=2)


def test_a_player_who_is_named_only_by_a_label_keeps_that_name(form):
    round = against_a_pair(three_queens(player=None), labels={"player": "P-3"})
    assert "P-3" in printed(round, form, operation="settle", box=1)
    round["boxes"] = [three_queens()]
    assert "P-3" not in printed(round, form, operation="settle", box=1)


def test_a_box_with_no_player_is_a_player_of_its_own(form):
    round = against_a_pair(three_queens(player=None), jack_high(player=None))
    words = printed(round, form, operation="settle", box=2)
    assert "Box 2" in words
    assert "Box 1" not in words


@pytest.mark.parametrize(
    ("own", "headline"),
    [({"recorded": {"net": 60}}, "correct. nothing is owed."), ({}, "not checked. box 1 was not")],
)
def test_the_headline_is_the_players_own(form, own, headline):
    other = jack_high(player="Other", ante=500, recorded={"net": 0})
    round = against_a_pair(three_queens(**own), other, table={"max_payout": "none", "max_ante": 99})
    words = printed(round, form, box=1).lower()
    assert headline in words
    assert "irregular" not in words


@pytest.mark.parametrize("box", [1, 2, 3])
def test_a_card_that_another_holds_too_is_neither_named_nor_marked(box):
    round = against_a_pair(
        three_queens(),
        jack_high(player="B", cards="Qs Th 8d 5c 4h"),
        jack_high(3, player="C", cards="As Ah Ac 7d 4s"),
    )
    words = printed(round, "text", box=box)
    assert "A card appears twice in the record of this round." in words
    assert "[" not in words


def test_a_card_shared_with_the_dealer_alone_is_named(form):
    round = against_a_pair(three_queens(cards="Qs Qh Qc 7c 2d"), jack_high(player="B"))
    assert "2♦ appears twice: as card 2 of the dealer's hand" in printed(round, form, box=1)


@pytest.mark.parametrize("others", [[], [jack_high(player="B")]])
def test_the_staffs_notes_are_left_out_even_if_the_player_was_alone(form, others):
    labels = {"table": "T-4", "Смена": "night", "note": "Watch the left."}
    ruled = three_queens(ruling="void", reason="Seen on camera.")
    round = against_a_pair(ruled, *others, labels=labels, ruling="void", reason="Watch P-9.")
    words = printed(round, form, "en", "settle", box=1)
    assert ("leaves out the other players' boxes" in words) == bool(others)
    assert "T-4" in words
    assert "night" in words
    assert "Watch" not in words
    assert "camera" not in words
    assert "The reason given is on the house's statement of the whole round." in words


@pytest.mark.parametrize(
    ("boxes", "refusal"),
    [
        ([three_queens()], "This round has no box 3, only box 1."),
        ([jack_high(5), three_queens()], "This round has no box 3, only boxes 1 and 5."),
        ([jack_high(3, player="B"), three_queens(3)], "Box 3 appears more than once"),
        ([jack_high(3, player=None), three_queens(3, player=None)], "Box 3 appears more than once"),
    ],
)
def test_a_box_that_names_no_one_player_is_refused(form, boxes, refusal):
    round = against_a_pair(*[box | {"recorded": {"net": 0}} for box in boxes])
    with pytest.raises(Problem, match=refusal):
        printed(round, form, box=3)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_players_second_box_brings_nothing_of_another_on_the_same_number(form, order):
    exchange = {"type": "exchange", "discard": "As", "draw": "9d"}  # A fault, which names cards.
    own = three_queens(3, cards="Ks Kh Kc 7d 4s")
    boxes = [three_queens(), own, jack_high(3, player="Other", actions=[exchange])]
    words = printed(against_a_pair(*[boxes[at] for at in (0, *order)]), form, box=1)
    assert "Other" not in words
    assert not re.search("J ?♠|A ?♠|9 ?♦", words)
    assert re.search("K ?♠", words)


def test_several_statements_share_one_page():
    rounds = [against_a_pair(three_queens(recorded={"net": net})) for net in (40, 70)]
    page = statements_html([answer_to(round) for round in rounds])
    assert (page.count("<style>"), page.count('id="verdict"'), page.count("<article")) == (1, 1, 2)
    assert words_of(page) == " ".join(printed(round, "html") for round in rounds)
