"""One hand on one line, and the cells that spreadsheets share with it."""

import json

import pytest

from russian_poker import Engine, Problem
from russian_poker.documents.answers import answer_document
from russian_poker.rows.check import check_hand
from tests.support.service import EXAMPLES, command

ENGINE = Engine(EXAMPLES / "rulesets")
# Three queens beat ace-king: the bet of 20 wins 3 to 1, and the ante comes back.
HAND = {
    "ruleset": "classic",
    "max_payout": "1000",
    "dealer_cards": "AhKd9c5s3h",
    "cards": "QsQhQc7c2d",
    "ante": "10",
}
ROYAL = {"ruleset": "lunar-poker", "max_payout": "none", "cards": "AsKsQsJsTs"}


def check(*options, **fields):
    words = [f"{name}={value}" for name, value in (HAND | fields).items()]
    return command("check", *words, *options)


def answer(decimal=None, **fields):
    return answer_document(check_hand(ENGINE, [*(HAND | fields).items()], decimal))


def errors(decimal=None, **fields):
    with pytest.raises(Problem) as refused:
        answer(decimal, **fields)
    return refused.value.document()["errors"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [({}, 0), ({"net": "60"}, 0), ({"net": "40"}, 1), ({"net": "60", "bet": "25"}, 1)],
)
@pytest.mark.parametrize("form", ["text", "json", "html"])
def test_the_command_answers_as_the_service_does_for_the_whole_round(service, fields, status, form):
    bet = {"type": "bet", "amount": fields.get("bet")}
    box = {"box": 1, "ante": 10, "cards": HAND["cards"], "actions": [bet]}
    round = {
        "ruleset": "classic",
        "table": {"max_payout": 1000},
        "dealer": {"cards": HAND["dealer_cards"]},
        "boxes": [box | ({"recorded": {"net": fields["net"]}} if fields else {})],
    }
    whole = service.post(f"/v1/{'audits' if fields else 'settlements'}?format={form}", round).text
    result = check("--format", form, **fields)
    assert (result.returncode, result.stderr) == (status, "")
    assert result.stdout == whole.replace(':"/boxes/0/actions/0/amount"', ':"/bet"')


def test_a_refusal_names_the_field_as_it_was_typed():
    text, document = check(cards="QsQh"), check("--format", "json", antee="5")
    assert (text.returncode, text.stdout, document.returncode) == (2, "", 2)
    assert "cards: Expected 5 cards, not 2." in text.stderr
    [error] = json.loads(document.stdout)["errors"]
    assert (error["pointer"], 'Did you mean "ante"?' in error["detail"]) == ("/antee", True)
    assert "in quotes" in check("Qh").stderr


@pytest.mark.parametrize(
    ("fields", "outcome", "net"),
    [
        *(({"bet": bet}, "win", "60.00") for bet in ("YES", "y", "true", "20", "€20,00")),
        *(({"bet": bet}, "fold", "-10.00") for bet in ("", "0", "0,00", "No", "fold")),
        ({"insurance": "0", "bonus": "0.00", "blind": "0", "buy_game": "n"}, "win", "60.00"),
        ({"insurance": "10"}, "win", "50.00"),
        # The bet of 20 wins 7 to 1 on a full house, less the fee of 10.
        ({"discard": "2d", "draw": "7d"}, "win", "130.00"),
        ({"cards": "Qs Qh Qc 7c 2d 4h"}, "win", "50.00"),
        ({"sixth_card": "4h"}, "win", "50.00"),
        ({"bet": "no", "ruling": "Void", "cards": ""}, "void", "0.00"),
        ({"bet": "no", "round_ruling": "void", "dealer_cards": ""}, "void", "0.00"),
        ({"bet": "no", "ruling": "forfeit"}, "forfeit", "-10.00"),
        ({"bet": "no", **ROYAL}, "instant", "10000.00"),
        (ROYAL | {"dealer_cards": ""}, "instant", "10000.00"),
        (ROYAL | {"ruling": "forfeit"}, "forfeit", "-10.00"),
        (ROYAL | {"ruleset": "classic"}, "win", "2000.00"),
        (ROYAL | {"blind": "yes", "ruling": "stands"}, "win", "2000.00"),
    ],
)
def test_a_row_plays_as_its_fields_say(fields, outcome, net):
    [box] = answer(**fields)["boxes"]
    assert (box["outcome"], box["net"]) == (outcome, net)


