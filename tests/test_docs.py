"""The docs name everything that the service has, and show what it really prints."""

import doctest
import re
import subprocess

import pytest

from tests.support.cases import load_cases, round_of
from tests.support.contract import SCHEMAS
from tests.support.service import COMMAND, ROOT, environment

SERVICE_DOCS = ROOT / "docs" / "service"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A command, which goes on while its lines are indented, and then its output.
CONSOLE_BLOCK = re.compile(r"```console\n\$ (.+?)\n(?! )(.*?)```", re.DOTALL)


def rows_of(page):
    """What the first cell of each table row names."""
    return set(re.findall(r"^\| `(\w+)` \|", (SERVICE_DOCS / page).read_text(), re.MULTILINE))


def test_every_option_code_and_cause_has_its_row():
    assert rows_of("rulesets.md") == SCHEMAS["Options"]["properties"].keys()
    assert rows_of("rules.md") >= set(SCHEMAS["ViolationCode"]["enum"])
    assert rows_of("audits.md") >= set(SCHEMAS["CauseCode"]["enum"])


def test_the_rule_ids_explained_are_those_in_use(service):
    settlements = service.results(
        "/v1/settlements", [round_of(case) for case in load_cases() if "net" in case]
    )
    used = {line["rule"] for each in settlements for box in each["boxes"] for line in box["lines"]}
    section = (SERVICE_DOCS / "rules.md").read_text().split("## Rule ids")[1].split("\n## ")[0]
    assert used == set(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) - {"rule"}


@pytest.mark.parametrize(
    ("command", "output"),
    [shown for page in PAGES for shown in CONSOLE_BLOCK.findall(page.read_text())],
    ids=lambda text: text[:40],
)
def test_a_command_prints_what_the_docs_show(service, command, output):
    command = command.replace("localhost:8000", service.url)
    command = command.replace(".venv/bin/russian-poker", COMMAND)
    result = subprocess.run(
        command, shell=True, cwd=ROOT, env=environment(), capture_output=True, text=True
    )
    assert result.stdout == output


def test_the_python_session_goes_as_shown():
    failed, tried = doctest.testfile(str(SERVICE_DOCS / "python.md"), module_relative=False)
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w ]", "", text.lower()).replace(" ", "-") for text in headings
            ]
