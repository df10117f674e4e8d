"""What a log adds up to."""

import json
from random import Random

import pytest

from tests.support.logs import NO_GAME, QUEENS, queens, run, summary_in, summary_of
from tests.support.months import simulated_month
from tests.support.seeds import SEED
from tests.support.service import command

OTHER_DEAL = {"cards": "3s 3d 9h 6s 2c"}
OVER_INSURED = {"actions": [{"type": "bet"}, {"type": "insure", "amount": 35}]}


def counts(summary, names):
    return [summary[name] for name in names.split()]


def money(summary, names):
    [sums] = summary["currencies"]
    return counts(sums, names)


@pytest.mark.parametrize(
    "again",
    [
        queens(80),
        queens(70, labels={"dealer": "D-2"}),
        queens(70, box={"ante": 5}),
        queens(70, box={"recorded": {"payout": 70}}),
        queens(80, dealer={"cards": "3c 6s 9h 2d 2c"}),
    ],
    ids=["figure", "labels", "play", "measure", "cards in another order"],
)
def test_of_two_records_of_one_deal_only_the_first_is_totalled(again):
    summary = summary_of([queens(70), again])
    assert counts(summary, "conflicts repeats reused_ids mispaid correct") == [1, 0, 0, 1, 0]
    assert money(summary, "staked overpaid") == ["30.00", "10.00"]


@pytest.mark.parametrize(("form", "stream"), [("text", "stdout"), ("jsonl", "stderr")])
def test_a_round_paid_twice_is_a_finding_with_both_its_places(tmp_path, form, stream):
    first, second = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    first.write_text("\n\n" + json.dumps(queens(60, labels={"payment": "A"})))
    second.write_text("\n" + json.dumps(queens(60, labels={"payment": "B"})))
    result = command("audit", first, second, "--format", form)
    assert result.returncode == 1
    assert f"{second}:2: round X1, first at {first}:3" in getattr(result, stream)


def test_a_reused_id_is_totalled_and_named_but_is_no_finding():
    result = run("audit", [queens(60), queens(60, dealer=OTHER_DEAL)])
    assert result.returncode == 0
    assert "2 correct" in result.stdout
    assert "Reused ids: 1" in result.stdout
    assert "<stdin>:2: round X1, first at <stdin>:1" in result.stdout


@pytest.mark.parametrize("dealer", [None, {"cards": "Ah ?? ?? ?? ??"}])
def test_rounds_in_which_the_dealer_showed_no_hand_are_told_apart_by_a_players(dealer):
    def folded(cards, net):
        round = queens(net, box={"cards": cards, "actions": [{"type": "fold"}]}, dealer=dealer)
        round["boxes"].insert(0, round["boxes"][0] | {"box": 2, "cards": "?? " * 5})
        return round

    monday, tuesday = "Js 8h 7d 4c 3s", "Ts 8h 6d 4c 2s"
    summary = summary_of([folded(monday, -10), folded(tuesday, -10), folded(monday, 0)])
    assert counts(summary, "correct reused_ids conflicts") == [2, 1, 1]


def test_an_export_sent_twice_adds_nothing_but_repeats():
    deals = [queens(70), queens(60, dealer=OTHER_DEAL)]
    corrections = [queens(60), queens(50, dealer=OTHER_DEAL)]
    once, twice = (summary_of((deals + corrections) * times) for times in (1, 2))
    assert counts(once, "conflicts reused_ids repeats correct mispaid") == [2, 1, 0, 1, 1]
    assert twice == once | {"rounds": 8, "repeats": 4}


def test_the_order_of_labels_makes_no_conflict_and_a_missing_id_no_repeat():
    rounds = [queens(60, labels=dict.fromkeys(names, "1")) for names in ("ab", "ba")]
    summary = summary_of(rounds + [queens(60, None)] * 2)
    assert counts(summary, "repeats conflicts correct") == [1, 0, 3]


def test_a_box_with_nothing_recorded_is_counted_and_its_stakes_are_turnover():
    flush = QUEENS | {"box": 2, "player": "P-8", "ante": 100, "cards": "As Ks Js 8s 4s"}
    round = queens(60)
    round["boxes"].append(flush)
    summary = summary_of([round])
    assert (summary["unchecked_boxes"], money(summary, "staked")) == (1, ["330.00"])
    assert "1 box was not checked" in run("audit", [round]).stdout


