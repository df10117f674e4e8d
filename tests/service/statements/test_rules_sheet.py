"""The rules sheet says all that a house plays, and nothing else."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import pytest

from russian_poker import Problem
from russian_poker.game.money import format_money
from russian_poker.game.ruleset import Rules
from russian_poker.rules_sheet.examples import examples_of
from russian_poker.rules_sheet.html import sheet_html
from russian_poker.rules_sheet.text import sheet_text
from tests.support import referee
from tests.support.dealing import random_ruleset
from tests.support.english import english_in_html
from tests.support.houses import EVERYTHING, house
from tests.support.seeds import SEED
from tests.support.statements import flowing, words_of
from verification.definition import CATEGORIES

OPTIONS = get_type_hints(Rules, include_extras=True)
ACTIONS = ["buy_sixth", "exchange", "insure", "buy_game"]
# What a sheet would call each thing that a house may lack.
MENTIONS = {
    "buy_sixth": {"en": r"sixth|six cards|best five", "ru": r"шест[аоуи]|лучшие пять"},
    "exchange": {"en": r"exchang", "ru": r"обмен"},
    "insure": {"en": r"insur", "ru": r"страхов"},
    "buy_game": {"en": r"buy\w* (a game|the dealer)|bought|purchase", "ru": r"(куп\w+) игр"},
    "blind": {"en": r"blind", "ru": r"втёмную"},
    "instant": {"en": r"at once", "ru": r"оплачивается сразу|оплат\w+ сразу"},
    "second": {"en": r"second combination", "ru": r"втор\w+ комбинац"},
    "bonus": {"en": r"bonus", "ru": r"бонус"},
    "dealer_bonus": {"en": r"dealer's bonus", "ru": r"бонус на дилера"},
}


def rules_in(options, lang="en"):
    """The sentences and tables alone: the digest would tell any two rulesets apart."""
    page = sheet_html(house(**options), lang)
    return words_of(re.search(r'(?s)<div class="rules">.*?</div>', page)[0])


def values_of(option):
    kind = OPTIONS[option]
    kind, limit = get_args(kind) if get_origin(kind) is Annotated else (kind, None)
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if origin is bool:
        return [True, False]
    if origin is Literal:
        return parts
    if origin is int:
        return sorted({*range(limit.low, min(limit.high, 8) + 1), limit.high})
    if origin is frozenset:
        words = get_args(parts[0])
        return [[*some] for size in range(len(words) + 1) for some in combinations(words, size)]
    if origin is tuple:
        return [[0], [1], [2], [0, 0], [1, 0], [1, 1], [1, 2], [2, 1], [1, 2, 2], [1, 2, 3]]
    assert origin is Mapping
    rows = get_args(parts[0])[1].words
    flat = [dict.fromkeys(rows[start:], odds) for start in range(len(rows)) for odds in (11, 12)]
    return [{}, *flat, *(dict.fromkeys(rows, 11) | {row: 12} for row in rows)]


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("option", OPTIONS)
def test_any_two_values_of_an_option_give_different_sheets(option, lang):
    base = EVERYTHING
    if option == "bonus_pay_table":  # So that it may be empty.
        base = base | {"sixth_card_bonus_pay_table": {}, "dealer_bonus_offered": False}
    sheets = {}
    for value in values_of(option):
        with suppress(Problem):
            sheets[repr(value)] = rules_in(base | {option: value}, lang)
    assert len(sheets) == len(values_of(option))
    assert [(a, b) for a, b in combinations(sheets, 2) if sheets[a] == sheets[b]] == []


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"max_boxes": 3, "open_boxes_per_player": 5}, "at most 3 open and 2 blind"),
        ({"equal_antes": True}, "must have the same ante"),
        ({"adjacent_boxes": True}, "must be next to each other"),
        ({"blind_actions": ["exchange", "buy_game"]}, "may exchange cards or buy the dealer a"),
        ({"exchange_min_cards": 2, "exchange_fees": [3, 4]}, "one exchange only, which costs 3"),
        ({"exchange_fees": [0, 2]}, "number 1 is free. Exchange number 2 costs 2 antes."),
        ({"ante_on_win": "returned"}, "winning box is returned"),
        ({"ante_on_win": "paid"}, "winning box wins 1 to 1."),
        ({"ante_on_win": "paid_unless_drew", "offered_actions": []}, "winning box wins 1 to 1."),
        ({"second_combination": "six_cards"}, "on six cards, but not on five"),
        ({"paired_straight": "straight_and_pair"}, "is paid as a straight and a pair"),
        ({"buy_game_replaces": "lowest"}, "gives up the lowest card"),
        ({"buy_game_fee": "ante_forfeited"}, "The price is the box's own ante"),
        ({"buy_game_redraw": "same_rank_once"}, "is replaced once more"),
        ({"buy_game_redraw": "unchanged_hand"}, "unless it makes a flush"),
        ({"buy_game_redraw": "never"}, "stands, whatever its rank"),
        ({"buy_game_when_insured": False}, "An insured box cannot buy a game"),
        ({"ante_after_failed_buy": "paid"}, "still has no game, the ante wins"),
        ({"insurance_max": "full_payout"}, "The most is all that the bet would win"),
        ({"insurance_covers": "first_combination"}, "does not count towards that limit"),
        ({"insurance_if_dealer_qualifies": "lost"}, "has a game, insurance is lost."),
        ({"insurance_on_weak_hand": "returned"}, "below three of a kind is returned"),
        (
            {"no_game_pay_table": dict.fromkeys(CATEGORIES[6:], 3)},
            "flush or better, the ante wins 3",
        ),
        (EVERYTHING | {"bonus_on_fold": "lost"}, "folds loses the bonus"),
        (EVERYTHING | {"cap_covers_bonus": False}, "on top of the maximum payout"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_value_gets_its_own_sentence(options, sentence):
    assert sentence in rules_in(options)


def random_houses(count):
    rng = Random(SEED)
    for _ in range(count):
        options = random_ruleset(rng, every_option=True)
        yield options | {"offered_actions": rng.sample(ACTIONS, rng.randint(0, len(ACTIONS)))}


def played_at(options):
    offered, second = options["offered_actions"], options["second_combination"]
    played = {
        "blind": options["blind_boxes_per_player"],
        "instant": options["instant_pay_table"],
        "second": second == "any_hand" or (second == "six_cards" and "buy_sixth" in offered),
        "bonus": options["bonus_pay_table"],
        "dealer_bonus": options["dealer_bonus_offered"],
    }
    return {*offered, *(thing for thing, is_played in played.items() if is_played)}


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_sheet_speaks_of_all_that_its_house_plays_and_of_nothing_else(lang):
    for options in random_houses(100):
        page = sheet_html(house(**options), lang)
        said = words_of(page).lower()
        spoken = {thing for thing, words in MENTIONS.items() if re.search(words[lang], said)}
        assert spoken == played_at(options), options
        assert lang == "en" or english_in_html(page, "custom") == []


def as_a_request(round, options):
    def given(record, *names):
        fields = {name: value for name in names if (value := getattr(record, name, None))}
        return {
            name: format_money(value) if isinstance(value, int) else value
            for name, value in json.loads(json.dumps(fields)).items()
        }

    (box,) = round.boxes
    actions = [given(each, "type", "card", "discard", "draw", "amount") for each in box.actions]
    return {
        "ruleset": options,
        "table": {"max_payout": "none"},
        "dealer": given(round.dealer, "cards", "draws"),
        "boxes": [{"box": 1, "actions": actions} | given(box, "cards", "ante", "bonus")],
    }


def test_any_house_has_a_worked_hand_for_each_thing_and_the_referee_pays_it_alike():
    for options in random_houses(100):
        shown = set()
        for _, settlement in examples_of(house(**options)):
            round = as_a_request(settlement.round, options)
            (box,) = round["boxes"]
            assert not referee.faults(round)
            lines = referee.wagers(round, box)
            net = Fraction(format_money(settlement.totals.net))
            assert net == referee.totals(round, lines)["net"]
            shown |= {referee.outcome(round, box), *(action["type"] for action in box["actions"])}
            shown |= {item.removesuffix("_combination") for item, _, amount in lines if amount > 0}
        due = {"win", "lose", "no_game", "bet"} | played_at(options) - {"blind", "dealer_bonus"}
        if options["instant_pay_table"]:  # That may leave no five cards that can be insured.
            due -= {"insure"}
        assert shown >= due, options


def test_the_insured_hand_is_one_that_can_meet_the_houses_minimum():
    sheet = flowing(sheet_text(house(insurance_min_antes=6)))
    assert "Insurance Dealt 10♠ 10♥ 10♦ 7♣ 7♠" in sheet
    assert "the insurance of 70.00 wins" in sheet


def test_the_widest_odds_fit_a_terminal():
    most = dict.fromkeys(CATEGORIES[1:], 1_000_000)
    options = {"pay_table": most, "bonus_pay_table": most, "insurance_max": "full_payout"}
    for lang in "en", "ru":
        assert max(map(len, sheet_text(house(**options), lang).splitlines())) == 80


def test_a_houses_own_words_stay_text():
    ruleset = house(name="<b>x", description="<script>alert(1)</script> \x1b[2J")
    assert not re.search("<b>x|<script|\x1b", sheet_html(ruleset))
    assert "\x1b" not in sheet_text(ruleset)