def test_the_first_payment_given_is_the_one_audited():
    [box] = answer(**{"payout": "-", "Total Return": "90", "net": ""})["boxes"]
    assert (box["measure"], box["verdict"]) == ("total_return", "correct")


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"max_payout": ""}, "missing_field", "max_payout"),
        ({"max_payout": "lots"}, "invalid_money", "max_payout"),
        ({"Ante": "10"}, "invalid_value", "ante"),
        ({"box": "9"}, "invalid_value", "box"),
        ({"blind": "maybe"}, "invalid_value", "blind"),
        ({"round_ruling": "trim"}, "invalid_value", "round_ruling"),
        ({"dealer_cards": "Ah Kd"}, "invalid_value", "dealer_cards"),
        ({"dealer_cards": "AhKd9c5s??"}, "card_needed", "dealer_cards"),
        ({"dealer_draws": "1x"}, "invalid_card", "dealer_draws"),
        ({"sixth_card": "Qs"}, "duplicate_card", "sixth_card"),
        ({"discard": "2d"}, "missing_field", "draw"),
        (
            {"discard": "2d", "draw": "7d", "discard_2": "x", "draw_2": "2c"},
            "invalid_card",
            "discard_2",
        ),
        ({"bet": "25"}, "wrong_bet_amount", "bet"),
        ({"insurance": "500"}, "insurance_out_of_limits", "insurance"),
        ({"payout": "-5"}, "invalid_money", "payout"),
    ],
)
def test_an_error_points_at_the_flat_field(fields, code, field):
    [error] = errors(**fields)
    assert (error["code"], error["pointer"]) == (code, f"/{field}")
    assert field in error["detail"]


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        ("12.50", ["12,50", "12.5", "+12,5", "€12.50", "12,50 €", "EUR 12.50", "US$12.50"]),
        ("1250.50", ["1 250,50", "1,250.50", "1.250,50", "1\u202f250,5", "1'250.50", "1250,500"]),
        ("-30.00", ["(30)", "-30", "\u221230", "30-", "-€30", "€-30", "($30.00)", "$ (30.00)"]),
        ("1250000.00", ["1,250,000", "1.250.000", "12,50,000"]),
        ("0.125", ["0.125", "0,125", ".125"]),
        ("0.00", ["0", "-0,00", "(0)"]),
    ],
)
def test_an_amount_is_read_as_people_write_it(amount, spellings):
    assert {answer(net=each)["boxes"][0]["recorded"] for each in spellings} == {amount}


@pytest.mark.parametrize(
    "text",
    [
        "1,25,0",
        "12 50",
        "1€50",
        "5%",
        "1E+3",
        "--5",
        "(-5)",
        "1.2.3",
        ",",
        "-",
        "#N/A",
        "10k",
        "9" * 99,
    ],
)
def test_what_is_no_amount_is_refused(text):
    assert [error["code"] for error in errors(net=text)] == ["invalid_money"]


@pytest.mark.parametrize(
    ("text", "point", "comma"), [("1,250", "1250.00", "1.25"), ("1.250", "1.25", "1250.00")]
)
def test_an_amount_that_could_mean_two_things_needs_the_decimal_mark(text, point, comma):
    assert "--decimal" in errors(net=text)[0]["detail"]
    read = [answer(mark, net=text)["boxes"][0]["recorded"] for mark in ("point", "comma")]
    assert read == [point, comma]
    assert "decimal point" in errors("point", net="12,50")[0]["detail"]