@pytest.mark.parametrize(
    ("round", "irregular_overpaid", "unverified"),
    [
        # The ante wins 10, and the insurance 35 if it stands or 30 if it is trimmed.
        (queens(5000, box=OVER_INSURED, dealer=NO_GAME), "4955.00", "0.00"),
        (queens(45, box=OVER_INSURED, dealer=NO_GAME), "0.00", "0.00"),
        (queens(-65, box=OVER_INSURED, dealer=NO_GAME), "0.00", "0.00"),
        # It loses to three kings, so the most generous ruling is a void.
        (queens(7, box=OVER_INSURED, dealer={"cards": "Kh Kd Kc 5s 3h"}), "7.00", "0.00"),
        # The dealer holds one of its cards, so it cannot stand. A void would return 30.
        (queens(60, dealer={"cards": "Qs 2d 9h 6s 2c"}), "0.00", "60.00"),
        (queens(-30, dealer={"cards": "Qs 2d 9h 6s 2c"}), "0.00", "0.00"),
        (queens(0, box={"recorded": {"total_return": 90}, "cards": "2c " * 5}), "0.00", "60.00"),
        (queens(0, boxes=queens(60)["boxes"] * 2), "0.00", "120.00"),
    ],
)
def test_what_an_irregular_box_was_paid_is_in_a_total(round, irregular_overpaid, unverified):
    sums = money(summary_of([round]), "irregular_overpaid unverified overpaid staked")
    assert sums == [irregular_overpaid, unverified, "0.00", "0.00"]


@pytest.mark.parametrize(
    ("round", "irregular_underpaid"),
    [
        # A forfeit, the harshest ruling, takes the ante of 10, the bet of 20 and the 35 insured.
        (queens(-650, box=OVER_INSURED), "585.00"),
        (queens(-65, box=OVER_INSURED), "0.00"),
        (queens(5000, box=OVER_INSURED), "0.00"),
        (queens(-31, dealer={"cards": "Qs 2d 9h 6s 2c"}), "1.00"),
        (queens(-650), "0.00"),
    ],
)
def test_what_an_irregular_box_lost_beyond_any_ruling_is_in_a_total(round, irregular_underpaid):
    assert money(summary_of([round]), "irregular_underpaid") == [irregular_underpaid]


def test_the_houses_result_is_what_was_due_on_the_boxes_that_could_be_settled():
    folded = queens(0, "X2", {"actions": [{"type": "fold"}]})
    irregular = queens(5000, "X3", OVER_INSURED)
    assert money(summary_of([queens(70), folded, irregular]), "house_due") == ["-50.00"]


def test_an_irregular_box_is_listed_with_what_each_ruling_would_give():
    text = " ".join(run("audit", [queens(5000, box=OVER_INSURED, dealer=NO_GAME)]).stdout.split())
    assert "stands 45.00, trim 40.00, void 0.00, forfeit -65.00" in text
    assert "paid 4,955.00 EUR more than any ruling allows" in text


def test_two_planted_mistakes_take_nearly_all_of_the_cause_table():
    planted = ("second_combination_missed", "ante_paid_in_error")
    month = simulated_month(SEED, 2000, kinds=planted, box_slips=0.2, table_slips=0)
    causes = summary_of(month)["causes"]
    assert sum(causes[kind] for kind in planted) >= 0.93 * sum(causes.values()) > 100


