"""`fit` finds the house in a log that the referee dealt and paid."""

import json
import tomllib
from dataclasses import dataclass
from random import Random
from typing import Annotated, get_type_hints

import pytest

from russian_poker.game.ruleset import Between, Rules
from russian_poker.game.wagers.fees import SixthCardFee
from russian_poker_backoffice.fit import sample
from russian_poker_backoffice.fit.cases import Case, House, judge
from russian_poker_backoffice.fit.evidence import judge_and_watch, parts_that_differ
from russian_poker_backoffice.fit.findings import findings_of
from russian_poker_backoffice.fit.search import search
from russian_poker_backoffice.fit.settings import settings_of
from tests.support.cases import load_cases, round_of
from tests.support.engine import ENGINE
from tests.support.logs import QUEENS, queens, run
from tests.support.seeds import SEED
from tests.support.service import EXAMPLES, command
from tests.support.sheets import HEADER, WIN, write_lines
from tests.support.unknown_houses import house_of, month_at, paid_alike, unnamed
from verification.definition import CATEGORIES

CLASSIC = {"extends": "classic"}


def fit_of(rounds, *options, status=0):
    result = run("fit", rounds, "--format", "json", *options)
    assert result.returncode == status, result.stderr
    return json.loads(result.stdout)


def wins(*nets, prefix="X", **changes):
    """Three queens, which classic pays 60."""
    return [queens(net, f"{prefix}{at}", **changes) for at, net in enumerate(nets)]


def case_of(round):
    return Case(ENGINE.load(json.loads(json.dumps(round))).round, round["round_id"])


@pytest.mark.parametrize("number", [1, 2])
def test_a_random_house_is_found_in_spite_of_slips(number):
    """So short a month leaves the rarer hands open. The benchmarks try whole ones."""
    name = f"{SEED} {number}"
    ruleset, cap = house_of(name)
    fit = fit_of(map(unnamed, month_at(ruleset, cap, name, 500)))
    alike = [*paid_alike(month_at(ruleset, cap, SEED, 400, slipping=0, careless=False), fit)]
    assert sum(alike) > 0.93 * len(alike)


def test_a_log_that_fits_but_for_slips_and_a_careless_dealer_gives_no_change():
    fit = fit_of(month_at("alternate", "1000", SEED, 300))
    assert (fit["ruleset"], fit["changes"]) == ({"extends": "alternate"}, [])
    assert fit["max_payout"] == "1000.00"
    assert 0.9 * fit["boxes"] < fit["explained"] < fit["boxes"]


def test_a_change_needs_three_rounds_and_a_repeat_is_not_one():
    fit = fit_of(wins(80, 80) * 3)
    assert (fit["ruleset"], fit["boxes"], fit["explained"]) == (CLASSIC, 2, 0)
    assert [(each["to"], each["reason"]) for each in fit["held_back"]] == [(4, "too_few_rounds")]

    fit = fit_of(wins(80, 80, 80, 60))
    [change] = fit["changes"]
    assert change.pop("example") in ("X0", "X1", "X2")
    assert change == {
        "setting": "pay_table.three_of_a_kind",
        "from": 3,
        "to": 4,
        "boxes": 3,
        "rounds": 3,
        "rounds_spoiled": 1,
    }
    assert "pay_table.royal_flush" in fit["undecided"]
    assert "pay_table.three_of_a_kind" not in fit["undecided"]


def test_a_change_must_explain_more_than_it_spoils():
    assert fit_of(wins(80, 80, 80, 60, 60, 60))["ruleset"] == CLASSIC


@pytest.mark.parametrize(("others", "is_in_force"), [(297, True), (298, False)])
def test_a_limit_is_loosened_only_for_one_round_in_a_hundred(others, is_in_force):
    insured = {"actions": [{"type": "bet"}, {"type": "insure", "amount": 60}]}
    fit = fit_of([*wins(0, 0, 0, box=insured), *wins(*[60] * others, prefix="Y")])
    [change] = fit["changes" if is_in_force else "held_back"]
    assert (change["setting"], change["to"]) == ("insurance_max", "full_payout")
    assert ("insurance_max" in fit["ruleset"]) == is_in_force
    assert fit["explained"] == others + 3 * is_in_force


def test_a_cap_is_read_off_the_payments_unless_the_rounds_have_their_own():
    antes = [queens(100, f"A{ante}", {"ante": ante}) for ante in (20, 30, 50)]
    rounds = [*antes, *wins(60, 60, 60)]
    assert fit_of(map(unnamed, rounds))["max_payout"] == "100.00"
    fit = fit_of([*rounds, *wins(60, prefix="Y", table={"max_payout": 500})])
    assert (fit["max_payout"], fit["explained"]) == (None, 4)


