"""Entering a dispute on the page, and reading, ruling on and printing its statement."""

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
    """Returns the text of each printed page."""
    return [sheet.split() for sheet in sheets_of(print_on(page, "A4"))]


def test_a_dispute_is_entered_corrected_and_judged(dispute, page):
    dispute.field("Ruleset").select_option("classic")
    dispute.fill(
        {
            "Maximum payout": "150",
            "Dealer's five cards": "ah jd 9c 5s 3h",
            "Ante": "10",
            "Five cards dealt": "Qs Qh Qc 7c 9c",
        }
    )
    dispute.press("+ Sixth card")
    for used in "Q of spades", "A of hearts", "9 of clubs":
        expect(dispute.button(f"{used}, already in the round")).to_be_visible()
    dispute.press("7 of diamonds", "+ Bet", "+ Insure", "+ Buy a game", "9 of diamonds", "Done")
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
        "1.250,50": "1250.50",
        "1.250.000": "1250000",
        # These mean nothing, so the service gets to refuse them.
        "12,50.00": "12,50.00",
        "1.250.50": "1.250.50",
        "1 2": "1 2",
    }
    dispute.open({"boxes": [{} for _ in sent_for]})
    expect(dispute.notice).to_contain_text("errors are marked")
    for index, typed in enumerate(sent_for):
        dispute.field("Net", index).fill(typed)
    assert [box["recorded"]["net"] for box in dispute.round()["boxes"]] == [*sent_for.values()]


def test_an_amount_that_could_mean_two_things_is_never_guessed(dispute, page):
    dispute.edit(over_insured())
    dispute.show_more()
    amounts = page.locator("[inputmode=decimal]").all()
    assert len(amounts) == 13  # Five of the table, five of the box and three measures.
    for field in amounts:
        field.fill("1.000")
    page.reload()
    dispute.press("Check")
    expect(dispute.errors).to_have_text(13 * [re.compile(r"^This could mean 1000 or 1\.00\. ")])
    expect(dispute.field("Maximum payout")).to_have_value("1.000")

    dispute.edit(over_insured())
    for typed, meanings in {
        "1,250": "1250 or 1.25.",
        "\N{MINUS SIGN}1234.567": "-1234.5670.",
    }.items():
        dispute.fill({"Net": typed})
        dispute.press("Check")
        expect(dispute.errors).to_contain_text(meanings)


def test_every_field_of_a_round_can_be_typed(dispute):
    dispute.show_more()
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
    dispute.field("Ruling").select_option("Forfeit")
    dispute.field("Reason for the ruling").fill("Left")
    box = {"box": 1, "actions": [], "blind": True, "dealer_bonus": "2"}
    assert dispute.round() == {
        "ruleset": {"extends": "classic", "exchange_fees": [1, 2]},
        "ruleset_digest": "sha256:0",
        "labels": {"shift": "007", "dealer": "D-9"},
        "table": {"min_bonus": "1", "max_bonus": "5"},
        "dealer": {"replaced": "2h"},
        "boxes": [box | {"ruling": "forfeit", "reason": "Left"}],
    }
    dispute.press("Remove this house rule")
    dispute.fill({"Name of label": "dealer", "Card given up": ""})  # One name cannot serve twice.
    round = dispute.round()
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
    dispute.key("+ Bet", "+ Exchange", "Move action 2 up", "Insert before action 1")
    dispute.field("Action 1").select_option("Exchange")
    dispute.fill({"Discarded": "4c 2c", "Drawn": "6s Kc"})
    dispute.press("Pick: Discarded", nth=1)
    held = [re.compile(f"^{card}") for card in ("J♠", "10♥", "8♦", "6♠", "K♣")]
    expect(page.locator("#deck-offered button")).to_have_text(held)
    dispute.press("K of clubs", "Done", "Done")
    assert dispute.round()["boxes"][0]["actions"] == [
        {"type": "exchange", "discard": "4c 2c", "draw": "6s Kc"},
        {"type": "exchange", "discard": "Kc"},
        {"type": "bet"},
    ]


def test_the_deck_works_by_keyboard_and_by_thumb_and_keeps_what_was_typed(dispute, page):
    page.set_viewport_size({"width": 320, "height": 568})
    dispute.fill({"Five cards dealt": "3d"})
    cards = dispute.field("Dealer's five cards")
    cards.fill("2c Kx")
    for key in "Tab", "Enter", "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(dispute.deck).to_be_hidden()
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
    expect(dispute.field("Ante")).to_be_focused()
    expect(dispute.field("Ante")).to_have_accessible_description(re.compile("could mean"))
    dispute.press("None")
    expect(dispute.errors).to_have_text([re.compile("could mean")])
    dispute.fill({"Ante": "25"})
    expect(dispute.errors).to_have_count(0)


def test_an_error_goes_when_another_field_mends_it(dispute):
    table = {"max_payout": 2500, "min_ante": 10, "max_ante": 5}
    dispute.open(example("dispute.json") | {"table": table})
    expect(dispute.field("Lowest ante")).to_have_accessible_description(re.compile("above"))
    dispute.fill({"Highest ante": "50"})
    expect(dispute.errors).to_have_count(0)


def test_an_error_goes_when_mended_though_another_box_is_half_entered(dispute):
    round = example("dispute.json")
    round["boxes"][1]["cards"] = "Kd Ad Qc 6s 3d"
    dispute.edit(round)
    expect(dispute.errors).to_contain_text("appears twice")
    dispute.key("+ Add a box")
    dispute.fill({"Dealer's five cards": "Kh Jc 8d 4s 2h"})
    expect(dispute.errors).to_have_count(0)


