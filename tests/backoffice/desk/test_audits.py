"""A month at the desk, in a real browser: from the file to the papers, and the month after."""

import io
import re
import subprocess
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.desk import (
    HEADER,
    enter,
    fetch,
    files_in,
    press,
    queens,
    run,
    tab_to,
    upload,
    write_month,
)
from tests.support.english import english_in_html
from tests.support.logs import summary_of
from tests.support.months import simulated_month
from tests.support.rows import rows_of
from tests.support.service import COMMAND, EXAMPLES, environment
from tests.support.sheets import write_lines

pytest_plugins = ["tests.support.browsers"]
pytestmark = pytest.mark.parametrize("browser", ["chromium"], indirect=True)

AN_OPTION = re.compile(r"--[a-z]|\[(skip|values|when|set)|profile")


def choose(page, header, role):
    page.get_by_label(header, exact=True).and_(page.locator("[name=role]")).select_option(role)


def mean(page, word, meaning):
    page.locator(f"input[value='{word}'] + select").select_option(meaning)


def first_month(page, desk, tmp_path):
    """Audits two tables. The cap of 50 at one of them makes the second payment wrong."""
    upload(page, desk, write_lines(tmp_path / "may.csv", HEADER, queens(1), queens(2, "B")))
    page.fill("[name='set.max_payout']", "1 000")
    page.get_by_label("B: maximum payout").fill("50")
    run(page)


@pytest.mark.parametrize("locale", ["ru-RU"])
def test_an_export_of_its_own_shape_gives_the_papers(page, desk, tmp_path):
    rounds = [*simulated_month(1, 60, box_slips=0.1, deals=12)]
    headers = write_month(tmp_path / "Октябрь.xlsx", rounds)
    upload(page, desk, tmp_path / "Октябрь.xlsx")
    for field, header in headers.items():
        choose(page, header, f"label:{field}" if field in ("table", "dealer") else field)
    page.fill("[name='set.max_payout']", "5000")
    press(page, "[value=run]")
    mean(page, "остался", "yes")
    mean(page, "ушёл", "no")
    press(page, "[value=run]")
    expect(page.locator("tr", has_text="Остаток").locator(".notice")).to_contain_text("500")
    own = [*rows_of(rounds)], str(desk.folder), "xlsx English classic alternate BYN"
    assert english_in_html(page.content(), *own) == []
    choose(page, "Остаток", "ignored")
    run(page)

    verdicts = summary_of(rounds)  # Of the same rounds, as JSON.
    assert verdicts["mispaid"]
    assert page.locator(".tag").all_inner_texts() == [
        f"Верных раздач: {verdicts['correct']}",
        f"Оплаченных неверно: {verdicts['mispaid']}",
    ]
    expect(page.frame_locator("iframe").locator("html")).to_have_attribute("lang", "ru")
    assert openpyxl.load_workbook(io.BytesIO(fetch(f"{page.url}workbook").body)).sheetnames
    letters = zipfile.ZipFile(io.BytesIO(fetch(f"{page.url}letters").body))
    [folder] = (desk.folder / "audits").iterdir()
    assert {folder / "letters" / name: letters.read(name) for name in letters.namelist()} == (
        files_in(folder / "letters")
    )
    assert letters.namelist()


def test_the_saved_profile_and_rules_give_the_commands_report(page, desk, tmp_path):
    write_lines(desk.folder / "rulesets/ours.toml", 'extends = "classic"', 'ante_on_win = "paid"')
    log = write_lines(tmp_path / "may.csv", HEADER, queens(1, net=70), queens(2, net=60))
    upload(page, desk, log)
    page.select_option("[name='set.ruleset']", "ours")
    page.fill("[name='set.max_payout']", "none")
    page.fill("[name=house]", "Example")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1", "Mispaid: 1"]

    log.rename(desk.folder / "may.csv")
    line = "audit may.csv --profile profiles/may.toml --rulesets rulesets --html ours.html"
    subprocess.run([COMMAND, *line.split()], cwd=desk.folder, env=environment(), check=False)
    assert fetch(f"{page.url}report").body == (desk.folder / "ours.html").read_bytes()


def test_next_month_needs_one_press_unless_a_table_is_new(page, desk, tmp_path):
    first_month(page, desk, tmp_path)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1", "Mispaid: 1"]
    earlier = files_in(desk.folder / "audits")

    upload(page, desk, (tmp_path / "may.csv").rename(tmp_path / "may-again.csv"))
    expect(page.get_by_role("alert")).to_contain_text("audited already")
    assert files_in(desk.folder / "audits") == earlier

    upload(page, desk, write_lines(tmp_path / "june.csv", HEADER, queens(7, "B", net=50)))
    page.wait_for_selector("iframe")
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1"]

    upload(page, desk, write_lines(tmp_path / "july.csv", HEADER, queens(9, "C")))
    expect(page.locator("#rules .notice")).to_contain_text('The table "C" is new.')
    run(page)
    assert earlier.items() <= files_in(desk.folder / "audits").items()


def test_a_round_with_no_table_is_refused_until_it_is_given_a_cap(page, desk, tmp_path):
    rows = queens(1), queens(2, "B", net=50), queens(3, "", net=40)
    upload(page, desk, write_lines(tmp_path / "may.csv", HEADER, *rows))
    page.fill("[name='set.max_payout']", "1 000")
    page.get_by_label("B: maximum payout").fill("50")
    press(page, "[value=run]")
    expect(page.locator("#rules .notice")).to_contain_text("is blank")
    page.get_by_label("Table left blank: maximum payout").fill("40")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 3"]


