"""?box= gives one player's statement or a refusal, and never everyone's."""

import pytest

from tests.support.service import assert_problem, example

ROUND = example("round.json")
PAID = ROUND | {"boxes": [box | {"recorded": {"net": "0"}} for box in ROUND["boxes"]]}


@pytest.mark.parametrize("route", ["settlements", "audits"])
@pytest.mark.parametrize("form", ["text", "html"])
def test_each_player_gets_their_own(service, route, form):
    for box, own, other in (1, "P-1", "P-2"), (2, "P-2", "P-1"):
        reply = service.post(f"/v1/{route}?format={form}&box={box}", PAID)
        assert (reply.status, own in reply.text, other in reply.text) == (200, True, False)


@pytest.mark.parametrize(
    "asked",
    [
        *(f"?format=html&box={box}" for box in ["", "0", "9", "x", "1.0", "1,2", "1&box=2"]),
        *("?box=1", "?format=json&box=1", "/batch?box=1"),
    ],
)
def test_a_box_that_makes_no_sense_is_refused(service, asked):
    assert_problem(reply := service.post(f"/v1/audits{asked}", PAID), 400)
    assert reply.json["detail"].startswith("?box= ")


def test_a_box_that_the_round_lacks_is_refused(service):
    assert_problem(reply := service.post("/v1/settlements?format=html&box=3", ROUND), 422)
    assert "no box 3" in reply.json["detail"]
