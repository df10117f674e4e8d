"""Other people's programs, as the system has them."""

import os
import shutil

import pytest


def installed(*names):
    """The first of these that there is. With none the test is skipped, but in CI it fails."""
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return program
