"""A strategy in the game's own terms: the actions that it takes, and what other actions cost."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from russian_poker.game.cards import Card, Cards, position_of
from russian_poker.game.hands import hand_of
from russian_poker.game.money import Money
from russian_poker.game.play import is_instant
from russian_poker.game.round import Action, Bet, BuyGame, BuySixth, Draw, Exchange, Fold, Insure
from russian_poker_backoffice.edge.arrays import (
    BIT_OF,
    RANK_OF,
    SUIT_OF,
    WHOLE_DECK,
    Floats,
    Ints,
    groups,
    select,
    to_array,
)
from russian_poker_backoffice.edge.dealer import Bets
from russian_poker_backoffice.edge.draws import IS_DISCARDED
from russian_poker_backoffice.edge.payoffs import BOUGHT_WIN, NO_GAME
from russian_poker_backoffice.edge.solver import Strategy
from russian_poker_backoffice.edge.strategy import (
    BET,
    FIRST_DRAW,
    FOLD,
    Boxes,
    Ending,
    UpCardStrategy,
)

_BIT_OF_CARD = BIT_OF.tolist()


class Deal(NamedTuple):
    cards: Cards
    dealer: Cards  # The up card is first.
    stock: Cards  # What the box draws from, in order.
    seen: Cards = ()  # Dealt to the player's other open boxes.

    @property
    def up(self) -> Card:
        return self.dealer[0]


class PlayedBox(NamedTuple):
    """An open box whose actions were lawful, and whose own cards were all seen."""

    ante: Money
    cards: Cards
    actions: tuple[Action, ...]
    up: Card
    dealer: Cards  # The first five, in any order. If any is unseen, no bought game is judged.
    seen: Cards = ()


def play(strategy: Strategy, deals: Sequence[Deal]) -> list[tuple[Action, ...]]:
    """Returns the actions that the strategy takes on each deal. Pass thousands at once."""
    played: list[tuple[Action, ...]] = [()] * len(deals)
    for facing, indices, ending in _endings(strategy, deals, [deal.stock for deal in deals]):
        bets = ending.bets
        shown = _shown_bets(ending, [deals[index] for index in indices], bets.nets[None])
        buys = np.zeros(len(indices), bool)
        buys[shown.places] = facing.dealer.chances(shown.bets)[0, BOUGHT_WIN:].any(axis=0)
        for index, (*draws, last), kind, insurance, buys_game in zip(
            indices, ending.course.moves.T.tolist(), bets.kinds, bets.insurance, buys, strict=True
        ):
            actions: list[Action] = [*_draws(deals[index], draws), Bet() if last == BET else Fold()]
            if last == BET and (amount := ending.stage.bets.insurance[kind][insurance]):
                actions.append(Insure(amount))
            played[index] = (*actions, BuyGame()) if buys_game else tuple(actions)
    return played


def costs(strategy: Strategy, boxes: Sequence[PlayedBox]) -> list[float]:
    """Returns what each box's actions cost against best play, in antes. Pass thousands at once.

    Each decision is judged by what could be known when it was made, and not by how it turned out.
    """
    payoffs = strategy[0].game.payoffs
    of_bet = cache(payoffs.of_bet)
    found = np.zeros(len(boxes))
    moves, drawn = zip(*map(_moves, boxes), strict=True) if boxes else ((), ())
    for facing, indices, ending in _endings(strategy, boxes, drawn, moves):
        records, table = [boxes[index] for index in indices], ending.stage.bets
        nets = table.nets[0][:, ending.bets.kinds]
        for place, box in enumerate(records):
            for action in box.actions:
                if type(action) is Insure:
                    example = table.hands.examples[ending.bets.kinds[place]]
                    amount = action.amount * payoffs.ante // box.ante
                    nets[:, place] = of_bet(ending.stage.draws, example, amount).nets
        found[indices] = ending.course.cost
        found[indices] += _insurance_costs(facing, ending, nets)
        found[indices] += _bought_game_costs(facing, ending, nets, records)
    return [*found.clip(0).tolist()]


def _endings(
    strategy: Strategy,
    deals: Sequence[Deal | PlayedBox],
    stocks: Sequence[Cards],
    moves: Sequence[Sequence[int]] = (),
) -> Iterator[tuple[UpCardStrategy, Ints, Ending]]:
    """Plays all but instant hands, and yields each ending with the indices of its deals."""
    rules = strategy[0].game.payoffs.rules
    ups = np.array([position_of(deal.up) for deal in deals], np.intp)
    is_played = np.array([not is_instant(deal.cards, False, rules) for deal in deals], bool)
    for up_rank, at in groups(np.where(is_played, RANK_OF[ups], -1)):
        if up_rank < 0:
            continue
        these = [deals[index] for index in at]
        unseen = WHOLE_DECK - _card_sets([(*each.cards, each.up, *each.seen) for each in these])
        boxes = Boxes(to_array([each.cards for each in these]), SUIT_OF[ups[at]], unseen)
        stock = _padded([[*map(position_of, stocks[index])] for index in at])
        given = _padded([moves[index] for index in at]) if moves else None
        for ending in strategy[up_rank].play(boxes, stock, given):
            yield strategy[up_rank], at[ending.course.places], ending


class _ShownBets(NamedTuple):
    places: Ints  # Among an ending's boxes.
    bets: Bets


def _shown_bets(ending: Ending, deals: Sequence[Deal | PlayedBox], nets: Floats) -> _ShownBets:
    """Returns the bets against a dealer who is seen to have no game."""
    hands = [hand_of(deal.dealer) for deal in deals]
    no_game = np.array([hand is not None and not hand.qualifies for hand in hands])
    at = np.flatnonzero(no_game & (ending.course.moves[-1] == BET))
    bets = select(_bets(ending, nets), at)
    hidden = _card_sets([deals[place].dealer for place in at.tolist()]) & bets.unseen
    return _ShownBets(at, bets._replace(hidden_among=hidden))


def _bets(ending: Ending, nets: Floats) -> Bets:
    boxes = ending.boxes
    return Bets(ending.bets.strengths, boxes.up_suits, boxes.unseen, boxes.unseen, nets)


def _insurance_costs(facing: UpCardStrategy, ending: Ending, nets: Floats) -> Floats:
    """Returns how much less each bet is worth with these payoffs than with the best insurance."""
    at = np.flatnonzero((nets != ending.bets.nets).any(axis=0) & (ending.course.moves[-1] == BET))
    bets = select(_bets(ending, nets[None]), at)
    found = np.zeros(nets.shape[1])
    found[at] = ending.bets.values[at] - (facing.dealer.chances(bets) * bets.nets).sum(axis=(0, 1))
    return found


def _bought_game_costs(
    facing: UpCardStrategy, ending: Ending, nets: Floats, boxes: Sequence[PlayedBox]
) -> Floats:
    """Returns what each box lost by buying a game, or by not buying one."""
    bought = np.array([BuyGame() in box.actions for box in boxes])
    # These payoffs leave a box no choice but the one that it made.
    forced = nets.copy()
    forced[NO_GAME, bought] = nets[:, bought].min(axis=0) - 1
    forced[BOUGHT_WIN:, ~bought] = nets[NO_GAME, ~bought] - 1
    at, bets = _shown_bets(ending, boxes, np.stack([nets, forced]))
    best, made = (facing.dealer.chances(bets) * nets[:, at]).sum(axis=1)
    found = np.zeros(len(boxes))
    found[at] = best - made
    return found


def _draws(deal: Deal, moves: Sequence[int]) -> Iterator[Draw]:
    """Yields the actions that these moves stand for."""
    hand, stock = deal.cards, deal.stock
    for move in moves:
        places = IS_DISCARDED[move - FIRST_DRAW]
        discard = tuple(card for card, goes in zip(hand, places, strict=True) if goes)
        drawn, stock = stock[: len(discard) or 1], stock[len(discard) or 1 :]
        yield Exchange(discard, drawn) if discard else BuySixth(*drawn)
        hand = (*(card for card in hand if card not in discard), *drawn)


def _moves(box: PlayedBox) -> tuple[list[int], Cards]:
    """Returns the moves that a box's actions stand for, and the cards that it drew."""
    hand, moves = box.cards, []
    drawn: Cards = ()
    for action in box.actions:
        if type(action) is BuySixth:
            moves.append(FIRST_DRAW)
            drawn += (action.card,)
        elif type(action) is Exchange:
            moves.append(FIRST_DRAW + sum(1 << hand.index(card) for card in action.discard))
            hand = (*(card for card in hand if card not in action.discard), *action.draw)
            drawn += action.draw
    return [*moves, FOLD if Fold() in box.actions else BET], drawn


def _card_sets(hands: Sequence[Cards]) -> Ints:
    return np.array([sum(_BIT_OF_CARD[position_of(c)] for c in cards) for cards in hands], np.int64)


def _padded(columns: Sequence[Sequence[int]]) -> Ints:
    """Returns lists of any lengths as the columns of an array."""
    return np.array([*zip_longest(*columns, fillvalue=0)], np.intp).reshape(-1, len(columns))
