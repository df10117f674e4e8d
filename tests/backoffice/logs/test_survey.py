"""A draft is sure only of what the cells bear out."""

import pytest

from russian_poker_backoffice.logs.profile import Profile, profile_toml
from russian_poker_backoffice.profile_draft.draft import drafted
from russian_poker_backoffice.profile_draft.survey import survey_file
from tests.support.sheets import TABLE, Audit, write_book, write_lines

EXPORT = {
    "Раздача": ["1", "2", "3"],
    "Открытая у дилера": ["Т♥", "Т♥", "Т♥"],
    "Место": ["1", "1", "1"],
    "№ карты": ["7001", "7002", "7001"],
    "Анте": ["10", "10", "10"],
    "Рука": ["Д♠ Д♥ 8♣ 7♣ 2♦", "Д♠ Д♥ 6♣ 7♣ 2♦", "В♠ 8♥ 7♦ 4♣ 3♠"],
    "Обмен": ["", "6♣ 2♦", ""],
    "Добор": ["Д♣", "Д♣ 4♦", ""],
    "Покупка карт": ["10", "10", "0"],
    "Решение": ["Игра", "Игра", "Пас"],
    "Закрытые у дилера": ["К♦ 9♣ 5♠ 3♥"] * 3,
    "Выплата": ["50", "50", "-10"],
}


@pytest.fixture
def survey(tmp_path):
    def of(changes=(), profile=Profile()):  # noqa: B008
        columns = EXPORT | dict(changes)
        rows = [[*columns], *map(list, zip(*columns.values(), strict=True))]
        return survey_file(str(write_book(tmp_path / "log.xlsx", Май=rows, Пусто=[])), profile)

    return of


def reading(survey, header):
    [column] = (each for each in survey.columns if each.header == header)
    return column.fields, column.is_sure


def test_each_column_is_matched_by_its_cells(survey):
    found = survey()
    assert {column.header: column.fields for column in found.columns} == {
        "Раздача": ("round_id",),
        "Открытая у дилера": ("dealer_cards",),
        "Место": ("box",),
        "№ карты": ("player",),
        "Анте": ("ante",),
        "Рука": ("cards",),
        "Обмен": ("discard",),
        "Добор": ("draw", "sixth_card"),
        "Покупка карт": (),
        "Решение": ("bet",),
        "Закрытые у дилера": ("dealer_cards",),
        "Выплата": ("net",),
    }
    assert (found.words, found.up_card) == ({"bet": {"Игра": "yes"}}, "first")
    assert (found.sheet, found.sheets, len(found.rows)) == ("Май", ["Май", "Пусто"], 3)


def test_its_suggestions_read_the_export(survey, tmp_path):
    given = Profile(ignore=["Покупка карт"])
    profile = drafted(survey(profile=given), given, unsure=True)
    saved = write_lines(tmp_path / "profile.toml", profile_toml(profile))
    assert Audit(tmp_path / "log.xlsx", "--profile", saved, *TABLE).verdicts == [["correct"]] * 3
    again = survey(profile=profile)
    assert (again.words, again.signs, again.needed) == ({}, {}, ["ruleset", "max_payout"])


@pytest.mark.parametrize(
    ("header", "cells", "field", "is_sure"),
    [
        ("Покупка игры", ["10", "0", ""], "buy_game", True),
        ("Покупка игры", ["35", "0", ""], "buy_game", False),
        ("Страховка", ["5", "", ""], "insurance", True),
        ("Страховка", ["да", "нет", "нет"], "insurance", False),
        ("Бокс", ["12", "14", "16"], "box", False),
        ("Карты игрока", ["Пара", "Пара", "Ничего"], "cards", False),
    ],
)
def test_a_plain_header_is_sure_only_if_its_cells_agree(survey, header, cells, field, is_sure):
    others = {"Рука": ["-"] * 3, "Место": ["A"] * 3}
    fields, sure = reading(survey(others | {header: cells}), header)
    assert (sure, fields in [(field,), ()]) == (is_sure, True)


@pytest.mark.parametrize(
    ("paid", "measure"), [(["10", "60", "0"], "payout"), (["40", "90", "0"], "total_return")]
)
def test_a_payment_of_one_ante_cannot_include_the_stakes(survey, paid, measure):
    assert reading(survey({"Выплата": paid}), "Выплата") == ((measure,), False)


def test_a_column_in_which_no_one_folded_is_still_the_bet(survey):
    assert reading(survey({"Решение": ["Игра"] * 3}), "Решение") == (("bet",), False)


def test_a_sign_that_is_not_usual_has_no_suggestion(survey):
    found = survey({"Рука": ["Дx Д♥ 8♣ 7♣ 2♦"] * 3}, Profile(columns={"cards": ["Рука"]}))
    assert (found.signs["suits"], found.signs["ranks"]["Д"]) == ({"x": None}, "Q")
