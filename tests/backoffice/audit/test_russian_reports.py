"""The report on a log in Russian: as text, as CSV and as a page."""

import csv
from random import Random

import pytest

from russian_poker.game.audit.judgement import OTHER_MEASURE, UNEXPLAINED
from russian_poker.game.audit.mistakes import MISTAKES
from russian_poker_backoffice.audit.report.names import CAUSES
from tests.support.breaches import garbled_round
from tests.support.english import english_in, english_in_html
from tests.support.logs import queens, run
from tests.support.months import simulated_month
from tests.support.paper import print_on, sheets_of
from tests.support.seeds import SEED

pytest_plugins = ["tests.support.browsers"]

NAMES = "classic alternate EUR"
OPTIONS = "by dealer player jsonl"  # As they are typed.
BY = "--by", "dealer", "--by", "player"
TOO_WIDE = "all => all.filter(part => part.scrollWidth > part.clientWidth).map(p => p.innerText)"
SECTIONS = [
    "На что обратить внимание",
    "Боксы с нарушением",
    "Противоречия",
    "Повторяющиеся номера",
]


@pytest.fixture(scope="module")
def bad_month():
    """With patterns, irregular rounds, repeats, conflicts, reused ids and refusals."""
    rng = Random(SEED)
    rounds = [
        *simulated_month(SEED, 600, careless=True, collusion=True, table_slips=0.03, deals=20)
    ]
    garbled = [garbled_round(rng) | {"round_id": f"Р-{number}"} for number in range(60)]
    conflicts = [round | {"labels": {}} for round in rounds[:25]]
    reused = [queens(60, "R-30"), queens(60, "R-31")]
    refused = [queens("?", f"X{number}") for number in range(7)] + ["не раздача"]
    return [*rounds, *garbled, rounds[0], *conflicts, *reused, *refused]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reports")


@pytest.fixture(scope="module")
def audited(bad_month, folder):
    outputs = "--html", folder / "ru.html", "--csv", folder / "ru.csv"
    return run("audit", bad_month, *BY, *outputs, "--lang", "ru")


def test_no_english_is_left_in_the_text_report(audited):
    assert [title for title in SECTIONS if title not in audited.stdout] == []
    assert "По одной причине отклонено 7 раздач:" in audited.stderr
    assert english_in(audited.stdout, NAMES, OPTIONS, "fit") == []
    assert english_in(audited.stderr, NAMES) == []
    assert max(map(len, audited.stdout.splitlines())) <= 80


@pytest.mark.parametrize("name", ["audit", "settle"])
def test_no_english_is_left_when_every_round_is_listed(bad_month, name):
    result = run(name, bad_month[-140:], "--all", "--lang", "ru")
    assert "Раздач: 140" in result.stdout
    assert english_in(result.stdout + result.stderr, NAMES, OPTIONS, "fit") == []


def test_no_english_is_left_on_the_page(audited, folder):
    markup = (folder / "ru.html").read_text(encoding="utf-8")
    assert '<html lang="ru"' in markup
    assert [title for title in [*SECTIONS, "Отклонённые раздачи"] if title not in markup] == []
    assert english_in_html(markup, NAMES, OPTIONS, "fit") == []


def test_the_page_fits_a_phone_and_its_first_sheet_says_what_is_owed(page, audited, folder):
    page.goto((folder / "ru.html").as_uri())
    assert page.locator("html, section").evaluate_all(TOO_WIDE) == []
    assert "с недоплатой" in sheets_of(print_on(page))[0]


@pytest.fixture(scope="module")
def full_names(folder):
    """Eight months of gaming days, in which everyone has a surname, a name and a patronymic."""
    rounds = [*simulated_month(1, 400, careless=True, collusion=True, table_slips=0.03, deals=20)]
    for number, round in enumerate(rounds):
        round["labels"] = {
            "dealer": f"Константинопольская-{round['labels']['dealer'][2:]} Александра Сергеевна",
            "игровой день": f"30.{3 + number // 50:02}.2026",
            "time": "02:40",
            "table": "Русский покер 2",
        }
        for box in round["boxes"]:
            box["player"] = f"Преображенский-{box['player'][2:]} Вячеслав Станиславович"
    outputs = "--html", folder / "names.html", "--statements", folder / "letters"
    run("audit", rounds, *BY, *outputs, "--lang", "ru")
    return folder / "names.html", max(
        (folder / "letters").iterdir(), key=lambda it: it.stat().st_size
    )


def test_full_names_fit_a_phone_a_tablet_and_every_sheet(page, full_names):
    for path in full_names:
        page.goto(path.as_uri())
        for width in 390, 740, 768:  # At 740, tables have only just room for their columns.
            page.set_viewport_size({"width": width, "height": 1000})
            assert page.locator("html, section, article").evaluate_all(TOO_WIDE) == []
    page.goto(full_names[0].as_uri())
    first, *others = sheets_of(print_on(page))
    assert "Крупнейшие ошибки в оплате" in first
    assert all("400 раздач · 30.03.2026 – 30.10.2026" in sheet for sheet in [first, *others])


def test_a_report_and_a_letter_write_dates_the_russian_way(full_names):
    for path in full_names:
        markup = path.read_text(encoding="utf-8")
        assert ("30.03.2026 – 30.10.2026" in markup, "2026-" in markup) == (True, False)
        assert english_in_html(markup, NAMES, OPTIONS) == []


def test_in_the_csv_only_the_detail_follows_the_language(bad_month, audited, folder):
    def rows_of(name):
        with (folder / name).open(encoding="utf-8-sig", newline="") as stream:
            return [*csv.DictReader(stream)]

    run("audit", bad_month, *BY, "--csv", folder / "en.csv")
    english, russian = rows_of("en.csv"), rows_of("ru.csv")
    assert "table" in english_in(" ".join(row.pop("detail") for row in english))
    assert english_in(" ".join(row.pop("detail") for row in russian), NAMES) == []
    assert russian == english


def test_amounts_and_rates_are_written_the_russian_way():
    rounds = [queens("1310.5"), *(queens(60, f"X{number}") for number in range(2, 9))]
    lines = run("audit", rounds, "--by", "dealer", "--lang", "ru").stdout.splitlines()
    [row] = [line.split(" ") for line in lines if line.startswith("D-1") and "%" in line]
    assert [*filter(None, row)] == ["D-1", "EUR", "8", "1", "12,5\xa0%", "0,00", "1\xa0250,50"]


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "1 раздача отклонена"),
        (2, "2 раздачи отклонены"),
        (5, "5 раздач отклонено"),
        (11, "11 раздач отклонено"),
        (21, "21 раздача отклонена"),
    ],
)
def test_a_count_has_its_own_plural(count, words):
    assert f"\n{words} и не " in run("audit", [{}] * count, "--lang", "ru").stdout


def test_every_cause_has_a_name():
    assert CAUSES.keys() == {*MISTAKES, UNEXPLAINED} - {OTHER_MEASURE}
