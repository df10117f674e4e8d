"""The causes and the debt that are reported for a box."""

import pytest

from russian_poker import Engine
from russian_poker.documents.codec import as_sent
from russian_poker.game.audit.judgement import Certainty, judge_box
from russian_poker.game.money import format_money
from russian_poker.statements.text import statement_text
from tests.support.engine import ENGINE
from tests.support.statements import against_a_pair, answer_to, jack_high, three_queens

pytestmark = pytest.mark.quick

NO_GAME = {"dealer": {"cards": "Ah Jd 9c 5s 3h"}}
LIMITED = {"table": {"max_payout": "none", "max_ante": 100}}
SIXTH_CARD = [{"type": "buy_sixth", "card": "8s"}, {"type": "bet"}]


def judged(box, net, *, from_log=True, **changes):
    round = against_a_pair(box | {"recorded": {"net": net}}, **changes)
    return judge_box(answer_to(round).audit.boxes[0], from_log=from_log)


@pytest.mark.parametrize(
    ("box", "net", "changes", "alone", "in_a_log"),
    [
        # The sixth card leaves 50, and either of these adds an ante.
        (three_queens(actions=SIXTH_CARD), 60, {}, "ante_paid_in_error fee_not_taken other_measure",
         "ante_paid_in_error fee_not_taken"),
        # An ante that is only returned also looks like a push.
        (jack_high(), 0, NO_GAME, "ante_not_paid", "ante_not_paid"),
        (three_queens(), 40, {}, "wrong_odds", "wrong_odds"),
        # A loss recorded as 0 is a push, or else the right total return.
        (jack_high(), 0, {}, "wrong_outcome other_measure", "wrong_outcome"),
        (three_queens(), 90, {}, "other_measure", ""),
        (three_queens(), 61, {}, "", ""),
    ],
)  # fmt: skip
def test_the_set_of_causes(box, net, changes, alone, in_a_log):
    assert judged(box, net, from_log=False, **changes).codes == tuple(alone.split())
    judgement = judged(box, net, **changes)
    assert judgement.codes == tuple(in_a_log.split())
    assert judgement.cause == (in_a_log or "unexplained").split()[0]


def test_the_json_still_lists_every_cause():
    audit = ENGINE.audit(against_a_pair(jack_high(recorded={"net": 0}), **NO_GAME))
    assert {cause["code"] for cause in audit["boxes"][0]["causes"]} == {
        "ante_not_paid",
        "wrong_outcome",
    }


def test_a_debt_is_in_doubt_only_outside_a_log_and_where_no_mispayment_fits():
    assert judged(three_queens(), 90, from_log=False).certainty is Certainty.IN_DOUBT
    assert judged(three_queens(), 90).certainty is Certainty.CERTAIN
    assert judged(jack_high(), 0, from_log=False).certainty is Certainty.CERTAIN


@pytest.mark.parametrize(
    ("box", "net", "difference", "unverified"),
    [
        # It staked 315, and wins 630 if it stands.
        (three_queens(ante=105), -316, "-1.00", "0.00"),
        (three_queens(ante=105), -315, "0.00", "0.00"),
        (three_queens(ante=105), 630, "0.00", "0.00"),
        (three_queens(ante=105), 631, "1.00", "0.00"),
        # It holds one of the dealer's cards, so it can only be void or forfeit its 30.
        (three_queens(cards="Qs Qh Qc 7c 2d"), 60, "0.00", "60.00"),
        (three_queens(cards="Qs Qh Qc 7c 2d"), -40, "-10.00", "0.00"),
    ],
)
def test_an_irregular_boxs_debt_is_the_least_under_any_ruling(box, net, difference, unverified):
    judgement = judged(box, net, **LIMITED)
    assert judgement.certainty is Certainty.AT_LEAST
    assert format_money(judgement.difference) == difference
    assert format_money(judgement.unverified) == unverified


@pytest.mark.parametrize("ruleset", ["classic", {"extends": "classic", "name": "riga"}])
def test_a_ruleset_that_a_round_does_not_use_changes_nothing(tmp_path, ruleset):
    (tmp_path / "riga.toml").write_text('extends = "classic"\npay_table.three_of_a_kind = 99')
    round = against_a_pair(three_queens(recorded={"net": 1980}), ruleset=ruleset)  # As riga pays.
    without, beside = [
        (engine.audit(round), statement_text(engine.answer("audit", engine.read(as_sent(round)))))
        for engine in (Engine(), Engine(tmp_path))
    ]
    assert without == beside
