"""The installed command, run as users run it, and a small client for the real server."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).parent.parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = str(Path(sys.executable).parent / "russian-poker")


def example(name):
    return json.loads((EXAMPLES / name).read_text(encoding="utf-8"))


def environment(**settings):
    kept = {name: value for name, value in os.environ.items() if "RUSSIAN_POKER" not in name}
    return kept | {f"RUSSIAN_POKER_{name}": str(value) for name, value in settings.items()}


def command(*arguments, stdin=None, **settings):
    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(**settings),
        cwd=ROOT,
        timeout=60,
    )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @classmethod
    def of(cls, response):
        return cls(response.status, response.headers, response.read())

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def lines(self):
        return [json.loads(line) for line in self.body.splitlines()]

    @property
    def errors(self):
        return [(error["code"], error["pointer"]) for error in self.json["errors"]]


def head(header, path="/v1/settlements"):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode()


def whole_request(body, path="/v1/settlements"):
    return head(f"Content-Length: {len(body)}", path) + body


def reply_on(connection):
    response = http.client.HTTPResponse(connection)
    response.begin()
    return Reply.of(response)


def assert_problem(reply, status):
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert reply.json.keys() == {"type", "title", "status", "detail"}
    assert reply.json["status"] == status


class Service:
    def __init__(self, process, port, folder):
        self.process, self.port, self._folder = process, port, folder
        self.url = f"http://127.0.0.1:{port}"

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            return Reply.of(connection.getresponse())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, body, headers=None):
        """Sends bytes as they are, an iterator in chunks, and a dict or list as JSON."""
        if isinstance(body, dict | list):
            body = json.dumps(body)
        return self.request("POST", path, body.encode() if isinstance(body, str) else body, headers)

    def settle(self, round):
        return self.post("/v1/settlements", round)

    def audit(self, round):
        return self.post("/v1/audits", round)

    def results(self, path, rounds):
        *entries, _ = self.post(f"{path}/batch", rounds).lines
        assert [entry for entry in entries if "error" in entry] == []
        assert len(entries) == len(rounds)
        return [entry["result"] for entry in entries]

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=30)

    def samples(self):
        families = text_string_to_metric_families(self.get("/metrics").text)
        return [sample for family in families for sample in family.samples]

    def count(self, name, **labels):
        return sum(
            sample.value
            for sample in self.samples()
            if sample.name == f"russian_poker_{name}" and labels.items() <= sample.labels.items()
        )

    def output(self, stream="stdout"):
        return (self._folder / stream).read_text()

    def log(self):
        return [json.loads(line) for line in self.output().splitlines()]

    def workers(self):
        """Those that are alive, and far enough along to heed a signal."""
        lines = self.output("stderr").splitlines()
        booted = [int(line.split()[-1]) for line in lines if "Booting worker" in line]
        return [pid for pid in booted if _ignores_ctrl_c(pid)]

    def temporary_files(self):
        return [*(self._folder / "tmp").iterdir()]

    def is_listening(self):
        with suppress(ConnectionError), self.connect():
            return True
        return False

    def is_up(self):
        assert self.process.poll() is None, self.output("stderr")
        with suppress(ConnectionError):
            return self.get("/healthz")
        return False


def _ignores_ctrl_c(pid):
    with suppress(OSError):
        ignored = Path(f"/proc/{pid}/status").read_text().split("SigIgn:")[1].split()[0]
        return int(ignored, 16) >> (signal.SIGINT - 1) & 1
    return False


@contextmanager
def running(arguments, port, **settings):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tmp").mkdir()
        with (folder / "stdout").open("w") as stdout, (folder / "stderr").open("w") as stderr:
            env = environment(**settings) | {"TMPDIR": str(folder / "tmp")}
            process = subprocess.Popen(
                arguments, stdout=stdout, stderr=stderr, env=env, start_new_session=True
            )
        try:
            service = Service(process, port, folder)
            eventually(service.is_up)
            yield service
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def serving(workers=1, *, prefix=(), **settings):
    port = free_port()
    arguments = [COMMAND, "serve", "--bind", f"127.0.0.1:{port}", "--workers", str(workers)]
    return running([*prefix, *arguments], port, **settings)
