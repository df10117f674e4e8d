"""The plugin behind `make quick`. It leaves out every test that needs another process.

Nothing has to be marked: a test is skipped at the moment that it tries to start one.
"""

import sys

import pytest


def pytest_collection_modifyitems(items):
    # Playwright starts its process in an event loop of its own, which a skip would break.
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.skip("It needs a browser."))


def pytest_collection_finish():
    sys.addaudithook(_skip_before_a_process_starts)


def _skip_before_a_process_starts(event, _):
    if event in ("subprocess.Popen", "os.fork"):
        pytest.skip("It needs another process.")
