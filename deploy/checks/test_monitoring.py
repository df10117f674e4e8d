import json
import os
import signal
import time
import urllib.parse
import urllib.request
from contextlib import suppress
from functools import partial
from itertools import pairwise

import pytest
import yaml

from tests.support.service import EXAMPLES, ROOT, eventually, example, free_port, head, serving

DEPLOY = ROOT / "deploy"
ALERTS = str(DEPLOY / "prometheus" / "alerts.yml")


def test_the_alerts_fire_when_they_should_and_only_then(run):
    run("promtool", "check", "config", "prometheus.yml", cwd=DEPLOY / "prometheus")
    run("promtool", "test", "rules", "alerts.test.yml", cwd=DEPLOY / "prometheus")


@pytest.fixture
def expect_alerts(run, tmp_path):
    """Replays real scrapes to promtool from a cold start, and checks which alerts ever fire.

    The series begin at the `first` scrape. Each stretch is a number of minutes, and the two scrapes
    whose difference each of those minutes adds. With no scrapes, the service is gone.
    """

    def expect(names, first, *stretches):
        scrapes = [first]
        for minutes, *change in stretches:
            for _ in range(minutes):
                scrapes.append(after_another_minute(scrapes[-1], *change) if change else {})
        series = [
            {
                "series": name,
                "values": " ".join(f"{each[name]:f}" if name in each else "_" for each in scrapes),
            }
            for name in set().union(*scrapes)
        ]
        fired = 'group by (alertname) (count_over_time(ALERTS{alertstate="firing"}[1d]))'
        expected = [{"labels": f'{{alertname="RussianPoker{name}"}}', "value": 1} for name in names]
        check = {"expr": fired, "eval_time": f"{len(scrapes) - 1}m", "exp_samples": expected}
        test = {"interval": "1m", "input_series": series, "promql_expr_test": [check]}
        (tmp_path / "test.yml").write_text(json.dumps({"rule_files": [ALERTS], "tests": [test]}))
        run("promtool", "test", "rules", tmp_path / "test.yml")

    return expect


def scrape(service):
    def series(sample):
        labels = sample.labels | {"job": "kubernetes-pods", "instance": "pod"}
        return sample.name + "{" + ",".join(f'{k}="{v}"' for k, v in labels.items()) + "}"

    return {series(sample): sample.value for sample in service.samples()}


def after_another_minute(last, before, after):
    def value(name):
        if name.startswith(("russian_poker_build_info", "russian_poker_last_reload_failed")):
            return after[name]
        return last.get(name, 0) + after[name] - before.get(name, 0)

    return last | {name: value(name) for name in after}


