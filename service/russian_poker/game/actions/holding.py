"""Following a box's cards through its sixth card or its exchanges. Paths start at the box."""

from russian_poker.game.cards import HAND_SIZE, UNSEEN, Card, Cards
from russian_poker.game.faults import Path
from russian_poker.game.round import BuySixth, Draw


class Holding:
    """A box's cards, as far as the record shows them.

    A named discard that is not in the hand must be one of its ??, and so reveals it:

    >>> from russian_poker.game.round import Exchange
    >>> holding = Holding(("Ah", "Kd", "9c", "5s", "??"))
    >>> holding.draw(Exchange(discard=("2c",), draw=("Ad",)), turn=0)
    >>> holding.final_cards(), holding.revealed
    (('Ah', 'Kd', '9c', '5s', 'Ad'), (('2c', ('actions', 0, 'discard', 0)),))

    An unseen discard from a hand with no ?? could be any of its cards, and so hides them all:

    >>> holding.draw(Exchange(discard=("??",), draw=("3h",)), turn=1)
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
        """A ?? that hides the final cards."""
        if self.lost_track:
            return None
        return self._unseen[0] if self._unseen else self._unknown_discard

    def not_held(self, discard: Cards) -> list[Card]:
        """The named cards that are neither in the hand nor one of its ??."""
        named = [card for card in discard if card not in self.cards and card != UNSEEN]
        return [*dict.fromkeys(named)][len(self._unseen) :] if named else []

    def draw(self, draw: Draw, turn: int) -> None:
        if isinstance(draw, BuySixth):
            self.cards += (draw.card,)
            if draw.card == UNSEEN:
                self._unseen += (("actions", turn, "card"),)
        elif not self.lost_track:
            self._discard(draw.discard, ("actions", turn, "discard"))
            self.cards += draw.draw
            if UNSEEN in draw.draw:
                self._unseen += _places_of_unseen(draw.draw, ("actions", turn, "draw"))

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


def _places_of_unseen(cards: Cards, path: Path) -> tuple[Path, ...]:
    return tuple((*path, place) for place, card in enumerate(cards) if card == UNSEEN)
