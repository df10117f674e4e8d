"""One hand as a form, for people with curl."""

import pytest

from tests.support.service import serving

# Three queens pay 3 to 1 on a bet of 20 against ace-king, and the ante is returned.
HAND = "ruleset=classic&max_payout=1000&dealer_cards=AhKd9c5s3h&cards=QsQhQc7c2d&ante=10"
TEXT = "text/plain; charset=utf-8"


def test_a_hand_is_settled_or_audited_and_counted_as_what_it_was():
    with serving() as service:
        settled = service.post("/v1/check", HAND)
        assert (settled.headers["Content-Type"], "+60.00" in settled.text) == (TEXT, True)
        assert "underpaid" in service.post("/v1/check", f"{HAND}&net=40\n").text.lower()
        audited = service.post("/v1/check?format=json", f"{HAND}&net=+60&round_id=Zo%C3%AB").json
        assert (audited["verdict"], audited["round_id"]) == ("correct", "Zoë")
        assert service.log()[-1]["round_id"] == "Zoë"
        assert "<table" in service.post("/v1/check?format=html", HAND).text
        results = ["settled", "mispaid", "correct"]
        assert [service.count("rounds_total", result=each) for each in results] == [2, 1, 1]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (f"{HAND}&antee=10", 422, "antee"),
        (f"{HAND}&ante=20", 422, "twice"),
        (f"{HAND}&player=Zo%EB", 400, "UTF-8"),
        ("a&" * 500, 400, "200 fields"),
        ('{"ante": 10}', 400, "curl -d"),
    ],
)
def test_a_refusal_is_text_too_unless_json_is_asked_for(service, body, status, cause):
    reply = service.post("/v1/check", body)
    assert (reply.status, reply.headers["Content-Type"], cause in reply.text) == (
        status,
        TEXT,
        True,
    )
    assert service.post("/v1/check?format=json", body).json["status"] == status
