"""What an earlier release's docs told its users to run still gives the figures that it gave."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.service import COMMAND, EXAMPLES, ROOT, command, environment

STORED = ROOT / "tests/stored"
LINES = [
    line
    for path in sorted(STORED.glob("commands-*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
FIGURES = json.loads((STORED / "figures-1.2.0.json").read_text(encoding="utf-8"))
FIGURE = re.compile(
    r'"\w+":"?-?[0-9]+(?:\.[0-9]+)?(?=[",}])'  # In JSON, with its key.
    r"|sha256:[0-9a-f]{64}"
    r"|[0-9][0-9,]* (?:correct|mispaid|irregular|refused)\b"
    r"|-?\b[0-9]{1,3}(?:,?[0-9]{3})*\.[0-9]{2,}\b(?!\.[0-9])"  # An amount, and not a date.
)


def figures_in(text):
    return {*FIGURE.findall(text)}


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[2:60])
def test_a_documented_command_ends_as_it_did_with_the_same_figures(service, tmp_path, line):
    status, typed = line.split(" ", 1)
    (tmp_path / "examples").symlink_to(EXAMPLES)
    result = subprocess.run(
        typed.replace("localhost:8000", service.url).replace("curl ", "curl --fail "),
        shell=True,
        cwd=tmp_path,
        env=environment() | {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == int(status)
    assert result.stdout or result.stderr or any(it.stat().st_size for it in tmp_path.glob("*.*"))
    assert {*FIGURES[typed]} - figures_in(result.stdout) == set()


def test_a_stored_profile_gives_the_figures_that_it_gave():
    export, profile = "russian-export.csv", "russian-export.toml"
    result = command("audit", EXAMPLES / export, "--profile", STORED / "profiles" / profile)
    stored = FIGURES[f"russian-poker audit examples/{export} --profile examples/{profile}"]
    assert stored
    assert {*stored} - figures_in(result.stdout) == set()
