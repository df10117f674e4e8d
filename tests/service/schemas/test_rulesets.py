"""Rulesets: built in, inline and from a house's own files."""

import pytest

from tests.support import referee
from tests.support.cases import round_of
from tests.support.service import command, example, serving

pytestmark = pytest.mark.quick

TRIPS = {
    "dealer": "2c 2d 9h 6s 3c",
    "boxes": [{"ante": "10", "cards": "Qs Qh Qc Ad Kd", "play": "bet"}],
}


def under(ruleset, **more):
    return round_of(TRIPS) | {"ruleset": ruleset, **more}


@pytest.mark.parametrize("name", referee.BUILT_IN)
def test_a_built_in_ruleset_has_the_published_options(service, name):
    assert service.get(f"/v1/rulesets/{name.upper()}").json["options"] == referee.BUILT_IN[name]


def test_house_files_are_listed_after_the_built_in_ones(service):
    rulesets = service.get("/v1/rulesets").json["rulesets"]
    assert [each["name"] for each in rulesets] == [
        "classic",
        "alternate",
        "bonus-house",
        "caribbean-stud",
        "lunar-poker",
    ]
    assert all(each["description"] for each in rulesets)


def test_an_unknown_ruleset_is_not_found(service):
    reply = service.get("/v1/rulesets/nowhere")
    assert reply.status == 404
    assert "classic" in reply.json["detail"]


def test_caribbean_stud_pays_the_ante_and_one_combination(service):
    assert service.settle(under("Caribbean-Stud")).json["totals"]["net"] == "70.00"


def test_published_options_can_be_sent_back_inline(service):
    house = service.get("/v1/rulesets/bonus-house").json
    inline = {"extends": "alternate", "name": "ours", **house["options"]}
    assert service.settle(under(inline)).json["ruleset"] == {
        "name": "ours",
        "digest": house["digest"],
    }


def test_a_bonus_table_replaces_the_one_it_extends(service):
    round = under({"extends": "bonus-house", "bonus_pay_table": {" Royal_Flush": 9}})
    round["boxes"][0]["bonus"] = 5
    assert service.settle(round).json["totals"]["net"] == "75.00"


def test_a_pinned_digest_refuses_a_changed_ruleset(service):
    digest = service.get("/v1/rulesets/classic").json["digest"]
    assert service.settle(under("classic", ruleset_digest=digest.upper())).status == 200
    reply = service.settle(under("alternate", ruleset_digest=digest))
    assert reply.errors == [("ruleset_changed", "/ruleset_digest")]
    assert reply.json["type"].endswith("invalid-request")


@pytest.mark.parametrize(
    ("option", "low", "high"),
    [
        ("max_boxes", 1, 8),
        ("open_boxes_per_player", 1, 8),
        ("blind_boxes_per_player", 0, 8),
        ("exchange_min_cards", 1, 5),
        ("exchange_max_cards", 1, 5),
        ("insurance_min_antes", 0, 100),
        ("exchange_fees", ([0], [-1]), ([100], [101])),
        ("exchange_fees", ([1], []), ([1] * 8, [1] * 9)),
        ("pay_table", ({"pair": 1}, {"pair": 0}), ({"pair": 10**6}, {"pair": 10**6 + 1})),
    ],
)
def test_an_option_is_allowed_up_to_its_bounds(service, option, low, high):
    pairs = [(low, low - 1), (high, high + 1)] if isinstance(low, int) else [low, high]
    for inside, outside in pairs:
        assert service.settle(under({"extends": "classic", option: inside})).status == 200
        [(code, pointer)] = service.settle(under({"extends": "classic", option: outside})).errors
        assert code == "invalid_value"
        assert pointer.startswith(f"/ruleset/{option}")


