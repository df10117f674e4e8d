"""The exact chance of each outcome of a bet, given the cards that the player has not seen.

The dealer's hidden cards are counted by rank set, with the flushes apart. Suits are renamed so
that the up card's is the first. The game's own code says which card a bought game replaces, what
each draw makes of the hand, and which draws stand.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from russian_poker.game.cards import DECK, HAND_SIZE, Cards, position_of
from russian_poker.game.dealer import buy_game, card_given_up, most_draws, must_draw_again
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.edge.arrays import (
    BINOMIALS,
    BIT_OF,
    RANKS,
    SUITS,
    WHOLE_DECK,
    Floats,
    Ints,
    by_rank,
    by_suit,
    chunks,
    rank_sets,
    select,
    size_of,
    to_cards,
    ways_to_draw,
)
from russian_poker_backoffice.edge.payoffs import (
    BOUGHT_NO_GAME,
    BOUGHT_WIN,
    LOSE,
    NO_GAME,
    PUSH,
    WIN,
)

HIDDEN = HAND_SIZE - 1
_BOXES_AT_ONCE = 256
_HANDS_IN_A_STEP = 32  # Between the strengths for which a bound on bought games is kept.

# The unseen cards are counted in 9 groups of 13 ranks: all suits, each suit, and all but each suit.
_ANY_SUIT, _IN_SUIT, _NOT_IN_SUIT = 0, 1, 1 + SUITS
_COUNTS = (_NOT_IN_SUIT + SUITS) * RANKS


class Bets(NamedTuple):
    """Boxes that bet against up cards of one rank."""

    strengths: Ints
    up_suits: Ints
    unseen: Ints  # With the dealer's hidden cards, even where those are known.
    hidden_among: Ints  # The same, or just those four once they are shown.
    nets: Floats  # [amount of insurance, outcome, box]


class _Replacement(NamedTuple):
    """The cards of one rank that do the same for the dealer in a bought game."""

    rank: int
    suits: int  # _ANY_SUIT, or _IN_SUIT or _NOT_IN_SUIT of the four cards kept.
    strength: int  # Zero for no game.
    is_redrawn: bool


class _NoGameHand(NamedTuple):
    ranks: tuple[int, ...]
    given_up: int  # The rank of the card that a bought game replaces.
    replacements: list[_Replacement]  # Only those that qualify, or are redrawn.
    most_redraws: int
    suit: int = 0  # That of the four cards kept, if they share one.


class Replacements:
    """What a bought game does to each hand with no game. The game is asked once about each."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[int, ...], tuple[_NoGameHand, _NoGameHand]] = {}

    def of(self, ranks: tuple[int, ...]) -> tuple[_NoGameHand, _NoGameHand]:
        """Returns the hand of these ranks, first with mixed suits, then with those kept suited."""
        if ranks not in self._known:
            cards = _unsuited(ranks)
            given_up = position_of(card_given_up(cards, self._rules)) // SUITS
            redraws = most_draws(cards, [c for c in DECK if c not in cards], self._rules) - 1
            any_suit = [*self._try(cards, _ANY_SUIT, SUITS - 1)]
            suited = to_cards([SUITS * rank + (rank == given_up) for rank in ranks])
            each_suit = [*self._try(suited, _IN_SUIT, 0), *self._try(suited, _NOT_IN_SUIT, 2)]
            hand = _NoGameHand(ranks, given_up, any_suit, redraws)
            self._known[ranks] = hand, hand._replace(replacements=each_suit)
        return self._known[ranks]

    def _try(self, cards: Cards, suits: int, suit: int) -> Iterator[_Replacement]:
        """Draws each rank in a suit that stands for a group of suits."""
        for rank, card in enumerate(DECK[suit::SUITS]):
            if card not in cards:
                strength = _strength(buy_game(cards, (card,), self._rules).hand)
                is_redrawn = must_draw_again(cards, (card,), self._rules)
                if strength or is_redrawn:
                    yield _Replacement(rank, suits, strength, is_redrawn)


class _Draws(NamedTuple):
    """The replacements of some hands, with one column for each."""

    hands: Ints
    counted_in: Ints  # Which count of unseen cards has such cards,
    held: Ints  # and how many of that count are in the hand, so cannot be drawn.
    strengths: Ints
    is_redrawn: Ints


