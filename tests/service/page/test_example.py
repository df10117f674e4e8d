"""The round that the page's Example button opens."""

from tests.support.service import EXAMPLES


def test_the_page_serves_the_example_of_the_docs(service):
    """It is a copy, since a clone on Windows has no symbolic links."""
    assert service.get("/static/example.json").body == (EXAMPLES / "dispute.json").read_bytes()
