"""Which table a round is checked at: the supervisor's own, or that of a file."""

from playwright.sync_api import expect

from tests.support.dispute_page import DisputePage, over_insured

pytest_plugins = ["tests.support.browsers"]

OWN = {"ruleset": "alternate", "table": {"max_payout": "700"}}
EMPTY = {"boxes": [{"box": 1, "actions": []}]}


def sit_at_own_table(dispute):
    dispute.field("Ruleset").select_option("alternate")
    dispute.fill({"Maximum payout": "700", "Player": "P-9"})


def test_new_returns_to_ones_own_table_after_an_example_or_a_file(dispute, page):
    sit_at_own_table(dispute)
    dispute.press("Example", "Edit", "Check", "Edit")
    dispute.edit(over_insured())
    dispute.fill({"Maximum payout": "900"})
    page.reload()
    dispute.press("New")
    assert dispute.round() == OWN | EMPTY

    dispute.press("Undo")  # The file's round is back, and is still a file's.
    expect(dispute.field("Maximum payout")).to_have_value("900")
    dispute.press("New")
    assert dispute.round() == OWN | EMPTY


def test_only_ones_own_table_is_remembered(dispute, page, service, downloads):
    sit_at_own_table(dispute)
    dispute.press("+ Mucked fold")
    dispute.fill({"Ante": "5"})
    dispute.press("Check", "Example")
    expect(dispute.verdict).to_contain_text("200.00")
    dispute.press("Edit", "Check")
    expect(dispute.verdict).to_be_visible()
    page.evaluate("sessionStorage.clear()")  # As closing the tab does.
    assert DisputePage(page, service.url, downloads).round() == OWN | EMPTY


def test_the_table_in_use_is_in_sight_beside_check(dispute, page):
    page.set_viewport_size({"width": 360, "height": 640})
    line = page.locator("#table-in-use")
    expect(line).to_have_text("Your table: ruleset not chosen · maximum payout not given")
    sit_at_own_table(dispute)
    expect(line).to_have_text("Your table: alternate · maximum payout 700")
    dispute.press("Example", "Edit")
    expect(line).to_be_in_viewport(ratio=1)
    expect(dispute.button("Check")).to_have_accessible_description(
        "The file's table: classic · maximum payout 2500 · EUR"
    )


def test_a_ruleset_from_the_list_replaces_a_files_house_rules(dispute, page):
    rules = {"extends": "classic", "name": "riga", "ante_on_win": "paid", "max_boxes": 8}
    dispute.edit(over_insured() | {"ruleset": rules})
    expect(page.locator("#table-in-use")).to_contain_text("classic + 2 house rules")
    expect(dispute.field("Ruleset")).to_have_value("classic + 2 house rules")
    dispute.field("Ruleset").select_option("classic")
    expect(dispute.notice).to_contain_text("house rules are removed")
    assert dispute.round() == over_insured()


def test_damaged_storage_gives_an_empty_round(dispute, page):
    for damaged in "{", "null", "[1]", '{"round": null, "past": [null], "future": 5}':
        page.evaluate(
            """(text) => {
              localStorage.setItem("russian-poker table", text);
              sessionStorage.setItem("russian-poker draft", text);
            }""",
            damaged,
        )
        page.reload()
        assert dispute.round() == EMPTY
        expect(dispute.button("Undo")).to_be_disabled()
