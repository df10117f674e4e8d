"""Entering a dispute on the page, and reading, ruling on and printing its statement."""

import json
import re

from playwright.sync_api import expect

from russian_poker.game.round import ActionType, Ruling
from russian_poker.game.wagers import OPENING_WAGERS
from tests.support.contract import SCHEMAS, resolved
from tests.support.dispute_page import over_insured
from tests.support.paper import print_on, sheets_of
from tests.support.service import example

pytest_plugins = ["tests.support.browsers"]


def printed(page):
    """The words on each sheet."""
    return [sheet.split() for sheet in sheets_of(print_on(page, "A4"))]


def test_a_dispute_is_entered_corrected_and_judged(dispute, page):
    dispute.field("Ruleset").select_option("classic")
    dispute.fill(
        {
            "Maximum payout": "150",
            "Dealer's five cards": "ah jd 9c 5s 3h",
            "Drawn for a bought game": "9♦",
            "Ante": "10",
            "Five cards dealt": "Qs Qh Qc 7c 9c",
        }
    )
    dispute.press("+ Sixth card", "Pick: Card bought")
    for used in "Q of spades", "A of hearts", "9 of diamonds":
        expect(dispute.button(f"{used}, already in the round")).to_be_visible()
    dispute.press("7 of diamonds", "+ Bet", "+ Insure", "+ Buy a game")
    dispute.fill({"Insurance": "70", "Payout": "+210.00"})
    dispute.press("Check")
    expect(dispute.verdict).to_contain_text("Irregular")

    page.go_back()
    cards = dispute.field("Five cards dealt")
    expect(cards).to_have_accessible_description(re.compile("appears twice"))
    cards.fill("Qs Qh Qc 7c 2d")
    expect(dispute.statement).to_have_count(0)
    assert dispute.fits_the_screen()
    cards.press("Enter")
    expect(dispute.verdict).to_contain_text("owes the house 60.00")
    expect(dispute.verdict).to_be_in_viewport()
    assert dispute.fits_the_screen()


def test_amounts_are_read_as_statements_and_phones_write_them(dispute):
    sent_for = {
        "25,000.00": "25000.00",
        "+1,250.50": "+1250.50",
        "1,250,000": "1250000",
        "\N{MINUS SIGN}1\N{NO-BREAK SPACE}250,5": "-1250.5",
        " 12,50 ": "12.50",
        "0,125": "0.125",
        "12,3456": "12.3456",
        "1 250,125": "1250.125",
        # These could mean two things, or nothing, so the service gets to refuse them.
        "1,250": "1,250",
        "1234,567": "1234,567",
        "1.250,50": "1.250,50",
        "12,50.00": "12,50.00",
        "1 2": "1 2",
    }
    for index, typed in enumerate(sent_for):
        dispute.field("Net", index).fill(typed)
        dispute.press("+ Add a box")
    boxes = json.loads(dispute.saved())["boxes"][:-1]
    assert [box["recorded"]["net"] for box in boxes] == [*sent_for.values()]


def test_every_field_of_a_round_can_be_typed(dispute, page):
    for _ in range(3):
        page.get_by_role("button", name="More:").first.click()
    dispute.field("Ruleset").select_option("classic")
    dispute.press("+ House rule", "+ Label")
    dispute.fill(
        {
            "Name of house rule": "exchange_fees",
            "Value of house rule": "[1, 2]",
            "Name of label": "shift",
            "Value of label": "007",
            "Dealer's name": "D-9",
            "Lowest bonus": "1",
            "Highest bonus": "5",
            "Ruleset's digest": "sha256:0",
            "Card given up": "2h",
            "Dealer's bonus": "2",
        }
    )
    dispute.field("Played blind").check()
    dispute.field("Ruling", 1).select_option("Forfeit")
    dispute.field("Reason for the ruling", 1).fill("Left")
    box = {"box": 1, "actions": [], "blind": True, "dealer_bonus": "2"}
    assert json.loads(dispute.saved()) == {
        "ruleset": {"extends": "classic", "exchange_fees": [1, 2]},
        "ruleset_digest": "sha256:0",
        "labels": {"shift": "007", "dealer": "D-9"},
        "table": {"min_bonus": "1", "max_bonus": "5"},
        "dealer": {"replaced": "2h"},
        "boxes": [box | {"ruling": "forfeit", "reason": "Left"}],
    }
    dispute.press("Remove this house rule")
    dispute.fill({"Name of label": "dealer", "Card given up": ""})  # One name cannot serve twice.
    round = json.loads(dispute.saved())
    assert (round["ruleset"], round["labels"]) == ("classic", {"shift": "007", "dealer": "D-9"})
    assert "dealer" not in round


