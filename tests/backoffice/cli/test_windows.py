"""The commands use nothing that Windows lacks. They are run here in a Python that lacks it too."""

import os
import select
import subprocess

import pytest

from tests.support.service import COMMAND, EXAMPLES, environment

LIKE_WINDOWS = """
import multiprocessing, os, select, signal, sys

multiprocessing.set_start_method("spawn")
for module, names in {
    os: "fork register_at_fork getuid geteuid getgid getpgid killpg setsid sched_getaffinity "
    "mkfifo chown fchmod fdatasync pread pwrite statvfs sysconf uname nice "
    "O_NOFOLLOW O_DIRECTORY O_NONBLOCK O_CLOEXEC",
    signal: "pthread_sigmask pthread_kill alarm setitimer pause "
    "SIGPIPE SIGHUP SIGQUIT SIGALRM SIGCHLD SIGUSR1 SIGUSR2",
    select: "poll epoll",
}.items():
    for name in names.split():
        vars(module).pop(name, None)
os.supports_dir_fd.clear()
for name in "fcntl grp pwd resource termios gevent gunicorn".split():
    sys.modules[name] = None
for stream in sys.stdout, sys.stderr:
    stream.reconfigure(encoding="cp1252", newline="\\r\\n")
"""
HAND = "ruleset=classic max_payout=1000 dealer_cards=AhKd9c5s3h cards=QsQhQc7c2d ante=10 net=40"


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("windows")
    (folder / "sitecustomize.py").write_text(LIKE_WINDOWS)
    return {
        "PYTHONPATH": str(folder),
        # A file that is opened with no encoding would be in the code page.
        "PYTHONWARNDEFAULTENCODING": "1",
        "PYTHONWARNINGS": "error::EncodingWarning",
    }


def outcome(line, folder, settings, stdout=subprocess.PIPE):
    folder.mkdir(exist_ok=True)
    arguments = [word.replace("EXAMPLES", str(EXAMPLES)) for word in line.split()]
    result = subprocess.run(
        [COMMAND, *arguments],
        cwd=folder,
        env=environment() | settings,
        stdout=stdout,
        stderr=subprocess.PIPE,
        timeout=60,
    )
    written = {path.name: path.read_bytes() for path in folder.rglob("*.*")}
    return result.returncode, result.stdout, result.stderr.decode(), written


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("audit EXAMPLES/month.xlsx --jobs 2 --by dealer --csv out.csv --html out.html", 1),
        ("audit EXAMPLES/log.jsonl EXAMPLES/log.jsonl --jobs 2 --xlsx a.xlsx --statements out", 1),
        ("audit EXAMPLES/month.csv --jobs 2 --round R-26511 --round R-26030 --format html", 1),
        ("settle EXAMPLES/log.jsonl --jobs 1 --lang ru", 0),
        ("profile EXAMPLES/month.csv", 0),
        ("fit EXAMPLES/month.xlsx --jobs 2 --lang ru", 0),
        (f"check {HAND} player=Пётр", 1),
        ("rulesets classic", 0),
        ("audit --журнал", 2),
    ],
)
def test_a_command_gives_the_same_bytes_as_elsewhere(windows, tmp_path, line, status):
    there = outcome(line, tmp_path / "there", windows)
    assert there == outcome(line, tmp_path / "here", {})
    assert there[0] == status


def test_outputs_are_replaced_as_elsewhere(windows, tmp_path):
    outputs = "--jobs 1 --csv a.csv --statements out --replace"
    outcome(f"audit EXAMPLES/log.jsonl {outputs}", tmp_path / "there", windows)
    line = f"audit EXAMPLES/dispute.json {outputs}"
    assert outcome(line, tmp_path / "there", windows) == outcome(line, tmp_path / "here", {})


def test_serve_says_that_it_cannot_run(windows, tmp_path):
    status, _, said, _ = outcome("serve", tmp_path, windows)
    assert (status, "cannot run on Windows" in said) == (2, True)


def test_a_closed_pipe_is_not_a_finding(windows, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert outcome(f"check {HAND}", tmp_path, windows, closed) == (141, None, "", {})


@pytest.mark.skipif(not hasattr(select, "epoll"), reason="Only Linux has such a descriptor.")
def test_nor_is_one_that_is_reported_as_an_invalid_argument(windows, tmp_path):
    with select.epoll() as invalid:  # A write to it fails as one to Windows's closed pipe does.
        assert outcome(f"check {HAND}", tmp_path, windows, invalid) == (141, None, "", {})
