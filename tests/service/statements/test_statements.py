"""What statements for people say, as text and as HTML."""

import re
from random import Random

import pytest

from tests.support.breaches import careless_round, ruled_round
from tests.support.dealing import random_round, random_ruleset, record_rightly
from tests.support.seeds import SEED
from tests.support.service import example, serving
from tests.support.statements import (
    against_a_pair,
    as_in_json,
    flowing,
    jack_high,
    three_queens,
    words_of,
)

pytestmark = pytest.mark.quick

BROAD = "wrong_odds", "wrong_outcome"  # Shown only if no other mistake in paying fits.
HOSTILE = "<script>alert(1)</script>\x1b[2J\x9b\u202e\u2069\u2028\nNet 9"


def hostile_round():
    round = example("dispute.json")
    round |= {"round_id": HOSTILE, "currency": HOSTILE, "labels": {HOSTILE: HOSTILE}}
    round["ruleset"] = {"extends": "classic", "name": HOSTILE}
    for box in round["boxes"]:
        box |= {"player": HOSTILE, "ruling": "stands", "reason": HOSTILE}
    return round


@pytest.fixture(params=["text", "html"])
def says(request, service):
    """A round's statement on one line: an audit if any payment is recorded."""

    def says(round):
        path = "audits" if any("recorded" in box for box in round["boxes"]) else "settlements"
        reply = service.post(f"/v1/{path}?format={request.param}", round)
        assert reply.status == 200, reply.text
        return words_of(reply.text) if request.param == "html" else flowing(reply.text)

    return says


def test_a_settlement_shows_its_lines_its_totals_and_both_digests(service, says):
    words, settlement = says(example("round.json")), service.settle(example("round.json")).json
    assert settlement["round_digest"] in words
    assert settlement["ruleset"]["digest"] in words
    for row in [
        "Bet 20.00 won 7 to 1 +140.00",
        "Above the maximum taken off -60.00",
        "Net due +130.00 Staked 120.00, payout 150.00, total return 250.00.",
        "Player Staked Payout Total return Net due",
        "All boxes 145.00 150.00 250.00 +105.00",
    ]:
        assert row in words


def test_text_is_served_as_text(service):
    reply = service.post("/v1/audits?format=TEXT", example("dispute.json"))
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert reply.text.splitlines()[2] == "MISPAID. The house owes 200.00 EUR to P-1."


def test_every_sentence_of_the_json_is_there_in_a_players_words(service, says):
    rng = Random(SEED)
    for deal in [careless_round, ruled_round] * 40:
        round = deal(rng, random_ruleset(rng, every_option=True))
        for box in round["boxes"]:
            box["recorded"] = {rng.choice(["net", "total_return"]): rng.choice([0, 10, 20, 5000])}
        audit, words = service.audit(round).json, says(round)
        sentences = [fault["detail"] for fault in audit["violations"]]
        for box in audit["boxes"]:
            is_explained = any(
                each["code"] not in (*BROAD, "other_measure") for each in box["causes"]
            )
            shown = [each for each in box["causes"] if not (is_explained and each["code"] in BROAD)]
            sentences += [cause["detail"] for cause in shown]
        settled = audit["settlement"]["boxes"] if audit["settlement"] else []
        sentences += [line["note"] for box in settled for line in box["lines"]]
        assert [each for each in sentences if each not in as_in_json(words)] == []
        assert re.findall(r"_|\b[2-9TJQKA][cdhs]\b|\d{4}\.\d\d", words) == []


def test_cards_and_large_sums_are_written_as_players_know_them(says):
    words = says(against_a_pair(jack_high(ante="125000.0125")))
    assert "(J♠ 10♥ 8♦ 5♣ 4♥), so the bet of 250,000.025 is lost." in words
    assert "Ante 125,000.0125 lost -125,000.0125" in words


