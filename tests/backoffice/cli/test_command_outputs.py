"""An audit's outputs destroy nothing unasked, and a stopped run leaves each one old or new."""

import json
import shutil
import signal
from itertools import count

import pytest

from tests.support.logs import queens, run
from tests.support.service import command
from tests.support.shell import LOG, shell

FILES = ["--csv", "--html", "--xlsx"]
OUTPUTS = [*FILES, "--statements"]
OLD = [queens(50), queens(50, "OLD", {"player": "P-8"})]
NEW = [queens(40), queens(40, "NEW", {"player": "P-9"})]

# Has the command signal itself just before its Nth change to a file in the folder.
STOPPER = """
import os, sys

left, number = map(int, os.environ["STOP_AT"].split())

def stop(event, arguments):
    global left
    changes = event in ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "ctypes.dlsym")
    if changes or (event == "open" and ".russian-poker-" in str(arguments[0])):
        left -= 1
        if left in (0, -1):  # People press Ctrl-C twice.
            os.kill(os.getpid(), number)

sys.dont_write_bytecode = True
sys.addaudithook(stop)
"""
WITHOUT_EXCHANGE = """
import russian_poker_backoffice.cli.atomic
russian_poker_backoffice.cli.atomic._RENAME_EXCHANGE = -1  # So the system refuses the call.
"""
WITHOUT_LINKS = """
import os

def link(*_):
    raise PermissionError  # As on a memory stick.

os.link = link
"""


def files_in(folder):
    paths = sorted(folder.rglob("*"))
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in paths}


def save(path, rounds):
    path.write_text("".join(f"{json.dumps(round)}\n" for round in rounds))


@pytest.mark.parametrize("option", OUTPUTS)
def test_an_earlier_output_gives_way_only_to_replace(tmp_path, option):
    out, fresh = tmp_path / "a" / "out", tmp_path / "b" / "out"
    for path, rounds in (out, OLD), (fresh, NEW):
        path.parent.mkdir()
        run("audit", rounds, option, path)
    earlier = files_in(out.parent)
    refused = run("audit", NEW, option, out)
    assert (refused.returncode, refused.stdout, files_in(out.parent)) == (2, "", earlier)
    assert "add --replace" in refused.stderr
    out.chmod(0o700)
    assert run("audit", NEW, option, out, "--replace").returncode == 1
    assert files_in(out.parent) == files_in(fresh.parent) != earlier
    assert out.stat().st_mode & 0o777 == 0o700


def test_an_empty_file_or_a_pipe_needs_no_replace(tmp_path):
    (tmp_path / "out").touch()
    result = command("audit", LOG, "--html", tmp_path / "out", "--csv", "/dev/stderr")
    assert ",T7-2006," in result.stderr
    assert b"T7-2006" in (tmp_path / "out").read_bytes()


def test_a_file_that_is_filled_during_the_audit_is_kept(tmp_path):
    # The log is larger than a pipe, so the notes are written after the audit has begun to read.
    logs = "for _ in $(seq 20); do cat LOG; done"
    result = shell(f"({logs}; echo notes > out) | russian-poker audit - --csv out", tmp_path)
    assert (result.returncode, files_in(tmp_path)) == (2, {"out": b"notes\n"})


@pytest.mark.parametrize(
    "line",
    [
        *(f"log {option} log" for option in FILES),
        "log --csv symlink",
        "log --csv hardlink",
        "- --csv log < log",
        "log --profile profile --csv profile",
        "log --csv rules/ours.toml",
        "folder/001_box1.html --statements folder",
    ],
)
def test_an_input_is_never_replaced(tmp_path, line):
    save(tmp_path / "log", OLD)
    shell("ln -s log symlink; ln log hardlink; mkdir rules folder", tmp_path)
    shutil.copy(tmp_path / "log", tmp_path / "folder/001_box1.html")
    (tmp_path / "profile").write_text('by = ["dealer"]')
    (tmp_path / "rules/ours.toml").write_text('extends = "classic"')
    before = files_in(tmp_path)
    line = f"russian-poker audit --replace {line}"
    result = shell(line, tmp_path, RUSSIAN_POKER_RULESETS="rules")
    assert (result.returncode, result.stdout, files_in(tmp_path)) == (2, b"", before)
    assert b"is an input" in result.stderr


@pytest.mark.parametrize("option", FILES)
@pytest.mark.parametrize("line", ["{} *.log --replace", "LOG --replace {} *.log", "{} *.log"])
def test_the_first_log_of_a_pattern_is_not_taken_for_the_output(tmp_path, option, line):
    save(tmp_path / "a.log", OLD)
    save(tmp_path / "b.log", NEW)
    before = files_in(tmp_path)
    result = shell(f"russian-poker audit {line.format(option)}", tmp_path)
    assert (result.returncode, result.stdout, files_in(tmp_path)) == (2, b"", before)
    assert f"a.log may be a log, since another follows it, and {option}".encode() in result.stderr


def test_an_output_may_come_before_the_log_if_it_is_new_or_no_pattern_could_give_it(tmp_path):
    for options in "--csv out", "--csv out --replace", "--replace --csv=out":
        assert shell(f"russian-poker audit {options} LOG", tmp_path).returncode == 1


