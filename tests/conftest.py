import pytest

from tests.support.service import EXAMPLES, serving


@pytest.fixture(scope="session")
def service():
    """The real server, with the example houses loaded beside the built-in rulesets."""
    with serving(RULESETS=EXAMPLES / "rulesets") as running:
        yield running
