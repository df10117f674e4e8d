"""The server's limits, keys, settings and signals."""

import http.client
import json
import os
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.service import (
    COMMAND,
    Reply,
    command,
    eventually,
    example,
    free_port,
    running,
    serving,
)

ROUND = json.dumps(example("round.json")).encode()
KIB, MIB = 1024, 1024 * 1024
POSTS = {
    **dict.fromkeys(["settlements", "audits", "hands/player", "hands/dealer"], 64 * KIB),
    **dict.fromkeys(["settlements/batch", "audits/batch"], 16 * MIB),
}


def head(header, path="/v1/settlements"):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode()


def reply_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Reply.of(response)


def assert_problem(reply, status):
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert reply.json.keys() == {"type", "title", "status", "detail"}
    assert reply.json["status"] == status


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("route", "limit"), POSTS.items())
def test_a_body_is_read_up_to_the_limit_and_refused_past_it(service, route, limit, chunked):
    def post(size):
        body = ROUND.ljust(size)
        return service.post(f"/v1/{route}", iter([body[:99], body[99:]]) if chunked else body)

    assert post(limit).status in (200, 422)
    assert_problem(post(limit + 1), 413)


def test_a_body_declared_too_large_is_refused_before_it_is_sent(service):
    with service.connect() as connection:
        connection.sendall(head(f"Content-Length: {10**12}"))
        assert_problem(reply_on(connection), 413)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (head(f"Content-Length: {len(ROUND) + 1}") + ROUND, 400),
        (head("Transfer-Encoding: chunked") + b"%x\r\n%s\r\n" % (len(ROUND), ROUND), 400),
        (head("Transfer-Encoding: chunked") + b"zz\r\n{}\r\n0\r\n\r\n", 400),
        (head("Transfer-Encoding: chunked") + b"2\r\n{}xx0\r\n\r\n", 400),
        (head("Content-Length: -1"), 400),
        (b"hello\r\n\r\n", 400),
        (head("X-Long: " + "x" * 9000), 431),
    ],
    ids=[
        "short",
        "no last chunk",
        "bad size",
        "bad chunk end",
        "bad length",
        "no HTTP",
        "long header",
    ],
)
def test_broken_http_gets_a_problem(service, sent, status):
    with service.connect() as connection:
        connection.sendall(sent)
        connection.shutdown(socket.SHUT_WR)
        assert_problem(reply_on(connection), status)


def test_unknown_routes_and_methods_get_a_problem(service):
    for path in "/v2/settlements", "/v1//rulesets", "/static/nothing.js":
        assert_problem(service.get(path), 404)
    assert_problem(reply := service.get("/v1/settlements"), 405)
    assert reply.headers["Allow"] == "OPTIONS, POST"


def test_a_connection_is_kept_after_a_refusal(service):
    with service.connect() as connection:
        for path, status in [("/nowhere", 404), ("/v1/audits", 422), ("/v1/settlements", 200)]:
            connection.sendall(head(f"Content-Length: {len(ROUND)}", path) + ROUND)
            assert reply_on(connection).status == status


def test_stalled_connections_are_dropped_and_hold_no_one_up():
    with serving(READ_TIMEOUT=1) as service, ExitStack() as stack:
        idle, mid_head, mid_body = (
            [stack.enter_context(service.connect()) for _ in range(30)] for _ in "123"
        )
        for connection in mid_head:
            connection.sendall(b"POST /v1/settlements HTTP/1.1\r\n")
        for connection in mid_body:
            connection.sendall(head("Content-Length: 900") + b"{")
        assert service.settle(ROUND).status == 200
        for connection in mid_body:
            assert_problem(reply_on(connection), 408)
        assert {connection.recv(1) for connection in idle + mid_head + mid_body} == {b""}
        assert "Traceback" not in service.output("stderr")


def test_a_batch_gives_way_every_few_rounds(service):
    counts = []
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(service.post, "/v1/settlements/batch", ROUND * 5000)
        while not batch.done():
            counts.append(service.count("rounds_total"))
    assert batch.result().status == 200
    assert len(set(counts)) > 20