def test_each_player_has_a_balance_of_what_was_due_and_paid(says):
    other = three_queens(3, player="P-8", cards="As Ah Kd 8c 7h", recorded={"net": 41})
    words = says(
        against_a_pair(three_queens(recorded={"net": 40}), jack_high(recorded={"net": -30}), other)
    )
    assert "Player Net due Net paid Balance" in words
    assert "P-7, boxes 1 and 2 +30.00 +10.00 house owes 20.00" in words
    assert "P-8, box 3 +40.00 +41.00 player owes 1.00" in words  # A pair, and ace-king.
    assert "All boxes +70.00 +51.00 underpaid by 20.00, overpaid by 1.00" in words


def test_a_players_overpayment_has_a_row_of_its_own(says):
    words = says(against_a_pair(three_queens(recorded={"net": 40}), jack_high(recorded={"net": 5})))
    assert "P-7, box 1 +60.00 +40.00 house owes 20.00" in words
    assert "P-7, box 2 -30.00 +5.00 player owes 35.00" in words


def test_balances_are_in_the_recorded_measure_or_else_nets(says):
    won = three_queens(recorded={"total_return": 70})
    words = says(against_a_pair(won, jack_high(recorded={"total_return": 0})))
    assert "Total return due 90.00 Total return paid 70.00" in words
    assert "P-7, boxes 1 and 2 90.00 70.00 house owes 20.00" in words
    words = says(against_a_pair(won, jack_high(recorded={"net": -30})))
    assert "P-7, boxes 1 and 2 +30.00 +10.00 house owes 20.00" in words


def test_an_unchecked_box_is_in_no_balance(says):
    words = says(against_a_pair(three_queens(recorded={"net": 60}), jack_high()))
    assert "P-7, box 1 +60.00 +60.00 nothing owed P-7, box 2 -30.00 not checked" in words


def test_a_statement_says_when_stakes_were_not_checked(says):
    words = says(against_a_pair(three_queens(recorded={"payout": 60})))
    assert "The 30.00 staked must come back, and a payout cannot show whether it did." in words


def test_an_irregular_round_still_shows_its_sound_boxes(says):
    round = example("dispute.json")
    round["dealer"]["draws"] = "Ks"
    irregular, sound = says(round).split("Box 1, player")[1].split("Box 2, player")
    assert "the dealer must draw again" in irregular
    assert "Net paid +10.00 Paid correctly." in sound


def test_an_irregular_box_shows_its_stakes_its_payment_and_each_ruling(says):
    insured = [{"type": "bet"}, {"type": "insure", "amount": 35}]  # The limit is 30.
    box = three_queens(actions=insured, recorded={"net": 5000})
    words = says(against_a_pair(box, dealer={"cards": "Ah Jd 9c 5s 3h"}))
    assert "Ante 10.00 Bet 20.00 Insurance 35.00 Staked 65.00 Net paid +5,000.00" in words
    assert "A supervisor chooses one of these rulings" in words
    assert re.findall(r"(\w+):? The player owes the house (\S+) .*? comes to (\S+),", words) == [
        ("Stands", "4,955.00", "+45.00"),
        ("Trim", "4,960.00", "+40.00"),
        ("Void", "5,000.00", "0.00"),
        ("Forfeit", "5,065.00", "-65.00"),
    ]


def test_each_fault_is_beside_its_own_box(says):
    boxes = jack_high(2, actions=[]), three_queens(1, ante=105, recorded={"net": 0})
    words = says(against_a_pair(*boxes, table={"max_payout": "none", "max_ante": 100}))
    first, second = words.split("Box 1, player")[1].split("Box 2, player")
    assert ("ante of 105.00" in first, "neither bets nor folds" in first) == (True, False)
    assert ("ante of 105.00" in second, "neither bets nor folds" in second) == (False, True)


