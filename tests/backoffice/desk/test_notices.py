"""A refusal, as the desk's form words it."""

import re

import pytest

from russian_poker.documents.problems import Problem
from russian_poker_backoffice.desk.folder import Folder
from russian_poker_backoffice.desk.outcome import Notice
from russian_poker_backoffice.desk.review import Review
from russian_poker_backoffice.logs.profile import Profile
from tests.support.desk import HEADER, queens
from tests.support.english import english_in
from tests.support.sheets import write_lines

HEADERS = "Партия,Стол,Крупье,Место,Гость,Взнос,Рука,Ход,Рука крупье,Сумма"
COLUMNS = dict(zip(HEADER.split(","), ([each] for each in HEADERS.split(",")), strict=True))


def notices(tmp_path, row, **changes):
    columns = COLUMNS | {"table": None, "dealer": None} | changes
    terms = {"ruleset": "classic", "max_payout": "none"}
    profile = Profile(columns={it: each for it, each in columns.items() if each}, set=terms)
    export = write_lines(tmp_path / "may.csv", HEADERS, queens(1), row)
    try:
        return Review(export, profile, Folder(tmp_path).rulebook()).notices
    except Problem as problem:
        return Notice.each_of(problem)


@pytest.mark.parametrize(
    ("row", "changes", "label"),
    [
        (queens(2), {"net": None}, "“winnings alone, without stakes”"),
        (queens(2, net=""), {}, "“all that was handed over, with stakes”"),
        (queens(2, net=-5), {"net": None, "payout": ["Сумма"]}, "“net: what the player won"),
        (queens(""), {}, "“round's number”"),
        (queens(2).replace(",10,", ",,"), {}, ": “ante” is required."),
    ],
)
def test_a_field_is_called_as_the_form_calls_it(tmp_path, row, changes, label):
    found = notices(tmp_path, row, **changes)
    english, russian = (" ".join(each.text[lang] for each in found) for lang in ("en", "ru"))
    assert label in english
    assert not re.search('_|[«"][«“]', english + russian)
    assert english_in(russian) == []


def test_a_cell_that_reads_as_a_code_is_quoted_as_it_is(tmp_path):
    (notice,) = notices(tmp_path, queens(2, net="total_return"))
    assert '"total_return"' in notice.text["en"]
