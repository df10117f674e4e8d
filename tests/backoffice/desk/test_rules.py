"""A house's rules at the desk: the form, the file that it writes, and the commands that it runs."""

import json
import re
import tomllib
from dataclasses import fields, replace
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from playwright.sync_api import expect

from russian_poker.game.ruleset import Rules, contradictions
from russian_poker_backoffice.desk.folder import Folder
from russian_poker_backoffice.desk.names import RULESET_NAMES
from russian_poker_backoffice.desk.rules_form import SETTINGS, Draft, typed_of
from russian_poker_backoffice.desk.rules_names import CONTRADICTIONS, WORDINGS, entry_name
from tests.support.desk import HEADER, enter, files_in, press, queens, tab_to, upload
from tests.support.english import english_in_html
from tests.support.service import EXAMPLES, command
from tests.support.sheets import write_lines

pytest_plugins = ["tests.support.browsers"]
in_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "desk")


def draft_of(folder, opened, typed):
    ruleset = folder.rulebook()[opened]
    return Draft(folder, ruleset, {**typed_of(ruleset), **typed})


def control(page, name):
    return page.locator(f"[name='{name}']")


def test_every_option_value_and_built_in_ruleset_has_a_label(folder):
    assert RULESET_NAMES.keys() == folder.rulebook().keys()
    assert sorted(WORDINGS) == sorted(each.name for each in fields(Rules))
    for option, kind in get_type_hints(Rules).items():
        words = get_args(kind) if get_origin(kind) is Literal else ()
        assert sorted(WORDINGS[option].values) == sorted(words)
    assert all(entry_name(each.key).english for each in SETTINGS if each.key is not None)


def test_every_contradiction_has_the_forms_own_words():
    wrong = {"exchange_min_cards": 5, "exchange_max_cards": 4, "dealer_bonus_offered": True}
    found = contradictions(replace(Rules(), no_game_pay_table={"flush": 2}, **wrong))
    assert {why.english for why in found.values()} == set(CONTRADICTIONS)


def test_any_rules_come_through_the_form_unchanged(folder):
    for example in (EXAMPLES / "rulesets").glob("*.toml"):
        (folder.rulesets / example.name).write_bytes(example.read_bytes())
    for name, ruleset in folder.rulebook().items():
        draft_of(folder, "alternate", {**typed_of(ruleset), "name": f"{name} 2"}).save()
        assert folder.rulebook()[f"{name}-2"].rules == ruleset.rules


@pytest.mark.parametrize(
    ("typed", "at", "why"),
    [
        ({"max_boxes": "9"}, "max_boxes", "from 1 to 8"),
        ({"max_boxes": "1 2"}, "max_boxes", "whole number"),
        ({"pay_table.flush": ""}, "pay_table.flush", "left empty"),
        ({"pay_table.flush": "5,5"}, "pay_table.flush", "whole number"),
        ({"exchange_fees.3": "2"}, "exchange_fees.2", "left empty"),
        ({"exchange_fees.1": ""}, "exchange_fees.1", "left empty"),
        ({"instant_pay_table.flush": "9"}, "instant_pay_table", "every better hand"),
        ({"dealer_bonus_offered": "yes"}, "dealer_bonus_offered", "needs a bonus"),
        ({"description": "x" * 501}, "description", "the most is 500"),
    ],
)
def test_a_mistake_is_at_its_control(folder, typed, at, why):
    draft = draft_of(folder, "classic", typed)
    assert (draft.ruleset, [*draft.mistakes]) == (None, [at])
    assert why in str(draft.mistakes[at])


@pytest.mark.parametrize("name", ["", "Classic", "OURS", "../ours", "a/b", "nul", ".x", "я" * 99])
def test_a_name_is_no_path_and_no_other_rules(folder, name):
    (folder.rulesets / "ours.toml").write_text('extends = "classic"')
    assert draft_of(folder, "classic", {"name": name}).name_mistake()


def test_a_file_written_by_hand_keeps_its_base_and_its_comments(folder):
    (folder.rulesets / "house.toml").write_text('extends = "classic"\nmax_boxes = 6')
    by_hand = 'extends = "House" # Order 12.'
    (folder.rulesets / "VIP.toml").write_text(by_hand)
    draft_of(folder, "vip", {"equal_antes": "yes"}).save()
    assert (folder.rulesets / "VIP.toml").read_text() == 'extends = "house"\nequal_antes = true\n'
    assert (folder.rulesets / "VIP.toml.bak").read_text() == by_hand


