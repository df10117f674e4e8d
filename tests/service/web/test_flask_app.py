"""`russian_poker.web:create_app()` is an ordinary Flask app, for any WSGI server."""

import gc
import gzip
import json
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from flask import Flask

from russian_poker.batches.reader import RoundText
from russian_poker.web import create_app
from tests.support.service import EXAMPLES, example, free_port, running

ROUND = example("round.json")
LOG = (EXAMPLES / "log.jsonl").read_bytes()
GUNICORN = "gunicorn --no-control-socket --bind 127.0.0.1:{port} russian_poker.web:create_app()"


def served_by(server, **settings):
    port = free_port()
    return running([sys.executable, "-m", *server.format(port=port).split()], port, **settings)


def test_flasks_test_client_settles_and_each_app_counts_its_own(monkeypatch, capfd):
    monkeypatch.setenv("RUSSIAN_POKER_RULESETS", str(EXAMPLES / "rulesets"))
    app = create_app()
    assert isinstance(app, Flask)
    client = app.test_client()
    assert client.post("/v1/settlements", json=ROUND).json["totals"]["net"] == "105.00"
    assert json.loads(capfd.readouterr().out)["round_id"] == ROUND["round_id"]
    assert client.post("/v1/settlements").status_code == 400
    assert client.get("/v1/rulesets/bonus-house").status_code == 200
    unread = [client.post("/v1/audits/batch", data=LOG) for _ in range(3)]
    assert [len(reply.text.splitlines()) for reply in unread] == [25] * 3

    settled = 'russian_poker_rounds_total{operation="settle",result="settled"}'
    assert f"{settled} 1.0" in client.get("/metrics").text
    assert f"{settled} 0.0" in create_app().test_client().get("/metrics").text


@pytest.mark.parametrize(
    "server",
    [
        "flask --app russian_poker.web run --port {port}",
        GUNICORN,
        f"{GUNICORN} --preload --workers 2 --threads 4",
        f"{GUNICORN} --preload --workers 2 --worker-class gevent",
    ],
    ids=["flask run", "gunicorn", "threads", "gevent"],
)
def test_other_servers_settle_guard_and_count(server):
    key = {"Authorization": "Bearer first"}
    with served_by(server, API_KEYS="first") as service, ThreadPoolExecutor(6) as pool:
        assert service.settle(ROUND).status == 401
        for reply in pool.map(lambda _: service.post("/v1/settlements", ROUND, key), range(30)):
            assert reply.json["totals"]["net"] == "105.00"

        def audit_log(_):
            chunks = iter([gzip.compress(LOG)])
            return service.post("/v1/audits/batch", chunks, key | {"Content-Encoding": "gzip"})

        for reply in pool.map(audit_log, range(6)):
            assert reply.lines[-1]["summary"]["mispaid"] == 3
        for _ in range(4):
            assert service.count("rounds_total", result="settled") == 30
            assert service.count("http_requests_total", route="/v1/audits/batch") == 6


def test_workers_that_share_no_counts_each_show_their_own_series():
    with served_by(f"{GUNICORN} --workers 2") as service:
        workers = {sample.labels.get("worker") for sample in service.samples()}
        [worker] = workers
        assert f"Booting worker with pid: {worker}" in service.output("stderr")


def test_a_refused_round_does_not_keep_its_batch_in_memory():
    client = create_app().test_client()
    gc.collect()
    gc.disable()
    try:
        reply = client.post("/v1/settlements/batch", data=LOG * 40 + b"{}")
        assert json.loads(reply.text.splitlines()[-1])["summary"]["errors"] == 1
        kept = [each for each in gc.get_objects() if isinstance(each, RoundText)]
    finally:
        gc.enable()
    assert len(kept) < 100  # Those answered with it, out of 961.
