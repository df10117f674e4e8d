"""A newcomer's likeliest mistakes are each answered with the way to put them right."""

import pytest

from tests.support.contract import OPERATIONS
from tests.support.service import assert_problem, example

pytestmark = pytest.mark.quick

POSTS = [path for path, method, _ in OPERATIONS if method == "post"]


@pytest.mark.parametrize("path", ["/v1/settlements", "/v1/audits"])
@pytest.mark.parametrize("form", ["ruleset=classic&ante=10", "--b\r\n\r\n10\r\n--b--\r\n"])
def test_a_form_is_pointed_to_the_route_that_takes_one(service, path, form):
    assert_problem(reply := service.post(path, form), 400)
    assert "/v1/check" in reply.json["detail"]


@pytest.mark.parametrize("path", POSTS)
@pytest.mark.parametrize("name", ["round.json", "examples/log.jsonl", r"C:\Мои раздачи\1.JSON"])
def test_a_files_name_is_pointed_to_the_at_sign(service, path, name):
    reply = service.post(path, name)
    assert (reply.status, "-d @round.json" in reply.text) == (400, True)


@pytest.mark.parametrize(("more", "is_pointed"), [(["7d"], True), (["7d", "7h"], False)])
def test_a_sixth_card_is_pointed_to_its_action(service, more, is_pointed):
    round = example("round.json")
    round["boxes"][0]["cards"] += more
    reply = service.settle(round)
    assert reply.errors == [("invalid_value", "/boxes/0/cards")]
    assert ('"buy_sixth"' in reply.json["detail"]) == is_pointed