ROUND = example("round.json")
TOO_HIGH = ROUND | {"table": {"max_payout": 9, "max_ante": 1}}
RENAMED = ROUND | {"ruleset": "renamed"}
INLINE = ROUND | {"ruleset": {"extends": "alternate"}}
PAID, MISPAID = (
    ROUND | {"boxes": [ROUND["boxes"][0] | {"recorded": {"net": net}}]} for net in (130, 0)
)
NEXT, SETTLE, AUDIT = "/v1/rounds/next", "/v1/settlements", "/v1/audits"
# A minute of each, as the count, route, round and key of its requests.
MINUTES = {
    "usual": [
        *((97, NEXT, ROUND, "key"), (1, NEXT, TOO_HIGH, "key"), (2, NEXT, RENAMED, "key")),
        *((18, SETTLE, ROUND, "key"), (2, SETTLE, TOO_HIGH, "key"), (1, SETTLE, ROUND, "stale")),
        *((9, AUDIT, PAID, "key"), (1, AUDIT, MISPAID, "key"), (5, "/v1/rulesets", None, "")),
    ],
    "idle": [],
    "key withdrawn": [(5, NEXT, ROUND, "stale"), (95, NEXT, ROUND, "key")],
    "rules withdrawn": [(5, NEXT, INLINE, "key"), (95, NEXT, ROUND, "key")],
    "ruleset renamed": [(20, NEXT, RENAMED, "key")],
    "one house's ruleset renamed": [(20, NEXT, RENAMED, "key"), (80, NEXT, ROUND, "key")],
    "some misdeals": [(9, NEXT, TOO_HIGH, "key"), (191, NEXT, ROUND, "key")],
    "only misdeals": [(20, NEXT, TOO_HIGH, "key")],
    "settlements refused": [(20, SETTLE, TOO_HIGH, "key")],
    "mispayments": [(10, AUDIT, MISPAID, "key")],
}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The first scrape of a service, and those before and after each of the `MINUTES`."""
    clients = tmp_path_factory.mktemp("clients") / "clients.toml"
    clients.write_text('[riga]\nkeys = ["key"]\nrulesets = ["classic"]')
    with serving(CLIENTS_FILE=clients) as service:
        scrapes = [scrape(service)]
        for requests in MINUTES.values():
            for count, route, round, key in requests:
                send = partial(service.post, body=round) if round else service.get
                for _ in range(count):
                    send(route, headers={"Authorization": f"Bearer {key}"})
            scrapes.append(scrape(service))
    # How quick this machine was is not to decide a test.
    scrapes = [{k: v for k, v in each.items() if "_seconds" not in k} for each in scrapes]
    return scrapes[0], dict(zip(MINUTES, pairwise(scrapes), strict=True))


@pytest.mark.parametrize(
    ("story", "alerts"),
    [
        ([(540, "usual")], []),
        ([(120, "idle"), (90, "usual")], []),
        ([(10, "key withdrawn")], ["AccessDenied"]),
        ([(10, "rules withdrawn")], ["AccessDenied"]),
        ([(10, "ruleset renamed")], ["RefusalsInPlayJumped"]),
        ([(60, "usual"), (20, "one house's ruleset renamed")], ["RefusalsInPlayJumped"]),
        ([(60, "usual"), (20, "some misdeals")], ["ViolationsInPlayJumped"]),
        ([(10, "only misdeals")], ["ViolationsInPlayJumped", "RefusalsInPlayJumped"]),
        ([(10, "settlements refused")], ["RefusalsJumped"]),
        ([(10, "mispayments")], ["MispaymentsJumped"]),
    ],
    ids=str,
)
def test_from_a_cold_start_traffic_raises_its_own_alerts_and_no_other(
    expect_alerts, recorded, story, alerts
):
    first, changes = recorded
    expect_alerts(alerts, first, *((minutes, *changes[name]) for minutes, name in story))


def test_a_service_that_is_gone_pages(expect_alerts, recorded):
    first, _ = recorded
    expect_alerts(["Down"], first, (10,))


def test_the_first_burst_of_failures_pages(expect_alerts):
    batch = "/v1/settlements/batch"
    with serving(BATCH_WAIT=0) as service, service.connect() as one, service.connect() as other:
        for connection in one, other:
            connection.sendall(head("Content-Length: 9", batch))
        first = scrape(service)
        assert {service.post(batch, []).status for _ in range(5)} == {503}
        expect_alerts(["Errors"], first, (1, first, scrape(service)), (5, first, first))


def test_requests_that_queue_page_though_each_is_quick_once_noticed(expect_alerts):
    with serving() as service:
        first = scrape(service)
        os.kill(worker := service.workers()[0], signal.SIGSTOP)
        time.sleep(0.5)
        os.kill(worker, signal.SIGCONT)
        service.settle(ROUND)
        stalled = first, scrape(service)
        expect_alerts([], first, (1, *stalled), (20, first, first))
        expect_alerts(["Slow"], first, (15, *stalled))


def test_a_full_log_raises_a_ticket(expect_alerts):
    with serving(prefix=["sh", "-c", 'exec "$@" >/dev/full', "sh"]) as service:
        first = scrape(service)
        expect_alerts(["LogLinesLost"], first, (1, first, scrape(service)))


def test_a_failed_reload_pages(expect_alerts, tmp_path):
    (keys := tmp_path / "keys").write_text("first")
    with serving(API_KEYS_FILE=keys) as service:
        first = scrape(service)
        keys.unlink()
        service.process.send_signal(signal.SIGHUP)
        eventually(lambda: service.count("last_reload_failed") == 1)
        eventually(lambda: len(service.workers()) == 1)
        expect_alerts(["ReloadFailed"], first, (3, first, scrape(service)))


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
        config["rule_files"] = [ALERTS]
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
            service.settle(ROUND)
            service.settle(TOO_HIGH)
            service.post("/v1/audits/batch", (EXAMPLES / "log.jsonl").read_bytes())
            return all(ask("query", query=query)["result"] for query in queries)

        eventually(every_query_has_data)
        [group] = ask("rules")["groups"]
        assert [rule["health"] for rule in group["rules"]] == ["ok"] * 16
