"""What a box may do and what it is paid, as the game's own code says.

This is the only place where the solver meets the rules of a box. It makes up boxes, asks `actions`
what they are offered, and has `settlement` settle them against a made-up dealer.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from russian_poker.game.actions.judge import judge
from russian_poker.game.actions.offers import (
    ExchangeOffer,
    PlainOffer,
    insurance_offer,
    offers_before_showing,
)
from russian_poker.game.actions.state import DECISION_AT, BoxState, Stage
from russian_poker.game.cards import DECK, HAND_SIZE, UNSEEN, Cards
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.dealer import BoughtGame, DealerPlay
from russian_poker.game.hands import Hand, best_hand, hand_of
from russian_poker.game.ledger import Totals
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play, is_instant
from russian_poker.game.round import (
    Action,
    ActionType,
    Bet,
    Box,
    BuyGame,
    BuySixth,
    Draw,
    Exchange,
    Fold,
    Insure,
    Round,
    Table,
)
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.game.settlement import settle_box
from russian_poker_backoffice.edge.arrays import Floats

# The outcomes of a bet: against the dealer's first hand, and then after a game is bought.
WIN, PUSH, LOSE, NO_GAME, BOUGHT_WIN, BOUGHT_PUSH, BOUGHT_LOSE, BOUGHT_NO_GAME = range(8)
OUTCOMES = 8

Draws: TypeAlias = tuple[Draw, ...]  # Those that a box has made. Their cards do not matter.
HandKind: TypeAlias = tuple[object, ...]


class BetPayoffs(NamedTuple):
    """What a bet comes to under each outcome, in antes. The fees for draws are left out."""

    insurance: Money
    nets: Floats
    stakes: Floats


def kind_of(cards: Cards, rules: Rules) -> HandKind:
    """Returns all that settlement reads of a hand, but for its strength."""
    hand = best_hand(cards)
    paid = [(each.category, each.odds) for each in paid_combinations(cards, hand, rules)]
    return hand.category, is_instant(cards, False, rules), *paid


class Payoffs:
    """Answers for one open box with no bonus, at one table."""

    def __init__(self, rules: Rules, ante: Money, max_payout: Money | None) -> None:
        self.rules = rules
        self.ante = ante
        self._round = Round(Ruleset("", None, "", rules), Table(max_payout), ())

    def draws_offered(self, draws: Draws) -> Iterator[tuple[Draw, float]]:
        """Yields each draw that may follow these, with its fee."""
        state, play = self._after(draws, (UNSEEN,) * HAND_SIZE)
        for offer in offers_before_showing(state, play, len(DECK), self._round.table, self.rules):
            if isinstance(offer, ExchangeOffer):
                for size in range(offer.min_cards, offer.max_cards + 1):
                    yield Exchange((UNSEEN,) * size, (UNSEEN,) * size), offer.cost / self.ante
            elif isinstance(offer, PlainOffer) and offer.type is ActionType.BUY_SIXTH:
                yield BuySixth(UNSEEN), offer.cost / self.ante

    def of_instant_hand(self, cards: Cards) -> float | None:
        """Returns what the cards net if they are paid as soon as they are dealt."""
        if not is_instant(cards, False, self.rules):
            return None
        play = replace(self._after((), cards)[1], decision=Decision.INSTANT)
        return self._settle(play, None).net / self.ante

    def of_fold(self, draws: Draws) -> float:
        _, play = self._after((*draws, Fold()), (UNSEEN,) * HAND_SIZE)
        return (self._settle(play, None).net + self._fees(draws)) / self.ante

    def of_bets(self, draws: Draws, cards: Cards) -> list[BetPayoffs]:
        """Returns a bet's payoffs with each amount of insurance that could be the best.

        A bet's value is linear in its insurance until an outcome reaches the cap. So the best
        amount is none, the most, or one at which an outcome just reaches the cap.
        """
        amounts = {0}
        state, play = self._after((*draws, Bet()), cards)
        if offer := insurance_offer(state, play, self._round.table, self.rules):
            assert offer.max is not None
            for totals in filter(None, self._outcomes(draws, cards, offer.max)):
                amounts |= {offer.max, max(offer.max + totals.cap_adjustment, offer.min)}
        return [self.of_bet(draws, cards, amount) for amount in sorted(amounts)]

    def of_bet(self, draws: Draws, cards: Cards, insurance: Money) -> BetPayoffs:
        """Returns a bet's payoffs. Where no game is sold, buying one is made never to pay."""
        outcomes, fees = [*self._outcomes(draws, cards, insurance)], self._fees(draws)
        no_game = outcomes[NO_GAME]
        assert no_game is not None
        totals = [each or replace(no_game, net=no_game.net - self.ante) for each in outcomes]
        nets = np.array([(each.net + fees) / self.ante for each in totals])
        stakes = np.array([(each.staked - fees) / self.ante for each in totals])
        return BetPayoffs(insurance, nets, stakes)

    def _outcomes(self, draws: Draws, cards: Cards, insurance: Money) -> Iterator[Totals | None]:
        """Yields a bet's totals under each outcome, or None for one that the rules prevent."""
        actions = (*draws, Bet(), *([Insure(insurance)] if insurance else []))
        state, play = self._after(actions, cards)
        faced = _hands_faced(play.seen_hand)
        for hand in faced:
            yield self._settle(play, DealerPlay(hand))
        is_sold = not judge(state, BuyGame(), faced[NO_GAME], self.rules)
        _, play = self._after((*actions, BuyGame()), cards)
        for hand in faced:
            dealer = DealerPlay(faced[NO_GAME], BoughtGame(UNSEEN, (), hand))
            yield self._settle(play, dealer) if is_sold else None

    def _after(self, actions: tuple[Action, ...], cards: Cards) -> tuple[BoxState, Play]:
        """Returns the state and play of a box that took these actions, and now has these cards."""
        box = Box(1, self.ante, (UNSEEN,) * HAND_SIZE, actions)
        state = BoxState(box, Stage.DEALT)
        for action in actions:
            state.take(action)
        state.holding.cards = cards
        hand = hand_of(cards)
        paid = paid_combinations(cards, hand, self.rules) if hand else ()
        decision, bought = DECISION_AT[state.stage], state.stage is Stage.BOUGHT
        return state, Play(box, None, decision, self.ante, cards, hand, paid, state.draws, bought)

    def _settle(self, play: Play, dealer: DealerPlay | None) -> Totals:
        return settle_box(self._round, dealer, play).totals

    def _fees(self, draws: Draws) -> Money:
        _, play = self._after((*draws, Fold()), (UNSEEN,) * HAND_SIZE)
        return self._settle(play, None).staked - self.ante


def _hands_faced(hand: Hand) -> list[Hand]:
    """Returns made-up hands for the dealer, against which this one has each of four outcomes."""
    faced = [replace(hand, strength=hand.strength + by, qualifies=True) for by in (-1, 0, 1)]
    if not hand.qualifies:  # It can neither beat nor tie a hand that does.
        faced[WIN] = faced[PUSH] = faced[LOSE]
    return [*faced, replace(hand, qualifies=False)]