def test_a_cap_that_spares_the_bonus_is_found_although_alone_it_would_spoil_more():
    house = {"extends": "classic", "bonus_pay_table": dict.fromkeys(CATEGORIES[4:], 500)}
    capped = [queens(100, f"A{ante}", {"ante": ante}, ruleset=house) for ante in (20, 30, 50)]
    spared = wins(*[560] * 8, box={"bonus": 1}, ruleset=house)
    both = wins(*[600] * 3, prefix="Y", box={"bonus": 1, "ante": 20}, ruleset=house)
    fit = fit_of([*capped, *spared, *both])
    assert (fit["max_payout"], fit["ruleset"]["cap_covers_bonus"]) == ("100.00", False)
    assert fit["explained"] == 14


def test_odds_are_read_off_a_bonus_that_the_cap_spares_while_it_binds_the_bet():
    """The queens win 100 under the cap, and 40 to 1 on the bonus beside it."""
    wrong = {"bonus_pay_table": dict.fromkeys(CATEGORIES[4:], 500), "cap_covers_bonus": False}
    house = {"ruleset": CLASSIC | wrong, "table": {"max_payout": 100}}
    rounds = [queens(140, f"A{ante}", {"ante": ante, "bonus": 1}, **house) for ante in (20, 30, 50)]
    [change] = fit_of(rounds)["changes"]
    assert (change["setting"], change["to"]) == ("bonus_pay_table.three_of_a_kind", 40)


def test_a_bonus_table_is_found_from_the_dealers_bonuses_alone():
    """The queens win 60, and the stake on the dealer's pair wins 3 to 1."""
    pair = {"dealer": {"cards": "2c 2h 9h 6s 3c"}}
    rounds = [queens(60 + 3 * at, f"A{at}", {"dealer_bonus": at}, **pair) for at in (1, 2, 5)]
    fit = fit_of(rounds)
    assert (fit["explained"], fit["ruleset"]["dealer_bonus_offered"]) == (3, True)
    assert fit["ruleset"]["bonus_pay_table"]["pair"] == 3


def test_a_third_exchange_is_found_although_a_second_alone_makes_no_round_legal():
    """The queens win 60, less three fees that come to five antes."""
    swaps = [("4d", "8d"), ("8d", "4h"), ("4h", "6c")]
    actions = [{"type": "exchange", "discard": old, "draw": new} for old, new in swaps]
    fit = fit_of(wins(10, 10, 10, box={"actions": [*actions, {"type": "bet"}]}))
    fees = fit["ruleset"]["exchange_fees"]
    assert (fit["explained"], len(fees), sum(fees)) == (3, 3, 5)


def test_several_rulesets_are_fitted_one_at_a_time():
    rounds = [*wins(80, 80, 80), *wins(70, prefix="Y", ruleset="alternate")]
    for options in [], ["--from", "ours"]:
        refused = run("fit", rounds, *options)
        assert (refused.returncode, refused.stdout) == (2, "")
        assert "classic, alternate" in refused.stderr
    fit = fit_of(rounds, "--from", "Alternate")
    assert (fit["ruleset"], fit["boxes"], fit["explained"]) == ({"extends": "alternate"}, 1, 1)


@pytest.mark.parametrize(
    ("start", "net", "odds"), [("classic", 500, 50), ("lunar-poker", -10, None)]
)
def test_a_blank_bet_is_an_instant_hand_or_a_fold_as_the_fit_has_it(tmp_path, start, net, odds):
    rows = [f"R{at},Ah Kd 9c 5s 3h,1,10,4d 5d 6d 7d 8d,,{net}" for at in range(3)]
    log = write_lines(tmp_path / "log.csv", HEADER, *rows)
    result = command("fit", log, "--format=json", "--from", start, RULESETS=EXAMPLES / "rulesets")
    fit = json.loads(result.stdout)
    paid_at_once = fit["ruleset"].get("instant_pay_table", {})
    assert (fit["explained"], paid_at_once.get("straight_flush")) == (3, odds)


@pytest.mark.parametrize(("lang", "saved_as"), [("en", "utf-8"), ("ru", "utf-8"), ("ru", "utf-16")])
def test_the_file_loads_as_it_stands_and_an_id_stays_in_its_comment(tmp_path, lang, saved_as):
    """PowerShell's `>` saves UTF-16."""
    bonus = {"bonus": 1}
    rounds = wins(*[87] * 3, prefix='"\nmax_boxes = 1\r\x7f', box=bonus)
    rounds += [
        queens(79, f"B{at}", bonus | {"cards": "Qs Qh Jc Jd 4d", "ante": 20}) for at in "123"
    ]
    text = run("fit", rounds, "--lang", lang).stdout
    fit = fit_of(rounds)
    assert tomllib.loads(text) == fit["ruleset"]
    assert fit["explained"] == 6
    (tmp_path / "ours.toml").write_text(text, saved_as)
    log = "".join(json.dumps(round | {"ruleset": "ours"}) + "\n" for round in rounds)
    assert command("audit", "-", stdin=log, RULESETS=tmp_path).returncode == 0