@in_chromium
@pytest.mark.parametrize("locale", ["ru-RU"])
def test_the_keyboard_alone_writes_a_file_that_the_commands_read(page, desk):
    page.goto(desk.address)
    for link in "nav [href$='/rules/']", "a.primary":
        enter(page, link)
    expect(page.locator("h1")).to_contain_text("классические")
    for name, text in ("description", '<b>"Зал"'), ("pay_table.royal_flush", "1 000"):
        tab_to(page, f"[name='{name}']")
        page.keyboard.type(text)
    tab_to(page, "[name=ante_on_win]")
    page.keyboard.press("ArrowDown")
    sheet = page.frame_locator("iframe").locator("body")
    expect(sheet).to_contain_text("1 000 к 1")
    expect(sheet).to_contain_text('<b>"Зал"')

    tab_to(page, "[name='pay_table.pair']", "Shift+Tab")
    enter(page)  # With no name yet.
    expect(control(page, "name")).to_be_focused()
    expect(control(page, "name")).to_have_accessible_description(re.compile("своё название"))
    assert english_in_html(page.content(), str(desk.folder), "English classic") == []
    page.keyboard.type("Казино Минск")
    enter(page)
    expect(page.locator("#saved")).to_contain_text("«казино-минск»")

    rulesets = desk.folder / "rulesets"
    written = tomllib.loads((rulesets / "казино-минск.toml").read_text("utf-8"))
    assert [*written] == ["extends", "description", "ante_on_win", "pay_table"]
    read = command("rulesets", "казино-минск", "--rulesets", rulesets, "--format=json")
    options = json.loads(read.stdout)["options"]
    assert (options["ante_on_win"], options["pay_table"]["royal_flush"]) == ("paid", 1000)


@in_chromium
def test_nothing_typed_is_lost(page, desk):
    page.goto(f"{desk.address}rules/classic/")
    control(page, "name").fill("ours")
    control(page, "equal_antes").check()
    control(page, "pay_table.flush").fill('"six"')
    expect(control(page, "pay_table.flush")).to_have_attribute("aria-invalid", "true")
    page.goto("about:blank")
    page.goto(f"{desk.address}rules/classic/")
    press(page, "[value=save]")
    press(page, ".language")
    expect(control(page, "pay_table.flush")).to_have_value('"six"')
    expect(control(page, "pay_table.flush")).to_be_focused()
    expect(control(page, "equal_antes")).to_be_checked()
    assert files_in(desk.folder / "rulesets") == {}
    press(page, "[value=discard]")
    expect(control(page, "pay_table.flush")).to_have_value("5")


@in_chromium
def test_no_change_spoils_another_file_and_a_wrong_file_is_named(page, desk):
    rulesets = desk.folder / "rulesets"
    (rulesets / "house.toml").write_text('extends = "classic"')
    (rulesets / "vip.toml").write_text('extends = "house"\nexchange_min_cards = 3')
    before = files_in(rulesets)
    page.goto(f"{desk.address}rules/house/")
    control(page, "exchange_max_cards").fill("2")
    press(page, "[value=save]")
    expect(page.get_by_role("alert")).to_contain_text(str(rulesets / "vip.toml"))
    assert files_in(rulesets) == before
    (rulesets / "vip.toml").write_text("extends =")
    page.goto(f"{desk.address}rules/")
    expect(page.get_by_role("alert")).to_contain_text("vip.toml")


@in_chromium
def test_rules_that_are_found_in_a_log_reach_the_form_by_keyboard(page, desk, tmp_path):
    # Three queens win 80 on a bet of 20, which is 4 to 1.
    log = write_lines(tmp_path / "may.csv", HEADER, *(queens(id, net=80) for id in range(6)))
    upload(page, desk, log)
    audits = files_in(desk.folder / "audits")
    page.goto(f"{desk.address}rules/classic/")
    control(page, "pay_table.royal_flush").fill("200")  # The log has none, so this must stay.
    enter(page, "[value=find]")
    tab_to(page, "#audit")
    enter(page, "button.primary")
    page.wait_for_selector(".offers", timeout=120_000)
    (offer,) = page.locator(".offers tbody tr").all_inner_texts()
    assert re.search(r"(?s)three of a kind\s+3 to 1\s+4 to 1\s+Explains", offer)
    tab_to(page, ".offers input:checked")
    enter(page, "button.primary")
    expect(control(page, "pay_table.three_of_a_kind")).to_have_value("4")
    expect(control(page, "pay_table.royal_flush")).to_have_value("200")
    assert files_in(desk.folder / "audits") == audits


@in_chromium
def test_the_worth_of_unsaved_rules_can_be_stopped_and_found_by_keyboard(page, desk):
    page.goto(f"{desk.address}rules/classic/")
    for action in "buy_sixth", "exchange", "insure", "buy_game":  # This makes it Caribbean Stud.
        control(page, f"offered_actions.{action}").uncheck()
    control(page, "second_combination").last.check()
    control(page, "ante_on_win").nth(1).check()
    control(page, "open_boxes_per_player").fill("1")
    enter(page, "[value=worth]")
    tab_to(page, "#max-payout")
    page.keyboard.type("500")
    enter(page)
    expect(control(page, "ante")).to_be_focused()
    expect(control(page, "ante")).to_have_accessible_description(re.compile("Give both"))
    page.keyboard.type("2")  # No hand then reaches the cap.
    enter(page)
    enter(page, "[action$=stop] button")
    expect(page.get_by_role("status")).to_have_text("The work was stopped.")
    enter(page, "button.primary")
    page.wait_for_selector("iframe", timeout=300_000)
    answer = page.frame_locator("iframe").locator("body")
    expect(answer).to_contain_text("5.22")  # As published.
    expect(answer).to_contain_text("The ante is 2.00, and the maximum payout is 500.00.")
    tab_to(page, "[href$=answer]")
    assert files_in(desk.folder / "rulesets") == {}
