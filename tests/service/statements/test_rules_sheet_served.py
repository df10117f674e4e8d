"""The rules sheet and the warnings, from the installed command, a real server and a browser."""

import signal

import pytest

from russian_poker.rules_sheet.html import sheet_html
from tests.support.engine import ENGINE
from tests.support.english import english_in
from tests.support.houses import EVERYTHING, house
from tests.support.paper import print_on, sheets_of, smallest_type
from tests.support.service import EXAMPLES, assert_problem, command, eventually, serving

pytest_plugins = ["tests.support.browsers"]

BONUS_HOUSE = (EXAMPLES / "rulesets" / "bonus-house.toml").read_text()
SLIP = BONUS_HOUSE.replace("three_of_a_kind = 25", "three_of_a_kind = 250")
# 54,912 x 251 + 10,200 x 41 + 5,108 x 51 + 3,744 x 71 + 624 x 201 + 36 x 501 + 4 x 1,001 stakes
# come back from 2,598,960.
WARNING = "The bonus returns 572.34% of what is staked on it, so the house loses on it."


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize(("form", "media"), [("text", "text/plain"), ("html", "text/html")])
def test_the_command_and_the_service_give_the_same_sheet(service, form, media, lang):
    arguments = "rulesets", "lunar-poker", "--format", form, "--lang", lang
    printed = command(*arguments, RULESETS=EXAMPLES / "rulesets").stdout
    reply = service.get(f"/v1/rulesets/lunar-poker?format={form}&lang={lang}")
    assert reply.text == printed
    assert {"en": "94.62%", "ru": "94,62%"}[lang] in printed
    assert reply.headers["Content-Type"] == f"{media}; charset=utf-8"
    assert reply.headers["Content-Language"] == lang


def test_the_rules_come_ahead_of_the_options_and_in_the_language_asked_for():
    rules, options = command("rulesets", "alternate", "--lang", "ru").stdout.split("ПАРАМЕТРЫ")
    assert english_in(rules, "alternate", "classic") == []
    assert "100\xa0к\xa01" in options
    assert options.endswith("* Отличается от classic.\n")


def test_a_sheet_needs_one_known_ruleset_and_a_known_format(service):
    nameless = command("rulesets", "--format", "html")
    assert (nameless.returncode, nameless.stdout) == (2, "")
    assert "classic, alternate" in nameless.stderr
    assert_problem(service.get("/v1/rulesets/classic?format=pdf"), 400)
    assert_problem(service.get("/v1/rulesets/house?format=html"), 404)


@pytest.mark.parametrize("arguments", ["", "house", "house --format html", "house --format json"])
def test_the_command_warns_of_a_slip_in_every_form(tmp_path, arguments):
    (tmp_path / "house.toml").write_text(SLIP)
    result = command("rulesets", *arguments.split(), RULESETS=tmp_path)
    assert result.returncode == 0
    assert WARNING in " ".join(result.stdout.split())


def test_the_service_logs_each_warning_as_it_loads_and_reloads(tmp_path):
    (tmp_path / "house.toml").write_text(SLIP)
    with serving(workers=2, RULESETS=tmp_path) as service:
        assert service.output("stderr").count(f"Ruleset house: {WARNING}") == 1
        (warning,) = service.get("/v1/rulesets/house?lang=ru").json["warnings"]
        assert warning["code"] == "return_above_stake"
        assert "572,34%" in warning["detail"]

        (tmp_path / "house.toml").write_text('extends = "classic"\npay_table = {flush = 3}')
        service.process.send_signal(signal.SIGHUP)
        eventually(lambda: "[odds_out_of_order]" in service.output("stderr"))
        assert service.output("stderr").count("Ruleset ") == 2


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_built_in_houses_rules_print_on_one_page_in_readable_type(page, lang):
    page.set_content(sheet_html(ENGINE.rulebook["alternate"], lang))
    pdf = print_on(page)
    first, _ = sheets_of(pdf)
    assert {"en": "Limits", "ru": "Лимиты"}[lang] in first  # The last part of the rules.
    assert smallest_type(pdf) >= 8


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_fullest_sheet_fits_a_narrow_phone(page, lang):
    most = dict.fromkeys(ENGINE.rulebook["classic"].rules.pay_table, 1_000_000)
    page.set_viewport_size({"width": 320, "height": 640})
    page.set_content(sheet_html(house(**EVERYTHING, pay_table=most, name="w" * 128), lang))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
