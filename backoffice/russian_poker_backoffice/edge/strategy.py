"""Best play: the stages that a box can reach, their tables of values, and the move to make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from russian_poker.game.cards import HAND_SIZE, Cards
from russian_poker.game.hands import best_hand
from russian_poker.game.money import Money
from russian_poker.game.round import Exchange
from russian_poker.game.ruleset import Rules
from russian_poker_backoffice.cli.pool import map_in_order
from russian_poker_backoffice.edge.arrays import (
    BIT_OF,
    SUITS,
    WHOLE_DECK,
    Floats,
    Ints,
    card_sets,
    chunks,
    select,
    size_of,
    to_cards,
)
from russian_poker_backoffice.edge.classes import hand_classes, longest_suit
from russian_poker_backoffice.edge.dealer import HIDDEN, Bets, Dealer, Replacements
from russian_poker_backoffice.edge.draws import (
    CARDS_DRAWN,
    DRAWS,
    IS_DISCARDED,
    WITH_DISCARDS,
    Drawing,
    ValueTable,
)
from russian_poker_backoffice.edge.payoffs import (
    BOUGHT_WIN,
    NO_GAME,
    Draws,
    HandKind,
    Payoffs,
    kind_of,
)

# A move is a fold, a bet, or FIRST_DRAW plus the number of a draw. A tie goes to the first.
FOLD, BET, FIRST_DRAW = range(3)
_BOXES_AT_ONCE = 512
_HANDS_IN_A_TASK = 4096


class Boxes(NamedTuple):
    """Boxes at one stage of play, which face up cards of one rank."""

    hands: Ints
    up_suits: Ints
    unseen: Ints

    def after(self, discards: int, draws: Ints, drawn: Ints) -> "Boxes":
        """Returns the boxes once each has made its draw. The cards drawn come last in a hand."""
        kept = self.hands.T[~IS_DISCARDED[draws]].reshape(len(draws), HAND_SIZE - discards).T
        return Boxes(np.vstack([kept, drawn]), self.up_suits, self.unseen - card_sets(drawn))


class FinalHands:
    """The strength of each class of hands of one size, and its kind: those of a kind pay alike."""

    def __init__(self, size: int, rules: Rules, processes: int) -> None:
        self.size = size
        classes = hand_classes(size)
        finals, final_of = np.unique(classes.as_final, return_inverse=True)
        hands = [*map(to_cards, classes.examples[:, finals].T.tolist())]
        tasks = (hands[at : at + _HANDS_IN_A_TASK] for at in range(0, len(hands), _HANDS_IN_A_TASK))
        ranked = [*chain.from_iterable(map_in_order(partial(_ranked, rules), tasks, processes))]
        examples = {kind: cards for (_, kind), cards in zip(ranked, hands, strict=True)}
        numbers = {kind: number for number, kind in enumerate(examples)}
        self.examples = [*examples.values()]
        found = np.array([(strength, numbers[kind]) for strength, kind in ranked])
        self.strengths, self.kinds = found[final_of].T.copy()

        # Tables value only some classes, and `valued_as` has the place of each class among those.
        # Flushes are half of all the classes, so one stands for all of its strength and kind.
        strength_and_kind = self.strengths * len(numbers) + self.kinds
        alike = np.where(classes.is_flush, -1 - strength_and_kind, final_of)
        _, first, self.valued_as = np.unique(alike, return_index=True, return_inverse=True)
        self.valued = classes.as_final[first]


def _ranked(rules: Rules, hands: list[Cards]) -> list[tuple[int, HandKind]]:
    return [(best_hand(cards).strength, kind_of(cards, rules)) for cards in hands]


class BetTable:
    """The payoffs of a bet on each kind of hand, with each amount of insurance worth trying."""

    def __init__(self, hands: FinalHands, draws: Draws, payoffs: Payoffs) -> None:
        self.hands = hands
        kinds = [payoffs.of_bets(draws, cards) for cards in hands.examples]
        most = max(map(len, kinds))
        kinds = [bets + bets[-1:] * (most - len(bets)) for bets in kinds]
        self.insurance: list[list[Money]] = [[bet.insurance for bet in bets] for bets in kinds]
        # [amount of insurance, outcome, kind]
        self.nets = np.array([[bet.nets for bet in bets] for bets in kinds]).transpose(1, 2, 0)
        self.stakes = np.array([[bet.stakes for bet in bets] for bets in kinds]).transpose(1, 2, 0)


class Offer(NamedTuple):
    """The draws that a box may make with one number of discards."""

    discards: int
    fee: float
    following: "Stage"


@dataclass(frozen=True)
class Stage:
    """A point at which a box decides. Draws that lead to the same choices share one."""

    fold: float
    bets: BetTable
    offers: tuple[Offer, ...]
    draws: Draws = field(compare=False)  # One way to reach it.


class Game:
    """The stages of play under one house's rules, at one table."""

    def __init__(self, payoffs: Payoffs, processes: int = 1) -> None:
        self.payoffs = payoffs
        self._processes = processes
        self._hands: dict[int, FinalHands] = {}
        self._bets: dict[bytes, BetTable] = {}
        self.deal = self._stage((), HAND_SIZE)
        hands = self.deal.bets.hands
        # What each class nets if it is paid as soon as it is dealt, and otherwise NaN.
        self.instant = np.array([*map(payoffs.of_instant_hand, hands.examples)], float)[hands.kinds]

    def _stage(self, draws: Draws, size: int) -> Stage:
        offers = []
        for draw, fee in self.payoffs.draws_offered(draws):
            discards = len(draw.discard) if isinstance(draw, Exchange) else 0
            offers.append(Offer(discards, fee, self._stage((*draws, draw), size + (not discards))))
        if size not in self._hands:
            self._hands[size] = FinalHands(size, self.payoffs.rules, self._processes)
        bets = BetTable(self._hands[size], draws, self.payoffs)
        bets = self._bets.setdefault(bytes([size]) + bets.nets.tobytes(), bets)
        return Stage(self.payoffs.of_fold(draws), bets, tuple(offers), draws)


