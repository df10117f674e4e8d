"""examples/table.py, as a program against real gunicorn, with the referee counting the money."""

import json
import re
import runpy
import signal
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tests.support import referee
from tests.support.seeds import SEED
from tests.support.service import EXAMPLES, eventually, serving

EXAMPLE = runpy.run_path(str(EXAMPLES / "table.py"))


def play(service, tmp_path, *options):
    log = tmp_path / "rounds.jsonl"
    command = [sys.executable, EXAMPLES / "table.py", "--url", service.url, "--log", log]
    result = subprocess.run(
        [*command, "--seed", str(SEED), *options], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    wallets = re.findall(r"^Wallet (.+): (.+)", result.stdout, re.MULTILINE)
    rounds = [*map(json.loads, log.read_text().splitlines())]
    return rounds, {player: Fraction(balance) for player, balance in wallets}


def nets(rounds):
    by_player = Counter()
    for round in rounds:
        for box in round["boxes"]:
            by_player[box["player"]] += referee.totals(round, referee.wagers(round, box))["net"]
    return by_player


def test_after_many_rounds_the_wallets_hold_the_sum_of_the_nets(service, tmp_path):
    rounds, wallets = play(service, tmp_path, "--rounds", "400", "--blind", "3")
    assert len(rounds) == 400
    assert wallets == nets(rounds)
    taken = {
        action["type"] for each in rounds for box in each["boxes"] for action in box["actions"]
    }
    assert taken == {"buy_sixth", "exchange", "fold", "bet", "insure", "buy_game"}
    assert 0 < sum(round.get("ruling") == "void" for round in rounds) < 200
    misdeals = [round["reason"] for round in rounds if "ruling" in round]
    assert all("appears twice" in reason for reason in misdeals)


@pytest.mark.parametrize("house", ["alternate --blind 3", "lunar-poker"])
def test_another_house_needs_no_change_to_the_table(service, tmp_path, house):
    rounds, wallets = play(service, tmp_path, "--rounds", "100", "--ruleset", *house.split())
    assert wallets == nets(rounds)


@pytest.mark.parametrize(
    ("must_act", "allowed", "taken"),
    [
        (True, ["buy_sixth", "fold", "bet"], {"type": "fold"}),
        (True, ["buy_sixth", "bet"], {"type": "bet"}),
        (False, ["buy_game"], None),
    ],
)
def test_a_player_who_times_out_stakes_nothing_that_they_had_not_promised(must_act, allowed, taken):
    turn = {"must_act": must_act, "allowed": [{"type": each} for each in allowed]}
    assert EXAMPLE["on_timeout"](turn) == taken


def test_rules_that_change_in_mid_round_reprice_no_round_that_was_dealt(tmp_path, monkeypatch):
    houses = [
        {"ante_on_win": "paid", "exchange_fees": [1], "buy_game_fee": "extra_ante"},
        {"ante_on_win": "returned", "exchange_fees": [3], "buy_game_fee": "ante_forfeited"},
    ]
    (keys := tmp_path / "keys").write_text("table-1")
    monkeypatch.setenv("API_KEY", "table-1")

    def save_the_other_house():
        houses.reverse()
        lines = [f"{option} = {json.dumps(value)}" for option, value in houses[0].items()]
        (tmp_path / "house.toml").write_text("\n".join(['extends = "classic"', *lines]))

    class Table(EXAMPLE["Table"]):
        def ask_player(self, box, turn):
            if reloads and reloads[0] <= len(dealt):
                del reloads[0]
                save_the_other_house()
                old = service.workers()
                service.process.send_signal(signal.SIGHUP)
                eventually(lambda: (now := service.workers()) and set(now).isdisjoint(old))
            return super().ask_player(box, turn)

        def correct(self, round, paid, revision):
            due = super().correct(round, paid, revision)
            corrections.append(due["totals"]["net"] != paid["totals"]["net"])
            return due

    save_the_other_house()
    dealt, corrections, reloads = [], [], [*range(5, 45, 5)]
    with serving(RULESETS=tmp_path, API_KEYS_FILE=keys) as service:
        table = Table(service.url, "house", EXAMPLE["SEATS"], Random(SEED))
        while reloads or not any(corrections):
            at_the_deal = {"extends": "classic", **houses[0]}
            round, _ = table.play(f"T1-{len(dealt)}")
            dealt.append(round | {"ruleset": at_the_deal})
    assert table.wallets.balances == nets(dealt)
