"""The page with no mouse, and as axe-core judges it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.dispute_page import over_insured
from tests.support.programs import installed
from tests.support.service import example

pytest_plugins = ["tests.support.browsers"]

FOCUSED_NAME = """() => {
  const node = document.activeElement;
  if (node.matches("section, [role=group], div, body")) return "";
  return node.ariaLabel ?? (node.labels?.[0] ?? node).textContent.trim();
}"""
SERIOUS_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""


class Keyboard:
    """Only presses keys, so it reaches nothing that a person with no mouse cannot."""

    def __init__(self, page):
        self._page = page

    def go_to(self, name, key="Tab"):
        passed = []
        while (focused := self._page.evaluate(FOCUSED_NAME)) != name:
            passed.append(focused)
            assert len(passed) < 40, f"{key} passes {passed}, and never comes to {name}"
            self._page.keyboard.press(key)

    def type(self, name, text, key="Tab"):
        self.go_to(name, key)
        self._page.keyboard.type(text)

    def press(self, name, key="Tab"):
        self.go_to(name, key)
        self._page.keyboard.press("Enter")


def test_a_round_is_entered_checked_corrected_and_ruled_on_by_keyboard_alone(dispute, page):
    """Three queens may be insured for 30. With 35, the box is due 45 as placed and 40 trimmed."""
    keys = Keyboard(page)
    expect(dispute.field("Ruleset")).to_contain_text("classic")
    keys.type("Dealer's five cards", "Ah Jd 9c 5s 3h")
    keys.type("Five cards dealt", "Qs Qh Qc 7c 4d")
    keys.type("Ante", "1o")
    keys.type("Player", "P-7")
    keys.press("+ Bet")
    keys.press("+ Insure")
    page.keyboard.type("35")
    keys.type("Net", "45")
    keys.press("More: number, blind, dealer's bonus, ruling")
    page.keyboard.type("3")
    keys.press("+ Mucked fold")
    page.keyboard.type("5")
    keys.type("Ruleset", "c")
    keys.type("Maximum payout", "1000")
    keys.press("Check")

    expect(dispute.field("Ante")).to_be_focused()
    expect(dispute.errors).to_contain_text("not an amount")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("10\n")
    expect(dispute.verdict).to_contain_text("Box 3 needs a ruling")

    keys.press("Edit")
    expect(dispute.field("Insurance")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_be_focused()
    keys.press("Rule on it")
    expect(page.get_by_role("radio", name="No ruling").first).to_be_focused()
    for _ in "Stands", "Trim":
        page.keyboard.press("ArrowDown")
    keys.type("Reason, for the statement", "Over the limit")
    keys.press("Record the ruling")
    expect(dispute.verdict).to_contain_text("P-7 owes the house 5.00")
    expect(dispute.statement).to_contain_text("Over the limit")


def test_more_leads_to_the_box_number_whatever_else_it_reveals(dispute, page):
    round = over_insured()
    round["boxes"][0]["box"] = 99  # So its field is shown already, with an error.
    dispute.open(round)
    expect(dispute.errors).to_have_count(1)
    dispute.key("More: number, blind, dealer's bonus, ruling")
    page.keyboard.type("4")
    assert dispute.round()["boxes"] == [over_insured()["boxes"][0] | {"box": 4}]


def test_the_focus_stays_on_the_form_when_what_had_it_goes(dispute, page):
    focused = page.locator("#round :focus")
    dispute.open(example("dispute.json") | {"labels": {"shift": "night"}})
    expect(dispute.verdict).to_be_visible()
    for name in "Edit", "Remove this label", "Remove this action", "Remove this box":
        dispute.key(name)
        expect(focused).to_have_count(1)


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    """The script of axe-core, at the version that the lock file names."""
    folder = tmp_path_factory.mktemp("axe")
    shutil.copytree(Path(__file__).parent / "axe", folder, dirs_exist_ok=True)
    install = [installed("npm"), "ci", "--ignore-scripts", "--no-audit", "--prefer-offline"]
    subprocess.run(install, cwd=folder, check=True)
    return (folder / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


@pytest.mark.parametrize(("lang", "width"), [("en", 1280), ("ru", 360)])
def test_axe_finds_no_serious_fault_in_any_view(dispute, page, service, axe, lang, width):
    def audit(shown):
        page.locator(shown).first.wait_for()
        assert page.evaluate(SERIOUS_FAULTS) == [], shown

    def audit_dialog(opener):
        page.locator(opener).first.press("Enter")
        audit("dialog[open]")
        page.keyboard.press("Escape")

    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{service.url}/?lang={lang}")
    page.evaluate(f"() => {{ {axe} }}")
    round = over_insured() | {"labels": {"shift": "night"}}
    round["boxes"].append(example("dispute.json")["boxes"][1] | {"cards": "Ac Ad Kc 6s 3d"})

    dispute.open(round | {"table": {}, "shoe": 7})
    page.locator("#round .error").first.wait_for()
    dispute.show_more(re.compile("^(More|Ещё):"))
    page.locator("summary").last.press("Enter")
    audit("#round .error")
    audit_dialog(".pick")

    dispute.open(round)
    audit(".statement")
    audit_dialog("#rule")
    audit_dialog("#print")
    page.go_back()
    page.get_by_role("link").press("Enter")
    audit("#result-content article:not(.statement)")
    page.route("**/v1/audits*", lambda route: route.fulfill(status=401))
    audit_dialog("#example")