def _draws_of(hands: list[_NoGameHand], up_rank: int) -> _Draws:
    of = np.repeat(np.arange(len(hands)), [len(hand.replacements) for hand in hands])
    fields = chain.from_iterable(each for hand in hands for each in hand.replacements)
    ranks, suits, strengths, is_redrawn = np.fromiter(fields, np.intp).reshape(len(of), -1).T
    given_up, kept_suits = np.array([(hand.given_up, hand.suit) for hand in hands])[of].T
    in_hand = np.array([hand.ranks for hand in hands])[of] == ranks[:, None]
    is_hidden = in_hand.any(axis=1) & (ranks != up_rank)
    # Of a hand that keeps four of a suit, only the card given up is of another.
    held = is_hidden & ((suits == _ANY_SUIT) | ((suits == _NOT_IN_SUIT) == (ranks == given_up)))
    return _Draws(of, (suits + kept_suits) * RANKS + ranks, held, strengths, is_redrawn)


class _QualifyingDraws:
    """Draws that give some hands a game, set out in slots that each have one for every hand."""

    def __init__(self, hands: int, draws: _Draws) -> None:
        slots = np.arange(len(draws.hands)) - np.searchsorted(draws.hands, draws.hands)
        self.slots = slots.max(initial=-1) + 1
        self._counted_in = np.full((self.slots, hands), _COUNTS)
        self._held = np.zeros((self.slots, hands, 1), np.int8)
        self._strengths = np.zeros((self.slots, hands, 1), np.int16)
        self._counted_in[slots, draws.hands] = draws.counted_in
        self._held[slots, draws.hands, 0] = draws.held
        self._strengths[slots, draws.hands, 0] = draws.strengths

    def tally(self, counts: Ints, strengths: Ints) -> Ints:
        """Returns how many of the draws a box wins, pushes and loses to: [outcome, hand, box]."""
        tally = np.zeros((3, self._held.shape[1], len(strengths)), np.int8)
        for counted_in, held, dealers in zip(
            self._counted_in, self._held, self._strengths, strict=True
        ):
            cards = counts[counted_in] - held
            tally[WIN] += cards * (dealers < strengths).view(np.int8)
            tally[PUSH] += cards * (dealers == strengths).view(np.int8)
            tally[LOSE] += cards
        tally[LOSE] -= tally[WIN] + tally[PUSH]
        return tally


class _BoughtGames:
    """The games that could be bought against some hands with none."""

    def __init__(self, hands: list[_NoGameHand], up_rank: int) -> None:
        self._most_redraws = max(hand.most_redraws for hand in hands)
        draws = _draws_of(hands, up_rank)
        standing, redrawn = (select(draws, np.flatnonzero(draws.is_redrawn == x)) for x in (0, 1))
        self._standing = _QualifyingDraws(len(hands), standing)
        qualifying = select(redrawn, np.flatnonzero(redrawn.strengths))
        self._redrawn = _QualifyingDraws(len(hands), qualifying)
        # The counts that add up to the cards that would be redrawn, and last how many of those
        # the hand holds. Most hands have these in common with many others.
        terms = np.zeros((len(hands), _COUNTS + 1), np.int8)
        terms[redrawn.hands, redrawn.counted_in] = 1
        terms[:, -1] = np.bincount(redrawn.hands, redrawn.held, len(hands))
        as_bytes = terms.view(f"V{_COUNTS + 1}").ravel()
        _, first, self._pattern_of = np.unique(as_bytes, return_index=True, return_inverse=True)
        self._patterns = terms[first].astype(np.float64)

    def most_wins(self, counts: Ints, strengths: Ints) -> Ints:
        """Returns the most cards that could give any one hand a game that each strength beats."""
        wins = sum(each.tally(counts, strengths)[WIN] for each in (self._standing, self._redrawn))
        return np.asarray(np.max(wins, axis=0))

    def cards_redrawn(self, counts: Ints) -> Floats:
        """Returns how many of the cards left would be redrawn: [pattern, box]."""
        return np.asarray(self._patterns[:, :-1] @ counts[:-1] - self._patterns[:, -1:])

    def changes(self, ways: Floats, counts: Ints, strengths: Ints, nets: Floats) -> Floats:
        """Returns what the games worth buying change in the ways to each outcome.

        `ways` has those to each hand, and the result is shaped as `nets`.
        """
        left = counts[:RANKS].sum(axis=0) - HIDDEN
        redrawn = self.cards_redrawn(counts)
        # A card that would be redrawn stands only if every card before it was redrawn.
        all_redrawn = np.ones_like(redrawn)
        for drawn in range(self._most_redraws + 1):
            all_redrawn *= (redrawn - drawn).clip(0) / (left - drawn).clip(1)
        each_standing = (1 - all_redrawn) / (left - redrawn).clip(1)
        # The chance of a win, a push and a loss after buying: [outcome, hand, box].
        after = self._standing.tally(counts, strengths) * each_standing[self._pattern_of]
        if self._redrawn.slots:
            each_redrawn = all_redrawn / redrawn.clip(1)
            after += self._redrawn.tally(counts, strengths) * each_redrawn[self._pattern_of]
        # No game is sold if the deck could run out.
        ways = ways * (left > redrawn.clip(0, self._most_redraws))[self._pattern_of]

        changes = np.zeros(nets.shape)
        for insured, net in zip(changes, nets, strict=True):
            gains = np.einsum("ohb,ob->hb", after, net[BOUGHT_WIN:-1] - net[BOUGHT_NO_GAME])
            bought = np.multiply(ways, gains > net[NO_GAME] - net[BOUGHT_NO_GAME], out=gains)
            insured[BOUGHT_WIN:-1] = np.einsum("ohb,hb->ob", after, bought)
            insured[NO_GAME] = -bought.sum(axis=0)
            insured[BOUGHT_NO_GAME] = -insured.sum(axis=0)
        return changes


