import pytest

from tests.support.desk import open_desk


@pytest.fixture
def desk(tmp_path):
    with open_desk(tmp_path / "desk") as running:
        yield running
