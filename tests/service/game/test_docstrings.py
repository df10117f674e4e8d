"""The worked examples in the game's docstrings are true."""

import doctest
import pkgutil
from importlib import import_module

import pytest

from russian_poker import game

pytestmark = pytest.mark.quick

EXAMPLES = {
    example.name: example
    for module in pkgutil.walk_packages(game.__path__, f"{game.__name__}.")
    for example in doctest.DocTestFinder().find(import_module(module.name))
    if example.examples
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_worked_example_gives_what_it_shows(name):
    assert doctest.DocTestRunner().run(EXAMPLES[name]).failed == 0


def test_the_subtle_rules_have_examples():
    found = {name.rpartition(".")[2] for name in EXAMPLES}
    assert found >= {"paid_combinations", "must_draw_again", "above_the_cap", "trim", "best_hand"}
