"""What a box may do now: each action that the judge does not refuse, with its price."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from russian_poker.game.actions.judge import judge
from russian_poker.game.actions.state import BoxState
from russian_poker.game.cards import HAND_SIZE, UNSEEN, cards_of
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Hand, best_hand
from russian_poker.game.money import Money
from russian_poker.game.play import Decision, Play
from russian_poker.game.round import (
    Action,
    ActionType,
    Bet,
    BuyGame,
    BuySixth,
    Exchange,
    Fold,
    Insure,
    Table,
)
from russian_poker.game.ruleset import Rules
from russian_poker.game.settlement import capped_winnings, settle_stakes
from russian_poker.game.showdown import Outcome, Showdown
from russian_poker.game.wagers import PLACED_BY, stakes_of
from russian_poker.game.wagers.insurance import is_insurable, least_insurance, most_insurance
from russian_poker.game.wagers.wager import WhichCards


class PlainOffer(Struct, frozen=True):
    type: ActionType
    cost: Money


class ExchangeOffer(Struct, frozen=True):
    cost: Money
    min_cards: int
    max_cards: int


class InsuranceOffer(Struct, frozen=True):
    min: Money
    max: Money | None = None  # None for a blind box, whose limit would give its hand away.
    max_paid: Money | None = None  # What the cap leaves for it, if that is less than `max`.
    commits: Money | None = None  # The bet that must follow, if it is yet to be made.


Offer: TypeAlias = PlainOffer | ExchangeOffer | InsuranceOffer

# Any hand with no game would do, so long as it wins no bonus.
_NO_GAME = DealerPlay(best_hand(cards_of("7s 5h 4d 3c 2c")))


def offers_before_showing(
    state: BoxState, play: Play, cards_left: int, table: Table, rules: Rules
) -> Iterator[Offer]:
    """Yields what a box may do while the dealer's cards are face down."""
    if cards_left > 0:
        yield from _plain_offer(state, BuySixth(UNSEEN), None, rules)
    exchanges = [Exchange((UNSEEN,) * size, (UNSEEN,) * size) for size in range(1, HAND_SIZE + 1)]
    if allowed := [
        each
        for each in exchanges
        if len(each.draw) <= cards_left and not judge(state, each, None, rules)
    ]:
        fewest, most = allowed[0], allowed[-1]
        yield ExchangeOffer(_cost(state, fewest, rules), len(fewest.draw), len(most.draw))
    yield from _plain_offer(state, Fold(), None, rules)
    yield from _plain_offer(state, Bet(), None, rules)
    if insurance := insurance_offer(state, play, table, rules):
        is_undecided = play.decision is Decision.UNDECIDED
        yield replace(insurance, commits=state.box.bet) if is_undecided else insurance


def offers_after_showing(state: BoxState, dealer: Hand, rules: Rules) -> Iterator[Offer]:
    return _plain_offer(state, BuyGame(), dealer, rules)


def insurance_offer(
    state: BoxState, play: Play, table: Table, rules: Rules
) -> InsuranceOffer | None:
    if judge(state, Insure(least_insurance(play.box.ante, rules)), None, rules):
        return None
    least = least_insurance(play.ante, rules)  # Of a trimmed ante, only what plays is insured.
    if play.box.blind:
        return InsuranceOffer(least)
    # A house may take insurance on a weak hand, only to hand it back. That is no offer.
    if play.hand is None or not is_insurable(play.hand):
        return None
    most = most_insurance(play.ante, play.combinations, rules)
    if table.max_payout is None:
        return InsuranceOffer(least, most)
    room = max(table.max_payout - _won_on_no_game(play, table, rules), 0)
    return InsuranceOffer(least, most, room if room < most else None)


def _plain_offer(
    state: BoxState, action: Action, dealer: Hand | None, rules: Rules
) -> Iterator[PlainOffer]:
    if not judge(state, action, dealer, rules):
        yield PlainOffer(action.type, _cost(state, action, rules))


def _cost(state: BoxState, action: Action, rules: Rules) -> Money:
    wager = PLACED_BY.get(action.type)
    return (wager.cost(action, state.box, state.box.actions, rules) if wager else 0) or 0


def _won_on_no_game(play: Play, table: Table, rules: Rules) -> Money:
    """Returns the capped winnings that the box is sure of whenever its insurance wins."""
    hidden = WhichCards.DEALT if UNSEEN in play.box.cards else None
    stakes = [
        stake
        for stake in stakes_of(play.box, rules)
        if all(need.which is not hidden for need in stake.wager.needs(play, _NO_GAME, rules))
    ]
    lines = settle_stakes(stakes, Showdown(play, _NO_GAME, Outcome.NO_GAME), table, rules)
    return capped_winnings(lines, rules)
