"""examples/strategy.py plays as it says, under any ruleset."""

import re
import subprocess
import sys
from random import Random

import pytest

from examples import strategy
from tests.support import referee
from tests.support.dealing import random_ruleset
from tests.support.engine import ENGINE
from tests.support.seeds import SEED
from tests.support.service import EXAMPLES

NO_GAME, PAIR = "Qc 6h 4s 3c 2d", "2c 2d Qc 6h 4s"


@pytest.mark.parametrize(
    ("cards", "dealer", "rest", "actions"),
    [
        ("Ks Jh 9d 8c 7s", PAIR, "", "fold"),
        ("As Kh Qd Jc 7s", PAIR, "", "bet"),  # Only a ten fills it.
        ("Ks Js 9s 8s 7h", PAIR, "3d", "buy_sixth fold"),
        ("Ts 9h 8d 7c 7s", NO_GAME, "3d", "buy_sixth bet"),
        ("Ts 9h 8d 7c 7s", NO_GAME, "Jd Qd 4d", "buy_sixth bet buy_game"),
        ("Js Jh 8d 8c 7s", NO_GAME, "4d", "bet buy_game"),
        ("8s 8h 8d Kc 7s", PAIR, "3d", "buy_sixth bet"),
        ("Ts Th Td 7c 7s", PAIR, "", "bet"),
    ],
)
def test_it_plays_each_hand_as_described(cards, dealer, rest, actions):
    round = strategy.play(ENGINE, "classic", f"{cards} {dealer} {rest}".split())
    assert [action["type"] for action in round["boxes"][0]["actions"]] == actions.split()
    assert ENGINE.settle(round)


def test_it_plays_lawfully_under_any_ruleset():
    rng = Random(SEED)
    for _ in range(500):
        ruleset, deck = random_ruleset(rng, every_option=True), rng.sample(strategy.DECK, 52)
        round = strategy.play(ENGINE, ruleset, deck)
        net = referee.totals(round, referee.wagers(round, round["boxes"][0]))["net"]
        assert ENGINE.settle(round)["totals"]["net"] == referee.written(net)


def test_it_prints_the_mean_and_its_error():
    rng, rounds = Random(SEED), 200
    decks = [rng.sample(strategy.DECK, 52) for _ in range(rounds)]
    played = [strategy.play(ENGINE, "lunar-poker", deck) for deck in decks]
    nets = [referee.totals(each, referee.wagers(each, each["boxes"][0]))["net"] for each in played]
    mean = sum(nets) / rounds
    error = (sum((net - mean) ** 2 for net in nets) / (rounds - 1) / rounds) ** 0.5

    options = ["--rulesets", EXAMPLES / "rulesets", "--rounds", str(rounds), "--seed", str(SEED)]
    printed = subprocess.check_output(
        [sys.executable, EXAMPLES / "strategy.py", "lunar-poker", *options], text=True
    )
    figures = [float(figure) / 100 for figure in re.findall(r"(\S+)%", printed)]
    assert figures == pytest.approx([mean, error], abs=0.0006)
