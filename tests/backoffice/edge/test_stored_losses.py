"""The figures behind the service's warning `house_loses` are the solver's."""

from dataclasses import replace

import pytest

from russian_poker.game.ruleset import Rules
from russian_poker.game.warnings import HOUSE_LOSSES
from russian_poker_backoffice.edge.solver import house_edge, solve
from tests.backoffice.edge.test_solver import CARIBBEAN_STUD
from tests.support.engine import ENGINE

# The solver's own tests find that the house wins these, so they are not solved again.
WINNING = [Rules(), CARIBBEAN_STUD]


@pytest.mark.parametrize("name", ENGINE.rulebook)
def test_a_ruleset_that_ships_has_a_stored_loss_only_as_the_solver_finds_it(name):
    ruleset = ENGINE.rulebook[name]
    rules = replace(ruleset.rules, bonus_pay_table={}, cap_covers_bonus=True)
    edge = 0 if rules in WINNING else house_edge(solve(ruleset.rules)).house_edge
    assert HOUSE_LOSSES.get(ruleset.digest) == (round(-edge) if edge < 0 else None)


def test_each_stored_loss_is_of_a_ruleset_that_ships():
    assert HOUSE_LOSSES.keys() <= {ruleset.digest for ruleset in ENGINE.rulebook.values()}
