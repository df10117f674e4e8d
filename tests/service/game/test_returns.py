"""The exact return of each side bet, and the warnings about a ruleset."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from russian_poker.documents.answers import ruleset_document
from russian_poker.game import returns
from russian_poker.game.bonuses import BonusCategory, best_bonus
from russian_poker.game.ledger import Item
from russian_poker.game.returns import HAND_CLASSES
from russian_poker.game.wagers import SIDE_BETS
from russian_poker.game.wagers.bonus import BonusWager
from russian_poker.game.wagers.wager import Need, WhichCards
from tests.support import referee
from tests.support.engine import ENGINE
from tests.support.houses import EVERYTHING, house
from tests.support.seeds import SEED
from verification.census import COUNTS
from verification.definition import CATEGORIES, RANKS, SUITS

pytestmark = pytest.mark.quick

HANDS = 2_598_960
DECK = [rank + suit for rank in RANKS for suit in SUITS]


@pytest.fixture(scope="module")
def census():
    """Every hand is dealt. One stands for all with its ranks that are a flush, or of one colour."""
    # A hand's sum has a digit for the number of each rank, and of each suit.
    digits = [6 ** (4 + RANKS.index(rank)) + 6 ** SUITS.index(suit) for rank, suit in DECK]
    counts = Counter(map(sum, combinations(digits, 5)))
    dealt = dict(zip(map(sum, combinations(digits, 5)), combinations(DECK, 5), strict=True))
    standing_for, census = {}, Counter()
    for total, five in dealt.items():
        suits = {suit for _, suit in five}
        alike = total // 6**4, len(suits) == 1, suits <= {*"hd"} or suits <= {*"sc"}
        census[standing_for.setdefault(alike, five)] += counts[total]
    return census


def class_of(five):
    fitted = (name for name, fits in referee.BONUS_CATEGORIES.items() if fits(five))
    return referee.category(five), *fitted


@pytest.fixture(scope="module")
def classes(census):
    return {five: class_of(five) for five in census}


@pytest.fixture(scope="module")
def class_sizes(census, classes):
    sizes = Counter()
    for five, count in census.items():
        sizes[classes[five]] += count
    return sizes


def document(**options):
    return ruleset_document(house(**options))


def test_the_classes_are_those_of_the_whole_deck(class_sizes):
    assert {*referee.BONUS_CATEGORIES} == {*BonusCategory}
    assert sorted((class_of(five), count) for five, count in HAND_CLASSES.items()) == sorted(
        class_sizes.items()
    )


def test_the_classes_add_up_to_the_proofs_counts():
    counted = Counter()
    for five, count in HAND_CLASSES.items():
        counted[referee.category(five)] += count
    assert counted == {category: sum(row.values()) for category, row in COUNTS["5"].items()}


def test_every_hand_fits_the_bonus_categories_of_its_class(classes):
    for category in BonusCategory:
        fitting = {five for five in classes if best_bonus(five, {category: 1})}
        assert fitting == {five for five in classes if category in classes[five]}


@pytest.mark.parametrize("wager", SIDE_BETS, ids=lambda wager: wager.field)
def test_a_side_bet_pays_all_hands_of_a_class_alike(classes, wager):
    rules = house(**EVERYTHING).rules
    due = {class_of(five): returns.net_on(five, wager, rules) for five in HAND_CLASSES}
    assert [f for f in classes if returns.net_on(f, wager, rules) != due[classes[f]]] == []


def test_random_tables_return_what_every_hand_adds_up_to(class_sizes):
    rng = Random(SEED)
    for _ in range(100):
        further = rng.sample([*referee.BONUS_CATEGORIES], rng.randint(1, 4))
        names = [*CATEGORIES[rng.randint(1, len(CATEGORIES)) :], *further[rng.randint(0, 1) :]]
        table = {name: rng.randint(1, 10 ** rng.randint(0, 6)) for name in names or further}
        net = sum(
            count * max(table.get(name, -1) for name in fitted)
            for fitted, count in class_sizes.items()
        )
        given = document(bonus_pay_table=table, dealer_bonus_offered=True, bonus_on_fold="lost")
        assert given["returns"].keys() == {"bonus", "dealer_bonus"}
        for found in given["returns"].values():
            assert (found["hands"], found["net"]) == (HANDS, net)
            assert abs(Fraction(found["percent"]) - 100 - Fraction(100 * net, HANDS)) <= 0.005
        assert len(given["warnings"]) == (2 if net > 0 else 0)


def test_the_super_bet_returns_what_the_proof_counts():
    due = {"hands": HANDS, "net": COUNTS["super_bet"]["net"], "percent": "94.62"}
    given = ruleset_document(ENGINE.rulebook["lunar-poker"])
    assert given["returns"] == {"bonus": due, "dealer_bonus": due}


def test_only_a_side_bet_that_is_offered_has_a_return():
    assert document()["returns"] == {}
    # The four royal flushes bring back a stake and 1,000 more each.
    assert document(bonus_pay_table={"royal_flush": 1000})["returns"] == {
        "bonus": {"hands": HANDS, "net": 4 * 1001 - HANDS, "percent": "0.15"}
    }


def test_a_side_bet_that_reads_both_hands_is_given_no_return(monkeypatch):
    class BadBeat(BonusWager):
        item = Item.DEALER_BONUS

        def needs(self, play, dealer, rules):
            return [Need(WhichCards.DEALT, ""), Need(WhichCards.DEALER, "")]

    monkeypatch.setattr(returns, "SIDE_BETS", [BonusWager(), BadBeat()])
    assert [*document(**EVERYTHING)["returns"]] == ["bonus"]


@pytest.mark.parametrize("name", ENGINE.rulebook)
def test_a_ruleset_that_ships_has_no_warning_but_that_the_house_loses(name):
    warnings = ruleset_document(ENGINE.rulebook[name])["warnings"]
    loses = name in ("alternate", "lunar-poker")
    assert [warning["code"] for warning in warnings] == ["house_loses"] * loses


def test_the_warning_that_the_house_loses_follows_the_options_and_not_the_name():
    (warning,) = document(extends="alternate", name="ours")["warnings"]
    assert "best play on one box wins about 8% of the ante" in warning["detail"]
    assert not document(extends="alternate", name="alternate", ante_on_win="returned")["warnings"]


@pytest.mark.parametrize(("odds", "codes"), [(649_739, []), (649_740, ["return_above_stake"])])
def test_a_return_is_warned_of_only_above_the_stake(odds, codes):
    given = document(bonus_pay_table={"royal_flush": odds})  # One hand in 649,740.
    assert [warning["code"] for warning in given["warnings"]] == codes


def test_each_step_down_in_the_pay_table_is_warned_of():
    warnings = document(pay_table={"straight": 3, "flush": 50, "royal_flush": 9})["warnings"]
    assert {warning["code"] for warning in warnings} == {"odds_out_of_order"}
    assert [warning["detail"] for warning in warnings] == [
        "A better hand wins less on the bet: full house at 7 to 1, but flush at 50 to 1.",
        "A better hand wins less on the bet: royal flush at 9 to 1, but straight flush at 50 to 1.",
    ]
