"""An amount on a statement is whole, and cannot be read with the name beside it."""

import re
from random import Random

import pytest

from russian_poker.statements.text import statement_text
from tests.support import referee
from tests.support.breaches import careless_round, ruled_round
from tests.support.seeds import SEED
from tests.support.statements import (
    FIGURES,
    against_a_pair,
    answer_to,
    jack_high,
    printed,
    three_queens,
)

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("form", ["text", "html"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_name_never_stands_next_to_an_amount(form, lang):
    rng = Random(SEED)
    for deal in [careless_round, ruled_round] * 10:
        round = deal(rng)
        for box in round["boxes"]:
            box["player"] = "VIP-12" if box.get("player") else None
            box["recorded"] = {rng.choice(referee.MEASURES): rng.choice(["0", "500"])}
        assert not re.search(r"VIP-12\s*[+-]?\d", printed(round, form, lang))


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("operation", ["settle", "audit"])
@pytest.mark.parametrize("ante", [500, 12_500_000, 12_500_000_000, 999_999_999_999_999])
def test_eighty_columns_hold_any_amount_and_name_whole(lang, operation, ante):
    for name in ["Z" * length for length in range(8, 40)]:
        boxes = three_queens(ante=ante, player=name), jack_high(ante=ante)
        round = against_a_pair(*[box | {"recorded": {"net": 0}} for box in boxes])
        text = statement_text(answer_to(round, operation), lang)
        page = printed(round, "html", lang, operation)
        assert max(map(len, text.splitlines())) <= 80
        assert set(re.findall(FIGURES[lang], text)) == set(re.findall(FIGURES[lang], page))
        assert text.count(name) == page.count(name)
        assert not re.search(r"(?:box|бокс) \d [+-]?\d", text)
