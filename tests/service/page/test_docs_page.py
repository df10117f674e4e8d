"""The interactive documentation at /docs, in real browsers."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.contract import OPERATIONS

pytest_plugins = ["tests.support.browsers"]


@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("settle", ["round_id", "boxes/net", "totals/net"]),
        ("settleBatch", ["result/round_id", "error/status", "summary/repeats"]),
        ("checkHand", ["verdict", "totals"]),
    ],
)
def test_an_answer_is_shown_as_it_is_when_tried_out(page, service, name, members):
    [operation] = [each for each in OPERATIONS if each.name == name]
    read = json.loads if "application/json" in operation.answers else str.splitlines
    real = read(operation.send_example(service).text)

    page.goto(f"{service.url}/docs")
    route = page.locator(f".opblock[id$='-{name}']")
    route.locator(".opblock-summary-control").click()
    described = route.locator(".response[data-code='200']")
    assert read(described.locator(".highlight-code pre").text_content()) == real

    described.get_by_role("tab", name="Schema").click()
    for member in members:
        steps = [f"article:has(> :first-child :text-is('{step}'))" for step in member.split("/")]
        expect(described.locator(" ".join(steps)).first).to_be_visible()

    route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    assert read(route.locator(".live-responses-table .highlight-code pre").text_content()) == real