def test_keys_guard_v1_and_nothing_else():
    with serving(API_KEYS="first, second") as service:
        for wrong in "", "Bearer", "Bearer firs", "Bearer first,second", "Basic first", "Bearer é":
            reply = service.post("/v1/settlements", ROUND, {"Authorization": wrong})
            assert_problem(reply, 401)
            assert reply.headers["WWW-Authenticate"] == "Bearer"
        for right in "Bearer first", "bearer second":
            assert service.post("/v1/settlements", ROUND, {"Authorization": right}).status == 200
        assert {service.post(f"/v1/{route}", ROUND).status for route in POSTS} == {401}
        assert {
            service.get(path).status for path in ("/v1/rulesets", "//v1/rulesets", "/%761/rulesets")
        } == {401}
        assert {service.get(path).status for path in ("/healthz", "/metrics", "/", "/docs")} == {
            200
        }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("BIND", value) for value in ["", "8000", "localhost:http", "localhost:65536"]),
        *(("WORKERS", value) for value in ["0", "two", "257"]),
        *(("API_KEYS", value) for value in ["", " , ", "two words"]),
        *(("RULESETS", value) for value in ["", "no-such-folder"]),
        ("MAX_BATCH_ROUNDS", "-1"),
        ("READ_TIMEOUT", "0"),
        ("API_KEY", "two words"),
    ],
)
def test_a_bad_setting_stops_start_up_in_one_line(name, value):
    result = command("serve", **{name: value})
    [line] = result.stderr.splitlines()
    assert (result.returncode, f"RUSSIAN_POKER_{name}" in line) == (2, True)
    assert "two words" not in line


def test_the_address_and_workers_come_from_the_environment():
    port = free_port()
    # Kubernetes sets RUSSIAN_POKER_PORT by itself, for a Service of that name.
    with running(
        [COMMAND, "serve"], port, BIND=f"127.0.0.1:{port}", WORKERS=2, PORT="tcp://"
    ) as service:
        assert eventually(lambda: len(service.workers()) == 2)


class Load:
    """Clients that post on keep-alive connections until stopped, and count what happens."""

    def __init__(self, service, clients=8):
        self.answered, self.cut_off, self.stop = [], [], threading.Event()
        self.threads = [threading.Thread(target=self._post, args=[service]) for _ in range(clients)]

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        eventually(lambda: len(self.answered) > 300)
        return self

    def __exit__(self, *_):
        self.stop.set()
        for thread in self.threads:
            thread.join()

    def _post(self, service):
        connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=30)
        for _ in range(100_000):
            if self.stop.is_set():
                break
            try:
                connection.request("POST", "/v1/settlements", ROUND)
                self.answered.append(Reply.of(connection.getresponse()).status)
            except ConnectionRefusedError:
                break
            except (OSError, http.client.HTTPException) as error:
                self.cut_off.append(error)
                connection.close()
        connection.close()


def test_sigterm_finishes_what_was_begun():
    with serving(workers=2) as service, service.connect() as slow:
        slow.sendall(head(f"Content-Length: {len(ROUND)}") + ROUND[:9])
        with Load(service) as load:
            service.process.terminate()
            eventually(lambda: not any(thread.is_alive() for thread in load.threads))
            slow.sendall(ROUND[9:])
            assert reply_on(slow).status == 200
            slow.close()
        assert service.process.wait(30) == 0
        assert set(load.answered) == {200}
        # Only a connection made between the last accept and the close can be reset.
        assert len(load.cut_off) <= 1
        assert len([line for line in service.log() if line["round_id"]]) == len(load.answered) + 1
        assert service.counter_files() == []


def test_ctrl_c_stops_it_quietly():
    with serving(workers=2) as service, service.connect():
        eventually(lambda: len(service.counter_files()) == 2)
        os.killpg(service.process.pid, signal.SIGINT)
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.output("stderr")


def test_a_killed_worker_costs_only_its_requests_in_flight_and_no_count():
    with serving(workers=2) as service:
        with Load(service) as load:
            before = service.count("rounds_total")
            os.kill(service.workers()[0], signal.SIGKILL)
            eventually(lambda: len(service.counter_files()) == 3)
            assert service.count("rounds_total") >= before
        assert set(load.answered) == {200}
        assert len(load.cut_off) <= len(load.threads)
        assert 0 <= service.count("rounds_total") - len(load.answered) <= len(load.cut_off)
