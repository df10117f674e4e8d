"""Installs into a clean environment, away from the checkout. PYTHONS names the interpreters."""

import os
import re
import sys

import pytest

from tests.support.contract import OPERATIONS
from tests.support.service import EXAMPLES, ROOT, example, free_port, running

ASSETS = ["/static/form.js", "/static/deck.js", "/static/example.json"]


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("python", os.environ.get("PYTHONS", sys.executable).split())
def test_an_installed_copy_serves_every_route_and_runs_both_commands(run, tmp_path, python, source):
    run(python, "-m", "venv", tmp_path / "venv")
    pip, command = (tmp_path / "venv" / "bin" / name for name in ("pip", "russian-poker"))
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        run(pip, "install", *tmp_path.glob("*.whl"))
    else:
        run(pip, "install", f"git+{ROOT.as_uri()}")

    assert "+105.00" in run(command, "settle", EXAMPLES / "round.json", cwd=tmp_path)
    right = (EXAMPLES / "dispute.json").read_text().replace('"325"', '"525"')
    assert "1 correct" in run(command, "audit", "-", input=right, cwd=tmp_path)

    port = free_port()
    with running([command, "serve", "--bind", f"127.0.0.1:{port}"], port) as service:
        for path, _, spec in OPERATIONS:
            if body := spec.get("requestBody"):
                assert (
                    service.post(path, body["content"]["application/json"]["example"]).status == 200
                )
            else:
                assert service.get(path.format(name="classic")).status == 200
        pages = service.get("/").text + service.get("/docs").text
        linked = [f"/{path}" for path in re.findall(r'(?:src|href)="(\w+/[^"]+)"', pages)]
        assert {service.get(path).status for path in linked + ASSETS} == {200}
        assert service.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
        assert "Mispaid" in service.post("/v1/audits?format=html", example("dispute.json")).text
        assert "Traceback" not in service.output("stderr")
