"""Idle, slow and busy connections, and what a stop, a reload or a crash does to them."""

import http.client
import json
import os
import resource
import signal
import threading
import time
from contextlib import ExitStack

import pytest

from tests.support.service import (
    Reply,
    assert_problem,
    eventually,
    example,
    head,
    reply_on,
    serving,
    whole_request,
)

ROUND = json.dumps(example("round.json")).encode()
# A worker with so few files holds 40 idle connections, and 80 in all.
FEW_FILES = ["prlimit", "--nofile=120"]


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


def test_an_idle_connection_outlasts_the_limit_for_slow_clients_but_not_its_own():
    with serving(READ_TIMEOUT=1, IDLE_TIMEOUT=3) as service, service.connect() as kept:
        kept.sendall(whole_request(ROUND))
        assert reply_on(kept).status == 200
        with service.connect() as silent:
            assert silent.recv(1) == b""
        kept.sendall(whole_request(ROUND))
        assert reply_on(kept).status == 200
        assert kept.recv(1) == b""


def test_headers_that_trickle_in_get_the_short_limit_on_a_kept_connection_too():
    with serving(READ_TIMEOUT=1) as service, service.connect() as kept:
        kept.sendall(whole_request(ROUND))
        assert reply_on(kept).status == 200
        kept.sendall(b"POST /v1/settlements HTTP/1.1\r\nX-Slow: ")

        def is_dropped():
            try:
                kept.sendall(b"x")
            except ConnectionError:
                return True

        assert eventually(is_dropped)


def test_requests_sent_together_are_all_answered(service):
    with service.connect() as connection:
        last = head(f"Connection: close\r\nContent-Length: {len(ROUND)}") + ROUND
        connection.sendall(whole_request(ROUND) * 29 + last)
        assert connection.makefile("rb").read().count(b"HTTP/1.1 200 OK") == 30


@pytest.fixture
def many_files():
    limits = soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


@pytest.mark.usefixtures("many_files")
def test_idle_connections_neither_starve_a_probe_nor_delay_a_stop():
    with serving(READ_TIMEOUT=600) as service, ExitStack() as stack:
        idle = [stack.enter_context(service.connect()) for _ in range(1100)]
        assert service.get("/healthz").status == 200
        assert idle[0].recv(1) == b""  # The longest idle made room.
        idle[-1].sendall(whole_request(ROUND))
        assert reply_on(idle[-1]).status == 200
        service.process.terminate()
        assert service.process.wait(20) == 0  # The master would kill its worker after 30.
        assert "Traceback" not in service.output("stderr")


@pytest.mark.usefixtures("many_files")
@pytest.mark.parametrize(("prefix", "clients"), [(FEW_FILES, 100), ([], 1100)])
def test_a_stop_with_every_place_taken_answers_those_who_queue(prefix, clients):
    request = whole_request(ROUND)
    with serving(prefix=prefix, READ_TIMEOUT=600) as service, ExitStack() as stack:
        connections = []
        for _ in range(clients):
            connections.append(stack.enter_context(service.connect()))
            connections[-1].sendall(request[:-9])
        service.process.terminate()
        eventually(lambda: not service.is_listening())
        for connection in connections:
            connection.sendall(request[-9:])
        assert {reply_on(connection).status for connection in connections} == {200}
        assert service.process.wait(20) == 0
        assert "Traceback" not in service.output("stderr")


def test_sighup_reloads_rulesets_and_keys_and_keeps_the_old_if_a_file_is_bad(tmp_path):
    house, keys = tmp_path / "house.toml", tmp_path / "keys"

    def save(max_boxes, key):
        house.write_text(f'extends = "classic"\nmax_boxes = {max_boxes}\n')
        keys.write_text(key)

    def reload():
        old = service.workers()
        service.process.send_signal(signal.SIGHUP)
        eventually(lambda: (now := service.workers()) and set(now).isdisjoint(old))

    def house_for(key):
        return service.get("/v1/rulesets/house", {"Authorization": f"Bearer {key}"})

    save(2, "first")
    with serving(RULESETS=tmp_path, API_KEYS_FILE=keys) as service:
        assert '"max_boxes":2' in house_for("first").text
        save(3, "")
        reload()
        assert '"max_boxes":3' in house_for("first").text
        assert service.count("last_reload_failed", of="api_keys") == 1
        save("four", "second")
        reload()
        assert '"max_boxes":3' in house_for("second").text
        assert house_for("first").status == 401
        assert service.count("last_reload_failed", of="api_keys") == 0
        assert service.count("last_reload_failed", of="rulesets") == 1
        assert "Kept the old API keys" in service.output("stderr")
        assert f"Kept the old rulesets. RUSSIAN_POKER_RULESETS: {house}" in service.output("stderr")
        assert service.count("http_requests_total", route="/v1/rulesets/<name>") == 4


def test_no_reload_waits_for_the_workers_of_the_last(tmp_path):
    (keys := tmp_path / "keys").write_text("first")

    def status_for(key):
        return service.get("/v1/rulesets", {"Authorization": f"Bearer {key}"}).status

    with serving(API_KEYS_FILE=keys, READ_TIMEOUT=600) as service, service.connect() as slow:
        slow.sendall(head("Authorization: Bearer first\r\nContent-Length: 2") + b"{")
        assert status_for("first") == 200
        for key in "second", "third":
            keys.write_text(key)
            for _ in range(20):
                service.process.send_signal(signal.SIGHUP)
                time.sleep(0.01)
            eventually(lambda key=key: status_for(key) == 200, seconds=20)  # A wait would be 30.
        eventually(lambda: len(service.workers()) == 2)  # The last, and the one that is held.
        assert (status_for("first"), status_for("second")) == (401, 401)
        slow.sendall(b"}")
        assert reply_on(slow).status == 422


def test_a_stop_reaches_a_worker_that_has_only_just_been_forked():
    with serving(workers=3) as service:
        for sent in signal.SIGHUP, signal.SIGTERM:
            service.process.send_signal(sent)
        assert service.process.wait(20) == 0  # The master would kill its workers after 30.
        assert "Traceback" not in service.output("stderr")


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
        eventually(lambda: len(service.workers()) == 2)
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


def test_ctrl_c_stops_it_quietly():
    with serving(workers=2) as service, service.connect():
        eventually(lambda: len(service.workers()) == 2)
        os.killpg(service.process.pid, signal.SIGINT)
        assert service.process.wait(30) == 0
        assert "Traceback" not in service.output("stderr")


def test_a_killed_worker_costs_only_its_requests_in_flight_and_no_count():
    with serving(workers=2) as service:
        with Load(service) as load:
            before = service.count("rounds_total")
            os.kill(killed := service.workers()[0], signal.SIGKILL)
            eventually(lambda: len(set(service.workers()) - {killed}) == 2)
            assert service.count("rounds_total") >= before
        assert set(load.answered) == {200}
        assert len(load.cut_off) <= len(load.threads)
        assert service.temporary_files() == []
        assert 0 <= service.count("rounds_total") - len(load.answered) <= len(load.cut_off)