class BestBets(NamedTuple):
    """Bets, each with its best insurance. The last three are by outcome: [outcome, box]."""

    values: Floats
    strengths: Ints
    kinds: Ints
    insurance: Ints  # Its place among the amounts in the `BetTable`.
    chances: Floats
    nets: Floats
    stakes: Floats


class Course(NamedTuple):
    """How some boxes have been played."""

    places: Ints  # Among the boxes that began.
    moves: Ints  # [turn, box]
    fees: Floats
    luck: Floats  # How much better their draws were, by the tables, than such draws average.
    cost: Floats  # How much less their moves were worth than the best.


class Ending(NamedTuple):
    """Boxes that have folded or bet."""

    stage: Stage
    boxes: Boxes
    course: Course
    bets: BestBets  # Even for those that folded.


class UpCardStrategy:
    """Best play against one rank of up card."""

    def __init__(self, game: Game, replacements: Replacements, up_rank: int) -> None:
        self.game = game
        self.up_rank = up_rank
        self.dealer = Dealer(up_rank, replacements)
        self._tables: dict[Stage, ValueTable] = {}
        # Parts that several tables share, kept only while those are built.
        self._stopping: dict[tuple[float, BetTable], tuple[Floats, Floats]] = {}
        self._drawing: dict[Offer, Floats] = {}
        dealt = self._table(game.deal).values
        self.dealt_values = np.where(np.isnan(game.instant), dealt, game.instant)
        self._stopping.clear()
        self._drawing.clear()

    def best_bets(self, table: BetTable, boxes: Boxes, *, exact: bool = True) -> BestBets:
        classes = hand_classes(table.hands.size).of(boxes.hands)
        strengths, kinds = table.hands.strengths[classes], table.hands.kinds[classes]
        nets = table.nets[..., kinds]
        bets = Bets(strengths, boxes.up_suits, boxes.unseen, boxes.unseen, nets)
        chances = self.dealer.chances(bets, exact=exact)
        values = np.einsum("iob,iob->ib", chances, nets)
        best, each = values.argmax(axis=0), np.arange(len(kinds))
        by_outcome = chances[best, :, each].T, nets[best, :, each].T, table.stakes[best, :, kinds].T
        return BestBets(values[best, each], strengths, kinds, best, *by_outcome)

    def draw_values(self, offers: Sequence[Offer], boxes: Boxes) -> tuple[Floats, Floats]:
        """Returns the value of each draw, and the mean of its table: [draw, box].

        A draw that is not offered, or that the deck is too short for, is worth minus infinity.
        """
        values, means = np.zeros((2, DRAWS, len(boxes.unseen)))
        values[:] = -np.inf
        for at in chunks(np.arange(len(boxes.unseen) if offers else 0), _BOXES_AT_ONCE):
            drawing = Drawing(boxes.hands[:, at], boxes.unseen[at])
            for discards, fee, following in offers:
                table, cells = self._table(following), np.ix_(WITH_DISCARDS[discards], at)
                means[cells] = mean = table.mean(drawing, discards)
                values[cells] = mean + table.effect_of_seen_cards(drawing, discards) - fee
        values[CARDS_DRAWN[:, None] > size_of(boxes.unseen) - HIDDEN] = -np.inf
        return values, means

    def play(self, boxes: Boxes, stock: Ints, given: Ints | None = None) -> Iterator[Ending]:
        """Plays boxes that were just dealt, and yields them in groups that ended alike.

        Each draws from its column of the stock, in order. It makes the moves that are `given` as
        [turn, box], and the best ones once those run out.
        """
        count = len(boxes.unseen)
        start = Course(np.arange(count), np.zeros((0, count), np.intp), *np.zeros((3, count)))
        turns = [] if given is None else [*given]
        return self._play_from(self.game.deal, boxes, stock, start, turns)

    def _play_from(
        self, stage: Stage, boxes: Boxes, stock: Ints, so_far: Course, given: list[Ints]
    ) -> Iterator[Ending]:
        bets = self.best_bets(stage.bets, boxes)
        draws, means = self.draw_values(stage.offers, boxes)
        values = np.vstack([np.full_like(bets.values, stage.fold), bets.values, draws])
        moves = given[0][so_far.places] if given else values.argmax(axis=0)
        lost = values.max(axis=0) - values[moves, np.arange(len(moves))]
        so_far = so_far._replace(moves=np.vstack([so_far.moves, moves]), cost=so_far.cost + lost)

        if len(at := np.flatnonzero(moves < FIRST_DRAW)):
            yield Ending(stage, select(boxes, at), select(so_far, at), select(bets, at))
        for discards, fee, following in stage.offers:
            if len(at := np.flatnonzero(np.isin(moves - FIRST_DRAW, WITH_DISCARDS[discards]))):
                draw, drawn, course = moves[at] - FIRST_DRAW, max(discards, 1), select(so_far, at)
                after = select(boxes, at).after(discards, draw, stock[:drawn, at])
                luck = self._table(following).value_of(after.hands, discards) - means[draw, at]
                course = course._replace(fees=course.fees + fee, luck=course.luck + luck)
                yield from self._play_from(following, after, stock[drawn:, at], course, given[1:])

    def _table(self, stage: Stage) -> ValueTable:
        if stage not in self._tables:
            values, effects = self._fold_or_bet(stage)
            values = np.max([values, *self._best_draws(stage)], axis=0)
            self._tables[stage] = ValueTable(stage.bets.hands.size, values, effects, self.up_rank)
        return self._tables[stage]

    def _best_draws(self, stage: Stage) -> list[Floats]:
        """Returns each class's value if it takes each offer. Stages share most, but for the fee."""
        for offer in stage.offers:
            self._table(offer.following)  # Later stages go first, and leave what they share.
        free = [offer._replace(fee=0) for offer in stage.offers]
        if new := [offer for offer in free if offer not in self._drawing]:
            examples = hand_classes(HAND_SIZE).examples
            possible, boxes = self._examples(examples)
            values = np.zeros((DRAWS, examples.shape[1]))
            values[:, possible] = self.draw_values(new, boxes)[0]
            self._drawing |= {each: values[WITH_DISCARDS[each.discards]].max(0) for each in new}
        return [self._drawing[each._replace(fee=0)] - each.fee for each in stage.offers]

    def _fold_or_bet(self, stage: Stage) -> tuple[Floats, Floats]:
        """Returns each class's value if it draws no more, and the effect of each rank on that."""
        if (stage.fold, stage.bets) not in self._stopping:
            hands = stage.bets.hands
            possible, boxes = self._examples(hand_classes(hands.size).examples[:, hands.valued])
            bets = self.best_bets(stage.bets, boxes, exact=False)
            # Effects are on the first hand alone, so no game is worth the mean of what follows it.
            nets = bets.nets[:BOUGHT_WIN].copy()
            no_game = bets.chances[NO_GAME:]
            nets[NO_GAME] = (no_game * bets.nets[NO_GAME:]).sum(axis=0) / no_game.sum(axis=0)
            changes = self.dealer.effects_of_removal(hands.strengths[hands.valued[possible]])
            values = np.zeros(len(hands.valued))
            effects = np.zeros((len(hands.valued), changes.shape[-1]), np.float32)
            values[possible] = np.maximum(bets.values, stage.fold)
            effects[possible] = np.einsum("ob,obr->br", nets * (bets.values > stage.fold), changes)
            self._stopping[stage.fold, stage.bets] = (
                values[hands.valued_as],
                effects[hands.valued_as],
            )
        return self._stopping[stage.fold, stage.bets]

    def _examples(self, hands: Ints) -> tuple[Ints, Boxes]:
        """Returns which hands can face this up card, and those as boxes that saw nothing else."""
        held, suits = card_sets(hands), np.arange(SUITS)[:, None]
        up_cards = BIT_OF[SUITS * self.up_rank + suits]
        is_free = held & up_cards == 0
        possible = np.flatnonzero(is_free.any(axis=0))
        # Most often, the up card is not of a hand's longest suit.
        up_suits = (is_free * (1 + (suits != longest_suit(hands)))).argmax(axis=0)
        boxes = Boxes(hands, up_suits, WHOLE_DECK - held - up_cards[up_suits, 0])
        return possible, select(boxes, possible)
