"""What an earlier release's docs told its users to run still works."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.service import COMMAND, EXAMPLES, ROOT, environment

LINES = (ROOT / "tests/stored/commands-1.1.0.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", LINES, ids=lambda line: line[2:60])
def test_a_documented_command_ends_as_it_did(service, tmp_path, line):
    status, command = line.split(" ", 1)
    (tmp_path / "examples").symlink_to(EXAMPLES)
    result = subprocess.run(
        command.replace("localhost:8000", service.url).replace("curl ", "curl --fail "),
        shell=True,
        cwd=tmp_path,
        env=environment() | {"PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
    )
    assert (result.returncode, bool(result.stdout or result.stderr)) == (int(status), True)