@pytest.mark.parametrize("option", OUTPUTS)
@pytest.mark.parametrize(
    "failing",
    [
        "russian-poker audit mistyped.jsonl",
        "russian-poker audit LOG mistyped.jsonl",
        "(head -1 LOG; echo {}; echo {}) | russian-poker audit -",
        "ulimit -f 1; russian-poker audit LOG",
    ],
)
def test_an_earlier_output_is_replaced_only_by_a_whole_one(tmp_path, option, failing):
    run("audit", OLD, option, tmp_path / "out")
    earlier = files_in(tmp_path)
    assert shell(f"{failing} {option} out --replace", tmp_path).returncode == 2
    assert files_in(tmp_path) == earlier


@pytest.mark.parametrize("cwd", [".", "out"])
def test_hidden_files_neither_fill_a_folder_nor_leave_it(tmp_path, cwd):
    (tmp_path / "out/.notes").mkdir(parents=True)
    for name in "desktop.ini", "Thumbs.db", ".notes/001_box1.html":
        (tmp_path / "out" / name).write_text(name)
    hidden = files_in(tmp_path / "out")
    for rounds, options in (OLD, ""), (NEW, "--replace"):
        save(tmp_path / "log", rounds)
        audit = f"russian-poker audit {tmp_path}/log --statements {tmp_path}/out {options}"
        assert shell(f'{audit}; test -n "$(ls)"', tmp_path / cwd).returncode == 0
    after = files_in(tmp_path / "out")
    assert hidden.items() <= after.items()
    assert after.keys() - hidden.keys() == {"001_P-7_letter.html", "002_P-9_letter.html"}


@pytest.mark.parametrize("name", ["002_mine.html", "001_P-7_X1_box1 (paid).html", "003_box1.html/"])
def test_any_other_file_in_the_folder_stops_even_replace(tmp_path, name):
    run("audit", OLD, "--statements", tmp_path)
    (tmp_path / name).mkdir() if name.endswith("/") else (tmp_path / name).touch()
    before = files_in(tmp_path)
    result = run("audit", NEW, "--statements", tmp_path, "--replace")
    assert (result.returncode, result.stdout, files_in(tmp_path)) == (2, "", before)
    assert name.rstrip("/") in result.stderr


def test_no_other_output_goes_among_the_statements(tmp_path):
    result = run("audit", NEW, "--statements", tmp_path, "--html", tmp_path / "a.html")
    assert (result.returncode, files_in(tmp_path)) == (2, {})


@pytest.fixture
def stopped(tmp_path):
    """Gives a function that replaces an audit's outputs, and is signalled at the given step."""
    work, earlier = tmp_path / "work", tmp_path / "earlier"
    earlier.mkdir()
    run("audit", OLD, "--csv", earlier / "out.csv", "--statements", earlier / "out")
    (earlier / "out/.notes").write_text("mine")
    save(tmp_path / "log", NEW)

    def audit(step, number, cwd=".", system="", wrapper=""):
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(earlier, work)
        (tmp_path / "sitecustomize.py").write_text(system + STOPPER)
        outputs = f"--csv {work}/out.csv --statements {work}/out --replace"
        line = f"exec {wrapper} russian-poker audit {tmp_path}/log {outputs}"
        result = shell(line, work / cwd, PYTHONPATH=tmp_path, STOP_AT=f"{step} {number}")
        files = files_in(work)
        drafts = [name for name in files if ".russian-poker-" in name]
        kept = {name: files[name] for name in files if name not in drafts}
        return result.returncode, kept.pop("out.csv"), kept, drafts

    return audit


@pytest.mark.parametrize(
    ("ending", "cwd", "system"),
    [
        pytest.param(signal.SIGKILL, ".", "", id="killed"),
        pytest.param(signal.SIGHUP, ".", WITHOUT_EXCHANGE, id="where folders cannot be exchanged"),
        pytest.param(signal.SIGINT, "out", "", id="file by file"),
    ],
)
def test_a_run_that_is_stopped_at_any_step_leaves_each_output_old_or_new(
    stopped, ending, cwd, system
):
    tables, folders = [], []
    for step in count(1):
        status, table, folder, drafts = stopped(step, ending, cwd, system)
        tables.append(table)
        folders.append(folder)
        if ending != signal.SIGKILL:
            assert (status in (1, 128 + ending), drafts) == (True, []), step
        if status == 1:
            break
    for states in tables, folders:
        old, *_, new = states
        assert ("OLD" in str(old), "NEW" in str(new)) == (True, True)
        assert [state for state in states if state not in (old, new)] == []


def test_a_folder_that_cannot_be_swapped_whole_still_gets_its_statements(stopped):
    assert stopped(-1, 0, system=WITHOUT_LINKS) == stopped(-1, 0)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT", "SIGUSR1", "SIGXCPU", "SIGRTMAX"])
def test_no_signal_that_can_be_caught_leaves_a_draft(stopped, name):
    status, _, _, drafts = stopped(5, number := getattr(signal, name))
    assert (status, drafts) == (128 + number, [])


def test_a_hang_up_under_nohup_stops_nothing(stopped):
    assert stopped(5, signal.SIGHUP, wrapper="nohup")[0] == 1
