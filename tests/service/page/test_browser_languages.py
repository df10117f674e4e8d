"""The page in a Russian browser, and its switch of language."""

import json
import re

import pytest
from playwright.sync_api import expect

from russian_poker.rulebook import load_rulebook
from tests.support.contract import SCHEMAS
from tests.support.dispute_page import DisputePage, over_insured
from tests.support.english import english_in_html
from tests.support.service import EXAMPLES, eventually, example, serving

pytest_plugins = ["tests.support.browsers"]

AUDITS = "**/v1/audits*"
GAP = "\N{NO-BREAK SPACE}"
NAMES = ["English", "JavaScript", "r.json", *load_rulebook(EXAMPLES / "rulesets")]
CUT_OFF = """[...document.querySelectorAll("button, label, h1, h2, h3")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent)"""


@pytest.fixture
def locale():
    return "ru-RU"


class Reader:
    """Checks that the page holds no English, whether shown, read aloud or in a closed dialog."""

    def __init__(self, dispute, *given):
        self._dispute, self._given = dispute, given

    def sees(self, part, words):
        expect(part).to_contain_text(words)
        page = self._dispute.page
        markup = page.content().replace("data-empty=", "title=")
        markup += page.evaluate("document.querySelector('#result-content').shadowRoot.innerHTML")
        complaints = (
            "[...document.querySelectorAll('#round input')].map((i) => i.validationMessage)"
        )
        markup += " ".join(page.evaluate(complaints))
        assert english_in_html(markup, NAMES, *self._given) == []
        assert page.evaluate(CUT_OFF) == []
        assert self._dispute.fits_the_screen()


def switch(dispute, name):
    dispute.page.locator("#language").select_option(label=name)


def test_no_english_is_left_on_the_form_or_in_the_deck(dispute, page):
    read = Reader(dispute)
    read.sees(page.locator("h1"), "Проверка")
    dispute.press("Проверить")
    read.sees(dispute.notice, "не проверена")
    dispute.show_more("Ещё:")
    for adder in page.locator("button.rare, .panel .add-buttons button").all():
        adder.press("Enter")
    dispute.fill({"Имя дилера": "Анна", "Название метки": "dealer"})
    Reader(dispute, "dealer").sees(page.locator("#round"), "Своё правило")
    dispute.fill({"Название метки": "смена"})

    hint = page.locator("#deck-hint")
    dispute.press("Выбрать: Сброшенные карты")
    read.sees(hint, "нет карт")
    dispute.press("Готово")
    dispute.fill({"Пять карт дилера": "Ah Jd 9c 5s 3h", "Пять сданных карт": "Qs"})
    for field, words in ("Пять карт дилера", "заменить"), ("Пять сданных карт", "ещё раз"):
        dispute.press(f"Выбрать: {field}")
        read.sees(hint, words)
        dispute.press("Готово")

    for removed in "эту метку", "это правило", "это действие", "этот бокс":
        dispute.press(f"Удалить {removed}")
        read.sees(dispute.notice, "восстановить")
    dispute.press("Отменить")
    read.sees(dispute.notice, "отменено")
    dispute.press("Новая")
    read.sees(dispute.notice, "Новая раздача")


def test_no_english_is_left_in_a_statement_or_among_the_rulings(dispute, page):
    read = Reader(dispute, example("dispute.json")["labels"], "EUR")
    dispute.press("Пример")
    read.sees(dispute.verdict, "200,00")
    dispute.press("Печать")
    read.sees(page.locator("#readers"), "Игрок")
    dispute.press("Отмена")
    # With no game the box is due 110 in all, or 105 when trimmed. It staked 65.
    for field, recorded, offered in [
        ("Итог", {"net": 45}, "Урезание: итог +40,00"),
        ("Выплата", {"payout": 0}, "недоплата по выигрышу — 40,00"),
        ("К выдаче", {"total_return": 1355.5}, f"должен казино 1{GAP}250,50"),
    ]:
        round = over_insured()
        round["boxes"][0]["recorded"] = recorded
        dispute.open(round)
        expect(dispute.field(field)).not_to_have_value("")
        dispute.press("Решение")
        read.sees(page.locator("#rulings"), offered)
        dispute.press("Отмена")


def test_no_english_is_left_when_something_goes_wrong(page, downloads):
    with serving(API_KEYS="sesame") as service:
        dispute = DisputePage(page, service.url, downloads)
        read = Reader(dispute)
        dispute.press("Отмена")
        read.sees(dispute.notice, "нужен ключ")
        dispute.press("Повторить")
        dispute.fill({"Ключ API": "sesame"})
        dispute.press("Войти")
        for content, why in [
            ("[]", "одна раздача"),
            ("{1,2", "JSON"),
            ('{"boxes": []}'.encode("utf-16-le"), "UTF"),
        ]:
            dispute.open(content)
            read.sees(dispute.notice, why)
        dispute.open(over_insured() | {"шуз": 7, "currency": " "})
        Reader(dispute, [*SCHEMAS["Round"]["properties"]]).sees(dispute.errors, "шуз")
        dispute.press("Удалить это поле из файла")
        read.sees(dispute.notice, "удалено")

        page.evaluate("void (AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 1000))")
        for failure, words in [
            (lambda route: route.abort(), "Нет связи"),
            (lambda route: route.fulfill(status=502, body=""), "502"),
            (lambda route: None, "слишком долго"),
        ]:
            page.route(AUDITS, failure)
            dispute.press("Проверить")
            read.sees(dispute.notice, words)


