"""Metrics and the request log."""

import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.service import EXAMPLES, eventually, example, serving

ROUND = example("round.json")


@pytest.fixture
def fresh():
    with serving() as service:
        yield service


def test_300_requests_over_three_workers_read_as_300_in_every_scrape():
    with serving(workers=3) as service, ThreadPoolExecutor(12) as pool:
        eventually(lambda: len(service.workers()) == 3)
        assert {reply.status for reply in pool.map(service.settle, [ROUND] * 300)} == {200}
        for _ in range(6):
            assert service.count("http_requests_total", route="/v1/settlements") == 300
            assert (
                service.count("http_request_duration_seconds_count", route="/v1/settlements") == 300
            )
            assert service.count("rounds_total", operation="settle", result="settled") == 300
        assert service.count("build_info") == 1


def test_a_callers_text_adds_no_series(fresh):
    def visit(text):
        fresh.get(f"/{text}")
        fresh.get(f"/v1/rulesets/{text}")
        fresh.request(text.upper(), "/healthz")
        fresh.settle(ROUND | {"ruleset": {"extends": "classic", "name": text}, text: 1})
        fresh.settle(ROUND | {"ruleset": {"extends": "classic", "name": text}})
        fresh.samples()
        return {(sample.name, *sorted(sample.labels.items())) for sample in fresh.samples()}

    assert visit("first") == visit("second") == visit("third")


def test_rounds_boxes_caps_and_violations_are_counted_in_batches_too(fresh):
    duplicate = json.loads(json.dumps(example("dispute.json")).replace("Kd", "Ah"))
    fresh.settle(ROUND)
    fresh.settle(b"{")
    fresh.post("/v1/settlements/batch", [ROUND, ROUND, duplicate])
    fresh.audit(duplicate)
    fresh.post("/v1/audits/batch", (EXAMPLES / "log.jsonl").read_bytes())
    rounds = {
        (sample.labels["operation"], sample.labels["result"]): sample.value
        for sample in fresh.samples()
        if sample.name == "russian_poker_rounds_total"
    }
    assert rounds == {
        ("settle", "settled"): 3,
        ("settle", "refused"): 2,
        ("audit", "correct"): 21,
        ("audit", "mispaid"): 3,
        ("audit", "irregular"): 1,
        ("audit", "refused"): 0,
        ("settle", "failed"): 0,
        ("audit", "failed"): 0,
    }
    assert [fresh.count("boxes_total", outcome=each) for each in ("win", "fold", "push")] == [
        3,
        3,
        0,
    ]
    assert fresh.count("cap_adjustments_total") == 3
    assert (
        fresh.count("violations_total")
        == fresh.count("violations_total", code="duplicate_card")
        == 2
    )
    assert (
        fresh.count("http_requests_total", route="/v1/audits/batch", method="POST", status="200")
        == 1
    )


def test_a_dry_run_is_answered_and_logged_but_counts_no_round(fresh):
    too_high = ROUND | {"table": {"max_payout": 9, "max_ante": 1}}
    asked = [("/v1/settlements", ROUND), ("/v1/audits", too_high), ("/v1/rounds/next", too_high)]
    tried = [fresh.post(path, round, {"X-Dry-Run": "1"}).body for path, round in asked]
    counters = ["rounds_total", "boxes_total", "cap_adjustments_total", "violations_total"]
    assert [line["round_id"] for line in fresh.log()[-3:]] == ["T7-1042"] * 3
    assert [*map(fresh.count, counters)] == [0, 0, 0, 0]
    assert fresh.count("http_requests_total", method="POST") == 3
    assert [fresh.post(path, round).body for path, round in asked] == tried
    assert all(map(fresh.count, counters))


def test_each_request_is_one_log_line(fresh):
    before = len(fresh.log())
    settled = fresh.post("/v1/settlements", ROUND, {"X-Request-ID": "table-7/1042"})
    fresh.settle(ROUND | {"round_id": "\x9b\n", "ruleset": "x"})
    fresh.post("/v1/settlements/batch", [ROUND, {}])
    first, second, third = fresh.log()[before:]

    assert settled.headers["X-Request-ID"] == "table-7/1042"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]+Z", first.pop("time"))
    assert first.pop("duration_ms") > 0
    assert first == {
        "request_id": "table-7/1042",
        "trace_id": None,
        "client": None,
        "method": "POST",
        "route": "/v1/settlements",
        "status": 200,
        "round_id": "T7-1042",
        "digest": settled.json["round_digest"],
        "rounds": None,
        "errors": [],
    }
    assert (second["status"], second["round_id"], second["errors"]) == (
        422,
        "\x9b\n",
        ["unknown_ruleset"],
    )
    assert (third["rounds"], third["errors"]) == (2, ["missing_field"])
    assert fresh.output().isascii()


@pytest.mark.parametrize("given", ["", "two words", "x" * 129, '"<b>'])
def test_a_request_id_that_is_not_sane_is_replaced(service, given):
    first, second = (
        service.get("/nowhere", {"X-Request-ID": given}).headers["X-Request-ID"] for _ in "12"
    )
    assert re.fullmatch("[0-9a-f]{32}", first)
    assert first != second


TRACE, PARENT = "4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"


