import json
import urllib.parse
import urllib.request
from contextlib import suppress

import yaml

from tests.support.service import EXAMPLES, ROOT, eventually, example, free_port, serving

DEPLOY = ROOT / "deploy"


def test_the_alerts_fire_when_they_should_and_only_then(run):
    run("promtool", "check", "config", "prometheus.yml", cwd=DEPLOY / "prometheus")
    run("promtool", "test", "rules", "alerts.test.yml", cwd=DEPLOY / "prometheus")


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
        assert [rule["health"] for rule in group["rules"]] == ["ok"] * 7
