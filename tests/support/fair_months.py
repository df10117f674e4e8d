"""Months whose every card is really dealt, to players who use all that they may see."""

from itertools import accumulate
from random import Random

from russian_poker.game.audit.verdicts import audit
from russian_poker.game.cards import DECK, UNSEEN
from russian_poker.game.legality.review import review_round
from russian_poker.game.round import Bet, Box, Dealer, Fold, Round, Table
from russian_poker.settings import read_rulebook
from russian_poker_backoffice.audit.screens import Screens, luck_of

RULEBOOK = read_rulebook({})
FAVOURED, PEEKER = "favoured", "peeker"
STRONG_SHARE = 74_628 / 2_598_960

_DEALERS = [*accumulate(1 / rank for rank in range(1, 13))]
_PLAYERS = [*accumulate(1 / rank for rank in range(5, 205))]
_RUNS = "A23456789TJQKA"


def is_strong(cards):
    ranks = [rank for rank, _ in cards]
    is_straight = any({*_RUNS[low : low + 5]} == {*ranks} for low in range(10))
    return max(map(ranks.count, ranks)) > 2 or is_straight or len({suit for _, suit in cards}) == 1


def has_game(cards):
    ranks = {rank for rank, _ in cards}
    return len(ranks) < 5 or {"A", "K"} <= ranks or is_strong(cards)


def fair_month(seed, rounds):
    """Twelve dealers and 200 players, who differ widely in how much they play."""
    rng = Random(seed)
    for _ in range(rounds):
        players = rng.choices(range(200), cum_weights=_PLAYERS, k=rng.randint(1, 4))
        dealer, *hands = _deal(rng, len(players))
        boxes = [
            _box(number, f"P-{player}", cards, _bets(player, cards, hands, up_card=dealer[0]))
            for number, (player, cards) in enumerate(zip(players, hands, strict=True), 1)
        ]
        yield _round(rng, dealer, boxes)


def favoured_rounds(seed, rounds=500, times=4):
    """One player is dealt so many times their share of strong hands."""
    rng = Random(seed)
    for _ in range(rounds):
        is_owed_one = rng.random() < times * STRONG_SHARE
        dealer, cards = _deal(rng, 1)
        while is_strong(cards) != is_owed_one:
            dealer, cards = _deal(rng, 1)
        yield _round(rng, dealer, [_box(1, FAVOURED, cards, has_game(cards))])


def peeked_rounds(seed, bluffs=30):
    """One player bluffs only when the dealer has no game."""
    rng = Random(seed)
    while bluffs:
        dealer, cards = _deal(rng, 1)
        bluffs -= not (has_game(cards) or has_game(dealer))
        yield _round(rng, dealer, [_box(1, PEEKER, cards, has_game(cards) or not has_game(dealer))])


def screened(rounds):
    screens = Screens(["dealer", "player", "table"])
    for round in rounds:
        screens.add(round.labels, luck_of(audit(round, review_round(round))))
    return screens.found()


def _deal(rng, boxes):
    cards = rng.sample(DECK, 5 * (boxes + 1))
    return [tuple(cards[at : at + 5]) for at in range(0, len(cards), 5)]


def _bets(player, cards, hands, up_card):
    """Some never bluff, some do under a low up card, and some count its matches on the table."""
    matches = sum(card[0] == up_card[0] for hand in hands for card in hand)
    is_low = up_card[0] not in "AK"
    return has_game(cards) or [False, is_low, is_low and matches > 1, matches == 3][player % 4]


def _box(number, player, cards, bets):
    if bets:
        return Box(number, 10, cards, (Bet(),), player)
    return Box(number, 10, (UNSEEN,) * 5, (Fold(),), player)


def _round(rng, dealer, boxes):
    [name] = rng.choices(range(12), cum_weights=_DEALERS)
    labels = {"dealer": f"D-{name}", "table": str(rng.randint(1, 6))}
    return Round(RULEBOOK["classic"], Table(None), tuple(boxes), Dealer(dealer), labels=labels)
