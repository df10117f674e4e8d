"""Input as people write it is read alike, and anything doubtful is refused by name."""

import json

import pytest

from tests.support.service import example

pytestmark = pytest.mark.quick

ROUND = json.dumps(example("round.json"))
DEALER = '["Ah", "Jd", "9c", "5s", "3h"]'
SECOND_BOX = '["Js", "Th", "8d", "4c", "2c"]'


def changed(old, new):
    assert old in ROUND
    return ROUND.replace(old, new, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            (SECOND_BOX, f'"{cards}"')
            for cards in ["Js Th 8d 4c 2c", "Js,Th, 8d,4c,2c", "JsTh8d4c2c"]
        ),
        *(
            (SECOND_BOX, f'"{cards}"')
            for cards in ["js10H8D4c2C", " J♠ 10♥ 8♦ 4♣ 2♣ ", "J♤t♡8♢4♧2♧"]
        ),
        (SECOND_BOX, '"J♠\ufe0f10♥\ufe0f 8♦\ufe0e\u00a04♣\ufe0f2c"'),
        (SECOND_BOX, '[" JS", "10h ", "8♦\ufe0f", "4C", "2c"]'),
        *(('"12.50"', amount) for amount in ["12.5", "1.25e1", "1250E-2", '"012.5000000000"']),
        ('"ante": 10', '"ante": "10."'),
        ('"classic"', '" Classic "'),
        ('"box": 2', '"box": "2"'),
        ('"table": "7", "dealer": "D-118"', '"dealer": "D-118", "table": "7"'),
        ('"buy_sixth"', '"BUY_SIXTH "'),
        ('"table": "7"', '"table": 7, "pit": null'),
        ('"box": 1,', '"box": 1.0, "blind": null, "bonus": null, "recorded": null,'),
        ('{"type": "bet"}', '{"type": "bet", "amount": null, "card": null}'),
        # Exports fill in what they lack.
        ('"box": 1,', '"box": 1, "bonus": 0, "dealer_bonus": "0.00", "ruling": "", "shoe": null,'),
        ('"min_ante": 5', '"min_ante": 5, "min_bonus": 0'),
        ('"draws"', '"replaced": " ", "draws"'),
        ('"currency"', '"ruling": "", "pit": null, "currency"'),
    ],
)
def test_other_spellings_give_the_same_bytes(service, old, new):
    assert service.settle(changed(old, new)).body == service.settle(ROUND).body


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_other_encodings_give_the_same_bytes(service, encoding):
    assert service.settle(ROUND.encode(encoding)).body == service.settle(ROUND).body


def test_the_body_is_json_whatever_its_content_type(service):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    assert service.post("/v1/settlements", ROUND, headers).status == 200


def test_a_number_that_no_float_holds_is_read_exactly(service):
    text = changed('"12.50"', "99.99999999").replace(
        '"max_payout": 150', '"max_payout": 999999999999999.99'
    )
    settlement = service.settle(text).json
    assert settlement["table"]["max_payout"] == "999999999999999.99"
    assert settlement["boxes"][1]["net"] == "-199.99999998"


@pytest.mark.parametrize(
    ("net", "read"),
    [("+60.00", "60.00"), ("\N{MINUS SIGN}60", "-60.00"), ("+-60", None), ("+", None)],
)
def test_a_recorded_figure_may_be_signed_as_on_a_statement(service, net, read):
    reply = service.audit(changed('"box": 1,', f'"box": 1, "recorded": {{"net": "{net}"}},'))
    assert (reply.json["boxes"][0]["recorded"] if reply.status == 200 else None) == read


def test_boxes_with_a_blank_player_are_not_one_player(service):
    settlement = service.settle(ROUND.replace('"P-1"', '""').replace('"P-2"', '""')).json
    assert [(each["player"], each["boxes"]) for each in settlement["players"]] == [
        (None, [1]),
        (None, [2]),
    ]


