"""A box part of the way through its actions: the stage that it is at, and the cards it holds.

The order is perhaps a draw, then the decision, then perhaps a bought game. Paths start at the box.
"""

from enum import StrEnum, auto

from russian_poker.game.cards import HAND_SIZE, UNSEEN, Card, Cards
from russian_poker.game.faults import Path
from russian_poker.game.play import Decision
from russian_poker.game.round import Action, ActionType, Box, BuySixth, Draw, Exchange
from russian_poker.i18n.message import say


class Stage(StrEnum):
    DEALT = auto()
    DEALT_BLIND = auto()
    INSTANT = auto()
    SIXTH = auto()
    EXCHANGED = auto()
    INSURED = auto()
    INSURED_BLIND = auto()
    INSURED_AND_EXCHANGED = auto()
    BET = auto()
    BET_AND_INSURED = auto()
    BOUGHT = auto()
    FOLDED = auto()


_DRAWS = {ActionType.BUY_SIXTH: Stage.SIXTH, ActionType.EXCHANGE: Stage.EXCHANGED}
_FOLD_OR_BET = {ActionType.FOLD: Stage.FOLDED, ActionType.BET: Stage.BET}
_DECISIONS = _FOLD_OR_BET | {ActionType.INSURE: Stage.INSURED}
_MUST_BET = {ActionType.BET: Stage.BET_AND_INSURED}
_EXCHANGE_INSURED = {ActionType.EXCHANGE: Stage.INSURED_AND_EXCHANGED}

NEXT_STAGE: dict[Stage, dict[ActionType, Stage]] = {
    Stage.DEALT: _DRAWS | _DECISIONS,
    Stage.DEALT_BLIND: _DRAWS | _FOLD_OR_BET | {ActionType.INSURE: Stage.INSURED_BLIND},
    Stage.INSTANT: {},
    Stage.SIXTH: _DECISIONS,
    Stage.EXCHANGED: {ActionType.EXCHANGE: Stage.EXCHANGED} | _DECISIONS,
    Stage.INSURED: _MUST_BET,
    Stage.INSURED_BLIND: {ActionType.BUY_SIXTH: Stage.INSURED} | _EXCHANGE_INSURED | _MUST_BET,
    Stage.INSURED_AND_EXCHANGED: _EXCHANGE_INSURED | _MUST_BET,
    Stage.BET: {ActionType.INSURE: Stage.BET_AND_INSURED, ActionType.BUY_GAME: Stage.BOUGHT},
    Stage.BET_AND_INSURED: {ActionType.BUY_GAME: Stage.BOUGHT},
    Stage.BOUGHT: {},
    Stage.FOLDED: {},
}

DECISION_AT = dict.fromkeys(Stage, Decision.UNDECIDED) | {
    Stage.INSTANT: Decision.INSTANT,
    Stage.BET: Decision.BET,
    Stage.BET_AND_INSURED: Decision.BET,
    Stage.BOUGHT: Decision.BET,
    Stage.FOLDED: Decision.FOLD,
}

# What to say of an action that a stage does not lead on to.
OUT_OF_ORDER = {
    Stage.DEALT: say("Box {box} cannot {act} before the bet."),
    Stage.DEALT_BLIND: say("Box {box} cannot {act} before its bet."),
    Stage.INSTANT: say("Box {box} cannot {act} on a hand that is paid at once."),
    Stage.SIXTH: say("Box {box} cannot {act} straight after buying a sixth card."),
    Stage.EXCHANGED: say("Box {box} cannot {act} straight after an exchange."),
    Stage.INSURED: say("Box {box} cannot {act} between insuring and betting."),
    Stage.INSURED_BLIND: say("Box {box} cannot {act} between insuring blind and betting."),
    Stage.INSURED_AND_EXCHANGED: say("Box {box} cannot {act} after insuring and exchanging."),
    Stage.BET: say("Box {box} cannot {act} after betting."),
    Stage.BET_AND_INSURED: say("Box {box} cannot {act} after betting and insuring."),
    Stage.BOUGHT: say("Box {box} cannot {act} after buying a game."),
    Stage.FOLDED: say("Box {box} cannot {act} after folding."),
}


