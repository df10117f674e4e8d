"""What a box's actions came to: all that settlement needs to know of it."""

from msgspec import Struct

from russian_poker.game.cards import Cards
from russian_poker.game.combinations import Combinations
from russian_poker.game.hands import Hand
from russian_poker.game.money import Money
from russian_poker.game.round import Box, Draw
from russian_poker.game.ruleset import Rules


class Play(Struct, frozen=True):
    box: Box
    draws: tuple[Draw, ...]
    cards: Cards  # The final five or six.
    hand: Hand | None  # None if a final card is unseen.
    combinations: Combinations
    bets: bool
    insurance: Money | None
    buys_game: bool

    def forfeits_bonus(self, rules: Rules) -> bool:
        return not self.bets and rules.bonus_on_fold == "lost"
