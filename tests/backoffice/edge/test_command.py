"""`edge`, as the installed command, and the wording of its answer."""

import json
import os
import pty
import re
import subprocess
from contextlib import suppress

import pytest

from russian_poker.game.money import to_money
from russian_poker.game.round import ActionType
from russian_poker_backoffice.edge.answer import EdgeAnswer, Edges, Question
from russian_poker_backoffice.edge.answer_layout import answer_html, answer_text
from russian_poker_backoffice.edge.solver import Edge
from tests.support.english import english_in, english_in_html
from tests.support.houses import house
from tests.support.paper import print_on, sheets_of, smallest_type
from tests.support.service import COMMAND, EXAMPLES, environment

pytest_plugins = ["tests.support.browsers"]

STUD = ["caribbean-stud", "--rulesets", EXAMPLES / "rulesets"]
# No dealer's hand beats it or ties, so its value is worked out by hand.
ROYAL = ["--cards", "AsKsQsJsTs", "--up", "2h"]


def run(*arguments):
    command = [COMMAND, "edge", *arguments]
    return subprocess.run(command, env=environment(), capture_output=True, text=True)


def document(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.stderr == ""  # Progress is only for a terminal.
    return json.loads(result.stdout)


def test_a_change_is_priced_against_the_rules_as_they_stood():
    changes = ["--set", "pay_table.flush=6", "--set", "max_boxes=1"]
    after = document(*STUD, *changes)
    before = after.pop("before")

    keys = ["house_edge", "error", "deviation", "staked", "first_moves", "together"]
    assert [*after] == [*before] == keys
    # Caribbean Stud's published figures.
    assert before["house_edge"] == pytest.approx(5.224, abs=0.01)
    assert before["staked"] == pytest.approx(2.045, abs=0.01)
    moves = {"fold": 0.478, "bet": 0.522, "buy_sixth": 0, "exchange": 0}
    assert before["first_moves"] == pytest.approx(moves, abs=0.005)
    # 0.1097% of rounds are won with a flush, and each now wins two antes more.
    assert after["house_edge"] - before["house_edge"] == pytest.approx(-0.219, abs=0.01)
    assert [*before["together"]] == ["boxes", "house_edge", "error"]
    assert (before["together"]["boxes"], after["together"]) == (2, None)


def test_progress_shows_on_a_terminal_and_a_cap_reaches_the_solver():
    arguments = [*STUD, "--boxes", "1", "--ante", "10", "--max-payout", "10"]
    terminal, inside = pty.openpty()
    command = [COMMAND, "edge", *arguments, "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=inside, env=environment()) as job:
        os.close(inside)
        shown = b""
        with suppress(OSError):  # That is how a terminal ends.
            while more := os.read(terminal, 4096):
                shown += more
        printed = job.stdout.read().decode()
    os.close(terminal)

    assert b"%  Finding the best play..." in shown
    assert not shown.split(b"\r")[-2].strip()
    piped = run(*arguments)
    assert (piped.stdout, piped.stderr) == (printed, "")
    assert "The house wins against one box." in printed
    # The published 16% of rounds that beat the dealer won 3 antes or more, and now win 1.
    assert float(re.search(r"keeps (\S+)%", printed)[1]) > 5.22 + 20


def test_a_hands_choices_come_best_first_under_the_cap_and_the_changes():
    cap = ["--ante", "12,50", "--max-payout", "12.5"]
    fold, bet = {"type": "fold", "value": -1}, {"type": "bet", "value": pytest.approx(1)}
    assert document("classic", *ROYAL, *cap, "--set", "offered_actions=") == {
        "choices": [bet, fold]
    }

    changes = ["offered_actions=[exchange, buy_sixth]", "exchange_min_cards=5", "exchange_fees=2"]
    choices = document("classic", *ROYAL, *(f"--set={each}" for each in changes))["choices"]
    assert [each["value"] for each in choices] == sorted(each["value"] for each in choices)[::-1]
    assert {each["type"]: sorted(each.get("discard", [])) for each in choices} == {
        "bet": [],
        "buy_sixth": [],
        "fold": [],
        "exchange": ["As", "Js", "Ks", "Qs", "Ts"],
    }


def test_a_hand_that_is_paid_at_once_has_no_choices():
    printed = run("classic", *ROYAL, "--set", "instant_pay_table.royal_flush=500").stdout
    assert "This hand is paid at once" in printed
    assert "instant_pay_table.royal_flush changes from none to 500." in " ".join(printed.split())


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--max-payout 1000", "--max-payout: What a cap is worth depends on the ante"),
        ("--ante 0", '--ante: The amount "0" must be above zero'),
        ("--ante 10 --max-payout 1,000", '--max-payout: The amount "1,000" could mean'),
        ("--set ante_on_wim=paid", '"ante_on_win"'),
        ("--set extends=alternate", '--set: Unknown field "extends"'),
        ("--set pay_table.flush=6.5", "--set pay_table.flush: "),
        ("--set pay_table.flush=6 --set pay_table={}", "pay_table.flush needs exactly one value"),
        ("--set dealer_bonus_offered=True", "dealer_bonus_offered needs a bonus_pay_table"),
        ("--up Qh", "give both --cards and --up"),
        ("--cards AsKsQsJs --up Qh", "--cards: Expected 5 cards, not 4"),
        ("--cards AsKsQsJs?? --up Qh", "cannot be valued with an unseen card"),
        ("--cards AsKsQsJsTs --up Qh --seen As,Qh", "These cards are given twice: As Qh"),
        ("--cards AsKsQsJsTs --up Qh --boxes 2", "give the other boxes' cards as --seen"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_reason(arguments, reason):
    result = run("classic", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert reason in result.stderr


def edges(one, together=None):
    moves = dict.fromkeys([ActionType.FOLD, ActionType.BET, ActionType.EXCHANGE], 1 / 3)
    several = together and Edge(together, 0.1, 4, 3, moves)
    return Edges(Edge(one, 0.02, 4, 3, moves), 2 if together else 1, several)


def words_of(after, before=None, **asked):
    answer = EdgeAnswer(Question(house(), **asked), after, before)
    return " ".join(answer_text(answer, "en").split())


@pytest.mark.parametrize(
    ("one", "together", "headline", "sentence"),
    [
        (-7.7, -9, "loses, even to a player with one box.", "it loses 7.70% of the ante"),
        (0.73, -1.3, "loses to a player with several boxes", "loses at least 1.30% on each"),
        (5.22, 4, "wins against one box, and no way", "keeps at most 4.00% on each"),
        (5.22, None, "wins against one box.", "about 522 antes for every 10,000 boxes"),
        (0.12, None, "wins against one box.", "too near to even to be sure"),
    ],
)
def test_the_answer_first_says_who_wins(one, together, headline, sentence):
    words = words_of(edges(one, together))
    assert words.startswith(f"The house's edge: custom The house {headline}")
    assert sentence in words
    assert ("too near to even" in words) == (one == 0.12)
    assert (f"2 boxes together at most {together or 0:.2f}%" in words) == bool(together)
    assert "There is no maximum payout." in words


def test_a_change_and_the_swing_of_luck_are_given_in_money_and_in_antes():
    stakes = {"ante": to_money("25", ""), "max_payout": to_money("1000", "")}
    changed = house(pay_table={"flush": 6}).rules
    words = words_of(edges(1), edges(1.5), changed=changed, **stakes)
    assert "pay_table.flush changes from 5 to 6." in words
    assert "One box 1.50% 1.00% -0.50%" in words
    assert "costs the house 0.50% of the ante. At an ante of 25.00, that is about 1,250.00" in words
    assert "The ante is 25.00, and the maximum payout is 1,000.00." in words
    assert "10,000 +100 -700 +900" in words  # Twice a deviation of 4, times the root of 10,000.


def test_no_margin_is_promised_where_exchanges_repeat():
    assert "at most 0.1% of the ante lower" in words_of(edges(1))
    words = words_of(edges(1), edges(2), changed=house(exchange_fees=[1, 1]).rules)
    assert "may be well lower" in words
    assert "at most 0.1%" not in words


def fullest_answer():
    question = Question(house(name="<b>&"), house(pay_table={"flush": 6}).rules)
    return EdgeAnswer(question, edges(-26.4, -28), edges(0.73, -1.3))


def test_the_russian_answer_has_no_english():
    assert english_in(answer_text(fullest_answer(), "ru"), "flush") == []
    assert english_in_html(answer_html(fullest_answer(), "ru"), "flush") == []


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_page_fits_a_narrow_phone_and_one_side_of_paper(page, lang):
    page.set_viewport_size({"width": 320, "height": 640})
    page.set_content(answer_html(fullest_answer(), lang))
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    pdf = print_on(page)
    (side,) = sheets_of(pdf)
    assert "<b>&" in side
    assert smallest_type(pdf) >= 8