def test_every_wager_action_and_ruling_has_its_place_on_the_form(dispute, page):
    def control(pointer):
        return page.locator(f'.field[data-pointer="/boxes/0/{pointer}"] :is(input, select)')

    def choices(select):
        return set(select.evaluate("(list) => [...list.options].map(({ value }) => value)")) - {""}

    assert [wager.field for wager in OPENING_WAGERS if not control(wager.field).count()] == []
    assert choices(control("ruling")) == {*Ruling}
    dispute.press("+ Fold")
    assert choices(dispute.field("Action 1")) == {*ActionType}
    for action, schema in SCHEMAS["Action"]["discriminator"]["mapping"].items():
        dispute.field("Action 1").select_option(action)
        fields = resolved({"$ref": schema})["properties"].keys() - {"type"}
        assert [field for field in fields if not control(f"actions/0/{field}").count()] == []


def test_actions_are_inserted_and_moved_and_discards_come_from_the_hand(dispute, page):
    dispute.fill({"Five cards dealt": "Js 10♥ 8d 4c 2c"})
    dispute.press("+ Bet", "+ Exchange", "Move action 2 up", "Insert before action 1")
    dispute.field("Action 1").select_option("Exchange")
    dispute.fill({"Discarded": "4c 2c", "Drawn": "6s Kc"})
    dispute.button("Pick: Discarded", 1).click()
    held = [re.compile(f"^{card}") for card in ("J♠", "10♥", "8♦", "6♠", "K♣")]
    expect(page.locator("#deck-offered button")).to_have_text(held)
    dispute.press("K of clubs", "Done")
    assert json.loads(dispute.saved())["boxes"][0]["actions"] == [
        {"type": "exchange", "discard": "4c 2c", "draw": "6s Kc"},
        {"type": "exchange", "discard": "Kc"},
        {"type": "bet"},
    ]


def test_the_deck_works_by_keyboard_and_by_thumb_and_keeps_what_was_typed(dispute, page):
    page.set_viewport_size({"width": 320, "height": 568})
    cards = dispute.field("Dealer's five cards")
    cards.fill("2c Kx")
    for key in "Tab", "Enter", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#deck")).to_be_hidden()
    expect(cards).to_have_value("2c Kx As Ks Kh")

    dispute.press("Pick: Dealer's five cards")
    expect(dispute.button("7 of clubs")).to_be_disabled()
    size = dispute.button("7 of clubs").bounding_box()
    assert min(size["width"], size["height"]) >= 40
    dispute.press("Take back Kx", "7 of clubs")
    expect(cards).to_have_value("2c As Ks Kh 7c")
    assert dispute.fits_the_screen()


def test_an_error_stands_at_its_field_until_it_is_mended(dispute):
    dispute.edit(example("dispute.json"))
    dispute.fill({"Maximum payout": "", "Ante": "1,250"})
    dispute.press("Check")
    expect(dispute.field("Maximum payout")).to_have_accessible_description("This is needed.")
    expect(dispute.field("Maximum payout")).to_be_focused()
    expect(dispute.field("Ante")).to_have_accessible_description(re.compile("comma"))
    dispute.fill({"Maximum payout": "none"})
    expect(dispute.errors).to_have_text([re.compile("comma")])
    dispute.fill({"Ante": "25"})
    expect(dispute.errors).to_have_count(0)