def test_each_key_has_its_groups_and_a_player_only_their_own_boxes():
    round = queens(70)
    kings = {"box": 2, "player": "P-8", "ante": 5, "cards": "Ks Kh 8c 5d 4h"}
    round["boxes"].append(QUEENS | kings | {"recorded": {"net": 7}})  # A pair was due 10.
    rounds = [round, queens(60, "X2", labels={}), queens(50, "X3", currency="USD")]
    groups = summary_of(rounds, "--by", "dealer", "--by", "player")["groups"]
    assert [[*group.values()] for group in groups] == [
        [{"dealer": None}, "EUR", 1, "30.00", 0, 0, "0.00", "0.00"],
        [{"dealer": "D-1"}, "EUR", 2, "45.00", 1, 1, "3.00", "10.00"],
        [{"dealer": "D-1"}, "USD", 1, "30.00", 1, 0, "10.00", "0.00"],
        [{"player": "P-7"}, "EUR", 2, "60.00", 0, 1, "0.00", "10.00"],
        [{"player": "P-8"}, "EUR", 1, "15.00", 1, 0, "3.00", "0.00"],
        [{"player": "P-7"}, "USD", 1, "30.00", 1, 0, "10.00", "0.00"],
    ]
    names = "by currency boxes staked underpaid_boxes overpaid_boxes underpaid overpaid"
    assert [*groups[0]] == names.split()


@pytest.mark.parametrize("key", ["deeler", "player"])
def test_a_key_that_no_round_has_stops_the_audit(key, tmp_path):
    rounds = [queens(70, box={"player": None})]
    result = run("audit", rounds, "--by", key, "--html", tmp_path / "a.html")
    assert f'none has: "{key}". The labels found are dealer.' in result.stderr
    assert (result.returncode, result.stdout, [*tmp_path.iterdir()]) == (2, "", [])


def test_the_order_of_rounds_leaves_no_mark_on_the_summary():
    month = [*simulated_month(SEED, 600, careless=True)]
    options = "--by", "dealer", "--by", "player"
    assert summary_of(month, *options) == summary_of(Random(SEED).sample(month, 600), *options)


def test_settlements_are_totalled_by_currency_and_a_repeat_once():
    capped = queens(0, "X2", table={"max_payout": 50})
    rounds = [queens(0), queens(0), capped, queens(0, None, currency=None)]
    summary = summary_of([*rounds, rounds[-1]], name="settle")
    assert counts(summary, "rounds errors repeats") == [5, 0, 1]
    assert [[*sums.values()] for sums in summary["currencies"]] == [
        [None, "60.00", "120.00", "0.00", "180.00", "120.00"],
        ["EUR", "60.00", "110.00", "-10.00", "170.00", "110.00"],
    ]
    rows = [line.split() for line in run("settle", rounds).stdout.splitlines()]
    assert ["EUR", "60.00", "110.00", "-10.00", "170.00", "110.00"] in rows


def test_a_log_that_begins_with_nuls_loses_no_round(tmp_path):
    lines = [json.dumps(queens(net, f"X{net}")) for net in (60, 45, 55)]
    (tmp_path / "log.jsonl").write_bytes(b"\0" * 64 + "\n".join(lines).encode())
    summary = summary_in(command("audit", tmp_path / "log.jsonl", "--format", "jsonl"))
    assert (counts(summary, "correct mispaid"), money(summary, "underpaid")) == ([1, 2], ["20.00"])


def test_a_casinos_own_fields_need_not_stop_an_audit():
    round = queens(70, box={"bonus": 0}, timestamp="2026-12-01T00:00:00", shoe=4)
    summary = summary_of([round], "--extra", "timestamp", "--extra", "shoe", "--by", "player")
    assert [(each["by"], each["overpaid"]) for each in summary["groups"]] == [
        ({"player": "P-7"}, "10.00")
    ]


def test_a_casinos_own_export_needs_only_options(tmp_path):
    export = tmp_path / "export.csv"
    export.write_text(
        "Round;Стол;Box;Dealer cards;Cards;Ante;Bet;Win/Loss\n"
        "1;Первый;1;2c 2d 9h 6s 3c;Qs Qh Qc 7c 4d;12,50;25,00;+75,00\n"
        "2;Первый;1;2c 2d 9h 6s 3c;Qs Qh Qc 7c 4d;10;20;20\n",
        encoding="cp1251",
    )
    refused = command("audit", export)
    assert (refused.returncode, "--encoding" in refused.stderr) == (2, True)
    options = (
        "--encoding cp1251 --column round_id=Round --column net=Win/Loss "
        "--set ruleset=classic --set max_payout=none --format jsonl"
    )
    summary = summary_in(command("audit", export, *options.split()))
    assert (summary["rounds"], money(summary, "underpaid")) == (2, ["40.00"])
