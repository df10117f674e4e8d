"""Making, changing and withdrawing a ruling on the page."""

import re

from playwright.sync_api import expect

from tests.support.dispute_page import over_insured

pytest_plugins = ["tests.support.browsers"]


def test_an_irregular_round_shows_its_statement_and_a_ruling_closes_it(dispute, page):
    dispute.open(over_insured())
    expect(dispute.verdict).to_contain_text("Irregular")
    expect(dispute.verdict).to_be_in_viewport()
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    dispute.press("Rule on it")
    dispute.rule(r"Trim.*\+40\.00", "Over the limit")
    expect(dispute.verdict).to_contain_text("owes the house 5.00")
    expect(dispute.statement).to_contain_text("Over the limit")
    expect(dispute.button("Rule on it")).to_be_hidden()

    dispute.press("Edit", "Undo", "Check", "Rule on it")
    dispute.rule("Void the round")
    expect(dispute.verdict).to_contain_text("owes the house 45.00")
    assert dispute.round() == over_insured() | {"ruling": "void"}


def test_each_ruling_is_offered_with_what_is_then_due_and_owed(dispute, page):
    """The box staked 65 and got it back. Its bet wins 60, and the insurance that plays is lost."""
    round = over_insured() | {"currency": "EUR"}
    round["dealer"]["cards"] = "Ah Kd 9c 5s 3h"
    round["boxes"][0]["recorded"] = {"total_return": 65}
    dispute.open(round)
    dispute.press("Rule on it")
    box = page.get_by_role("group", name="Box 3")
    expect(box.locator(".fault")).to_contain_text("35.00")
    expect(box.locator(".option")).to_have_text(
        [
            re.compile(r"^Stands: total return due 90\.00.* house owes 25\.00 EUR"),
            re.compile(r"^Trim: total return due 95\.00.* house owes 30\.00 EUR"),
            re.compile(r"^Void: total return due 65\.00.* nothing is owed"),
            re.compile(r"^Forfeit: total return due 0\.00.* player owes 65\.00 EUR"),
        ]
    )


def test_a_round_is_ruled_on_and_settled_before_anything_is_paid(dispute):
    round = over_insured()
    del round["boxes"][0]["recorded"]
    dispute.open(round)
    dispute.press("Rule on it")
    dispute.rule(r"Trim.*\+40\.00")
    expect(dispute.statement).to_contain_text(re.compile(r"Net due\s*\+40\.00"))
    expect(dispute.button("Rule on it")).to_be_hidden()
    expect(dispute.button("Print")).to_be_visible()


def test_a_payout_names_no_debt_that_it_cannot_show(dispute, page):
    """The box lost. Under a void its 65 must come back, though its winnings of 0 are right."""
    round = over_insured() | {"dealer": {"cards": "Ah Ad Ac 5s 3h"}}
    round["boxes"][0]["recorded"] = {"payout": 0}
    dispute.open(round)
    dispute.press("Rule on it")
    box = page.get_by_role("group", name="Box 3")
    expect(box).to_contain_text("A payout does not show what became of the stakes.")
    expect(box).not_to_contain_text(re.compile("owe[sd]"))


def test_a_ruling_is_changed_and_withdrawn_and_its_reason_goes_with_it(dispute, page):
    reason = dispute.field("Reason, for the statement")
    dispute.open(over_insured())
    dispute.press("Rule on it")
    dispute.rule("Void the round", "Never recorded", then="Cancel")
    dispute.press("Rule on it")
    expect(page.locator("#ruling")).to_be_visible()
    expect(reason).to_have_value("")
    dispute.rule("Trim", "Over the limit")

    dispute.press("Change ruling")
    page.get_by_role("radio", name=re.compile(r"^Trim.*\+40\.00.*the ruling now")).check()
    expect(reason).to_have_value("Over the limit")
    dispute.rule(r"Stands.*\+45\.00")
    expect(dispute.verdict).to_contain_text("Nothing is owed")
    assert dispute.round()["boxes"] == [over_insured()["boxes"][0] | {"ruling": "stands"}]

    dispute.press("Change ruling")
    dispute.rule("Void the round", "A card fell")
    expect(dispute.statement).to_contain_text("A card fell")
    dispute.press("Change ruling")
    dispute.rule("Withdraw")
    expect(dispute.verdict).to_contain_text("Nothing is owed")
    dispute.press("Edit")
    dispute.show_more()
    dispute.fill({"Reason for the ruling": "Accepted"})
    dispute.field("Ruling").select_option("None")
    assert dispute.round() == over_insured()


def test_a_misdeal_is_offered_the_rulings_that_close_it(dispute, page):
    """The box was 45 up, and staked 65."""
    options = page.locator("#rulings b")
    round = over_insured()
    round["boxes"][0]["cards"] = "Qs Qh Qc 7c"
    dispute.open(round)
    dispute.press("Rule on it")
    expect(options).to_have_text(
        ["Void: net due 0.00", "Forfeit: net due -65.00", "Void the round"]
    )
    dispute.press("Cancel", "Rule on it")
    dispute.rule("Void:")
    expect(dispute.verdict).to_contain_text("45.00")

    dispute.open(over_insured() | {"dealer": {"cards": "Ah Jd 9c 5s 3h 2h"}})
    dispute.press("Rule on it")
    expect(options).to_have_text(["Void the round"])
