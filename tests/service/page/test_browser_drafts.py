"""The page loses nothing: to a file, to a slip of the thumb, or to the network."""

import json
import re

from playwright.sync_api import expect

from tests.support.dispute_page import DisputePage, over_insured
from tests.support.service import EXAMPLES, eventually, example, serving

pytest_plugins = ["tests.support.browsers"]

AUDITS = "**/v1/audits*"
# Padded and empty text, and numbers that a float would respell or round.
PADDED = """{"round_id": "T7-1   ", "ruleset": " Classic", "currency": "", "labels": {"a/b": 1.0},
"table": {"max_payout": 999999999999999.99, "min_ante": null},
"dealer": {"cards": ["2c", "2d", "9h", "6s", "3c"]},
"boxes": [{"box": 1.0, "player": "Пётр ", "ante": 1e1, "blind": false, "cards": "QsQhQc7c4d",
           "actions": [{"type": "BET"}], "recorded": {"net": 60}}]}"""


def as_written(text):
    return json.loads(text, parse_float=lambda digits: ("number", digits))


def test_open_asks_for_a_file_and_checks_it(dispute, page):
    with page.expect_file_chooser() as chooser:
        dispute.press("Open")
    chooser.value.set_files(EXAMPLES / "dispute.json")
    expect(dispute.verdict).to_contain_text("The house owes 200.00 EUR to P-1")


def test_a_file_is_checked_and_saved_exactly_as_it_came(dispute, page, service):
    page.evaluate("delete JSON.rawJSON")
    digest = service.audit(PADDED).json["round_digest"]
    for encoding in "utf-8", "utf-8-sig", "utf-16-le", "utf-16-be":
        mark = "\N{BYTE ORDER MARK}" if "16" in encoding else ""
        dispute.edit((mark + PADDED).encode(encoding))
        expect(page.get_by_text('The file has "Пётр "')).to_be_visible()
        dispute.fill({"Net": "61"})
        dispute.press("Check")
        expect(dispute.statement).to_contain_text(digest)
        assert as_written(dispute.saved()) == as_written(PADDED.replace("60", '"61"'))
        dispute.press("New")


def test_a_file_that_is_no_round_leaves_the_form_alone(dispute, service):
    routes = "settlements", "audits", "rounds/next"
    answers = [service.post(f"/v1/{route}", example("dispute.json")).body for route in routes]
    dispute.fill({"Ante": "10"})
    before = dispute.saved()
    for content, why in [
        ('{"name": "a package"}', "not one round"),
        ("ante,10\n" * 10_000, "cannot open a spreadsheet"),
        ('{"ante" 10}', "not JSON"),
        ((EXAMPLES / "month.xlsx").read_bytes(), "cannot open a spreadsheet"),
        ('{"boxes": []}\n' * 5000, "too large to be one round"),
        ([example("dispute.json")], "not one round"),
        ('{"boxes": [], "boxes": []}', "repeated"),
        (PADDED.encode("cp1251"), "UTF-8"),
        *[(answer, "the service's answer") for answer in answers],
    ]:
        dispute.open(content)
        expect(dispute.notice).to_have_text(re.compile(f"r.json was not opened.*{why}"))
    assert dispute.saved() == before


def test_all_that_a_file_holds_is_on_screen_and_can_be_mended(dispute, page):
    round = example("dispute.json") | {"ruleset_digest": "sha256:" + "0" * 64, "shoe": [7]}
    round["dealer"]["replaced"] = "Kd"
    first, second = round["boxes"]
    first["blind"] = "yes"
    second["plyer"] = second.pop("player")
    round["boxes"].append(5)
    dispute.open(round)
    expect(dispute.errors).to_have_count(4)
    for label in "Table's name", "Dealer's name", "Ruleset's digest", "Card given up":
        expect(dispute.field(label)).to_be_visible()
    for index, value in enumerate(["yes", "P-2", "5", "[7]"]):
        expect(dispute.field("Value of field from the file", index)).to_have_value(value)

    dispute.field("Name of field from the file", 1).fill("player")
    dispute.press(*3 * ["Remove this field from the file"])
    dispute.fill({"Ruleset's digest": "", "Card given up": ""})
    dispute.press("Check")
    expect(dispute.verdict).to_contain_text("The house owes 200.00 EUR to P-1")
    assert dispute.round() == example("dispute.json")


def test_whatever_replaces_typing_can_be_undone(dispute):
    dispute.field("Player").press_sequentially("P-9")
    dispute.fill({"Ante": "10"})
    typed = dispute.saved()
    for replace in [
        lambda: dispute.press("New"),
        lambda: dispute.press("Example", "Edit"),
        lambda: dispute.edit(PADDED),
        lambda: dispute.press("Remove this box"),
    ]:
        replace()
        assert dispute.saved() != typed
        dispute.press("Undo")
        assert dispute.saved() == typed
    dispute.press("Undo", "Undo")
    expect(dispute.field("Player")).to_have_value("")
    expect(dispute.button("Undo")).to_be_disabled()
    dispute.press("Redo")
    expect(dispute.field("Player")).to_have_value("P-9")