def test_an_irregular_box_shows_all_its_cards_and_marks_the_offending_one(service):
    actions = [{"type": "exchange", "discard": "5c 4h", "draw": "Ac Qh"}, {"type": "bet"}]
    round = against_a_pair(three_queens(recorded={"net": 60}), jack_high(actions=actions))
    text = flowing(service.post("/v1/audits?format=text", round).text)
    assert "Dealt Q♠ [Q♥] Q♣ 7♣ 4♦" in text
    assert "Dealt J♠ 10♥ 8♦ 5♣ 4♥ Gave up 5♣ 4♥ Drew A♣ [Q♥]" in text
    page = service.post("/v1/audits?format=html", round).text
    pictures = re.findall('role="img" aria-label="(.*?)"', page)
    assert len(pictures) == 5 + 5 + 5 + 2 + 2 + 5
    assert [card for card in pictures if "fault" in card] == ["Q of hearts, at fault"] * 2


def test_a_ruling_is_shown_with_its_reason(says):
    trimmed = three_queens(ante=105, ruling="trim", reason="Accepted by mistake")
    walked = jack_high(cards="Js Th", actions=[], ruling="forfeit", reason="Left the table")
    words = says(against_a_pair(trimmed, walked, table={"max_payout": "none", "max_ante": 100}))
    assert re.search("Ruling: trim. .* Reason given: Accepted by mistake .* Excess 15.00", words)
    assert re.search("Ruling: forfeit. .* Reason given: Left the table Ante 10.00 lost", words)


def test_a_void_round_needs_no_cards(says):
    round = against_a_pair({"box": 1, "ante": 10, "ruling": "forfeit"}, ruling="void")
    del round["dealer"]
    words = says(round | {"reason": "Misdeal"})
    for part in "Reason given: Misdeal", "Dealer Not recorded", "overrides", "10.00 returned 0.00":
        assert part in words


def test_an_instant_hand_and_a_dealers_bonus_have_their_lines(says):
    house = {"extends": "classic", "dealer_bonus_offered": True}
    house |= {"instant_pay_table": {"royal_flush": 1000}, "bonus_pay_table": {"royal_flush": 500}}
    box = three_queens(cards="As Ks Qs Js Ts", actions=[], dealer_bonus=5)
    table = {"max_payout": "none", "min_bonus": 1, "max_bonus": 25}
    words = says(against_a_pair(box, ruleset=house, table=table))
    assert "instant win" in words.lower()
    assert "Ante 10.00 won 1,000 to 1 +10,000.00" in words
    assert "Dealer's bonus 5.00 lost -5.00" in words
    assert "Bonus from 1.00 to 25.00" in words


@pytest.mark.parametrize(
    ("options", "shown", "warned"),
    [
        ({"ante_on_win": "paid"}, "Ruleset classic (altered for this round)", True),
        ({}, "Ruleset classic (sent with this round)", False),
    ],
)
def test_inline_rules_cannot_pass_for_a_known_ruleset(says, options, shown, warned):
    ruleset = {"extends": "classic", "name": "classic", **options}
    words = says(against_a_pair(three_queens(), ruleset=ruleset))
    assert shown in words
    assert ("differ from that ruleset" in words) == warned


@pytest.mark.parametrize(
    "written",
    ["Д.\xa0№\xa01", "第一\u3000会場", "👩\u200d🦰", "Th 9c no_game 25000.00"],
)
def test_a_callers_text_is_shown_as_written(says, written):
    box = three_queens(player=written, ruling="stands", reason=written, recorded={"net": 70})
    words = says(against_a_pair(box, round_id=written, labels={"hall": written}))
    for place in "round {}", "hall {}", "{} owes the house", "player {}", "Reason given: {}":
        assert place.format(written) in words


def test_a_houses_name_for_its_ruleset_is_left_alone(tmp_path):
    (tmp_path / "2c_2026.1.toml").write_text('extends = "classic"\npay_table.three_of_a_kind = 99')
    with serving(RULESETS=tmp_path) as service:
        round = against_a_pair(three_queens(recorded={"total_return": 2010}), ruleset="2c_2026.1")
        words = flowing(service.post("/v1/audits?format=text", round).text)
    assert "Ruleset 2c_2026.1 Maximum" in words


