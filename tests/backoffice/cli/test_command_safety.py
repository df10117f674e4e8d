"""The commands never hang, leave no process, and keep status 1 for findings."""

import gzip
import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.service import COMMAND, command, environment, eventually
from tests.support.shell import LOG, heed_signals, shell

LINES = LOG.read_bytes().splitlines(keepends=True)
# Kills the first worker that has a result, once it has written that share of it.
KILLER = """
import multiprocessing.connection, os, signal

multiprocessing.set_start_method("{method}", force=True)
send = multiprocessing.connection.Connection._send

def send_and_die(pipe, data):
    if multiprocessing.parent_process() and len(data) > 1000:
        try:
            os.mkdir("{marker}")
        except FileExistsError:
            return send(pipe, data)
        send(pipe, data[: int(len(data) * {share})])
        os.kill(os.getpid(), signal.SIGKILL)
    return send(pipe, data)

multiprocessing.connection.Connection._send = send_and_die
"""


@pytest.fixture(scope="module")
def long_log(tmp_path_factory):
    path = tmp_path_factory.mktemp("logs") / "long.jsonl"
    path.write_bytes(LOG.read_bytes() * 200)
    return path


@contextmanager
def start(*arguments, **settings):
    """Runs the command in a session of its own, in which no process may outlast it."""
    with subprocess.Popen(
        [COMMAND, *arguments],
        env=environment() | settings,
        start_new_session=True,
        preexec_fn=heed_signals,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            yield process
            eventually(lambda: not running_with(process), seconds=10)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def running_with(process):
    """Counts its session's live processes. Under a fork server, workers are not its children."""
    running = 0
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, session, *_ = (path / "stat").read_bytes().rpartition(b")")[2].split()
            running += state != b"Z" and int(session) == process.pid
    return running


@pytest.mark.parametrize(
    "line",
    [
        "audit LOG >/dev/full 2>&1",
        "audit LOG >/dev/full",
        "audit LOG >&-",
        "audit - <&-",
        "audit missing 2>/dev/full",
        "audit --unknown 2>/dev/full",
        "--help >/dev/full 2>&1",
    ],
)
def test_a_failure_is_never_the_status_of_a_finding(tmp_path, line):
    result = shell(f"russian-poker {line}", tmp_path)
    assert (result.returncode, b"Traceback" in result.stderr) == (2, False)


def test_a_disk_that_fills_during_the_last_write_is_a_failure(tmp_path):
    line = "ulimit -f 1; russian-poker audit LOG > out"
    assert shell(line, tmp_path, PYTHONUNBUFFERED="1").returncode == 2


def test_a_clean_audit_needs_no_standard_error(tmp_path):
    assert shell("head -1 LOG | russian-poker audit - 2>&-", tmp_path).returncode == 0


@pytest.mark.parametrize("broken", ["audit.pipeline.answer_rounds", "audit.pipeline.LogReader"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_an_internal_error_is_a_failure(tmp_path, long_log, broken, jobs):
    module = broken.rpartition(".")[0]
    bug = f"import russian_poker_backoffice.{module}; russian_poker_backoffice.{broken} = None"
    (tmp_path / "sitecustomize.py").write_text(bug)
    result = shell(f"russian-poker audit --jobs {jobs} {long_log}", tmp_path, PYTHONPATH=tmp_path)
    assert (result.returncode, b"TypeError" in result.stderr) == (2, True)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("ending", "status"),
    [("pipe", 141), (signal.SIGHUP, 129), (signal.SIGINT, 130), (signal.SIGTERM, 143)],
)
def test_it_ends_quietly_and_leaves_no_process(long_log, jobs, ending, status):
    with start("settle", "--format", "jsonl", "--jobs", jobs, long_log) as process:
        process.stdout.readline()
        if ending == "pipe":
            process.stdout.close()
        else:
            (os.kill if ending == signal.SIGTERM else os.killpg)(process.pid, ending)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


@pytest.mark.parametrize(
    ("share", "method"),
    [(0, "fork"), (0.5, "fork"), (1, "fork"), (0.5, "forkserver"), (0.5, "spawn")],
)
def test_a_worker_killed_as_it_writes_its_result_ends_the_run(tmp_path, long_log, share, method):
    killer = KILLER.format(share=share, method=method, marker=tmp_path / "killed")
    (tmp_path / "sitecustomize.py").write_text(killer)
    line = "settle", "--format", "jsonl", "--jobs", "2", long_log
    with start(*line, PYTHONPATH=tmp_path) as process:
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, b"summary" in output) == (2, False)
    assert errors == b"Error: A worker process died, so the work is unfinished.\n"


def test_the_workers_die_with_their_parent(long_log):
    with start("settle", "--jobs", "3", long_log) as process:
        process.stdout.readline()
        assert running_with(process) >= 4
        process.kill()


def packed(content):
    """In two members, as `cat a.gz b.gz` gives."""
    return gzip.compress(content[:1000]) + gzip.compress(content[1000:])


@pytest.mark.parametrize("nuls", [1, 3, 4096, 200_001])
def test_the_nuls_of_a_rotation_cost_no_round(service, nuls):
    log = bytes(nuls) + LOG.read_bytes()
    clean = service.post("/v1/audits/batch", LOG.read_bytes()).text
    assert service.post("/v1/audits/batch", log).text == clean


@pytest.mark.parametrize(
    "saved",
    [
        packed,
        lambda log: bytes(100_000) + log,
        lambda log: packed(bytes(100_000) + log),
        lambda log: bytes(4098) + log.decode().encode("utf-16-le"),
        lambda log: log.decode().encode("utf-16-be"),
    ],
)
def test_a_compressed_or_rotated_log_is_read_from_a_file_or_a_pipe(tmp_path, saved):
    (tmp_path / "log").write_bytes(saved(LOG.read_bytes()))
    audit = "russian-poker audit --format jsonl"
    result = shell(f"{audit} log; cat log | {audit} -", tmp_path)
    assert result.stdout == 2 * shell(f"{audit} LOG", tmp_path).stdout


def test_a_round_that_the_nuls_cut_short_costs_only_itself(service):
    log = LINES[0][:90] + bytes(200_000) + LINES[1]
    cut, whole, _ = map(json.loads, service.post("/v1/audits/batch", log).text.splitlines())
    assert (cut["round_id"], "error" in cut) == ("T7-2001", True)
    assert whole["result"]["round_id"] == "T7-2002"


def test_a_gzip_file_that_is_cut_short_is_not_called_whole(tmp_path):
    (tmp_path / "log.gz").write_bytes(packed(LOG.read_bytes())[:-20])
    result = command("audit", "--format", "jsonl", tmp_path / "log.gz")
    assert (result.returncode, "summary" in result.stdout) == (2, False)
    assert "gzip file is damaged or cut short" in result.stderr
