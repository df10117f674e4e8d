"""Months under the classic rules whose players follow the solver, or a plain strategy."""

from collections import Counter
from random import Random

from russian_poker.game.cards import DECK, RANKS
from russian_poker.game.dealer import must_draw_again
from russian_poker.game.money import format_money
from russian_poker.game.round import BuySixth, Exchange, Insure
from russian_poker_backoffice.edge.play import Deal, play
from tests.support import referee
from tests.support.engine import ENGINE

BEST, BEST_ON_TWO, PLAIN = "best", "best on two boxes", "plain"

_RULES = ENGINE.rulebook["classic"].rules
_OPEN_ENDED = [set(RANKS[low : low + 4]) for low in range(len(RANKS) - 4)]  # 2345 to TJQK.
_PAIR_OR_LESS = {"nothing", "ace_king", "pair"}


def played_month(seed, rounds, strategy):
    """Rounds of four boxes with an ante of 1, paid rightly. The up card is the dealer's first."""
    rng = Random(seed)
    tables = [_deal(rng) for _ in range(rounds)]
    best = iter(play(strategy, [deal for deals, _ in tables for deal in deals[:3]]))
    for number, (deals, dealers_stock) in enumerate(tables):
        actions = [[*map(_written, next(best))] for _ in deals[:3]] + [_plain_play(deals[3])]
        players = BEST, BEST_ON_TWO, BEST_ON_TWO, PLAIN
        boxes = [
            {"box": at + 1, "player": players[at], "ante": 1, "cards": [*deal.cards]}
            | {"actions": actions[at]}
            for at, deal in enumerate(deals)
        ]
        dealer = {"cards": [*deals[0].dealer]}
        if any(referee.actions_of(box, "buy_game") for box in boxes):
            dealer["draws"] = _dealers_draws(deals[0].dealer, dealers_stock)
        round = {
            "round_id": f"R-{number}",
            "ruleset": "classic",
            "table": {"max_payout": "none"},
            "labels": {"dealer": f"D-{rng.randint(1, 12)}"},
            "dealer": dealer,
            "boxes": boxes,
        }
        for box in boxes:
            net = referee.totals(round, referee.wagers(round, box))["net"]
            box["recorded"] = {"net": referee.written(net)}
        yield round


def _deal(rng):
    """Four boxes, of which the middle two are one player's, and the cards left for the dealer."""
    deck = rng.sample(DECK, len(DECK))
    dealer, *fives = (tuple(deck[at : at + 5]) for at in range(0, 45, 5))
    hands, stocks = fives[:4], fives[4:]
    seen = (), hands[2], hands[1], ()
    deals = [Deal(hands[at], dealer, stocks[at], seen[at]) for at in range(4)]
    return deals, tuple(deck[45:])


def _plain_play(deal):
    """Buys a sixth card to a draw or a strong hand, bets ace-king, and buys games on two pair."""
    cards, actions = [*deal.cards], []
    if _wants_a_sixth_card(cards):
        cards.append(deal.stock[0])
        actions.append({"type": "buy_sixth", "card": cards[-1]})
    category = referee.category(cards)
    actions.append({"type": "fold" if category == "nothing" else "bet"})
    if category not in _PAIR_OR_LESS and not referee.made(deal.dealer):
        actions.append({"type": "buy_game"})
    return actions


def _wants_a_sixth_card(cards):
    if (category := referee.category(cards)) not in _PAIR_OR_LESS:
        return category in {"three_of_a_kind", "straight", "flush"}
    ranks, suits = {rank for rank, _ in cards}, Counter(suit for _, suit in cards)
    return 4 in suits.values() or any(run <= ranks for run in _OPEN_ENDED)


def _dealers_draws(dealer, stock):
    draws = stock[:1]
    while must_draw_again(dealer, draws, _RULES):
        draws = stock[: len(draws) + 1]
    return [*draws]


def _written(action):
    written = {"type": str(action.type)}
    match action:
        case BuySixth(card):
            written["card"] = card
        case Exchange(discard, draw):
            written |= {"discard": [*discard], "draw": [*draw]}
        case Insure(amount):
            written["amount"] = format_money(amount)
    return written
