"""`build` follows every file of the service, and nothing else."""

import runpy
import shutil

import pytest

from tests.support.build import PACKAGE, build_by_shell


@pytest.fixture
def package(tmp_path):
    """A copy of the service as a wheel installs it, in a hidden folder as `.venv` is."""
    copy = tmp_path / ".venv" / PACKAGE.name
    return shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", ".*", "*~"))


def build_of(package):
    return runpy.run_path(package / "version.py")["build_digest"]()


def write(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("# More.\n")


def test_the_service_gives_the_build_that_standard_tools_do(service):
    build = build_by_shell()
    assert service.get("/healthz").json["build"] == build
    assert service.count("build_info", build=build) == 1


def test_editing_any_file_of_the_service_changes_it(package):
    files = [path for path in package.rglob("*") if path.is_file()]
    assert {".py", ".toml", ".mo", ".js", ".html", ".yaml"} <= {path.suffix for path in files}
    builds = {build_of(package)}
    for path in files:
        path.write_bytes(path.read_bytes() + b"\n")
        builds.add(build_of(package))
    assert len(builds) == len(files) + 1


def test_adding_renaming_or_removing_a_file_changes_it(package):
    before = build_of(package)
    write(package / "game" / "a new file.so")
    added = build_of(package)
    assert added == build_by_shell(package)
    renamed = (package / "game" / "a new file.so").rename(package / "game" / "other.so")
    assert len({before, added, build_of(package)}) == 3
    renamed.unlink()
    assert build_of(package) == before


@pytest.mark.parametrize(
    "name",
    [
        "game/__pycache__/cards.cpython-313.pyc",
        "web/static/.DS_Store",
        ".mypy_cache/engine.json",
        "engine.py~",
        "../russian_poker_backoffice/audit/command.py",
    ],
)
def test_stray_files_and_the_back_office_leave_it_as_it_was(package, name):
    write(package / name)
    assert build_of(package) == build_by_shell(package) == build_by_shell()