def test_an_error_goes_when_another_field_mends_it(dispute):
    table = {"max_payout": 2500, "min_ante": 10, "max_ante": 5}
    dispute.open(example("dispute.json") | {"table": table})
    expect(dispute.field("Lowest ante")).to_have_accessible_description(re.compile("above"))
    dispute.fill({"Highest ante": "50"})
    expect(dispute.errors).to_have_count(0)


def test_a_missing_decision_is_marked_among_the_actions(dispute):
    round = over_insured()
    round["boxes"][0]["actions"] = []
    dispute.edit(round)
    expect(dispute.errors).to_contain_text("neither bets nor folds", ignore_case=True)
    parts = dispute.field("Five cards dealt"), dispute.errors, dispute.button("+ Bet")
    heights = [part.bounding_box()["y"] for part in parts]
    assert heights == sorted(heights)


def test_an_irregular_round_shows_its_statement_and_a_ruling_closes_it(dispute, page):
    dispute.open(over_insured())
    expect(dispute.verdict).to_contain_text("Irregular")
    expect(dispute.verdict).to_be_in_viewport()
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    dispute.press("Rule on it")
    page.get_by_role("radio", name=re.compile(r"^Trim.*\+40\.00")).check()
    dispute.fill({"Reason, for the statement": "Over the limit"})
    dispute.press("Record the ruling")
    expect(dispute.verdict).to_contain_text("owes the house 5.00")
    expect(dispute.statement).to_contain_text("Over the limit")
    expect(dispute.button("Rule on it")).to_be_hidden()

    dispute.press("Undo", "Check", "Rule on it")
    page.get_by_role("radio", name="Void the round").check()
    dispute.press("Record the ruling")
    expect(dispute.verdict).to_contain_text("owes the house 45.00")
    assert json.loads(dispute.saved()) == over_insured() | {"ruling": "void"}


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


def test_a_round_is_ruled_on_and_settled_before_anything_is_paid(dispute, page):
    round = over_insured()
    del round["boxes"][0]["recorded"]
    dispute.open(round)
    dispute.press("Rule on it")
    page.get_by_role("radio", name=re.compile(r"^Trim.*\+40\.00")).check()
    dispute.press("Record the ruling")
    expect(dispute.statement).to_contain_text(re.compile(r"Net due\s*\+40\.00"))
    expect(dispute.button("Rule on it")).to_be_hidden()
    expect(dispute.button("Print")).to_be_visible()


def test_a_name_stays_text(dispute):
    name = "<script>document.title='x'</script><img src=x>"
    round = over_insured() | {"labels": {name: name}}
    round["boxes"][0]["player"] = name
    dispute.open(round)
    expect(dispute.statement).to_contain_text(name)
    expect(dispute.field("Name of label")).to_have_value(name)


def test_the_browsers_own_print_gives_the_statement_alone(dispute, page, service):
    round = example("dispute.json")
    mucked = {"ante": 100000, "cards": "?? ?? ?? ?? ??", "actions": [{"type": "fold"}]}
    round["boxes"] += [mucked | {"box": box, "recorded": {"net": 0}} for box in range(3, 9)]
    round["ruleset"] = {"extends": "classic", "max_boxes": 8}
    dispute.open(round)
    page.evaluate("window.print = () => { document.title = 'printing' }")
    dispute.press("Print")
    expect(page).to_have_title("printing")
    dispute.press("Edit")
    from_a_phone = printed(page)
    page.set_viewport_size({"width": 1400, "height": 800})
    from_a_desk = printed(page)

    alone = page.context.browser.new_page()
    alone.set_content(service.post("/v1/audits?format=html", round).text)
    sheets = printed(alone)
    alone.close()
    assert len(sheets) > 1
    assert from_a_phone == from_a_desk == sheets