def test_errors_name_what_is_on_the_page_and_nothing_of_the_api(dispute):
    first, second = example("dispute.json")["boxes"]
    first |= {"cards": "5h 6h 7h 8c 9h Qh", "actions": [{}, {"type": "bett"}]}
    first |= {"recorded": {"net": 1, "payout": 1}, "ruling": "viod"}
    second |= {"ante": "1,2,5", "recorded": {"payout": "-5"}}
    round = over_insured()
    del round["boxes"][0]["actions"]
    for changes, messages in [
        (
            {"boxes": [first, second], "table": {"max_payout": "no limit"}},
            [
                "Give only the five cards dealt. For a card that was bought, press “+ Sixth card”.",
                *2 * ["Choose what the player did."],
                "Give only one of “Net”, “Total return” and “Payout”.",
                "Choose a ruling from the list.",
                "This is not an amount. Type it in digits, as in 1250.50.",
                "Only “Net” can have a minus.",
                "Type an amount, or press “None” if the table has no maximum.",
            ],
        ),
        (
            {"boxes": [], "table": {"max_payout": 9, "min_bonus": 5, "max_bonus": 1}},
            ["Add a box.", "“Lowest bonus” is above “Highest bonus”."],
        ),
        ({}, ["Add what the player did."]),
    ]:
        dispute.open(round | changes)
        expect(dispute.errors).to_have_text(messages)


def test_a_collapsed_box_names_its_measure_and_nothing_that_it_lacks(dispute, page):
    round = over_insured()
    round["boxes"][0] |= {"player": None, "recorded": {"net": None, "total_return": 110}}
    dispute.edit(round)
    dispute.key("+ Add a box")
    expect(page.locator(".preview small").first).to_have_text(
        "ante 10 · Bet · Insure · total return 110"
    )


def test_a_missing_decision_is_marked_among_the_actions(dispute):
    round = over_insured()
    round["boxes"][0]["actions"] = []
    dispute.edit(round)
    expect(dispute.errors).to_contain_text("neither bets nor folds", ignore_case=True)
    parts = dispute.field("Five cards dealt"), dispute.errors, dispute.button("+ Bet")
    heights = [part.bounding_box()["y"] for part in parts]
    assert heights == sorted(heights)


def test_a_name_stays_text(dispute):
    name = "<script>document.title='x'</script><img src=x>"
    round = over_insured() | {"labels": {name: name}}
    round["boxes"][0]["player"] = name
    dispute.open(round)
    expect(dispute.statement).to_contain_text(name)
    expect(dispute.field("Name of label")).to_have_value(name)


def test_each_player_is_printed_a_statement_with_no_other_players_hand(dispute, page):
    round = example("dispute.json")
    mucked = {"ante": 10, "cards": "?? ?? ?? ?? ??", "actions": [{"type": "fold"}]}
    round["boxes"] += [mucked | {"box": 3, "player": "P-2"}, mucked | {"box": 5}]
    dispute.open(round)
    page.evaluate("window.print = () => { document.title = 'printing' }")
    dispute.press("Print")
    readers = ["Player P-1", "Player P-2", "Box 5", "The whole round"]
    expect(page.locator("#readers button")).to_have_text(readers)
    dispute.press("Player P-2")
    expect(page).to_have_title("printing")
    [words] = map(" ".join, printed(page))
    assert "Box 2" in words
    assert "Box 3" in words
    assert not re.search("P-1|Box 1|Box 5", words)

    page.locator("#language").select_option("ru")
    expect(dispute.statement).to_contain_text("Бокс 2")
    expect(dispute.statement).not_to_contain_text("P-1")


def test_a_statement_is_never_asked_for_by_a_box_number_that_two_players_have(dispute, page):
    round = example("dispute.json")
    round["boxes"][1]["box"] = 1
    round["boxes"].append(over_insured()["boxes"][0] | {"player": "P-2", "cards": "Ts Th Tc 7c 4d"})
    dispute.open(round)
    page.evaluate("window.print = () => { document.title = 'printing' }")
    dispute.press("Print")
    expect(page.get_by_text("Two players have the same box number")).to_be_visible()
    expect(dispute.button("Player P-1")).to_be_disabled()
    dispute.press("Player P-2")
    expect(page).to_have_title("printing")
    expect(dispute.statement).not_to_contain_text(re.compile(r"P-1|5\s*♥"))


def test_a_lone_player_is_printed_none_of_the_staffs_notes(dispute, page):
    round = over_insured()
    round["boxes"][0] |= {"ruling": "trim", "reason": "Works with P-9"}
    dispute.open(round)
    expect(dispute.statement).to_contain_text("P-9")
    page.evaluate("window.print = () => { document.title = 'printing' }")
    dispute.press("Print", "Player P-7")
    expect(page).to_have_title("printing")
    expect(dispute.statement).not_to_contain_text("P-9")


def test_the_browsers_own_print_gives_the_statement_alone(dispute, page, service):
    round = example("dispute.json")
    mucked = {"ante": 100000, "cards": "?? ?? ?? ?? ??", "actions": [{"type": "fold"}]}
    round["boxes"] += [mucked | {"box": box, "recorded": {"net": 0}} for box in range(3, 9)]
    round["ruleset"] = {"extends": "classic", "max_boxes": 8}
    dispute.open(round)
    page.evaluate("window.print = () => { document.title = 'printing' }")
    dispute.press("Print", "The whole round")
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