class Holding:
    """A box's cards, as far as the record shows them.

    A named discard that is not in the hand must be one of its ??, and so reveals it:

    >>> holding = Holding(("Ah", "Kd", "9c", "5s", "??"))
    >>> holding.draw(Exchange(discard=("2c",), draw=("Ad",)), action_index=0)
    >>> holding.final_cards(), holding.revealed
    (('Ah', 'Kd', '9c', '5s', 'Ad'), (('2c', ('actions', 0, 'discard', 0)),))

    An unseen discard from a hand with no ?? could be any of its cards, and so hides them all:

    >>> holding.draw(Exchange(discard=("??",), draw=("3h",)), action_index=1)
    >>> holding.final_cards(), holding.unseen_at()
    (('??', '??', '??', '??', '??'), ('actions', 1, 'discard', 0))
    """

    __slots__ = ("_unknown_discard", "_unseen", "cards", "lost_track", "revealed")

    def __init__(self, dealt: Cards) -> None:
        self.cards = dealt
        self.lost_track = False  # After a draw that is at fault, no one can say what the box holds.
        self.revealed: tuple[tuple[Card, Path], ...] = ()  # Dealt unseen, then named as a discard.
        # Where each ?? among the cards came from.
        self._unseen = _places_of_unseen(dealt, ("cards",)) if UNSEEN in dealt else ()
        self._unknown_discard: Path | None = None  # One of the cards is gone, but which?

    def final_cards(self) -> Cards:
        return (UNSEEN,) * HAND_SIZE if self._unknown_discard or self.lost_track else self.cards

    def unseen_at(self) -> Path | None:
        """Returns the path of a ?? that hides the final cards, if there is one."""
        if self.lost_track:
            return None
        return self._unseen[0] if self._unseen else self._unknown_discard

    def not_held(self, discard: Cards) -> list[Card]:
        """Returns the named discards that are neither in the hand nor one of its ??."""
        named = [card for card in discard if card not in self.cards and card != UNSEEN]
        return [*dict.fromkeys(named)][len(self._unseen) :] if named else []

    def draw(self, draw: Draw, action_index: int) -> None:
        if isinstance(draw, BuySixth):
            self.cards += (draw.card,)
            if draw.card == UNSEEN:
                self._unseen += (("actions", action_index, "card"),)
        elif not self.lost_track:
            self._discard(draw.discard, ("actions", action_index, "discard"))
            self.cards += draw.draw
            if UNSEEN in draw.draw:
                self._unseen += _places_of_unseen(draw.draw, ("actions", action_index, "draw"))

    def _discard(self, discard: Cards, path: Path) -> None:
        kept = list(self.cards)
        for place, card in enumerate(discard):
            if card == UNSEEN or card in discard[:place]:
                continue
            if card in kept:
                kept.remove(card)
            elif self._discard_unseen(kept):
                self.revealed += ((card, (*path, place)),)
        # These come last, so that none takes the ?? that a named card needs.
        for _ in range(discard.count(UNSEEN)):
            if not self._discard_unseen(kept):
                self._unknown_discard = (*path, discard.index(UNSEEN))
        self.cards = tuple(kept)
        if len(discard) == HAND_SIZE:  # Whatever they were, they are all gone.
            self.cards, self._unseen, self._unknown_discard = (), (), None

    def _discard_unseen(self, kept: list[Card]) -> bool:
        if not self._unseen:
            return False
        self._unseen = self._unseen[:-1]
        kept.remove(UNSEEN)
        return True


class BoxState:
    __slots__ = ("action_index", "box", "draws", "holding", "in_order", "stage")

    def __init__(self, box: Box, stage: Stage) -> None:
        self.box = box
        self.stage = stage
        self.action_index = 0  # Of the next action, among the box's.
        self.in_order = True  # What follows an action that is out of order means nothing.
        self.draws: tuple[Draw, ...] = ()
        self.holding = Holding(box.cards)

    def take(self, action: Action) -> None:
        following = NEXT_STAGE[self.stage].get(action.type) if self.in_order else None
        if following is None:
            self.in_order = False
        else:
            self.stage = following
        if type(action) is BuySixth or type(action) is Exchange:
            if self.in_order:
                self.draws += (action,)
                self.holding.draw(action, self.action_index)
            else:
                self.holding.lost_track = True
        self.action_index += 1

    def skip_action(self) -> None:
        """Steps over an action that a ruling has undone, but that is still in the record."""
        self.action_index += 1


def _places_of_unseen(cards: Cards, path: Path) -> tuple[Path, ...]:
    return tuple((*path, place) for place, card in enumerate(cards) if card == UNSEEN)
