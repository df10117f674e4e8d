"""What a statement leaves out on purpose."""

import re

import pytest

from russian_poker.statements.html import statements_html
from russian_poker.statements.text import statement_text
from tests.support.statements import (
    against_a_pair,
    answer_to,
    flowing,
    jack_high,
    printed,
    three_queens,
    words_of,
)

GARBLED = "The record has more cards drawn than a deck holds"
pytestmark = [pytest.mark.quick, pytest.mark.parametrize("form", ["text", "html"])]


@pytest.mark.parametrize("round_id", ["T7-1", None])
def test_only_a_statement_of_the_whole_round_has_any_of_its_digest(form, round_id):
    own = three_queens(recorded={"net": 60})
    alone = against_a_pair(own, round_id=round_id)
    assert answer_to(alone).digest in printed(alone, form, box=1)
    in_company = against_a_pair(own, jack_high(player="B"), round_id=round_id)
    digest = answer_to(in_company).digest
    assert digest in printed(in_company, form)
    assert digest[: len("sha256:") + 8] not in printed(in_company, form, box=1)


@pytest.mark.parametrize("box", [None, 1])
@pytest.mark.parametrize(("last_draw", "is_garbled"), [(4, False), (5, True)])
def test_actions_are_not_judged_past_the_end_of_the_deck(form, box, last_draw, is_garbled):
    exchanges = [
        {"type": "exchange", "discard": "Qs", "draw": "??" * count}
        for count in (16, 16, 16, last_draw)
    ]
    void = three_queens(ante=105, actions=exchanges, ruling="void")
    table = {"max_payout": "none", "max_ante": 100}
    round = against_a_pair(void, jack_high(player="B"), table=table)
    words = printed(round, form, "en", "settle", box)
    assert (GARBLED in words) == is_garbled
    assert ("discards 1 card but draws 16" in words) != is_garbled
    assert "Rule broken: The ante of 105.00 on box 1 is above" in words
    assert "neither bets nor folds" not in words


def test_a_statement_from_a_log_excuses_no_figure_as_another_measure(form):
    words = printed(against_a_pair(three_queens(recorded={"net": 90})), form, from_log=True)
    assert "P-7 owes the house 30.00 EUR." in words
    assert not re.search("doubt|recorded the", words.lower())


def test_a_round_in_conflict_has_its_figures_and_no_debt(form):
    irregular = jack_high(actions=[], recorded={"net": -30})
    answer = answer_to(against_a_pair(three_queens(recorded={"net": 40}), irregular))
    if form == "html":
        words = words_of(statements_html([answer], in_conflict=[True]))
    else:
        words = flowing(statement_text(answer, in_conflict=True))
    assert "The log has different records of this round." in words
    assert "Net paid +40.00" in words
    assert "Box 2 neither bets nor folds." in words
    assert not re.search("owe[sd]|underpaid|overpaid", words.lower())
