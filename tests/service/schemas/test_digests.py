"""A digest stands for the whole of a round, and what a release stored opens unchanged."""

import json
from collections import defaultdict
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from marshmallow import Schema

from russian_poker import Engine
from russian_poker.schemas import round as round_schemas
from tests.support import referee
from tests.support.cases import load_cases, round_of
from tests.support.engine import ENGINE
from tests.support.service import ROOT

pytestmark = pytest.mark.quick

STORED = ROOT / "tests" / "stored"
LEFT_OUT = {"labels", "recorded", *referee.MEASURES, "reason", "ruleset_digest", "face_down"}
CLASSIC_DIGEST = "sha256:44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"  # Of {}.
# Every field that a round can have. It is void twice over, so no one change gets it refused.
FULL_ROUND = {
    "round_id": "R-1",
    "ruleset": "classic",
    "ruleset_digest": CLASSIC_DIGEST,
    "currency": "EUR",
    "labels": {"shift": "night"},
    "ruling": "void",
    "reason": "Misdeal",
    "table": {
        "min_ante": "5",
        "max_ante": "50",
        "min_bonus": "1",
        "max_bonus": "9",
        "max_payout": "900",
    },
    "dealer": {
        "cards": ["Ah", "Jd", "9c", "5s", "3h"],
        "draws": ["9d"],
        "replaced": "3h",
        "face_down": True,
    },
    "boxes": [
        {
            "box": 1,
            "player": "P",
            "blind": True,
            "ruling": "void",
            "reason": "Misdeal",
            "ante": "10",
            "bonus": "2",
            "dealer_bonus": "3",
            "cards": ["Qs", "Qh", "Qc", "7c", "2s"],
            "actions": [
                {"type": "buy_sixth", "card": "4d"},
                {"type": "exchange", "discard": ["2s"], "draw": ["6d"]},
                {"type": "bet", "amount": "25"},
                {"type": "insure", "amount": "15"},
                {"type": "fold"},
            ],
            "recorded": {"net": "1"},
        },
        {"box": 3, "ante": "10", "ruling": "void", "recorded": {"total_return": "1"}},
        {"box": 5, "ante": "10", "ruling": "void", "recorded": {"payout": "1"}},
    ],
}
OTHER_WORDS = {"classic": "alternate", "void": "", "fold": "buy_game", CLASSIC_DIGEST: None}


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(member, (*path, key))


def another(value):
    if isinstance(value, int):
        return not value if isinstance(value, bool) else value + 1
    if value.isdigit():
        return f"{value}.00000001"
    return OTHER_WORDS.get(value, "Kc" if len(value) == 2 else f"{value}x")


def digest_of(round):
    return ENGINE.audit(round)["round_digest"]


def test_the_full_round_has_every_field_of_the_schemas():
    declared = {
        field.data_key or name
        for schema in vars(round_schemas).values()
        if isinstance(schema, type) and issubclass(schema, Schema)
        for name, field in schema._declared_fields.items()
    }
    assert {"ante", "discard", "max_payout"} < declared
    assert declared <= {step for path, _ in leaves(FULL_ROUND) for step in path}


@pytest.mark.parametrize(
    ("path", "value"),
    [leaf for leaf in leaves(FULL_ROUND) if leaf[0][-1] != "type" or leaf[1] in OTHER_WORDS],
    ids=lambda part: "/".join(map(str, part)) if isinstance(part, tuple) else "",
)
def test_changing_any_field_changes_the_digest_unless_it_is_left_out(path, value):
    round = deepcopy(FULL_ROUND)
    del round["ruleset_digest"]
    reduce(getitem, path[:-1], round)[path[-1]] = another(value)
    assert (digest_of(round) == digest_of(FULL_ROUND)) == bool(LEFT_OUT & {*path})


def test_each_ruling_gives_another_digest():
    rounds = [referee.with_ruling(FULL_ROUND, 1, ruling) for ruling in (None, *referee.RULINGS)]
    assert len({*map(digest_of, rounds)}) == len(rounds)


def test_changing_any_option_changes_the_digest():
    """The cases give each option several values, as another test requires."""
    digests = defaultdict(list)
    for case in load_cases():
        if "option" in case:
            round = round_of(case) | {"ruling": "void"}
            digests[case["name"].split(" = ")[0]].append(ENGINE.settle(round)["round_digest"])
    for name, found in digests.items():
        assert len({*found}) == len(found), name


def part_of(answer, stored):
    """As much of the answer as was stored: a later version may say more, and word it otherwise."""
    if isinstance(stored, dict):
        return {key: part_of(answer[key], member) for key, member in stored.items()}
    if isinstance(stored, list):
        return [part_of(*pair) for pair in zip(answer, stored, strict=True)]
    return answer


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_rounds_and_rulesets_stored_with_a_release_open_unchanged(release):
    engine = Engine(rulesets=STORED / "rulesets")
    lines = (STORED / f"audits-{release}.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 20
    for stored in map(json.loads, lines):
        assert part_of(engine.audit(stored["round"]), stored["audit"]) == stored["audit"]
