"""These checks run real tools on loopback. docs/service/operations.md lists what each one needs."""

import subprocess
from contextlib import ExitStack

import pytest


@pytest.fixture
def daemon(tmp_path):
    """Starts a program that runs until the test ends."""
    with ExitStack() as stack:

        def start(*arguments):
            log = stack.enter_context((tmp_path / f"{arguments[0]}.log").open("w"))
            process = stack.enter_context(
                subprocess.Popen(arguments, cwd=tmp_path, stdout=log, stderr=log)
            )
            stack.callback(process.kill)

        yield start


@pytest.fixture(scope="session")
def run():
    """Runs a program to its end, and gives its output if it succeeds."""

    def run(*arguments, **options):
        result = subprocess.run([*map(str, arguments)], capture_output=True, text=True, **options)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run
