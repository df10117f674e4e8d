"""Installs into a clean environment, away from the checkout. PYTHONS names the interpreters."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.contract import OPERATIONS
from tests.support.service import EXAMPLES, ROOT, example, free_port, running

STATIC = ROOT / "service" / "russian_poker" / "web" / "static"
HAND = "ruleset=classic max_payout=1000 dealer_cards=AhKd9c5s3h cards=QsQhQc7c2d ante=10"


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("python", os.environ.get("PYTHONS", sys.executable).split())
def test_an_installed_copy_serves_every_route_and_runs_every_command(run, tmp_path, python, source):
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
    assert "+60.00" in run(command, "check", *HAND.split(), cwd=tmp_path)
    assert "classic" in run(command, "rulesets", cwd=tmp_path)
    month = [
        command,
        "audit",
        EXAMPLES / "month.xlsx",
        "--by=dealer",
        "--html=a.html",
        "--csv=a.csv",
    ]
    assert subprocess.run(month, cwd=tmp_path, capture_output=True).returncode == 1
    assert all((tmp_path / name).stat().st_size for name in ("a.html", "a.csv"))

    port = free_port()
    with running([command, "serve", "--bind", f"127.0.0.1:{port}"], port) as service:
        assert {operation.send_example(service).status for operation in OPERATIONS} == {200}
        pages = service.get("/").text + service.get("/docs").text
        linked = [f"/{path}" for path in re.findall(r'(?:src|href)="(\w+/[^"]+)"', pages)]
        assert {service.get(path).status for path in linked} == {200}
        for file in filter(Path.is_file, STATIC.rglob("*")):
            assert service.get(f"/static/{file.relative_to(STATIC)}").body == file.read_bytes()
        assert service.get("/openapi.yaml").body == (ROOT / "openapi.yaml").read_bytes()
        assert "Mispaid" in service.post("/v1/audits?format=html", example("dispute.json")).text
        in_russian = service.post("/v1/settlements?lang=ru", example("round.json"))
        assert "анте" in in_russian.text
        assert "Проверить" in service.get("/static/catalogues.js").text
        assert "Traceback" not in service.output("stderr")
