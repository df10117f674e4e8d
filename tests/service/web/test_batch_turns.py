"""Batches wait their turn, give way to live tables, and are logged as they really ended."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.service import (
    assert_problem,
    eventually,
    example,
    free_port,
    reply_on,
    running,
    serving,
    whole_request,
)

BATCH = "/v1/settlements/batch"
ROUND = json.dumps(example("round.json")).encode()
REQUEST = whole_request(ROUND * 3, BATCH)

# The command, with a bug in settling one round, and another in writing the answer to a second.
BUGS = """
from russian_poker import Engine
from russian_poker import cli
from russian_poker.batches import answering as batches

def planted(function, at, round_id):
    def fails(*arguments):
        if arguments[at].round.round_id == round_id:
            raise KeyError("planted")
        return function(*arguments)
    return fails

Engine.answer = planted(Engine.answer, 2, "settling")
batches.answer_document = planted(batches.answer_document, 0, "writing")
cli.main()
"""


def serving_with(changes, **settings):
    port = free_port()
    arguments = [sys.executable, "-c", changes, "serve", "--workers=1", f"--bind=127.0.0.1:{port}"]
    return running(arguments, port, **settings)


def begin_two_batches(service, stack):
    connections = [stack.enter_context(service.connect()) for _ in "12"]
    for connection in connections:
        connection.sendall(REQUEST[:-9])
    assert service.settle(ROUND).status == 200  # By now both have been seen.
    return connections


def test_a_third_batch_waits_unread_and_loses_no_time_by_it():
    with serving(READ_TIMEOUT=2) as service, ExitStack() as stack:
        begin_two_batches(service, stack)
        third = stack.enter_context(service.connect())
        third.sendall(REQUEST[:-9])
        eventually(lambda: service.count("http_requests_total", status="408") >= 2)
        assert service.settle(ROUND).status == 200
        third.sendall(REQUEST[-9:])
        assert reply_on(third).lines[-1]["summary"]["rounds"] == 3


def test_a_batch_that_waits_too_long_is_told_to_try_again():
    with serving(BATCH_WAIT=1) as service, ExitStack() as stack:
        first, _ = begin_two_batches(service, stack)
        assert_problem(reply := service.post(BATCH, ROUND * 3000), 503)
        assert reply.headers["Retry-After"] == "30"
        first.sendall(REQUEST[-9:])
        assert reply_on(first).status == 200
        assert service.post(BATCH, ROUND).status == 200


def test_many_batches_at_once_are_all_answered_and_refused_ones_give_their_turn_back(service):
    bodies = [ROUND * 100, b"[{"] * 8
    with ThreadPoolExecutor(len(bodies)) as pool:
        replies = [*pool.map(lambda body: service.post(BATCH, body), bodies)]
    assert [reply.status for reply in replies] == [200, 400] * 8


def test_a_batch_gives_way_by_time_however_few_its_rounds():
    slow_rounds = """
import time
from russian_poker import Engine
from russian_poker import cli

def answer(*arguments, real=Engine.answer):
    ends = time.perf_counter() + 0.05
    while time.perf_counter() < ends:
        pass
    return real(*arguments)

Engine.answer = answer
cli.main()
"""
    with serving_with(slow_rounds) as service, ThreadPoolExecutor() as pool:
        batch = pool.submit(service.post, BATCH, ROUND * 16)
        probes = 0
        while not batch.done():
            probes += service.get("/healthz").status == 200
        assert batch.result().status == 200
        assert probes > 8


@pytest.mark.parametrize("bug", ["settling", "writing"])
def test_a_bug_costs_only_its_round_and_is_logged_and_counted(bug):
    rounds = [example("round.json") | {"round_id": name} for name in ("before", bug, "after")]
    with serving_with(BUGS) as service:
        before, failed, after, last = service.post(BATCH, rounds).lines
        logged = service.log()[-1]
        assert (before["result"]["round_id"], after["result"]["round_id"]) == ("before", "after")
        assert (failed["index"], failed["round_id"], failed["error"]["status"]) == (1, bug, 500)
        assert (last["summary"]["rounds"], last["summary"]["errors"]) == (3, 1)
        assert (logged["status"], logged["errors"]) == (500, ["internal-error"])
        assert service.count("http_requests_total", route=BATCH, status="500") == 1
        assert service.count("rounds_total", result="failed") == 1
        assert "KeyError: 'planted'" in service.output("stderr")


def test_a_bug_in_a_single_round_is_a_problem_and_is_logged_with_the_rounds_id():
    with serving_with(BUGS) as service:
        assert_problem(service.settle(example("round.json") | {"round_id": "settling"}), 500)
        assert (service.log()[-1]["status"], service.log()[-1]["round_id"]) == (500, "settling")
        assert service.count("rounds_total", result="failed") == 1


def test_an_abandoned_batch_is_logged_as_such_and_gives_its_turn_back():
    with serving(BATCH_WAIT=0) as service:
        for abandoned in 1, 2, 3:
            with service.connect() as connection:
                connection.sendall(whole_request(ROUND * 4000, BATCH))
                assert connection.recv(12) == b"HTTP/1.1 200"
            eventually(lambda n=abandoned: service.count("http_requests_total", status="499") == n)
        logged = [(line["status"], line["errors"]) for line in service.log() if line["rounds"]]
        assert logged == [(499, ["abandoned"])] * 3
