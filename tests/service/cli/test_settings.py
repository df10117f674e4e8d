"""Keys and settings. Nothing that was meant to guard the service is passed over in silence."""

import json

import pytest

from tests.support.contract import OPERATIONS
from tests.support.service import (
    COMMAND,
    assert_problem,
    command,
    eventually,
    example,
    free_port,
    running,
    serving,
)

ROUND = json.dumps(example("round.json")).encode()
POSTS = [path for path, method, _ in OPERATIONS if method == "post"]


def test_keys_guard_v1_and_nothing_else():
    with serving(API_KEYS="first, second") as service:
        for wrong in "", "Bearer", "Bearer firs", "Bearer first,second", "Basic first", "Bearer é":
            reply = service.post("/v1/settlements", ROUND, {"Authorization": wrong})
            assert_problem(reply, 401)
            assert reply.headers["WWW-Authenticate"] == 'Bearer realm="russian-poker"'
        for right in "Bearer first", "bearer second":
            assert service.post("/v1/settlements", ROUND, {"Authorization": right}).status == 200
        assert {service.post(path, ROUND).status for path in POSTS} == {401}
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
        ("IDLE_TIMEOUT", "0"),
        ("BATCH_WAIT", "soon"),
        *(("API_KEYS_FILE", value) for value in ["", "two words", "/dev/null"]),
        *(("CLIENTS_FILE", value) for value in ["", "two words", "/dev/null"]),
        *((name, "two words") for name in ["API_KEY", "KEYS", "API_TOKEN", "api_keys", "SECRET"]),
        ("PORT", "9000"),
    ],
)
def test_a_bad_setting_stops_start_up_in_one_line(name, value):
    result = command("serve", **{"BIND": f"127.0.0.1:{free_port()}", name: value})
    [line] = result.stderr.splitlines()
    assert (result.returncode, f"RUSSIAN_POKER_{name}" in line) == (2, True)
    assert "two words" not in line


def test_keys_can_come_from_a_file_as_people_save_it(tmp_path):
    file = tmp_path / "keys"
    file.write_bytes(b"\xef\xbb\xbffirst\r\n\r\n#withdrawn\r\nsecond, third\r\n")
    with serving(API_KEYS_FILE=file) as service:
        statuses = [
            service.get("/v1/rulesets", {"Authorization": f"Bearer {key}"}).status
            for key in ["first", "second", "third", "#withdrawn", ""]
        ]
    assert statuses == [200, 200, 200, 401, 401]
    both = command("serve", "--bind=127.0.0.1:0", API_KEYS_FILE=file, API_KEYS="fourth")
    assert (both.returncode, "both set" in both.stderr) == (2, True)


@pytest.mark.parametrize(
    ("variable", "value"), [("GUNICORN_CMD_ARGS", "--certfile=a.pem"), ("WEB_CONCURRENCY", "many")]
)
def test_what_was_meant_for_gunicorn_is_not_ignored(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    result = command("serve", BIND=f"127.0.0.1:{free_port()}")
    [line] = result.stderr.splitlines()
    assert (result.returncode, variable in line) == (2, True)


@pytest.mark.parametrize(("concurrency", "settings"), [("", {"WORKERS": 3}), ("3", {})])
def test_the_address_and_workers_come_from_the_environment(monkeypatch, concurrency, settings):
    monkeypatch.setenv("WEB_CONCURRENCY", concurrency)
    port = free_port()
    # Kubernetes sets these by itself, for Services named russian-poker and russian-poker-audit.
    links = {
        "PORT": "tcp://127.0.0.1:80",
        "PORT_80_TCP": "tcp://127.0.0.1:80",
        "PORT_80_TCP_PROTO": "tcp",
        "SERVICE_HOST": "127.0.0.1",
        "SERVICE_PORT_HTTP": "80",
        "AUDIT_SERVICE_PORT": "80",
    }
    with running(
        [COMMAND, "serve"], port, BIND=f"127.0.0.1:{port}", **settings, **links
    ) as service:
        assert eventually(lambda: len(service.workers()) == 3)
