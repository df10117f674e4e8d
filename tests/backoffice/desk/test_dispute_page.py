"""The dispute page, as the desk serves it."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.desk import fetch, press

pytest_plugins = ["tests.support.browsers"]

HAND = "ruleset=ours&max_payout=none&ante=10&cards=QsQhQc7c2d&bet=20&dealer_cards=AhKd9c5s3h"
WITH_WHAT_WINDOWS_HAS = f"""
import sys
from pathlib import Path
sys.modules.update(gevent=None, gunicorn=None, fcntl=None)
from werkzeug.test import Client
from russian_poker_backoffice.desk.app import create_app
from russian_poker_backoffice.desk.folder import Folder
desk = Client(create_app(Folder(Path(sys.argv[1])), "secret"))
hand = {HAND.replace("ours", "classic")!r}
print(desk.post("/secret/service/v1/check", data=hand, base_url="http://127.0.0.1").status_code)
"""


def test_it_is_behind_the_guard_and_follows_the_folders_rules(desk):
    def check(**headers):
        return fetch(f"{desk.address}service/v1/check", "POST", HAND, **headers)

    for odds, net in (4, "80.00"), (6, "120.00"):  # On a bet of 20.
        rules = f'extends = "classic"\npay_table.three_of_a_kind = {odds}'
        (desk.folder / "rulesets/ours.toml").write_text(rules)
        assert f"wins {odds} to 1: {net}" in " ".join(check().text.split())
    assert check(Origin="https://casino.example").status == 403


def test_it_needs_nothing_that_windows_lacks_and_prints_nothing(tmp_path):
    arguments = [sys.executable, "-c", WITH_WHAT_WINDOWS_HAS, tmp_path]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("200\n", "")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_it_opens_in_the_desks_language_settles_a_round_and_leads_back(page, desk):
    (desk.folder / "rulesets/наши.toml").write_text('extends = "classic"')
    page.goto(desk.address)
    press(page, ".language")
    press(page, "text=Спорная раздача")
    expect(page.locator("h1")).to_have_text("Проверка спорной раздачи")
    expect(page.locator("option", has_text="наши")).to_have_count(1)
    page.click("#example")
    page.click("#check")
    expect(page.locator("#result-content")).to_contain_text("Итог")
    press(page, "text=К списку проверок")
    assert page.url == desk.address
