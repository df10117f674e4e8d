"""What the players' choices cost them, and what a report says that it could not look for."""

import html
import json
from itertools import combinations
from random import Random
from statistics import fmean

import pytest
from phevaluator import evaluate_cards

from russian_poker.game.cards import DECK, RANKS
from russian_poker_backoffice.audit.chance import is_plainly_uneven
from tests.support.contract import check
from tests.support.logs import STUD, queens, run, summary_of
from tests.support.seeds import SEED

UP_CARD = "--by", "player", "--by", "dealer", "--up-card", "last"
ACES, NOTHING, MUCKED = "As Ah 9d 6d 4h", "Qd Th 8h 5d 2h", "?? ?? ?? ?? ??"
WEAKEST_ACE_KING = evaluate_cards("As", "Kh", "4d", "3c", "2c")  # The best hand is the first.


def box(player, cards, action, number=1, **changes):
    played = {"box": number, "player": player, "ante": 10, "cards": cards}
    return played | {"actions": [{"type": action}], "recorded": {"net": 0}} | changes


def stud(*boxes, up="3c", **changes):
    dealer = {"cards": f"Ks Js 7s 3s {up}"}
    return queens(0, None, ruleset=STUD, dealer=dealer, boxes=[*boxes]) | changes


def under_each_up_card(count, *boxes):
    return [stud(*boxes, up=f"{RANKS[at % len(RANKS)]}c") for at in range(count)]


def decisions_of(summary):
    return {(*it["by"].values(), it["currency"]): it["decisions"] for it in summary["groups"]}


def text_of(rounds, *options):
    return " ".join(run("audit", rounds, *options).stdout.split())


def value_of_betting(cards, up, seen=""):
    """In antes, for a pair or less, by dealing the dealer every four of the cards that are left."""
    left = [card for card in DECK if card not in f"{cards} {up} {seen}".split()]
    own = evaluate_cards(*cards.split())
    dealers = (evaluate_cards(up, *hidden) for hidden in combinations(left, 4))
    return fmean(1 if it > WEAKEST_ACE_KING else 3 * ((own < it) - (own > it)) for it in dealers)


def test_a_mistake_costs_what_the_better_choice_was_worth():
    rounds = [
        stud(box("timid", ACES, "fold"), box("bold", NOTHING, "bet", 2, ante=30)),
        stud(box("sound", ACES, "bet"), box("sound", NOTHING, "fold", 2), currency="USD"),
    ]
    summary = summary_of(rounds, *UP_CARD)
    check(summary, "AuditSummary")
    timid = 10 * (value_of_betting(ACES, "3c") + 1)
    bold = 30 * (-1 - value_of_betting(NOTHING, "3c"))

    def tally(boxes, antes, cost):
        return {"boxes": boxes, "antes": antes, "unseen": 0, "cost": pytest.approx(cost, abs=0.01)}

    assert decisions_of(summary) == {
        ("timid", "EUR"): tally(1, "10.00", timid),
        ("bold", "EUR"): tally(1, "30.00", bold),
        ("D-1", "EUR"): tally(2, "40.00", timid + bold),
        ("sound", "USD"): tally(2, "20.00", 0),
        ("D-1", "USD"): tally(2, "20.00", 0),
    }


def test_a_player_has_seen_their_own_open_boxes_and_no_others():
    threes = "3h 3d Qs Ts 2s"  # They leave the up card hard to pair.
    rounds = [
        stud(box("open", ACES, "fold"), box("open", threes, "bet", 2)),
        stud(box("blind", ACES, "fold"), box("blind", threes, "bet", 2, blind=True)),
        stud(box(None, ACES, "fold"), box(None, threes, "bet", 2)),
    ]
    for round in rounds:
        round["boxes"] = [{k: v for k, v in each.items() if v} for each in round["boxes"]]
    found = decisions_of(summary_of(rounds, *UP_CARD))
    alone, together = (10 * (value_of_betting(ACES, "3c", it) + 1) for it in ("", threes))
    assert abs(together - alone) > 0.1
    assert [found[player, "EUR"]["cost"] for player in ("open", "blind", None)] == pytest.approx(
        [together, alone, alone], abs=0.01
    )


def test_only_open_sound_and_seen_boxes_are_valued():
    over_the_limit = {"table": {"max_payout": 1000, "max_ante": 5}}
    insured = [{"type": "bet"}, {"type": "insure", "amount": 10}]
    rounds = [
        stud(box("P", ACES, "bet"), round_id="twice"),
        stud(box("P", ACES, "bet"), round_id="twice"),
        stud(box("P", ACES, "bet", ruling="stands"), **over_the_limit),
        stud(box("P", ACES, "fold"), dealer={"cards": "?? ?? ?? ?? 3c"}),
        # These two are unseen,
        stud(box("P", MUCKED, "fold")),
        stud(box("P", ACES, "fold"), dealer={"cards": "3c ?? ?? ?? ??"}),
        # and these are not counted at all.
        stud(box("P", ACES, "bet"), **over_the_limit),
        stud(box("P", ACES, "bet", blind=True)),
        stud(box("P", ACES, "bet", ruling="void")),
        stud(box("P", ACES, "bet"), ruling="void"),
        stud(box("P", ACES, "bet", actions=insured, ruling="trim")),
    ]
    summary = summary_of(rounds, *UP_CARD)
    found = decisions_of(summary)["P", "EUR"]
    assert (summary["errors"], found["boxes"], found["antes"], found["unseen"]) == (
        0,
        3,
        "30.00",
        2,
    )