@pytest.mark.parametrize(
    ("amount", "cause"),
    [
        *((amount, "comma") for amount in ['"1,000"', '"10,5"']),
        *(
            (amount, "only digits")
            for amount in ['"1_000"', '"1e3"', '"€10"', '"\uff11\uff10"', '""', '"."', '"1 0"']
        ),
        *((amount, "above zero") for amount in ["0", "-1", '"-1"', "-0.0", "0e999999999"]),
        *((amount, "below 10^15") for amount in ["1000000000000000", "1e15"]),
        *(
            (amount, "8 decimals")
            for amount in ["10.000000001", '"0.000000001"', "0.30000000000000004"]
        ),
        ("1e999999999", "too large"),
        ("1e-999999999", "too small"),
        *((amount, "an amount") for amount in ["true", "[10]", "{}"]),
    ],
)
def test_doubtful_money_is_refused_with_the_cause(service, amount, cause):
    reply = service.settle(changed('"12.50"', amount))
    assert reply.errors == [("invalid_money", "/boxes/1/ante")]
    assert cause in reply.json["detail"]


@pytest.mark.parametrize(
    ("old", "new", "code", "pointer", "says"),
    [
        ('"9c"', '"1c"', "invalid_card", "/dealer/cards/2", '"1c"'),
        ('"9c"', '"\u0422c"', "invalid_card", "/dealer/cards/2", "Cyrillic"),
        ('"9c"', '"\u212ac"', "invalid_card", "/dealer/cards/2", "a rank"),
        ('"9c"', "[]", "invalid_card", "/dealer/cards/2", "a list"),
        ('"9c"', "null", "invalid_card", "/dealer/cards/2", "null"),
        (DEALER, '"Ah Jd 11c 5s 3h"', "invalid_card", "/dealer/cards", '"11c"'),
        (DEALER, '"Ah Jd 9c 5s"', "invalid_value", "/dealer/cards", "5 cards, not 4"),
        (DEALER, '"Ah Jd 9c 5s 3h 4h"', "invalid_value", "/dealer/cards", "5 cards, not 6"),
        (DEALER, '"Ah Jd 9c 5s Ah"', "duplicate_card", "/dealer/cards", "card 5"),
        ('"7d"', '"7d 8d"', "invalid_card", "/boxes/0/actions/0/card", '"7d 8d"'),
        ('"box": 1,', '"box": 1, "bonsu": 5,', "unknown_field", "/boxes/0/bonsu", 'mean "bonus"'),
        ('"currency"', '"Currency"', "unknown_field", "/Currency", 'mean "currency"'),
        ('"currency"', '"a/b~c"', "unknown_field", "/a~1b~0c", "one of: round_id"),
        ('"currency"', '"_schema"', "unknown_field", "/_schema", "_schema"),
        ('"currency"', '"\\ud800"', "unknown_field", "/?", "\\ud800"),
        ('"fold"', '"fold", "amount": 1', "unknown_field", "/boxes/1/actions/1/amount", "amount"),
        ('"fold"', '"flod"', "invalid_value", "/boxes/1/actions/1/type", 'mean "fold"'),
        ('{"type": "fold"}', '"fold"', "invalid_value", "/boxes/1/actions/1", '{"type": "bet"}'),
        ('{"type": "fold"}', "{}", "missing_field", "/boxes/1/actions/1/type", "required"),
        (', "amount": 70', "", "missing_field", "/boxes/0/actions/2/amount", "required"),
        ('"classic"', "null", "missing_field", "/ruleset", "required"),
        ('"classic"', '"clasic"', "unknown_ruleset", "/ruleset", 'mean "classic"'),
        (', "max_payout": 150', "", "missing_field", "/table/max_payout", "required"),
        ('"max_payout": 150', '"max_payout": "no"', "invalid_money", "/table/max_payout", '"none"'),
        ('"min_ante": 5', '"min_ante": 100.01', "invalid_value", "/table/min_ante", "100.01"),
        *(
            ('"box": 1', f'"box": {box}', "invalid_value", "/boxes/0/box", "1 to 8")
            for box in [0, 9, 1.5, "true"]
        ),
        (
            '"box": 1,',
            '"box": 1, "blind": "no",',
            "invalid_value",
            "/boxes/0/blind",
            "true or false",
        ),
        ('"box": 1,', '"box": 1, "bonus": -1,', "invalid_money", "/boxes/0/bonus", "negative"),
        ('"min_ante": 5', '"max_bonus": 0', "invalid_money", "/table/max_bonus", "above zero"),
        (
            '"min_ante": 5',
            '"min_bonus": 6, "max_bonus": 5',
            "invalid_value",
            "/table/min_bonus",
            "6.00",
        ),
        (
            '"box": 1,',
            '"box": 1, "ruling": "stand",',
            "invalid_value",
            "/boxes/0/ruling",
            '"stands"',
        ),
        ('"currency"', '"ruling": "trim", "currency"', "invalid_value", "/ruling", "whole round"),
        ('"T7-1042"', "1.5", "invalid_value", "/round_id", "whole number"),
        ('"P-1"', '"\\udc00"', "invalid_value", "/boxes/0/player", "surrogate"),
        (
            '"box": 1,',
            '"box": 1, "recorded": {},',
            "invalid_value",
            "/boxes/0/recorded",
            "exactly one",
        ),
    ],
)
def test_bad_input_is_refused_at_its_place(service, old, new, code, pointer, says):
    reply = service.settle(changed(old, new))
    assert (reply.status, reply.headers["Content-Type"]) == (422, "application/problem+json")
    assert reply.errors == [(code, pointer)]
    assert says in reply.json["errors"][0]["detail"]


