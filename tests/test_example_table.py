"""examples/table.py, as a program against real gunicorn, with the referee counting the money."""

import json
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from tests.support import referee
from tests.support.service import EXAMPLES


def play(service, tmp_path, *options):
    log = tmp_path / "rounds.jsonl"
    command = [sys.executable, EXAMPLES / "table.py", "--url", service.url, "--log", log]
    result = subprocess.run([*command, "--seed", "1", *options], capture_output=True, text=True)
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


def test_after_a_thousand_rounds_the_wallets_hold_the_sum_of_the_nets(service, tmp_path):
    rounds, wallets = play(service, tmp_path, "--rounds", "1000", "--blind", "3")
    assert len(rounds) == 1000
    assert wallets == nets(rounds)
    taken = {
        action["type"] for each in rounds for box in each["boxes"] for action in box["actions"]
    }
    assert taken == {"buy_sixth", "exchange", "fold", "bet", "insure", "buy_game"}
    assert 0 < sum(round.get("ruling") == "void" for round in rounds) < 500


@pytest.mark.parametrize("house", ["alternate --blind 3", "lunar-poker"])
def test_another_house_needs_no_change_to_the_table(service, tmp_path, house):
    rounds, wallets = play(service, tmp_path, "--rounds", "100", "--ruleset", *house.split())
    assert wallets == nets(rounds)