def test_an_expert_has_200_boxes_a_low_cost_and_few_unseen(tmp_path):
    rounds = []
    for player, boxes, mucked in ("A", 209, 11), ("B", 200, 0), ("C", 199, 0), ("D", 208, 11):
        rounds += under_each_up_card(boxes, box(player, ACES, "bet"))
        rounds += under_each_up_card(mucked, box(player, MUCKED, "fold"))
    rounds += under_each_up_card(197, box("<E>", ACES, "bet"))
    rounds += [stud(box("<E>", ACES, "fold"))] * 3
    cost = 3 * (value_of_betting(ACES, "3c") + 1) / 200
    page = tmp_path / "report.html"
    assert (
        "A (expert) 209 11 0.0% B (expert) 200 0 0.0% D 208 11 at least 0.0% "
        f"<E> 200 0 {cost:.1%} C 199 0 0.0%"
    ) in text_of(rounds, *UP_CARD, "--html", page)
    assert "A (expert)" in page.read_text()
    assert "<E>" not in page.read_text()


def test_a_lower_bound_takes_unseen_boxes_to_have_cost_nothing():
    rounds = [stud(box("P", ACES, "fold")), *[stud(box("P", MUCKED, "fold"))] * 3]
    cost = (value_of_betting(ACES, "3c") + 1) / 4
    assert f"P 1 3 at least {cost:.1%}" in text_of(rounds, *UP_CARD)


def test_sorted_hands_are_noticed_and_nothing_is_valued():
    rng, rounds = Random(SEED), []
    left = [card for card in DECK if card not in ACES.split()]
    for _ in range(150):
        dealer = {"cards": sorted(rng.sample(left, 5), key=DECK.index)}
        rounds.append(stud(box("P", ACES, "fold"), dealer=dealer))
    warning = "its ranks are not those of a fair card"
    assert warning in text_of(rounds, "--up-card", "first")
    result = run("audit", rounds, *UP_CARD, "--format", "jsonl")
    groups = json.loads(result.stdout.splitlines()[-1])["summary"]["groups"]
    assert warning in " ".join(result.stderr.split())
    assert ["decisions" in group for group in groups] == [False, False]


@pytest.mark.parametrize("rounds", [0, 1, 5, 30, 300, 30_000])
def test_fair_cards_are_never_taken_for_sorted_ones(rounds):
    rng = Random(SEED)
    for _ in range(10):
        ranks = rng.choices(RANKS, k=rounds)
        assert not is_plainly_uneven([*map(ranks.count, RANKS)])


def test_a_log_that_shows_high_up_cards_a_little_less_often_is_still_fair():
    """Timid players fold to them, and the dealer's cards may then go unrecorded."""
    assert not is_plainly_uneven([100_000] * 9 + [85_000] * 4)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ((), "No screen for lucky cards was run"),
        (("--by", "player"), "not told which of the dealer's cards was face up"),
        (("--by", "dealer", "--up-card", "last"), "not grouped by player"),
        (UP_CARD, "the log shows no folded pair or better"),
        (("--by", "dealer"), "no seen hand below ace-king was bet"),
    ],
)
def test_a_report_says_what_it_could_not_look_for(options, why, tmp_path):
    page = tmp_path / "report.html"
    text = text_of([stud(box("P", MUCKED, "fold"))], *options, "--html", page)
    for report in text, html.unescape(page.read_text()):
        assert why in report
        assert "Players who share their cards are not looked for." in report


def test_screens_that_were_run_are_not_excused():
    rounds = [stud(box("P", ACES, "fold"), box("Q", NOTHING, "bet", 2))]
    assert "were not looked for" not in text_of(rounds, *UP_CARD)


@pytest.mark.parametrize(
    ("options", "is_shown"),
    [
        ("--by player", False),
        ("--up-card last --by dealer --html /dev/null", False),
        ("--up-card last --by player --round X1 --csv /dev/null", False),
        ("--up-card last --by player --round X1 --xlsx /dev/null", True),
        ("--up-card last --by player --round X1 --html /dev/null", True),
        ("--up-card last --by dealer --format jsonl", True),
    ],
)
def test_numpy_and_the_solver_are_used_only_if_a_cost_is_shown(monkeypatch, options, is_shown):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = run("audit", [stud(box("P", ACES, "bet"), round_id="X1")], *options.split()).stderr
    assert ("audit.decisions" in imports, "numpy" in imports) == (True, is_shown)
