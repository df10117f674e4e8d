"""Making, changing and withdrawing a ruling on the page."""

import re

from playwright.sync_api import expect

from tests.support.dispute_page import DisputePage, over_insured
from tests.support.service import serving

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
            "No ruling",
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
    expect(dispute.choose("Void the round")).to_have_value("")
    dispute.choose("No ruling", nth=1)
    dispute.rule("Trim", "Over the limit")

    dispute.press("Change ruling")
    in_force = page.get_by_role("radio", name=re.compile(r"^Trim.*\+40\.00.*the ruling now"))
    expect(in_force).to_be_checked()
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
        [
            "No ruling",
            "Void: net due 0.00",
            "Forfeit: net due -65.00",
            "No ruling",
            "Void the round",
        ]
    )
    dispute.press("Cancel", "Rule on it")
    dispute.rule("Void:")
    expect(dispute.verdict).to_contain_text("45.00")

    dispute.open(over_insured() | {"dealer": {"cards": "Ah Jd 9c 5s 3h 2h"}})
    dispute.press("Rule on it")
    expect(options).to_have_text(["No ruling", "Void the round"])


def two_irregular_boxes():
    """Three tens play as three queens do, so each box is due 45 as placed and 40 trimmed."""
    round = over_insured()
    round["boxes"].append(
        round["boxes"][0] | {"box": 4, "player": "P-8", "cards": "Ts Th Tc 7d 4c"}
    )
    return round


def test_each_box_takes_its_own_ruling_and_reason_in_one_step(dispute):
    round = two_irregular_boxes()
    dispute.open(round)
    dispute.press("Rule on it")
    expect(dispute.button("Record the ruling")).to_be_disabled()
    dispute.choose("Trim", "Was warned")
    dispute.choose("Stands", "Was not told", nth=1)
    dispute.press("Record the ruling")
    expect(dispute.verdict).to_have_text("Ruled on. P-7 owes the house 5.00.")
    assert dispute.round()["boxes"] == [
        round["boxes"][0] | {"ruling": "trim", "reason": "Was warned"},
        round["boxes"][1] | {"ruling": "stands", "reason": "Was not told"},
    ]
    dispute.press("Edit", "Undo")
    assert dispute.round() == round


def test_a_void_round_is_seen_to_set_the_boxes_choices_aside(dispute, page):
    dispute.open(two_irregular_boxes())
    dispute.press("Rule on it")
    dispute.choose("Trim")
    dispute.choose("Void the round")
    expect(page.get_by_role("radio", name="Trim").first).to_be_disabled()
    dispute.press("Record the ruling")
    expect(dispute.verdict).to_contain_text("The round is void")
    assert dispute.round() == two_irregular_boxes() | {"ruling": "void"}


def test_a_check_counts_once_however_often_the_page_asks(page, downloads):
    def counts():
        rounds = [each for each in service.samples() if each.name.endswith("_rounds_total")]
        return {each.labels["result"]: each.value for each in rounds if each.value}

    with serving() as service:
        dispute = DisputePage(page, service.url, downloads)
        dispute.open(over_insured())
        dispute.press("Rule on it")
        dispute.rule("Trim")
        dispute.press("Change ruling", "Cancel")
        page.locator("#language").select_option("ru")
        expect(dispute.verdict).to_contain_text("5,00")
        page.locator("#language").select_option("en")
        dispute.press("Edit")
        dispute.fill({"Net": ""})
        dispute.press("Check", "Edit")
        dispute.fill({"Five cards dealt": "Qs Qh Qc 7c"})
        dispute.press("Check")
        expect(dispute.button("Rule on it")).to_be_visible()
        assert counts() == {"irregular": 1, "mispaid": 1, "settled": 1, "refused": 1}
        assert service.count("violations_total") == 1
