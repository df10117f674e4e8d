"""Months whose every card is really dealt, to players who use all that they may see."""

from itertools import accumulate
from random import Random

from russian_poker.game.audit.verdicts import audit
from russian_poker.game.cards import DECK, RANKS, UNSEEN
from russian_poker.game.legality.review import review_round
from russian_poker.game.round import Bet, Box, Dealer, Fold, Round, Table
from russian_poker.settings import read_rulebook
from russian_poker_backoffice.audit.screens import Screens, luck_of

RULEBOOK = read_rulebook({})
FAVOURED, PEEKER, FOLDER = "favoured", "peeker", "folder"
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
    """Twelve dealers and 200 players, who differ widely in how much they play.

    Every third player takes two boxes. Every fifth is timid, and folds a small pair to a high up
    card. Half of them muck their folds. The up card is the dealer's first.
    """
    rng = Random(seed)
    for _ in range(rounds):
        seated = dict.fromkeys(rng.choices(range(200), cum_weights=_PLAYERS, k=rng.randint(1, 3)))
        players = [player for player in seated for _ in range(1 if player % 3 else 2)][:4]
        dealer, *hands = _deal(rng, len(players))
        boxes = [
            _box(number, f"P-{player}", cards, _bets(player, cards, hands, dealer[0]), player % 2)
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


def rounds_with_cards_seen(seed, hidden_cards, boxes=600):
    """One player sees some hidden cards too, and folds a pair that those in view have beaten."""
    rng = Random(f"{seed} {hidden_cards}")
    for _ in range(boxes):
        dealer, cards = _deal(rng, 1)
        is_beaten = _pairs(dealer[: 1 + hidden_cards]) > _pairs(cards) and not is_strong(cards)
        bets = has_game(cards) and not (is_beaten and len(_pairs(cards)) < 2)
        yield _round(rng, dealer, [_box(1, f"{FOLDER} {hidden_cards}", cards, bets, mucks=False)])


def screened(rounds):
    screens = Screens(["dealer", "player", "table"])
    for round in rounds:
        audited = audit(round, review_round(round))
        screens.add(round.labels, luck_of(audited, round.labels, up=round.dealer.cards[0]))
    return screens.found(with_folds=True)


def _deal(rng, boxes):
    cards = rng.sample(DECK, 5 * (boxes + 1))
    return [tuple(cards[at : at + 5]) for at in range(0, len(cards), 5)]


def _pairs(cards):
    """The ranks that are there twice or more, as numbers from 0 for twos, the highest first."""
    ranks = [RANKS.index(rank) for rank, _ in cards]
    return sorted({rank for rank in ranks if ranks.count(rank) > 1}, reverse=True)


def _bets(player, cards, hands, up_card):
    """Some never bluff, some do under a low up card, and some count its matches on the table."""
    if player % 5 == 0 and up_card[0] in "TJQKA" and not is_strong(cards):
        return _pairs(cards) > [RANKS.index("8")] or len(_pairs(cards)) == 2
    matches = sum(card[0] == up_card[0] for hand in hands for card in hand)
    is_low = up_card[0] not in "AK"
    return has_game(cards) or [False, is_low, is_low and matches > 1, matches == 3][player % 4]


def _box(number, player, cards, bets, mucks=True):
    if bets:
        return Box(number, 10, cards, (Bet(),), player)
    return Box(number, 10, (UNSEEN,) * 5 if mucks else cards, (Fold(),), player)


def _round(rng, dealer, boxes):
    [name] = rng.choices(range(12), cum_weights=_DEALERS)
    labels = {"dealer": f"D-{name}", "table": str(rng.randint(1, 6))}
    return Round(RULEBOOK["classic"], Table(None), tuple(boxes), Dealer(dealer), labels=labels)