@pytest.mark.parametrize(
    ("member", "most", "of_size"),
    [
        ("round_id", 128, lambda size: "é" * size),
        ("reason", 500, lambda size: "é" * size),
        ("labels", 20, lambda size: {str(at): "x" for at in range(size)}),
        ("boxes", 16, lambda size: example("round.json")["boxes"][:1] * size),
        (
            "boxes",
            16,
            lambda size: [
                example("round.json")["boxes"][0] | {"actions": [{"type": "buy_game"}] * size}
            ],
        ),
    ],
)
def test_each_size_is_allowed_up_to_its_limit(service, member, most, of_size):
    at, over = (
        service.settle(example("round.json") | {member: of_size(size)}) for size in (most, most + 1)
    )
    assert "invalid-request" not in at.text
    assert over.json["type"].endswith("invalid-request")
    assert str(most + 1) in over.json["detail"]


def test_at_most_fifty_errors_are_listed_and_always_the_same(service):
    reply = service.settle({f"field{at}": 0 for at in range(3000)})
    assert reply.errors == [("unknown_field", f"/field{at}") for at in range(50)]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (b"", "line 1, column 1"),
        (b'{\n  "ruleset": classic}', "line 2, column 14"),
        (ROUND[:-1], "not JSON"),
        (ROUND + ROUND, "Extra data"),
        (changed('"ante": 10', '"ante": 10, "ante": 100'), '"ante" is repeated'),
        (changed('"12.50"', "NaN"), "NaN"),
        (changed('"12.50"', "9" * 5000), "too long"),
        (changed('"12.50"', "1e" + "9" * 30), "too large"),
        (b"[" * 60_000, "nested"),
        (changed("P-1", "Zoë").encode("latin-1"), "UTF-8"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_not_json_gets_a_400(service, body, says):
    reply = service.settle(body)
    assert (reply.status, reply.json["status"]) == (400, 400)
    assert says in reply.json["detail"]


@pytest.mark.parametrize("body", ["[]", "null", "7"])
def test_a_round_is_an_object(service, body):
    assert service.settle(body).errors == [("invalid_value", "")]


@pytest.mark.parametrize(
    ("old", "sound", "lookalike"),
    [
        ('"box": 1', '"box": 1', '"box": true'),
        ('"box": 1', '"box": 1.0', '"box": "1.0"'),
        ('{"type": "bet"}', '{"type": "bet"}', json.dumps('{"type":"bet"}')),
    ],
)
def test_an_earlier_request_never_lets_a_lookalike_of_its_values_pass(
    service, old, sound, lookalike
):
    assert service.settle(changed(old, sound)).status == 200
    assert service.settle(changed(old, lookalike)).status == 422
