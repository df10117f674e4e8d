"""The exact chance of each outcome of a bet, given the cards that the player has not seen.

The dealer's hidden cards are counted by rank set, with the flushes apart. Suits are renamed so
that the up card's is the first. The game's own code says which card a bought game replaces, what
each draw makes of the hand, and which draws stand.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from russian_poker.game.cards import HAND_SIZE, Cards, position_of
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


class Replacements:
    """What a bought game does to each hand with no game, which it works out once."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[Cards, list[_Replacement]] = {}
        self.most_redraws = 0

    def rank_given_up(self, ranks: tuple[int, ...]) -> int:
        return position_of(card_given_up(_unsuited(ranks), self._rules)) // SUITS

    def of(self, ranks: tuple[int, ...], *, suited: bool) -> list[_Replacement]:
        """Returns the draws that qualify or are redrawn, if the cards kept are suited or not."""
        given_up = self.rank_given_up(ranks)
        cards = _unsuited(ranks)
        if suited:
            cards = to_cards(SUITS * rank + (rank == given_up) for rank in ranks)
        if cards not in self._known:
            self._known[cards] = [*self._ask_the_game(cards, suited)]
            redrawn = {each.rank for each in self._known[cards] if each.is_redrawn}
            undealt = to_cards(SUITS * rank + suit for rank in redrawn for suit in range(SUITS))
            redraws = most_draws(cards, [c for c in undealt if c not in cards], self._rules) - 1
            self.most_redraws = max(self.most_redraws, redraws)
        return self._known[cards]

    def _ask_the_game(self, cards: Cards, suited: bool) -> Iterator[_Replacement]:
        kinds = {_IN_SUIT: [0], _NOT_IN_SUIT: [2]} if suited else {_ANY_SUIT: [0, 1]}
        for rank in range(RANKS):
            for suits, examples in kinds.items():
                drawn = [c for c in to_cards(SUITS * rank + s for s in examples) if c not in cards]
                if draws := tuple(drawn[:1]):
                    strength = _strength(buy_game(cards, draws, self._rules).hand)
                    is_redrawn = must_draw_again(cards, draws, self._rules)
                    if strength or is_redrawn:
                        yield _Replacement(rank, suits, strength, is_redrawn)


class _NoGameHand(NamedTuple):
    hidden: tuple[int, ...]  # Its ranks, less the up card's.
    given_up: int
    suit: int | None  # That of all four cards kept, if they share one.
    replacements: list[_Replacement]

    def count_of(self, replacement: _Replacement) -> tuple[int, int]:
        """Returns which count of unseen cards has a replacement, and how many this hand holds."""
        rank, suits = replacement.rank, replacement.suits
        is_in_group = suits == _ANY_SUIT or (suits == _IN_SUIT) != (rank == self.given_up)
        return (suits + (self.suit or 0)) * RANKS + rank, is_in_group and rank in self.hidden


class _QualifyingDraws:
    """Draws that give each of some hands a game, as arrays: [slot, hand]."""

    def __init__(self, hands: list[_NoGameHand], *, redrawn: bool) -> None:
        rows = [
            [
                (*hand.count_of(each), each.strength)
                for each in hand.replacements
                if each.strength and each.is_redrawn == redrawn
            ]
            for hand in hands
        ]
        self.slots = max(map(len, rows))
        padded = [row + [(_COUNTS, 0, 0)] * (self.slots - len(row)) for row in rows]
        table = np.array(padded, np.intp).reshape(len(hands), self.slots, 3).T
        self._counted_in = table[0].copy()
        self._held = table[1, ..., None].astype(np.int8, order="C")
        self._strengths = table[2, ..., None].astype(np.int16, order="C")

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

    def __init__(self, hands: list[_NoGameHand], most_redraws: int) -> None:
        self._most_redraws = most_redraws
        self._standing = _QualifyingDraws(hands, redrawn=False)
        self._redrawn = _QualifyingDraws(hands, redrawn=True)
        # Which counts add up to the cards that would be redrawn, and last how many of those the
        # hand holds. Few hands differ in that.
        redrawn = np.zeros((len(hands), _COUNTS + 1), np.int8)
        for row, hand in zip(redrawn, hands, strict=True):
            for count, held in (hand.count_of(r) for r in hand.replacements if r.is_redrawn):
                row[count] = 1
                row[-1] += held
        patterns, self._pattern_of = np.unique(redrawn, axis=0, return_inverse=True)
        self._patterns = patterns.astype(np.float64)

    def chances(self, ways: Floats, counts: Ints, strengths: Ints, nets: Floats) -> Floats:
        """Returns the ways to each outcome of the games worth buying: [insurance, outcome, box]."""
        left = counts[:RANKS].sum(axis=0) - HIDDEN
        redrawn = self._patterns[:, :-1] @ counts[:-1] - self._patterns[:, -1:]
        # A card that would be redrawn stands only if every card before it was redrawn.
        all_redrawn = np.ones_like(redrawn)
        for drawn in range(self._most_redraws + 1):
            all_redrawn *= (redrawn - drawn).clip(0) / (left - drawn).clip(1)
        each_standing = (1 - all_redrawn) / (left - redrawn).clip(1)
        after = self._standing.tally(counts, strengths) * each_standing[self._pattern_of]
        if self._redrawn.slots:
            each_redrawn = all_redrawn / redrawn.clip(1)
            after += self._redrawn.tally(counts, strengths) * each_redrawn[self._pattern_of]
        # No game is sold if the deck could run out.
        ways = ways * (left > redrawn.clip(0, self._most_redraws))[self._pattern_of]

        chances = np.zeros(nets.shape)
        for insured, net in zip(chances, nets, strict=True):
            gains = np.einsum("ohb,ob->hb", after, net[BOUGHT_WIN:-1] - net[BOUGHT_NO_GAME])
            bought = np.multiply(ways, gains > net[NO_GAME] - net[BOUGHT_NO_GAME], out=gains)
            insured[BOUGHT_WIN:-1] = np.einsum("ohb,hb->ob", after, bought)
            insured[NO_GAME] = -bought.sum(axis=0)
            insured[BOUGHT_NO_GAME] = -insured.sum(axis=0)
        return chances


