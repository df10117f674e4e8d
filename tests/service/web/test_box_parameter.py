"""?box= gives one player's statement or a refusal, and never everyone's."""

import pytest

from tests.support.service import assert_problem, example

pytestmark = pytest.mark.quick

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


@pytest.mark.parametrize("name", ["Box", "boxes", "player", "box[]"])
@pytest.mark.parametrize("asked", ["settlements?format=html&", "audits?format=TEXT&", "check?"])
def test_a_misspelt_parameter_gives_no_statement(service, asked, name):
    reply = service.post(f"/v1/{asked}{name}=1", "ante=10" if "check" in asked else PAID)
    assert (reply.status, "Known: format, lang, box." in reply.text) == (400, True)


def test_an_unknown_parameter_is_refused_only_where_people_read_the_answer(service):
    assert service.get("/v1/rulesets/classic?format=html&box=1").status == 400
    assert service.post("/v1/settlements?trace=1", ROUND).status == 200


def test_a_box_that_the_round_lacks_is_refused(service):
    assert_problem(reply := service.post("/v1/settlements?format=html&box=3", ROUND), 422)
    assert "no box 3" in reply.json["detail"]