def test_what_was_not_read_is_said_and_is_never_a_clean_fit(tmp_path):
    log = write_lines(tmp_path / "log.csv", HEADER, WIN, "R2,Ah Kd 9c 5s 3h,1,ten,Qs,yes,60")
    refused = command("fit", log)
    assert refused.returncode == 2
    assert refused.stdout.startswith("# INCOMPLETE: 1 round was refused")
    assert "1 refused row" in refused.stderr
    assert "round R2, refused" in refused.stderr

    missing = command("fit", write_lines(log, HEADER, WIN), tmp_path / "none.csv", "--format=json")
    assert (missing.returncode, json.loads(missing.stdout)["complete"]) == (2, False)
    assert "none.csv: No such file" in missing.stderr

    unpaid = run("fit", [queens(0) | {"boxes": [QUEENS]}])
    assert (unpaid.returncode, unpaid.stdout) == (2, "")
    assert "nothing to fit" in unpaid.stderr


def test_rounds_of_every_kind_are_counted_as_an_audit_counts_them():
    """Void, mucked, ruled on and illegal ones, under rules that many of them were not played by."""
    rounds = [round_of(case) | {"ruleset": "classic"} for case in load_cases()]
    for at, round in enumerate(rounds):
        round["round_id"] = str(at)
        round["boxes"] = [box | {"recorded": {"net": 0}} for box in round["boxes"]]
    fit = fit_of(rounds, status=2)
    audits = run("audit", [each | {"ruleset": fit["ruleset"]} for each in rounds], "--format=jsonl")
    results = [json.loads(line).get("result") for line in audits.stdout.splitlines()]
    boxes = [(each["verdict"], box) for each in results if each for box in each["boxes"]]
    legal = [box["verdict"] for verdict, box in boxes if verdict != "irregular"]
    assert (fit["boxes"], fit["explained"]) == (len(boxes), legal.count("correct"))


def test_every_option_is_searched():
    settings = settings_of(House(Rules(), None))
    assert {each.option for each in settings} == {*get_type_hints(Rules), "max_payout"}


def test_a_new_option_is_fitted_with_no_new_code(monkeypatch):
    @dataclass(frozen=True)
    class Wider(Rules):
        sixth_card_antes: Annotated[int, Between(0, 100)] = 1

    def cost(self, action, box, earlier, rules):
        return box.ante * rules.sixth_card_antes

    monkeypatch.setattr(SixthCardFee, "cost", cost)
    drew = {"actions": [{"type": "buy_sixth", "card": "8d"}, {"type": "bet"}]}
    cases = [*map(case_of, wins(*[60 - 37 * 10] * 3, box=drew))]
    start = House(Wider(), None)
    assert findings_of(search(cases, start, lambda _: None), start).house == House(
        Wider(sixth_card_antes=37), None
    )


def test_a_part_of_the_rules_that_a_round_did_not_read_cannot_alter_it():
    rng, skipped = Random(SEED), 0
    for name in (f"{SEED} {number}" for number in range(6)):
        for case in map(case_of, month_at(*house_of(name), name, 6, lucky=True)):
            house = House(case.round.ruleset.rules, None)
            judgement, read = judge_and_watch(case, house)
            assert judgement == judge(case, house)
            for setting in settings_of(house):
                other = setting.tried(
                    house, rng.choice([*setting.choices, *(setting.bounds or ())])
                )
                if other and read.isdisjoint(parts_that_differ(house, other)):
                    assert judge(case, other) == judgement, setting.name
                    skipped += 1
    assert skipped > 1000


def test_the_sample_of_a_long_log_is_bounded_and_keeps_its_rare_hands(monkeypatch):
    monkeypatch.setattr(sample, "MOST_ROUNDS", 20)
    rare = queens(60, "rare", {"cards": "Qs Qh Qc Qd 4d"})
    drawn = sample.Sample()
    for round in [rare, *wins(*[60] * 300)] * 2:
        drawn.add(sample.sample_entry(case_of(round)))
    names = [case.name for case in drawn.cases()]
    assert "rare" in names
    assert len({*names}) == len(names) <= 101
