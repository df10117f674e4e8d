import json
import os
import signal
import time
import urllib.parse
import urllib.request
from contextlib import suppress

import pytest
import yaml

from tests.support.service import EXAMPLES, ROOT, eventually, example, free_port, head, serving

DEPLOY = ROOT / "deploy"


def test_the_alerts_fire_when_they_should_and_only_then(run):
    run("promtool", "check", "config", "prometheus.yml", cwd=DEPLOY / "prometheus")
    run("promtool", "test", "rules", "alerts.test.yml", cwd=DEPLOY / "prometheus")


@pytest.fixture
def expect_alerts(run, tmp_path):
    """Replays real scrapes to promtool: a quiet time, and then what changed, again each minute."""

    def expect(names, before, after, minutes):
        def values(sample):
            same = (each for each in before if (each.name, each.labels) == sample[:2])
            earlier = next(same, None)
            step = sample.value - (earlier.value if earlier else 0)
            quiet = f"{earlier.value:f}x19" if earlier else "_x20"
            last = sample.value + step * (minutes - 1)
            return f"{quiet} {sample.value:f}+{step:f}x{minutes - 1} {last:f}x20"

        def series(sample):
            labels = sample.labels | {"job": "kubernetes-pods", "instance": "pod"}
            return sample.name + "{" + ",".join(f'{k}="{v}"' for k, v in labels.items()) + "}"

        fired = 'group by (alertname) (count_over_time(ALERTS{alertstate="firing"}[1h]))'
        expected = [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in names]
        test = {
            "interval": "1m",
            "input_series": [{"series": series(each), "values": values(each)} for each in after],
            "promql_expr_test": [{"expr": fired, "eval_time": "39m", "exp_samples": expected}],
        }
        rules = [str(DEPLOY / "prometheus" / "alerts.yml")]
        (tmp_path / "test.yml").write_text(yaml.safe_dump({"rule_files": rules, "tests": [test]}))
        run("promtool", "test", "rules", tmp_path / "test.yml")

    return expect


def test_the_first_burst_of_failures_pages_and_a_healthy_pod_does_not(expect_alerts):
    batch = "/v1/settlements/batch"
    with serving(BATCH_WAIT=0) as service, service.connect() as one, service.connect() as other:
        for connection in one, other:
            connection.sendall(head("Content-Length: 9", batch))
        before = service.samples()
        expect_alerts([], before, before, minutes=1)
        assert {service.post(batch, []).status for _ in range(5)} == {503}
        expect_alerts(["RussianPokerErrors"], before, service.samples(), minutes=1)


def test_requests_that_queue_page_though_each_is_quick_once_noticed(expect_alerts):
    with serving() as service:
        before = service.samples()
        os.kill(worker := service.workers()[0], signal.SIGSTOP)
        time.sleep(0.5)
        os.kill(worker, signal.SIGCONT)
        service.settle(example("round.json"))
        expect_alerts(["RussianPokerSlow"], before, service.samples(), minutes=15)


def test_a_full_log_raises_a_ticket(expect_alerts):
    with serving(prefix=["sh", "-c", 'exec "$@" >/dev/full', "sh"]) as service:
        expect_alerts(["RussianPokerLogLinesLost"], service.samples(), service.samples(), minutes=1)


def test_violations_during_play_page_though_no_settlement_is_refused(expect_alerts):
    with serving() as service:
        before = service.samples()
        too_high = example("round.json") | {"table": {"max_payout": 9, "max_ante": 1}}
        assert service.post("/v1/rounds/next", too_high).status == 422
        after = service.samples()
        expect_alerts([], before, after, minutes=2)
        expect_alerts(["RussianPokerViolationsInPlayJumped"], before, after, minutes=15)


def test_a_failed_reload_pages(expect_alerts, tmp_path):
    (keys := tmp_path / "keys").write_text("first")
    with serving(API_KEYS_FILE=keys) as service:
        before = service.samples()
        keys.unlink()
        service.process.send_signal(signal.SIGHUP)
        eventually(lambda: service.count("last_reload_failed") == 1)
        eventually(lambda: len(service.workers()) == 1)
        expect_alerts(["RussianPokerReloadFailed"], before, service.samples(), minutes=3)


def test_every_dashboard_and_alert_query_runs_on_a_real_scrape(daemon, tmp_path):
    port = free_port()

    def ask(path, **parameters):
        url = f"http://127.0.0.1:{port}/api/v1/{path}?{urllib.parse.urlencode(parameters)}"
        with urllib.request.urlopen(url) as reply:
            return json.load(reply)["data"]

    def is_scraping():
        with suppress(OSError):
            return ask("query", query="up == 1")["result"]

    panels = json.loads((DEPLOY / "grafana" / "dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    queries = [
        query.replace("$__rate_interval", "1m").replace("$__range", "1h") for query in queries
    ]
    queries.append("russian_poker:rounds_share:ratio15m")

    with serving(workers=2) as service:
        config = yaml.safe_load((DEPLOY / "prometheus" / "prometheus.yml").read_text())
        config["global"] = {"scrape_interval": "1s", "evaluation_interval": "1s"}
        config["rule_files"] = [str(DEPLOY / "prometheus" / "alerts.yml")]
        config["scrape_configs"][0]["static_configs"][0]["targets"] = [f"127.0.0.1:{service.port}"]
        (tmp_path / "prometheus.yml").write_text(yaml.safe_dump(config))
        daemon(
            "prometheus",
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address=127.0.0.1:{port}",
        )
        eventually(is_scraping)

        def every_query_has_data():
            service.settle(example("round.json"))
            service.settle(example("round.json") | {"table": {"max_payout": 9, "max_ante": 1}})
            service.post("/v1/audits/batch", (EXAMPLES / "log.jsonl").read_bytes())
            return all(ask("query", query=query)["result"] for query in queries)

        eventually(every_query_has_data)
        [group] = ask("rules")["groups"]
        assert [rule["health"] for rule in group["rules"]] == ["ok"] * 12
