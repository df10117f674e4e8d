import os

import pytest

from tests.support.service import EXAMPLES, serving
from tests.support.sheets import TABLE, Audit, write_lines

# As the back office does, for tests that import NumPy ahead of it.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def service():
    """The real server, with the example houses loaded beside the built-in rulesets."""
    with serving(RULESETS=EXAMPLES / "rulesets") as running:
        yield running


@pytest.fixture
def audit_lines(tmp_path):
    """Audits these lines as a CSV file, under `classic` and with no cap."""

    def of(*lines, options=(), profile=None, **written):
        if profile is not None:
            options = ["--profile", write_lines(tmp_path / "profile.toml", profile), *options]
        return Audit(write_lines(tmp_path / "log.csv", *lines, **written), *TABLE, *options)

    return of