def test_the_trace_id_of_a_valid_traceparent_is_logged(fresh):
    def logged(header):
        fresh.get("/healthz", {"traceparent": header})
        return fresh.log()[-1]["trace_id"]

    assert logged(f"00-{TRACE}-{PARENT}-01") == logged(f"01-{TRACE}-{PARENT}-00-more") == TRACE
    invalid = [
        *(f"ff-{TRACE}-{PARENT}-01", f"00-{TRACE}-{PARENT}-01-more", f"00-{TRACE}-{PARENT}-01-"),
        *(f"00-{'0' * 32}-{PARENT}-01", f"00-{TRACE}-{'0' * 16}-01"),
        *(f"00-{TRACE.upper()}-{PARENT}-01", TRACE, ""),
    ]
    assert {*map(logged, invalid)} == {None}


def test_no_card_amount_player_or_key_is_logged_or_counted():
    with serving(API_KEYS="s3cret-key") as service:
        text = json.dumps(ROUND)
        for body in text, text.replace("Js", "Qh"), text.replace('"12.50"', '"12,50"'), text[:-1]:
            service.post("/v1/settlements", body, {"Authorization": "Bearer s3cret-key"})
        service.get("/v1/rulesets/P-1?key=s3cret-key", {"Authorization": "Bearer s3cret-key"})
        with service.connect() as connection:
            connection.sendall(b"GET / HTTP/1.1\r\nAuthorization Bearer s3cret-key\r\n\r\n")
            connection.recv(1)
        told = service.output() + service.output("stderr") + service.get("/metrics").text
    assert not re.search(r'Qh|P-1|s3cret|12,50|"12\.50"', told)


def test_failures_are_counted_from_zero_so_that_the_first_shows_as_a_rise(fresh):
    failing = {
        sample.labels["route"]: sample.value
        for sample in fresh.samples()
        if sample.labels.get("status") == "500"
    }
    assert failing["/v1/settlements"] == failing["/v1/audits/batch"] == 0


def test_a_stalled_worker_shows_as_lag_for_as_long_as_it_stalled(fresh):
    def late():
        ticks = {
            sample.labels["le"]: sample.value
            for sample in fresh.samples()
            if sample.name == "russian_poker_event_loop_lag_seconds_bucket"
        }
        return ticks["+Inf"] - ticks["0.1"]

    [worker] = fresh.workers()
    os.kill(worker, signal.SIGSTOP)
    time.sleep(0.7)
    os.kill(worker, signal.SIGCONT)
    assert eventually(lambda: late() >= 10)  # A tick each 50 ms.


def test_the_counts_need_no_file_that_could_be_deleted_or_fill_a_disk():
    # With this limit, no file can be made to hold as much as a page of memory.
    with serving(prefix=["prlimit", "--fsize=4000"]) as service:
        assert service.temporary_files() == []
        assert service.settle(ROUND).status == 200
        assert service.count("rounds_total") == 1


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full", ">/dev/full 2>&1", ">&- 2>&-"])
def test_a_closed_or_full_log_costs_only_lines_and_they_are_counted(redirection):
    with serving(prefix=["sh", "-c", f'exec "$@" {redirection}', "sh"]) as service:
        before = service.count("log_lines_lost_total")
        assert {service.settle(ROUND).status for _ in range(5)} == {200}
        assert service.count("log_lines_lost_total") == before + 1 + 5


@pytest.fixture
def piped(tmp_path):
    """A service whose output and errors share one pipe, and the other end of it."""
    os.mkfifo(pipe := tmp_path / "log")
    with (
        os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0) as reader,
        serving(prefix=["sh", "-c", f'exec "$@" >{pipe} 2>&1', "sh"]) as service,
    ):
        yield service, reader


def test_a_stalled_log_costs_only_lines_and_they_are_counted(piped):
    service, reader = piped
    assert {service.settle(ROUND).status for _ in range(300)} == {200}
    for _ in range(60):  # Each of these is a warning on standard error.
        assert service.get("/" + "x" * 5000).status == 414
    time.sleep(1.5)  # For longer than a line waits.
    lost = service.count("log_lines_lost_total")
    assert lost > 0
    assert reader.read().count(b'"/v1/settlements"') + lost == 300

    service.settle(ROUND | {"round_id": "after"})
    assert b'"round_id":"after"' in reader.read()


def test_a_stalled_log_does_not_hold_up_a_stop(piped):
    service, _ = piped
    for _ in range(500):
        service.get("/healthz")
    service.process.terminate()
    assert service.process.wait(20) == 0


def test_asking_what_comes_next_is_logged_by_its_round_but_counts_as_none(fresh):
    assert fresh.post("/v1/rounds/next", ROUND).json["complete"] is True
    assert fresh.log()[-1]["round_id"] == ROUND["round_id"]
    assert fresh.count("rounds_total") == 0


def test_violations_during_play_are_counted_apart(fresh):
    too_high = ROUND | {"table": {"max_payout": 9, "max_ante": 1}}
    for round in too_high, ROUND | {"ruleset": "unknown"}:
        assert fresh.post("/v1/rounds/next", round).status == 422
    counted = fresh.count("violations_total", operation="next", code="ante_out_of_limits")
    assert counted == fresh.count("violations_total") == len(ROUND["boxes"])


def test_boxes_closed_by_a_ruling_are_counted_by_their_outcome(fresh):
    first, second = ROUND["boxes"]
    boxes = [first | {"ruling": "void"}, second | {"ruling": "forfeit"}]
    assert fresh.settle(ROUND | {"boxes": boxes}).status == 200
    outcomes = ["void", "forfeit", "win"]
    assert [fresh.count("boxes_total", outcome=each) for each in outcomes] == [1, 1, 0]
