"""Installs into a clean environment, away from the checkout. PYTHONS names the interpreters."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.build import build_by_shell
from tests.support.contract import OPERATIONS
from tests.support.service import EXAMPLES, ROOT, example, free_port, running

STATIC = ROOT / "service" / "russian_poker" / "web" / "static"
HAND = "ruleset=classic max_payout=1000 dealer_cards=AhKd9c5s3h cards=QsQhQc7c2d ante=10"
OUTPUTS = "--html={0}.html --csv={0}.csv --xlsx={0}.xlsx --statements={0}"
# Each command's exit status, and something that it prints in English and in Russian.
COMMANDS = [
    ("settle examples/round.json", 0, "+105.00", "+105,00"),
    (f"check {HAND}", 0, "+60.00", "+60,00"),
    ("rulesets classic", 0, "dealer", "дилер"),
    (f"audit examples/month.xlsx --by=dealer {OUTPUTS}", 1, "mispaid", "Раздач"),
    ("profile examples/month.csv", 0, "header", "Черновик"),
    ("fit examples/log.jsonl", 0, "boxes", "бокс"),
]
PROGRAM = """
import json
from russian_poker import Engine
from russian_poker.web import create_app

round = json.load(open("examples/round.json"))
response = create_app().test_client().post("/v1/settlements", json=round)
response.close()
print(Engine().settle(round, lang="ru")["totals"]["net"], response.status_code)
"""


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

    assert build_by_shell() in run(command, "--version")
    (tmp_path / "examples").symlink_to(EXAMPLES)
    for line, status, *expected in COMMANDS:
        for lang, words in zip(["en", "ru"], expected, strict=True):
            arguments = [command, *line.format(lang).split(), "--lang", lang]
            result = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
            assert (result.returncode, words in result.stdout) == (status, True), line
    assert all((tmp_path / f"ru.{kind}").stat().st_size for kind in ("html", "csv", "xlsx"))
    assert "анте" in next((tmp_path / "ru").iterdir()).read_text()
    assert run(command.with_name("python"), "-c", PROGRAM, cwd=tmp_path).endswith("105.00 200\n")

    port = free_port()
    with running([command, "serve", "--bind", f"127.0.0.1:{port}"], port) as service:
        assert {operation.send_example(service).status for operation in OPERATIONS} == {200}
        assert service.get("/healthz").json["build"] == build_by_shell()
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
