"""A box part of the way through its actions."""

from russian_poker.game.actions.holding import Holding
from russian_poker.game.actions.stages import NEXT_STAGE, Stage
from russian_poker.game.round import Action, Box, BuySixth, Draw, Exchange


class BoxState:
    __slots__ = ("box", "draws", "holding", "in_order", "stage", "turn")

    def __init__(self, box: Box, stage: Stage) -> None:
        self.box = box
        self.stage = stage
        self.turn = 0  # The number of actions taken.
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
                self.holding.draw(action, self.turn)
            else:
                self.holding.lost_track = True
        self.turn += 1

    def pass_over(self) -> None:
        """An action that a ruling has undone still has its place in the record."""
        self.turn += 1
