"""The plugin behind `make quick`, which leaves out what is slow: other processes and random rounds.

Nothing has to be marked. A test is skipped when it tries to start a process or to use a seed.
"""

import sys
from random import Random

import pytest


def pytest_collection_modifyitems(items):
    # Playwright starts its process in an event loop of its own, which a skip would break.
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.skip("It needs a browser."))


def pytest_collection_finish():
    sys.addaudithook(_skip_if_a_process_starts)
    Random.seed = _skip_if_seeded


def _skip_if_a_process_starts(event, _):
    if event in ("subprocess.Popen", "os.fork"):
        pytest.skip("It needs another process.")


def _skip_if_seeded(rng, seed=None, real=Random.seed):
    if seed is not None:  # The standard library makes generators of its own, with none.
        pytest.skip("It deals random rounds.")
    real(rng)