class Dealer:
    """The hands that a dealer can have with one rank of up card."""

    def __init__(self, up_rank: int, replacements: Replacements) -> None:
        self._up_rank = up_rank
        self._deck = WHOLE_DECK - BIT_OF[[SUITS * up_rank]]
        hidden: list[tuple[int, ...]] = [*map(tuple, rank_sets(HIDDEN).T.tolist())]
        whole = [tuple(sorted((*ranks, up_rank))) for ranks in hidden]
        # Hands come as each rank set with no flush, and then as each flush.
        self._can_be_flush = np.flatnonzero([len({*ranks}) == HAND_SIZE for ranks in whole])
        self._flush_bits = _bits(hidden[index] for index in self._can_be_flush)
        strengths = np.array(
            [_strength_of(ranks, flush=False) for ranks in whole]
            + [_strength_of(whole[index], flush=True) for index in self._can_be_flush]
        )
        self._by_strength = np.argsort(strengths, kind="stable")
        self._strengths = strengths[self._by_strength]

        self._no_game = np.array([index for index in self._can_be_flush if not strengths[index]])
        unsuited, suited, suited_from = [], [], []
        for place, index in enumerate(self._no_game):
            mixed, four_suited = replacements.of(whole[index])
            unsuited.append(mixed)
            # The card given up is of another suit than the rest, or the hand would be a flush.
            for suit in range(1, SUITS) if mixed.given_up == up_rank else [0]:
                suited.append(four_suited._replace(suit=suit))
                suited_from.append(place)
        self._unsuited = _BoughtGames(unsuited, up_rank)
        self._suited = _BoughtGames(suited, up_rank)
        self._first_suited = np.searchsorted(suited_from, np.arange(len(unsuited)))
        self._kept_suits = np.array([hand.suit for hand in suited])
        self._kept_bits = _bits({*hand.ranks} - {hand.given_up, up_rank} for hand in suited)
        self._given_up = np.array([hand.given_up for hand in suited])

        self._steps = np.append(self._strengths[::_HANDS_IN_A_STEP], np.iinfo(np.int16).max)
        counts, games = _counts(by_suit(self._deck)), (self._unsuited, self._suited)
        self._most_wins = np.max([each.most_wins(counts, self._steps) for each in games], axis=0)
        self._most_redrawn = max(each.cards_redrawn(counts).max() for each in games)

    def chances(self, bets: Bets, *, exact: bool = True) -> Floats:
        """Returns the chance of each outcome, buying a game where it pays. It is shaped as `nets`.

        Unless it is to be `exact`, it saves time by overlooking flushes made in a bought game.
        """
        chances = np.zeros(bets.nets.shape)
        may_buy = self._may_buy(bets)
        for at in chunks(np.lexsort((bets.strengths, may_buy)), _BOXES_AT_ONCE):
            suits = _up_suit_first(bets.hidden_among[at], bets.up_suits[at])
            ways = self._ways(suits)
            chances[:, :BOUGHT_WIN, at] = self._against_first_hand(ways, bets.strengths[at])
            if len(buyers := at[may_buy[at]]):  # They come last.
                ways, suits = ways[self._no_game, -len(buyers) :], suits[:, -len(buyers) :]
                chances[..., buyers] += self._buying(ways, suits, select(bets, buyers), exact)
        return np.asarray(chances / BINOMIALS[HIDDEN, size_of(bets.hidden_among)])

    def effects_of_removal(self, strengths: Ints) -> Floats:
        """Returns what one card fewer does to the chances against the first hand.

        That is for a deck that lacks only the up card: [outcome, hand's strength, card's rank].
        """
        decks = np.append(self._deck - BIT_OF[1::SUITS], self._deck)
        ways = self._ways(by_suit(decks))[self._by_strength]
        below = np.vstack([np.zeros(RANKS + 1), ways.cumsum(axis=0) / ways.sum(axis=0)])
        below = below[:, :-1] - below[:, -1:]
        no_game, weaker, no_stronger = (
            below[np.searchsorted(self._strengths, limit)]
            for limit in (np.ones_like(strengths), strengths, strengths + 1)
        )
        return np.stack([weaker - no_game, no_stronger - weaker, -no_stronger, no_game])

    def _may_buy(self, bets: Bets) -> NDArray[np.bool_]:
        """Whether a game could pay for each box, against the most promising hand. Few could."""
        wins = self._most_wins[np.searchsorted(self._steps, bets.strengths)]
        left = size_of(bets.unseen) - HIDDEN - self._most_redrawn
        otherwise = bets.nets[:, BOUGHT_WIN + 1 :].max(axis=1)
        gain = (bets.nets[:, BOUGHT_WIN] - otherwise).clip(0) * (wins / left.clip(1)).clip(max=1)
        return np.asarray((otherwise + gain > bets.nets[:, NO_GAME]).any(axis=0))

    def _ways(self, suits: Ints) -> Floats:
        """Returns the ways to each hand from the cards of these suits: [hand, box]."""
        ways = ways_to_draw(by_rank(suits).sum(axis=0), HIDDEN)[HIDDEN]
        flushes = suits[0] & self._flush_bits == self._flush_bits
        ways[self._can_be_flush] -= flushes
        return np.vstack([ways, flushes])

    def _against_first_hand(self, ways: Floats, strengths: Ints) -> Floats:
        """Returns the ways to each outcome. It is quick where the strengths are close."""
        limits = [1, strengths.min(), strengths.max() + 1]
        qualifying, close, stronger = np.searchsorted(self._strengths, limits)
        ways = ways[self._by_strength]
        dealers, in_doubt = self._strengths[close:stronger, None], ways[close:stronger]
        found = np.empty((BOUGHT_WIN, len(strengths)))
        found[NO_GAME] = ways[:qualifying].sum(axis=0)
        found[WIN] = ways[qualifying:close].sum(axis=0) + in_doubt.sum(0, where=dealers < strengths)
        found[PUSH] = in_doubt.sum(0, where=dealers == strengths)
        found[LOSE] = ways[stronger:].sum(axis=0) + in_doubt.sum(0, where=dealers > strengths)
        return found

    def _buying(self, ways: Floats, suits: Ints, bets: Bets, exact: bool) -> Floats:
        """Returns what buying games changes in the ways to each outcome."""
        unseen = _counts(_up_suit_first(bets.unseen, bets.up_suits))
        strengths = bets.strengths.astype(np.int16)
        if not exact:
            return self._unsuited.changes(ways, unseen, strengths, bets.nets)
        given_up = _counts(suits)[_NOT_IN_SUIT * RANKS + self._given_up]
        given_up[self._given_up == self._up_rank] = 1
        suited = given_up * (suits[self._kept_suits] & self._kept_bits == self._kept_bits)
        ways = ways - np.add.reduceat(suited, self._first_suited, dtype=np.int8)
        found = self._unsuited.changes(ways, unseen, strengths, bets.nets)
        return found + self._suited.changes(suited, unseen, strengths, bets.nets)


