"""Every wager and fee. `wager.py` says what one must declare, and `bonus.py` has side bets."""

from russian_poker.game.round import Box
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers.ante import AnteWager
from russian_poker.game.wagers.bet import BetWager
from russian_poker.game.wagers.bonus import BonusWager, DealerBonusWager
from russian_poker.game.wagers.fees import BuyGameFee, ExchangeFee, SixthCardFee
from russian_poker.game.wagers.insurance import InsuranceWager
from russian_poker.game.wagers.wager import ActionWager, OpeningWager, Stake, Wager

# In the order of a settlement's lines.
WAGERS: tuple[Wager, ...] = (
    AnteWager(),
    BonusWager(),
    DealerBonusWager(),
    SixthCardFee(),
    ExchangeFee(),
    BetWager(),
    InsuranceWager(),
    BuyGameFee(),
)
OPENING_WAGERS = tuple(wager for wager in WAGERS if isinstance(wager, OpeningWager))
SIDE_BETS = tuple(wager for wager in OPENING_WAGERS if not isinstance(wager, AnteWager))
PLACED_BY = {wager.action: wager for wager in WAGERS if isinstance(wager, ActionWager)}

_POSITION = {wager: position for position, wager in enumerate(WAGERS)}


def stakes_of(box: Box, rules: Rules) -> list[Stake]:
    """Returns every stake and fee that the record shows, lawful or not, in the order of lines."""
    stakes = []
    for opening in OPENING_WAGERS:
        if amount := opening.placed(box):
            stakes.append(Stake(opening, amount))
    for index, action in enumerate(box.actions):
        wager = PLACED_BY.get(action.type)
        if wager and (cost := wager.cost(action, box, box.actions[:index], rules)) is not None:
            stakes.append(Stake(wager, cost, action))
    if len(stakes) > 2:  # The ante is always first.
        stakes.sort(key=lambda stake: _POSITION[stake.wager])
    return stakes
