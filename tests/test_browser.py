"""The pages, in real browsers."""

import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.dealing import random_round, random_ruleset
from tests.support.service import example, serving

pytest_plugins = ["tests.support.browsers"]


def verdict(page):
    return page.frame_locator("iframe").locator("#verdict")


def field(page, name):
    return page.get_by_role("textbox", name=re.compile(f"^{name}"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_file(page, text):
    page.locator("#file").set_input_files(
        {"name": "r.json", "mimeType": "application/json", "buffer": text.encode()}
    )


def test_a_dispute_is_entered_corrected_and_judged(page, service):
    page.goto(service.url)
    page.get_by_label("Ruleset").select_option("classic")
    field(page, "Maximum payout").fill("150")
    field(page, "Dealer's five cards").fill("ah jd 9c 5s 3h")
    field(page, "Cards drawn").fill("9♦")
    field(page, "Ante").fill("10")
    field(page, "Five cards dealt").fill("Qs Qh Qc 7c 9c")
    press(page, "+ Sixth card")
    press(page, "Pick from the deck: Card")
    for used in "Q of spades", "A of hearts", "9 of diamonds":
        expect(page.get_by_role("button", name=used)).to_be_disabled()
    press(page, "7 of diamonds")
    press(page, "+ Bet")
    press(page, "+ Insure")
    field(page, "Insurance").fill("70")
    press(page, "+ Buy a game")
    page.get_by_label("Counted as").select_option("payout")
    field(page, "Amount paid").fill("210")
    press(page, "Check this round")

    cards = field(page, "Five cards dealt")
    expect(cards).to_be_focused()
    expect(cards).to_have_accessible_description(re.compile("9c appears twice"))
    cards.fill("Qs Qh Qc 7c 2d")
    expect(page.locator("#result")).to_be_hidden()
    cards.press("Enter")
    expect(verdict(page)).to_have_text("Mispaid. Box 1 was overpaid by 60.00.")
    expect(page.locator(".error")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 768


def test_the_deck_works_by_keyboard(page, service):
    page.goto(service.url)
    field(page, "Dealer's five cards").focus()
    for key in [
        "Tab",
        "Enter",
        "Enter",
        "Enter",
        "ArrowDown",
        "Enter",
        "Enter",
        "ArrowLeft",
        "Enter",
    ]:
        page.keyboard.press(key)
    expect(page.locator("#deck")).to_be_hidden()
    expect(field(page, "Dealer's five cards")).to_have_value("As Ks Qh Jh Kh")


def test_errors_appear_at_their_fields(page, service):
    page.goto(service.url)
    field(page, "Ante").fill("10,5")
    press(page, "Check this round")
    expect(field(page, "Ante")).to_have_accessible_description(re.compile("comma"))
    expect(field(page, "Maximum payout")).to_have_accessible_description("This is needed.")


def test_a_file_is_opened_and_saved_with_nothing_lost(page, service):
    round = example("round.json") | {
        "ruleset": {"extends": "classic", "pay_table": {"full_house": 8}}
    }
    round["dealer"]["replaced"] = "Ah"
    round["boxes"][1] |= {"recorded": {"total_return": 0}, "blind": False}
    text = json.dumps(round).replace('"max_payout": 150', '"max_payout": 999999999999999.99')
    page.goto(service.url)
    open_file(page, text)
    expect(verdict(page)).to_contain_text("Correct")
    with page.expect_download() as download:
        press(page, "Save as a file")
    assert service.audit(download.value.path().read_bytes()).body == service.audit(text).body


@pytest.mark.parametrize(
    ("fault", "says"),
    [('"bonsu": 5', "bonus"), ('"ante": 1', "repeated"), ('"blind": "yes"', "true or false")],
)
def test_a_faulty_file_is_not_tidied_into_a_verdict(page, service, fault, says):
    page.goto(service.url)
    open_file(page, json.dumps(example("dispute.json")).replace('"box": 1,', f'"box": 1, {fault},'))
    expect(page.locator(".error")).to_contain_text(says)
    with page.expect_response("**/v1/audits*") as again:
        press(page, "Check this round")
    assert again.value.status == 422


def test_it_asks_for_a_key_if_the_service_wants_one(page):
    with serving(API_KEYS="open-sesame") as service:
        page.goto(service.url)
        page.get_by_label("API key").fill("open-sesame")
        press(page, "Use this key")
        expect(page.locator("#sign-in")).to_be_hidden()
        press(page, "Load an example")
        expect(verdict(page)).to_contain_text("underpaid by 200.00 EUR")


def test_a_players_name_stays_text(page, service):
    name = "<script>document.title='x'</script><img src=x>"
    page.goto(service.url)
    open_file(page, json.dumps(example("dispute.json")).replace("P-1", name))
    expect(page.frame_locator("iframe").locator(".box h2").first).to_contain_text(name)


def test_a_statement_prints_on_one_sheet(page, service):
    rng = Random(8)
    for boxes in [1, 2, 3, 4, 4, 5, 6, 6, 8, 8, 8]:
        round = random_round(rng, random_ruleset(rng) | {"max_boxes": 8}, boxes, lucky=True)
        for box in round["boxes"]:
            box["recorded"] = {"net": 0}
        page.set_content(service.post("/v1/audits?format=html", round).text)
        for paper in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (boxes, paper)


def test_the_interactive_docs_settle_the_example(page, service):
    page.goto(f"{service.url}/docs")
    page.get_by_text("Settle a round", exact=True).click()
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("Queens full of sevens")