def test_a_choice_of_sheets_is_asked_again_next_month(page, desk, tmp_path):
    book = openpyxl.Workbook()
    for id, sheet in enumerate([book.active, book.create_sheet("May")]):
        sheet.append(HEADER.split(","))
        sheet.append(queens(id).split(","))
    book.save(tmp_path / "year.xlsx")
    upload(page, desk, tmp_path / "year.xlsx")
    page.fill("[name='set.max_payout']", "none")
    page.get_by_label("May", exact=True).check()
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1"]

    book.copy_worksheet(sheet).title = "June"
    book.save(tmp_path / "year.xlsx")
    upload(page, desk, tmp_path / "year.xlsx")
    expect(page.get_by_label("June", exact=True)).to_be_visible()


def test_the_list_of_audits_has_each_ones_period_and_sums(page, desk, tmp_path):
    rows = f"{queens(1, net=45)},2026-05-01,EUR", f"{queens(2, net=62.5)},2026-05-31,EUR"
    upload(page, desk, write_lines(tmp_path / "may.csv", f"{HEADER},date,currency", *rows))
    page.fill("[name='set.max_payout']", "none")
    run(page)
    page.goto(desk.address)
    cells = page.locator(".audits td").all_inner_texts()
    assert cells[1:4] == ["2026-05-01 – 2026-05-31", "15.00 EUR", "2.50 EUR"]


def test_changed_settings_make_a_new_audit(page, desk, tmp_path):
    first_month(page, desk, tmp_path)
    earlier, address = files_in(desk.folder / "audits"), page.url
    press(page, "text=Change the settings")
    page.get_by_label("B: maximum payout").fill("")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 2"]

    form = {"Content_Type": "application/x-www-form-urlencoded"}
    for step in "", "discard", "stop", "profile":  # As from a tab that was left open.
        assert fetch(address + step, "POST", "action=run&profile=", **form).status == 303
    assert earlier.items() <= files_in(desk.folder / "audits").items()


def test_a_refusal_stands_at_its_control_and_names_no_option(page, desk):
    upload(page, desk, EXAMPLES / "russian-export.csv")
    assert not AN_OPTION.search(page.inner_text("main"))
    page.locator("label", has_text="Вымышленный пример").click()
    press(page, "button.primary")
    expect(page.locator("tr", has_text="Баланс").locator(".notice")).to_contain_text("6 550,00")
    expect(page.locator("#words-round_ruling .notice")).to_contain_text("Тест")
    assert not AN_OPTION.search(page.inner_text("main"))

    choose(page, "Баланс", "ignored")
    mean(page, "Тест", "skipped")
    page.fill("[name='set.max_payout']", "lots")
    press(page, "[value=run]")
    expect(page.locator("[name='set.max_payout']")).to_have_attribute("aria-invalid", "true")
    page.fill("[name='set.max_payout']", "none")
    choose(page, "Результат", "payout")
    press(page, "[value=run]")
    expect(page.locator("tr", has_text="Результат").locator(".notice")).to_contain_text("“net")
    assert not AN_OPTION.search(page.inner_text("main"))


def test_a_refusal_far_down_the_file_can_be_mended(page, desk, tmp_path):
    last = queens(310).replace(",20,", ",ALL-IN,")
    titles = ["May"] * 4790  # With them, it is below all that a survey reads.
    upload(
        page,
        desk,
        write_lines(tmp_path / "may.csv", HEADER, *map(queens, range(310)), *titles, last),
    )
    page.fill("[name='set.max_payout']", "none")
    run(page)
    expect(page.locator(".notice")).to_contain_text('Row 5102, column "bet"')
    press(page, "text=Change the settings")
    expect(page.locator("#words-bet .notice")).to_contain_text("ALL-IN")
    page.fill("[name='word.bet']", "ALL-IN")
    page.select_option("[name='meaning.bet']", "yes")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 311"]


def test_cells_and_names_stay_text(page, desk, tmp_path):
    markup = "'><img src=x><script>alert(1)</script>"
    lines = f"{HEADER},{markup}", queens(table=markup, player=markup, net=50) + f",{markup}"
    upload(page, desk, write_lines(tmp_path / "<img src=x>.csv", *lines))
    expect(page.locator(".tables tbody th").first).to_have_text(markup)
    assert page.locator("main :is(img, script)").count() == 0
    page.get_by_label(f"{markup}: maximum payout").fill("50")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1"]
    assert page.frame_locator("iframe").locator("img, script").count() == 0


def test_the_keyboard_alone_reaches_the_report(page, desk, tmp_path):
    page.on("filechooser", lambda _: None)  # Listening takes a while to start, and a key does not.
    page.goto(desk.address)
    tab_to(page, "#export")
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Space")
    chooser.value.set_files(write_lines(tmp_path / "may.csv", HEADER, queens()))
    enter(page, "button.primary")
    tab_to(page, "[name='set.max_payout']")
    page.keyboard.type("500")
    enter(page, "[value=run]")
    page.wait_for_selector("iframe")
    tab_to(page, "a[download]")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename.endswith(".xlsx")


def test_a_column_with_no_header_can_be_left_out(page, desk, tmp_path):
    upload(page, desk, write_lines(tmp_path / "may.csv", f"{HEADER},", f"{queens()},55"))
    page.get_by_label("Leave out column K").check()
    page.fill("[name='set.max_payout']", "none")
    run(page)
    assert page.locator(".tag").all_inner_texts() == ["Correct rounds: 1"]
