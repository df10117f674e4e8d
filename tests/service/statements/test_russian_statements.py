"""A statement in Russian: no English left, the same figures, and nothing cut off."""

import re
from random import Random

import pytest

from tests.support.breaches import careless_round, garbled_round, nonsense_round, ruled_round
from tests.support.dealing import random_ruleset
from tests.support.engine import ENGINE
from tests.support.english import english_in, english_in_html
from tests.support.seeds import SEED
from tests.support.service import example
from tests.support.statements import (
    FIGURES,
    against_a_pair,
    flowing,
    jack_high,
    three_queens,
    words_of,
)

pytestmark = pytest.mark.quick

NAMES = "EUR", "custom", *ENGINE.rulebook


def statement(service, round, form="text", lang="ru", path="audits"):
    return service.post(f"/v1/{path}?format={form}&lang={lang}", round).text


@pytest.fixture(scope="module")
def rounds():
    """Mispaid, irregular, ruled and refused, with all of the caller's own text in Russian."""
    rng = Random(SEED)
    rounds = [
        deal(rng, random_ruleset(rng, every_option=True))
        for deal in [careless_round, ruled_round, garbled_round, nonsense_round] * 50
    ]
    for round in rounds:
        round["round_id"] = "Р-1"
        for holder in round, *round["boxes"]:
            if "reason" in holder:
                holder["reason"] = "Со слов дилера."
        for box in round["boxes"]:
            box["recorded"] = {rng.choice(["net", "payout"]): rng.choice([0, box["ante"], 5000])}
    return rounds


@pytest.mark.parametrize("path", ["settlements", "audits"])
def test_no_english_is_left_in_text_and_it_fits_eighty_columns(service, rounds, path):
    for round in rounds:
        text = statement(service, round, path=path)
        assert english_in(text, NAMES) == [], text
        assert max(map(len, text.splitlines())) <= 80, text


def test_no_english_is_left_in_html(service, rounds):
    replies = [service.post("/v1/audits?format=html&lang=ru", round) for round in rounds]
    pages = [reply.text for reply in replies if reply.status == 200]
    assert len(pages) > 100
    for page in pages:
        assert '<html lang="ru">' in page
        assert english_in_html(page, NAMES) == []


def test_the_check_for_english_finds_it(service):
    round = example("dispute.json")
    assert {"Box", "underpaid"} < {*english_in(statement(service, round, lang="en"))}
    assert {"Box", "hearts"} < {*english_in_html(statement(service, round, "html", "en"))}


def test_the_figures_are_those_of_the_english(service, rounds):
    def figures(round, lang):
        plain = str.maketrans({",": ".", "\xa0": ""} if lang == "ru" else {",": ""})
        found = re.findall(FIGURES[lang], statement(service, round, lang=lang))
        return {figure.translate(plain) for figure in found}

    for round in rounds[:80]:
        if service.audit(round).status == 200:
            assert figures(round, "ru") == figures(round, "en")


@pytest.mark.parametrize("form", ["text", "html"])
def test_an_amount_loses_no_digit_and_cards_keep_their_index(service, form):
    round = against_a_pair(jack_high(ante="999999999999999.99999999"))
    text = statement(service, round, form, path="settlements")
    words = words_of(text) if form == "html" else flowing(text)
    assert "-2 999 999 999 999 999,99999997".replace(" ", "\xa0") in words
    assert "(J♠ 10♥ 8♦ 5♣ 4♥)" in words


@pytest.mark.parametrize(
    ("changes", "headline"),
    [
        # After the name, "P-7 120,00" would be read as 7 120,00.
        ({"recorded": {"net": -60}}, "Казино должно 120,00 р. игроку P-7."),
        ({"recorded": {"net": "1310.5"}}, "Игрок P-7 должен казино 1\xa0250,50 р."),
        ({"recorded": {"net": 70}, "player": None}, "Игрок на боксе 1 должен казино 10,00 р."),
    ],
)
def test_the_headline(service, changes, headline):
    text = statement(service, against_a_pair(three_queens(**changes), currency="р."))
    assert text.splitlines()[2] == f"ОПЛАЧЕНО НЕВЕРНО. {headline}"


def test_columns_are_as_wide_as_the_languages_labels(service):
    lines = statement(service, example("dispute.json")).splitlines()
    assert "Максимальная выплата  2\xa0500,00" in lines
    assert "Валюта                EUR" in lines
    stakes = [re.match(r"(?:Анте|Плата за .*?) +25,00", line) for line in lines]
    assert [stake.end() for stake in stakes if stake] == [29, 29, 29]