def test_the_rules_sheet_is_in_the_language_of_the_page(dispute, page):
    sheet = page.locator("#result-content article")
    dispute.field("Правила").select_option("classic")
    page.get_by_role("link", name="Текст правил").click()
    Reader(dispute).sees(sheet, re.compile("роял-флеш", re.IGNORECASE))
    switch(dispute, "English")
    expect(sheet).to_contain_text("royal flush", ignore_case=True)
    dispute.press("Edit")
    dispute.show_more()
    dispute.press("+ House rule")
    expect(page.get_by_role("link")).to_have_count(0)  # The sheet would not have that rule.


def test_a_count_takes_the_form_that_its_number_needs(dispute):
    for count, words in {
        1: "отмечена 1 ошибка",
        2: "отмечены 2 ошибки",
        5: "отмечено 5 ошибок",
        11: "отмечено 11 ошибок",
        21: "отмечена 21 ошибка",
    }.items():
        dispute.open(over_insured() | {f"поле {number}": 1 for number in range(count)})
        expect(dispute.notice).to_contain_text(words)


def test_amounts_are_typed_and_shown_as_in_russian(dispute):
    """Three queens win 3 to 1 on a bet of 25, so the box was paid 1175.50 too much."""
    dispute.field("Правила").select_option("classic")
    typed = {"Макс. выплата": "Нет", "Анте": "12,50", "Итог": "1 250,50"}
    cards = {"Пять карт дилера": "Ah Kd 9c 5s 3h", "Пять сданных карт": "Qs Qh Qc 7c 4d"}
    dispute.fill(typed | cards)
    dispute.press("+ Ставка", "Проверить")
    expect(dispute.verdict).to_contain_text(f"1{GAP}175,50")
    dispute.press("Изменить")
    for label, text in {"Макс. выплата": "нет", "Анте": "12,50", "Итог": "1250,50"}.items():
        expect(dispute.field(label)).to_have_value(text)
    round = json.loads(dispute.saved("Сохранить"))
    assert (round["table"], round["boxes"][0]["ante"]) == ({"max_payout": "none"}, "12.50")

    round["boxes"][0]["ante"] = "1.250"  # In a file it is plain, and it must look so too.
    dispute.open(round)
    dispute.press("Изменить")
    expect(dispute.field("Анте")).to_have_value("1,2500")
    for typed in "1.000", "1,000":
        dispute.fill({"Макс. выплата": typed})
        dispute.press("Проверить")
        expect(dispute.errors).to_contain_text("1000 это или 1,00")
        dispute.fill({"Макс. выплата": ""})


def test_the_switch_keeps_the_round_and_its_answer_and_is_remembered(dispute, page, service):
    dispute.press("Пример")
    expect(dispute.verdict).to_contain_text("200,00")
    switch(dispute, "English")
    expect(dispute.verdict).to_contain_text("The house owes 200.00 EUR to P-1")
    expect(dispute.verdict).to_be_in_viewport()
    page.locator("noscript").evaluate("(unread) => unread.remove()")
    assert re.findall("[\u0400-\u04ff]+", page.content()) == ["Русский"]

    dispute.press("Edit")
    switch(dispute, "Русский")
    expect(dispute.verdict).to_contain_text("200,00")
    expect(dispute.field("Анте")).to_be_visible()  # It does not switch back to the statement.
    switch(dispute, "English")
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page).to_have_title("Check a disputed hand · Russian Poker")
    expect(dispute.button("Undo")).to_be_enabled()
    assert json.loads(dispute.saved()) == example("dispute.json")

    page.goto(f"{service.url}/?lang=ru")
    expect(dispute.field("Анте")).to_have_value("25")
    switch(dispute, "English")
    page.reload()
    expect(dispute.field("Ante")).to_have_value("25")


def test_a_switch_made_on_the_statement_outlives_edit_and_a_reload(dispute, page, service):
    page.goto(f"{service.url}/?lang=ru")
    dispute.press("Пример")
    expect(dispute.verdict).to_be_visible()
    switch(dispute, "English")
    dispute.press("Edit")
    expect(dispute.field("Ante")).to_be_visible()
    page.reload()
    expect(dispute.field("Ante")).to_have_value("25")


def test_the_switch_keeps_the_offer_to_rule_on_a_misdeal(dispute):
    dispute.open(over_insured() | {"dealer": {"cards": "Ah Jd 9c 5s"}})
    expect(dispute.button("Решение")).to_be_visible()
    switch(dispute, "English")
    expect(dispute.notice).to_contain_text("1 error is marked")
    expect(dispute.button("Rule on it")).to_be_visible()


def test_a_narrow_phone_shows_the_whole_of_a_large_amount(dispute, page):
    page.set_viewport_size({"width": 360, "height": 640})
    for label in "Итог", "К выдаче", "Выплата", "Макс. выплата":
        field = dispute.field(label)
        field.fill("-12 500 000,50")
        assert field.evaluate("(input) => input.scrollWidth <= input.clientWidth"), label


def test_the_switch_rewords_errors_and_an_answer_that_is_on_its_way(dispute, page):
    dispute.press("Пример", "Изменить")
    dispute.fill({"Анте": "0"})
    dispute.press("Проверить")
    expect(dispute.errors).to_contain_text("больше нуля")
    switch(dispute, "English")
    expect(dispute.field("Ante")).to_have_accessible_description(re.compile("above zero"))

    dispute.fill({"Ante": "25"})
    held = []
    page.route(AUDITS, lambda route: held.append(route), times=1)
    dispute.press("Check")
    eventually(lambda: page.wait_for_timeout(20) or held)
    switch(dispute, "Русский")
    held[0].continue_()
    expect(dispute.verdict).to_contain_text("200,00")
