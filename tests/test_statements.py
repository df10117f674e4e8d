"""Statements for people, as text and as HTML."""

import re
from random import Random

import pytest

from tests.support.dealing import random_round, random_ruleset, record_rightly
from tests.support.service import example

HOSTILE = "<script>alert(1)</script>\x1b[2J\x9b\u202e\nNet 9"


def hostile_round():
    round = example("dispute.json")
    round |= {"round_id": HOSTILE, "currency": HOSTILE, "labels": {HOSTILE: HOSTILE}}
    round["ruleset"] = {"extends": "classic", "name": HOSTILE}
    for box in round["boxes"]:
        box["player"] = HOSTILE
    return round


def test_a_text_settlement_shows_every_line_and_both_digests(service):
    reply = service.post("/v1/settlements?format=text", example("round.json"))
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"
    settlement = service.settle(example("round.json")).json
    flowing = " ".join(reply.text.split())
    assert all(line["note"] in flowing for box in settlement["boxes"] for line in box["lines"])
    assert settlement["round_digest"] in flowing
    assert settlement["ruleset"]["digest"] in flowing
    for row in ["Bet 20.00 won 7 to 1 +140.00", "Cap adjustment -60.00", "All boxes +105.00"]:
        assert row in flowing


def test_a_text_audit_leads_with_the_verdict(service):
    text = service.post("/v1/audits?format=TEXT", example("dispute.json")).text
    assert text.splitlines()[2] == "MISPAID. Box 1 was underpaid by 200.00 EUR."
    assert "[second_combination_missed]" in text


@pytest.mark.parametrize("form", ["text", "html"])
def test_a_statement_says_when_stakes_were_not_checked(service, form):
    round = example("dispute.json")
    round["boxes"][1]["recorded"] = {"payout": 10}
    assert "lost stakes" in " ".join(service.post(f"/v1/audits?format={form}", round).text.split())


@pytest.mark.parametrize("form", ["text", "html"])
def test_an_irregular_round_still_shows_its_sound_boxes(service, form):
    round = example("dispute.json")
    round["dealer"]["draws"] = "Ks"
    text = service.post(f"/v1/audits?format={form}", round).text
    assert "must draw again" in " ".join(text.split())
    assert "Correct: a net of 10.00 was recorded." in text


def test_text_fits_eighty_columns(service):
    rng = Random(5)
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
    cards = re.findall(r'aria-label="(..)">(.*?)</span></span>', page)
    marked = [{card for card, inside in cards if f"mark-{number}" in inside} for number in (1, 2)]
    assert marked == [{"Qh", "9h", "7h", "6h", "5h"}, {"9h", "8c", "7h", "6h", "5h"}]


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
