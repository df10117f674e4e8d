"""The solver's value of a bet, against every deal of a short deck as the referee pays it."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random
from statistics import mean

import pytest

from russian_poker.game.money import to_money
from russian_poker.game.round import BuySixth, Exchange
from russian_poker_backoffice.edge.solver import bet_value
from tests.support import referee
from tests.support.dealing import DECK, dealer_draws, random_round, random_ruleset
from tests.support.houses import house
from tests.support.seeds import SEED

ANTE = 2  # So that a whole cap, and the insurance that best suits it, can be half an ante.
UNSEEN = 8  # Four for the dealer, and four more, of which one must stand when a game is bought.
BET, BUY_GAME = {"type": "bet"}, {"type": "buy_game"}


def short_deck(rng, cards):
    """The up card and the unseen ones. They often share ranks or a suit, or match the box's."""
    kinds = rng.choice(
        [
            set("AKQJT98765432"),
            {"A", *rng.sample("KQJT98765432", 6)},
            {rng.choice("shdc"), rng.choice("AKQ2")},
            {card[0] for card in cards},
        ]
    )
    rest = [card for card in DECK if card not in cards]
    rest.sort(key=lambda card: (kinds.isdisjoint(card), rng.random()))
    return rng.sample(rest[: UNSEEN + 1], UNSEEN + 1)


def deals(up, unseen, options):
    """Each hand of the dealer's, with the chance of each card that would stand in a bought game."""
    for hidden in combinations(unseen, 4):
        dealer, stands = [up, *hidden], Counter()
        if "buy_game" in options["offered_actions"] and not referee.made(dealer):
            orders = [*permutations(card for card in unseen if card not in hidden)]
            for order in orders:
                stands[dealer_draws(dealer, [*order], options)[-1]] += Fraction(1, len(orders))
        yield dealer, stands


def insurances(cards, cap, options):
    """No insurance, and each stake that could be the best. Above the cap, more only loses more."""
    yield []
    if "insure" in options["offered_actions"] and referee.is_insurable(cards):
        least = ANTE * options["insurance_min_antes"]
        most = int(referee.most_insurance(ANTE, cards, options))
        for amount in {least, most, *range(least, (cap or 0) + 1)}:
            if 0 < amount <= most and amount >= least:
                yield [{"type": "insure", "amount": amount}]


def best_mean_net(ruleset, cap, box, up, unseen):
    """In antes. Insurance is chosen before the dealer shows, and a game is bought after."""
    options = referee.options_of(ruleset)
    possible = [*deals(up, unseen, options)]

    def net(actions, **dealer):
        round = {"ruleset": ruleset, "table": {"max_payout": cap or "none"}, "dealer": dealer}
        played = box | {"actions": box["actions"] + actions}
        return referee.totals(round, referee.wagers(round, played))["net"]

    def best_net(insurance, dealer, stands):
        taken = net([BET, *insurance], cards=dealer)
        if not stands or (insurance and not options["buy_game_when_insured"]):
            return taken
        actions = [BET, *insurance, BUY_GAME]
        bought = sum(net(actions, cards=dealer, draws=[card]) * stands[card] for card in stands)
        return max(taken, bought)

    stakes = insurances(referee.final_cards(box), cap, options)
    return max(mean(best_net(each, *deal) for deal in possible) for each in stakes) / ANTE


def box_about_to_bet(rng, ruleset):
    """A random box, with the sixth card or the exchanges that it may have taken."""
    while True:
        (box,) = random_round(rng, ruleset, boxes=1, lucky=rng.random() < 0.7)["boxes"]
        if not referee.dealt_an_instant_hand({"cards": box["cards"]}, referee.options_of(ruleset)):
            draws = [each for each in box["actions"] if each["type"] in ("buy_sixth", "exchange")]
            return {"ante": ANTE, "cards": box["cards"], "actions": draws}


def draw_of(action):
    if action["type"] == "buy_sixth":
        return BuySixth(action["card"])
    return Exchange(tuple(action["discard"]), tuple(action["draw"]))


@pytest.mark.parametrize("number", range(40))
def test_the_value_of_a_bet_is_exact(number):
    rng = Random(f"{SEED} {number}")
    ruleset = random_ruleset(rng, every_option=True)
    cap = rng.choice([None, rng.randint(1, 24)])
    box = box_about_to_bet(rng, ruleset)
    cards = referee.final_cards(box)
    up, *unseen = short_deck(rng, cards)

    value = bet_value(
        house(**ruleset).rules,
        tuple(cards),
        up,
        seen=tuple(card for card in DECK if card not in {*cards, up, *unseen}),
        draws=tuple(map(draw_of, box["actions"])),
        ante=to_money(str(ANTE), ""),
        max_payout=cap and to_money(str(cap), ""),
    )

    placed = referee.placed(box, referee.options_of(ruleset))
    fees = sum(stake for item, stake in placed if item in referee.FEES) / Fraction(ANTE)
    assert value - fees == pytest.approx(best_mean_net(ruleset, cap, box, up, unseen), abs=1e-9)