@pytest.mark.parametrize(
    ("options", "code", "place", "says"),
    [
        (
            {"exchange_min_cards": 3, "exchange_max_cards": 2},
            "impossible_ruleset",
            "exchange_min_cards",
            "3",
        ),
        (
            {"bonus_pay_table": {"four_of_a_kind": 9, "royal_flush": 99}},
            "impossible_ruleset",
            "bonus_pay_table",
            "straight_flush",
        ),
        (
            {"bonus_pay_table": {"nothing": 1}},
            "invalid_value",
            "bonus_pay_table/nothing",
            "category",
        ),
        *(
            ({option: {"straight_flush": 9}}, "impossible_ruleset", option, "royal_flush")
            for option in ["no_game_pay_table", "instant_pay_table"]
        ),
        *(
            ({option: value}, "impossible_ruleset", option, "needs a bonus_pay_table")
            for option, value in [
                ("sixth_card_bonus_pay_table", {"royal_flush": 9}),
                ("dealer_bonus_offered", True),
            ]
        ),
        ({"pay_table": {"one_colour": 2}}, "invalid_value", "pay_table/one_colour", "category"),
        ({"pay_table": {"pair": 1.5}}, "invalid_value", "pay_table/pair", "whole number"),
        ({"pay_table": {"pair": 1, "PAIR": 2}}, "invalid_value", "pay_table/PAIR", "twice"),
        ({"ante_on_win": "payed"}, "invalid_value", "ante_on_win", 'mean "paid"'),
        ({"ante_on_wins": "paid"}, "unknown_field", "ante_on_wins", 'mean "ante_on_win"'),
        ({"offered_actions": ["bet"]}, "invalid_value", "offered_actions/0", "buy_sixth"),
        ({"extends": None}, "missing_field", "extends", "required"),
    ],
)
def test_an_impossible_ruleset_is_refused_with_the_option(service, options, code, place, says):
    reply = service.settle(under({"extends": "classic"} | options))
    assert reply.errors == [(code, f"/ruleset/{place}")]
    assert says in reply.json["detail"]


def test_a_file_may_extend_another_and_come_from_windows(tmp_path):
    (tmp_path / "A-Room.TOML").write_bytes(
        b'\xef\xbb\xbfextends = "Z-House"\r\n[pay_table]\r\nace_king = 2\r\n'
    )
    (tmp_path / "z-house.toml").write_text('extends = "classic"\nante_on_win = "Paid"')
    (tmp_path / "._z-house.toml").write_bytes(b"\x00\x05")
    with serving(RULESETS=tmp_path) as service:
        assert service.settle(under("a-room")).json["totals"]["net"] == "110.00"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"ours.toml": 'extends = "classic"\nmax_boxs = 5'}, "ours.toml: max_boxs: Unknown"),
        (
            {"ours.toml": 'extends = "classic"\n[pay_table]\npair = 1.5'},
            "ours.toml: pay_table/pair",
        ),
        ({"ours.toml": "max_boxes = 5"}, "ours.toml: extends"),
        ({"ours.toml": 'extends = "ours"'}, "ours.toml: extends"),
        ({"ours.toml": "extends = classic"}, "ours.toml: This is not TOML"),
        ({"ours.toml": 'extends = "classic"\nmax_boxes = inf'}, "from 1 to 8, not Infinity"),
        ({"ours.toml": 'extends = "classic"\nname = "other"'}, "ours.toml: name"),
        ({"Classic.toml": 'extends = "alternate"'}, "built-in"),
        ({"a.toml": 'extends = "b"', "b.toml": 'extends = "a"'}, "extend each other"),
        ({"notes.txt": ""}, "no NAME.toml"),
    ],
)
def test_a_bad_file_stops_start_up_in_one_line(tmp_path, files, says):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = command("serve", RULESETS=tmp_path)
    [line] = result.stderr.splitlines()
    assert (result.returncode, says in line) == (2, True), line


def test_an_inline_ruleset_leaves_its_base_alone(service):
    before = service.settle(example("round.json")).body
    service.settle(under({"extends": "classic", "pay_table": {"full_house": 1}}))
    assert service.settle(example("round.json")).body == before