def _up_suit_first(cards: Ints, up_suits: Ints) -> Ints:
    return np.take_along_axis(by_suit(cards), np.arange(SUITS)[:, None] ^ up_suits, axis=0)


def _counts(suits: Ints) -> Ints:
    """Returns the cards in each group of suits and rank, and last a row of zeros: [count, box]."""
    cards = by_rank(suits)
    total = cards.sum(axis=0, dtype=np.int8)
    return np.vstack([total, *cards, *(total - cards), np.zeros_like(total[0])])


def _bits(sets_of_ranks: Iterable[Iterable[int]]) -> Ints:
    return np.array([[sum(1 << rank for rank in ranks)] for ranks in sets_of_ranks], np.int16)


def _unsuited(ranks: tuple[int, ...]) -> Cards:
    """Returns cards of these sorted ranks, of which no three share a suit.

    Only four of a kind has a card of the last suit.
    """
    suits = [0, 1, 2, 3, 0] if ranks[0] == ranks[3] or ranks[1] == ranks[4] else [0, 1, 2, 0, 1]
    return to_cards([SUITS * rank + suit for rank, suit in zip(ranks, suits, strict=True)])


def _strength(hand: Hand) -> int:
    return hand.strength if hand.qualifies else 0


@lru_cache(maxsize=8192)  # Enough for every hand.
def _strength_of(ranks: tuple[int, ...], *, flush: bool) -> int:
    if ranks[0] == ranks[-1]:
        return 0  # There is no way to five of a kind, so any strength will do.
    return _strength(best_hand(to_cards(SUITS * r for r in ranks) if flush else _unsuited(ranks)))
