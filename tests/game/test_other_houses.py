"""An audit skips the rulesets that cannot change a box's figure, and must skip no other."""

from random import Random

from russian_poker import Engine
from tests.support import referee
from tests.support.breaches import ruled_round
from tests.support.dealing import random_round, random_ruleset
from tests.support.engine import ENGINE, answer
from tests.support.seeds import SEED


def neighbours(rng, house):
    """For each option, the house with another value of that one, under the option's name."""
    for option in referee.CLASSIC:
        other = house | {option: random_ruleset(rng, every_option=True).get(option), "name": option}
        void = {"ruleset": other, "table": {"max_payout": 1}, "ruling": "void"}
        round = void | {"boxes": [{"box": 1, "ante": 1}]}
        if "errors" not in answer(ENGINE.settle, round):
            yield other, ENGINE.load(round).round.ruleset


def test_a_box_paid_by_a_house_that_differs_in_any_one_option_is_traced_to_it():
    rng, traced = Random(SEED), set()
    for _ in range(12):
        house = random_ruleset(rng, every_option=True)
        for other, ruleset in neighbours(rng, house):
            engine = Engine({**ENGINE.rulebook, ruleset.name: ruleset})
            for round in [
                *(random_round(rng, house, lucky=True) for _ in "1234"),
                ruled_round(rng, house),
            ]:
                paid = answer(ENGINE.settle, round | {"ruleset": other})
                if "errors" in paid:
                    continue
                nets = {box["box"]: box["net"] for box in paid["boxes"]}
                for box in round["boxes"]:
                    box["recorded"] = {"net": nets[box["box"]]}
                for box in engine.audit(round)["boxes"]:
                    if box["verdict"] != "correct":
                        assert f"the {ruleset.name} ruleset" in str(box["causes"]), (other, round)
                        traced.add(ruleset.name)
    assert len(traced) >= 8