@pytest.mark.parametrize("written", ["שולחן \u200f7", "می\u200cشود", "\u200f"])
def test_right_to_left_text_is_isolated_wherever_it_stands(says, written):
    box = three_queens(player=written, reason=written, recorded={"net": 70})
    round = against_a_pair(box, jack_high(), round_id=written, labels={written: written})
    words = says(round | {"ruleset": {"extends": "classic", "name": written}})
    assert words.count(f"\u2068{written}\u2069") == words.count(written) >= 8


def test_an_isolate_that_wraps_is_closed_on_each_line(service):
    round = against_a_pair(three_queens(player="שלום עולם " * 11 + "שלום", recorded={"net": 40}))
    lines = service.post("/v1/audits?format=text", round).text.splitlines()
    assert all(line.count("\u2068") == line.count("\u2069") == ("ש" in line) for line in lines)


def test_ideographs_take_two_columns_and_joiners_none(service):
    round = against_a_pair(three_queens(player="会場\u200d"), labels={"hall": "会" * 40})
    lines = service.post("/v1/settlements?format=text", round).text.splitlines()
    assert "Box 1, player 会場\u200d" + " " * 59 + "WIN" in lines
    assert "hall" + " " * 12 + "会" * 32 in lines


def test_a_refusal_still_spells_out_an_invisible_character(service):
    reply = service.settle(against_a_pair(three_queens(ante="1\xa0\u200d000")))
    assert r'"1\xa0\u200d000"' in reply.json["detail"]


def test_text_fits_eighty_columns(service):
    rng = Random(SEED)
    rounds = [
        record_rightly(rng, random_round(rng, random_ruleset(rng), lucky=True)) for _ in range(60)
    ]
    huge = hostile_round() | {"round_id": "x" * 128, "table": {"max_payout": "none"}}
    huge["ruleset"]["pay_table"] = {"flush": 10**6}
    huge["boxes"][0] |= {
        "ante": "999999999999999.99999999",
        "actions": [{"type": "buy_sixth", "card": "Qh"}, {"type": "bet"}, {"type": "buy_game"}],
    }
    for round in [*rounds, huge]:
        reply = service.post("/v1/audits?format=text", round)
        assert reply.status == 200
        assert max(map(len, reply.text.splitlines())) <= 80


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_callers_text_stays_text(service, form):
    text = service.post(f"/v1/audits?format={form}", hostile_round()).text
    assert all(line.isprintable() for line in text.split("\n"))
    assert not re.search("^Net 9", text, re.MULTILINE)
    assert ("<script>" in text, "&lt;script&gt;" in text) == (form == "text", form == "html")


def test_a_refusal_is_text_when_text_is_asked_for(service):
    reply = service.post("/v1/settlements?format=text", example("round.json") | {HOSTILE: 1})
    assert (reply.status, reply.headers["Content-Type"]) == (422, "text/plain; charset=utf-8")
    assert "unknown_field" in reply.text
    assert all(line.isprintable() for line in reply.text.split("\n"))


def test_the_html_marks_the_cards_of_each_paid_combination(service):
    page = service.post("/v1/audits?format=html", example("dispute.json")).text
    cards = re.findall(r'aria-label="(.*?)">(.*?)</span>', page)
    marked = [[card[0] for card, inside in cards if f"mark-{n}" in inside] for n in (1, 2)]
    assert marked == [[*"Q9765"], [*"97658"]]


def test_every_page_forbids_what_it_does_not_need(service):
    statement = service.post("/v1/settlements?format=html", example("round.json"))
    for reply in statement, service.get("/"), service.get("/docs"):
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none';")
        assert not re.search(r"unsafe|http|\*", policy)
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
    assert not re.search(r"\b(src|href)=|url\(", statement.text)


@pytest.mark.parametrize("path", ["/v1/audits?format=pdf", "/v1/audits/batch?format=html"])
def test_a_format_that_is_not_offered_is_refused(service, path):
    assert service.post(path, example("dispute.json")).status == 400
