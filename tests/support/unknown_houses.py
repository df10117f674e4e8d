"""Months at houses whose rules are to be found, dealt and paid by the referee."""

from fractions import Fraction
from random import Random

from tests.support import referee
from tests.support.dealing import random_round, random_ruleset
from tests.support.slips import slips

DEALERS, CARELESS = 8, "D-0"


def house_of(seed):
    """A ruleset that may use any option, and a cap."""
    rng = Random(f"house {seed}")
    return random_ruleset(rng, every_option=True), rng.choice(["300", "1000", "5000", "20000"])


def month_at(ruleset, cap, seed, rounds, *, slipping=0.02, careless=True, **dealing):
    """Yields rounds that name the house. One dealer in eight may miss most second combinations."""
    rng = Random(f"month {seed}")
    for number in range(rounds):
        round = random_round(rng, ruleset, **dealing)
        dealer = f"D-{rng.randrange(DEALERS)}"
        round |= {"round_id": f"R-{number + 1}", "labels": {"dealer": dealer}}
        round["table"]["max_payout"] = cap
        for box in round["boxes"]:
            lines = referee.wagers(round, box)
            if careless and dealer == CARELESS and rng.random() < 0.8:
                lines = [line for line in lines if line[0] != "second_combination"]
            net = referee.totals(round, lines)["net"]
            if rng.random() < slipping:
                wrong = [totals["net"] for _, totals in slips(round, box) if totals["net"] != net]
                net = rng.choice(wrong or [net + Fraction(box["ante"])])
            box["recorded"] = {"net": referee.written(net)}
        yield round


def unnamed(round):
    """As an export has it that knows neither the rules nor the cap."""
    limits = {name: limit for name, limit in round["table"].items() if name != "max_payout"}
    return {key: value for key, value in round.items() if key != "ruleset"} | {"table": limits}


def paid_alike(rounds, fit):
    """For each box, whether the referee pays it under the fit as it was recorded."""
    for round in rounds:
        fitted = round | {"ruleset": fit["ruleset"], "table": {"max_payout": fit["max_payout"]}}
        for box in round["boxes"]:
            net = referee.totals(fitted, referee.wagers(fitted, _as_placed(box, fit)))["net"]
            yield net == Fraction(box["recorded"]["net"])


def _as_placed(box, fit):
    """Money alone is compared, and the referee would trim an open box's insurance unasked."""
    is_instant = referee.dealt_an_instant_hand(box, referee.options_of(fit["ruleset"]))
    return box if box.get("blind") or is_instant else box | {"ruling": "stands"}