class Dealer:
    """The hands that a dealer can have with one rank of up card."""

    def __init__(self, up_rank: int, replacements: Replacements) -> None:
        self._up_rank = up_rank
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
            ranks = whole[index]
            given_up = replacements.rank_given_up(ranks)
            hand = _NoGameHand(hidden[index], given_up, None, replacements.of(ranks, suited=False))
            unsuited.append(hand)
            # The card given up is of another suit than the rest, or the hand would be a flush.
            for suit in range(1, SUITS) if given_up == up_rank else [0]:
                draws = replacements.of(ranks, suited=True)
                suited.append(hand._replace(suit=suit, replacements=draws))
                suited_from.append(place)
        self._unsuited = _BoughtGames(unsuited, replacements.most_redraws)
        self._suited = _BoughtGames(suited, replacements.most_redraws)
        self._first_suited = np.searchsorted(suited_from, np.arange(len(unsuited)))
        self._kept_suits = np.array([hand.suit for hand in suited])
        self._kept_bits = _bits({*hand.hidden} - {hand.given_up} for hand in suited)
        self._given_up = np.array([hand.given_up for hand in suited])

    def chances(self, bets: Bets, *, exact: bool = True) -> Floats:
        """Returns the chance of each outcome, buying a game where it pays. It is shaped as `nets`.

        Unless it is to be `exact`, it saves time by overlooking flushes made in a bought game.
        """
        chances = np.zeros(bets.nets.shape)
        may_buy = (bets.nets[:, BOUGHT_WIN:].max(axis=1) - bets.nets[:, NO_GAME]).max(axis=0) > 0
        for at in chunks(np.lexsort((bets.strengths, may_buy)), _BOXES_AT_ONCE):
            suits = _up_suit_first(bets.hidden_among[at], bets.up_suits[at])
            ways = self._ways(suits)
            found = np.zeros((*chances.shape[:2], len(at)))
            found[:, :BOUGHT_WIN] = self._against_first_hand(ways, bets.strengths[at])
            if may_buy[at].any():
                buyers = select(bets, at)
                found += self._with_bought_games(ways[self._no_game], suits, buyers, exact)
            chances[..., at] = found / BINOMIALS[HIDDEN, size_of(bets.hidden_among[at])]
        return chances

    def effects_of_removal(self, strengths: Ints) -> Floats:
        """Returns what one card fewer does to the chances against the first hand.

        That is for a deck that lacks only the up card: [outcome, hand's strength, card's rank].
        """
        deck = WHOLE_DECK - BIT_OF[SUITS * self._up_rank]
        ways = self._ways(by_suit(np.append(deck - BIT_OF[1::SUITS], deck)))[self._by_strength]
        below = np.vstack([np.zeros(RANKS + 1), ways.cumsum(axis=0) / ways.sum(axis=0)])
        below = below[:, :-1] - below[:, -1:]
        no_game, weaker, no_stronger = (
            below[np.searchsorted(self._strengths, limit)]
            for limit in (np.ones_like(strengths), strengths, strengths + 1)
        )
        return np.stack([weaker - no_game, no_stronger - weaker, -no_stronger, no_game])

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

    def _with_bought_games(self, ways: Floats, suits: Ints, bets: Bets, exact: bool) -> Floats:
        """Returns what buying games changes in the ways to each outcome."""
        unseen = _counts(_up_suit_first(bets.unseen, bets.up_suits))
        strengths = bets.strengths.astype(np.int16)
        if not exact:
            return self._unsuited.chances(ways, unseen, strengths, bets.nets)
        given_up = _counts(suits)[_NOT_IN_SUIT * RANKS + self._given_up]
        given_up[self._given_up == self._up_rank] = 1
        suited = given_up * (suits[self._kept_suits] & self._kept_bits == self._kept_bits)
        ways = ways - np.add.reduceat(suited, self._first_suited, dtype=np.int8)
        found = self._unsuited.chances(ways, unseen, strengths, bets.nets)
        return found + self._suited.chances(suited, unseen, strengths, bets.nets)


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
    """Returns cards of these sorted ranks, of which no three share a suit."""
    return to_cards(SUITS * rank + place % SUITS for place, rank in enumerate(ranks))


def _strength(hand: Hand) -> int:
    return hand.strength if hand.qualifies else 0


@lru_cache(maxsize=8192)  # Enough for every hand.
def _strength_of(ranks: tuple[int, ...], *, flush: bool) -> int:
    if ranks[0] == ranks[-1]:
        return 0  # There is no way to five of a kind, so any strength will do.
    return _strength(best_hand(to_cards(SUITS * r for r in ranks) if flush else _unsuited(ranks)))
