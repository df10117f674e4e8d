"""The `russian-poker` command itself: its version, and its commands without the back office."""

import re

import pytest

from tests.support.build import build_by_shell
from tests.support.service import command


@pytest.fixture
def service_alone(tmp_path, monkeypatch):
    """Makes the back office's package impossible to find or import, as in the image."""
    hide = "import sys; sys.modules['russian_poker_backoffice'] = None"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_the_version_gives_the_build():
    assert command("--version").stdout.splitlines()[1] == f"build {build_by_shell()}"


def test_the_service_alone_lists_and_runs_its_own_commands(service_alone):
    listed = command("--help").stdout.partition("Commands:")[2]
    assert re.findall(r"^  (\w+)", listed, re.MULTILINE) == ["check", "rulesets", "serve"]
    assert command("rulesets", "classic").returncode == 0


@pytest.mark.parametrize("name", ["audit", "fit", "profile", "settle"])
def test_a_command_that_is_absent_says_where_to_find_it(service_alone, name):
    result = command(name, "log.jsonl")
    assert (result.returncode, result.stdout) == (2, "")
    assert f"No such command '{name}'" in result.stderr
    assert "back office: install it with" in result.stderr