def test_null_among_a_files_boxes_or_actions_can_be_removed(dispute):
    round = example("dispute.json")
    round["boxes"][0]["actions"].insert(0, None)
    round["boxes"].insert(1, None)
    dispute.open(round)
    expect(dispute.errors).to_have_text(2 * ["This cannot be read. Remove it."])
    dispute.press(*2 * ["Remove this field from the file"])
    assert dispute.round() == example("dispute.json")


def test_a_renamed_label_is_saved_and_marked_under_the_name_on_screen(dispute, page):
    labels = {"pit": "A", "shift": "night"}
    dispute.edit(example("dispute.json") | {"labels": labels})
    name = dispute.field("Name of label", 1)
    name.clear()
    name.press_sequentially("pit")
    assert dispute.round()["labels"] == labels
    expect(name).to_have_value("shift")
    expect(dispute.notice).to_have_text("There is already a “pit” here.")

    name.fill("crew")
    expect(page.locator('[data-pointer="/labels/crew"]')).to_have_count(1)


def test_a_saved_file_is_not_kept_in_memory(dispute, page):
    page.evaluate("void (URL.revokeObjectURL = (url) => (document.title = url))")
    dispute.saved()
    expect(page).to_have_title(re.compile("^blob:"))


def test_the_round_and_its_history_outlive_a_reload_and_back(dispute, page, service):
    dispute.edit(PADDED)
    dispute.fill({"Ante": "12"})
    page.reload()
    expect(dispute.field("Ante")).to_have_value("12")
    page.goto(f"{service.url}/static/dispute/page.css")
    page.go_back()
    dispute.press("Undo")
    assert as_written(dispute.saved()) == as_written(PADDED)


def test_a_failure_of_the_network_is_explained_and_can_be_retried(dispute, page):
    problem = {
        "content_type": "application/problem+json",
        "body": '{"detail": "The service failed."}',
    }
    dispute.press("Example", "Edit")
    for failure, says in [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "status 502"),
        (lambda route: route.fulfill(status=200, body="<h1>Wi-Fi login</h1>"), "status 200"),
        (lambda route: route.fulfill(status=500, **problem), "The service failed."),
    ]:
        page.route(AUDITS, failure)
        dispute.press("Check")
        expect(dispute.notice).to_contain_text(says)
        expect(dispute.notice).to_be_in_viewport()
        page.unroute(AUDITS)
    dispute.press("Try again")
    expect(dispute.verdict).to_be_visible()


def test_a_check_shows_that_it_runs_and_its_late_answer_is_dropped(dispute, page):
    dispute.press("Example", "Edit")
    held = []
    page.route(AUDITS, lambda route: held.append(route), times=1)
    dispute.press("Check")
    waiting = page.get_by_text("Asking the service")
    expect(waiting).to_be_in_viewport()
    dispute.fill({"Net": "525"})
    eventually(lambda: page.wait_for_timeout(20) or held)
    held[0].continue_()
    expect(waiting).to_be_hidden()
    expect(dispute.statement).to_have_count(0)


def test_a_check_that_is_never_answered_is_given_up(dispute, page):
    dispute.press("Example", "Edit")
    page.route(AUDITS, lambda route: None)
    page.evaluate("void (AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 100))")
    dispute.press("Check")
    expect(dispute.notice).to_contain_text("took too long")


def test_the_rulesets_are_fetched_again_after_a_failure(page, service, downloads):
    page.route("**/v1/rulesets", lambda route: route.abort(), times=1)
    dispute = DisputePage(page, service.url, downloads)
    dispute.fill({"Ante": "10"})
    dispute.press("Try again")
    assert dispute.field("Ruleset").select_option("alternate") == ["alternate"]


def test_it_asks_for_a_key_until_it_has_the_right_one(page, downloads):
    with serving(API_KEYS="open-sesame") as service:
        dispute = DisputePage(page, service.url, downloads)
        dispute.press("Cancel")
        expect(dispute.notice).to_contain_text("needs an API key")
        dispute.press("Example")
        dispute.fill({"API key": "wrong"})
        dispute.press("Use this key")
        expect(page.get_by_text("That key was not accepted.")).to_be_in_viewport()
        dispute.fill({"API key": "open-sesame"})
        dispute.field("API key").press("Enter")
        dispute.press("Edit")
        dispute.field("Ruleset").select_option("alternate")
        page.get_by_role("link", name="Rules sheet").click()
        expect(page.locator("#result-content h1")).to_contain_text("alternate")


def test_rules_that_are_not_approved_are_marked_and_can_be_replaced(page, downloads, tmp_path):
    (clients := tmp_path / "clients.toml").write_text(
        '[riga]\nkeys = ["k"]\nrulesets = ["classic"]'
    )
    with serving(CLIENTS_FILE=clients) as service:
        dispute = DisputePage(page, service.url, downloads)
        dispute.fill({"API key": "k"})
        dispute.press("Use this key")
        ruleset = dispute.field("Ruleset")
        expect(ruleset).to_contain_text("classic")
        expect(ruleset).not_to_contain_text("alternate")
        dispute.open(over_insured() | {"ruleset": {"extends": "classic", "ante_on_win": "paid"}})
        expect(ruleset).to_have_accessible_description(re.compile("not approved for this key"))
        assert dispute.fits_the_screen()
        ruleset.select_option("classic")
        dispute.press("Check")
        expect(dispute.verdict).to_contain_text("Box 3 needs a ruling")
