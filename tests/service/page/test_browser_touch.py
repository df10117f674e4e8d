"""The page on a touch screen: few taps, and no tap that does what no one meant."""

import re

from playwright.sync_api import expect

from tests.support.dispute_page import DisputePage, over_insured
from tests.support.service import example

pytest_plugins = ["tests.support.browsers"]


def double_tap(dispute, name, between=lambda: None):
    """As a phone reports it: two single taps on one spot. The machine's speed plays no part."""
    page = dispute.page
    page.evaluate("void Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 0})")
    page.mouse.move(0, 0)
    dispute.button(name).hover()
    for then in between, lambda: None:
        page.mouse.down()
        page.mouse.up()
        then()


def test_at_a_known_table_each_field_leads_to_the_next(dispute, page, service, downloads):
    dispute.field("Ruleset").select_option("classic")
    dispute.press("None", "+ Mucked fold")
    page.keyboard.type("5")
    dispute.press("Check")
    expect(dispute.statement).to_contain_text("-5.00")

    page.evaluate("sessionStorage.clear()")  # As closing the tab does.
    dispute = DisputePage(page, service.url, downloads)
    expect(dispute.button("+ Bet")).to_be_in_viewport()
    dispute.press("Pick: Dealer's five cards")
    dispute.pick("Ah Kd 9c 5s 3h Qs Qh 7c 4d 2d")
    page.keyboard.type("10")
    dispute.press("+ Exchange")
    dispute.pick("4d 2d")
    dispute.press("Done")
    dispute.pick("Qc 8s")
    dispute.press("+ Bet", "+ Mucked fold")
    page.keyboard.type("20")
    dispute.press("Change the sign: Net")
    page.keyboard.type("20")
    exchange = {"type": "exchange", "discard": "4d 2d", "draw": "Qc 8s"}
    played = {"cards": "Qs Qh 7c 4d 2d", "actions": [exchange, {"type": "bet"}]}
    mucked = {"cards": "?? ?? ?? ?? ??", "actions": [{"type": "fold"}], "recorded": {"net": "-20"}}
    assert dispute.round() == {
        "ruleset": "classic",
        "table": {"max_payout": "none"},
        "dealer": {"cards": "Ah Kd 9c 5s 3h"},
        "boxes": [played | {"box": 1, "ante": "10"}, mucked | {"box": 2, "ante": "20"}],
    }
    expect(dispute.field("Ante")).to_be_hidden()
    expect(page.locator("summary").first).to_contain_text("ante 10 · Exchange · Bet")


def test_a_double_tap_counts_once(dispute, page):
    for name in "+ Fold", "+ Buy a game":
        double_tap(dispute, name)
    dispute.press("Done")
    double_tap(dispute, "+ Bet")
    double_tap(dispute, "Remove this action")
    dispute.fill({"Dealer's five cards": "Ah Kd 9c", "Five cards dealt": "Qs Qh Qc"})
    dispute.press("Pick: Dealer's five cards")
    for name in "5 of spades", "3 of hearts":  # The last closes the deck over the form.
        double_tap(dispute, name)
    dispute.press("Pick: Five cards dealt")
    double_tap(dispute, "Not seen (??)")  # This one is there to be repeated.
    box = {"box": 1, "cards": "Qs Qh Qc ?? ??", "actions": [{"type": "buy_game"}, {"type": "bet"}]}
    assert dispute.round() == {"dealer": {"cards": "Ah Kd 9c 5s 3h"}, "boxes": [box]}

    dispute.edit(example("dispute.json"))
    double_tap(dispute, "Check", between=dispute.verdict.wait_for)
    assert page.locator("dialog[open]").count() == 0
    dispute.press("Print")
    expect(page.locator("dialog[open]")).to_have_count(1)


def test_undo_and_redo_go_to_what_they_change_and_name_it(dispute, page):
    dispute.edit(example("dispute.json"))
    net = dispute.field("Net", 1)
    for typed in "", "20", "25":
        net.fill(typed)
        net.press("Tab")
    dispute.press("Check")
    expect(dispute.verdict).to_be_visible()
    expect(dispute.button("Undo")).to_be_hidden()
    dispute.press("Edit")
    for press, says in [
        ("Undo", "“Net” was 25, and is now 20."),
        ("Undo", "“Net” was 20, and is now empty."),
        ("Redo", "“Net” is 20 again."),
    ]:
        page.evaluate("scrollTo(0, 0)")
        dispute.press(press)
        expect(dispute.notice).to_have_text(says)
        expect(net).to_be_in_viewport()


def test_edit_goes_to_the_fault_and_it_stays_marked_while_other_things_change(dispute, page):
    round = example("dispute.json")
    round["boxes"][1] = over_insured()["boxes"][0] | {"cards": "Ts Th Tc 7c 4d"}
    insurance = page.get_by_label("Box 3").get_by_label("Insurance", exact=True)
    dispute.edit(round)
    expect(insurance).to_be_focused()
    expect(insurance).to_be_in_viewport()

    dispute.press("Remove this box")
    expect(insurance).to_have_accessible_description(re.compile("35.00"))
    with page.expect_response("**/v1/audits*") as asked_again:
        dispute.key("+ Add a box")
    assert asked_again.value.status == 422  # It stops at the new box, and says nothing of the old.
    dispute.key("Undo", "Redo")
    expect(insurance).to_have_accessible_description(re.compile("35.00"))
    expect(insurance).to_be_visible()


def test_values_stay_with_the_type_of_action_that_they_were_entered_for(dispute):
    round = over_insured()
    round["boxes"][0]["actions"] = [{"type": "insur", "amount": 35}]
    dispute.open(round)
    action = dispute.field("Action 1")
    action.select_option("Insure")
    expect(dispute.field("Insurance")).to_have_value("35")
    action.select_option("Bet")
    expect(dispute.notice).to_contain_text("“Insure” is set aside")
    expect(dispute.field("Amount bet")).to_have_value("")
    for name in "Sixth card", "Insure":
        action.select_option(name)
    assert dispute.round()["boxes"][0]["actions"] == [{"type": "insure", "amount": 35}]
