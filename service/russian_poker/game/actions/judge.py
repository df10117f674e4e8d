"""Whether a box may take an action now. Paths start at the box."""

from collections.abc import Iterator

from russian_poker.game.actions.stages import NEXT_STAGE, Stage
from russian_poker.game.actions.state import BoxState
from russian_poker.game.cards import UNSEEN, spell
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.faults import Fault, Violation, count_of
from russian_poker.game.hands import Hand, hand_of
from russian_poker.game.insurance import (
    bet_payout,
    covered,
    is_insurable,
    least_insurance,
    most_insurance,
)
from russian_poker.game.money import Money, format_money
from russian_poker.game.round import Action, ActionType, Bet, BuyGame, Exchange, Insure
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import PLACED_BY

_VERBS = {
    ActionType.BUY_SIXTH: "buy a sixth card",
    ActionType.EXCHANGE: "exchange cards",
    ActionType.FOLD: "fold",
    ActionType.BET: "bet",
    ActionType.INSURE: "insure",
    ActionType.BUY_GAME: "buy the dealer a game",
}


def judge(state: BoxState, action: Action, dealer: Hand | None, rules: Rules) -> list[Fault]:
    """Why the box may not take the action, or nothing if it may. `dealer` is the first hand."""
    faults = []
    if withheld := _withheld(state, action, rules):
        faults.append(withheld)
    in_order = state.in_order and action.type in NEXT_STAGE[state.stage]
    if state.in_order and not in_order:
        faults.append(_cannot(state, action, Violation.ACTION_OUT_OF_ORDER, f" {state.stage}"))
    if isinstance(action, Bet):
        if action.amount and action.amount != state.box.bet:
            faults.append(_wrong_bet(state, action.amount))
    elif isinstance(action, Exchange) and in_order:
        faults += _judge_exchange(state, action, rules)
    elif isinstance(action, Insure) and in_order and not withheld:
        faults += _judge_insurance(state, action.amount, rules)
    elif isinstance(action, BuyGame) and dealer and dealer.qualifies:
        detail = f"No game can be bought, because the dealer's {dealer} already qualifies."
        faults.append(_fault(state, Violation.DEALER_ALREADY_QUALIFIES, detail))
    return faults


def _fault(state: BoxState, code: Violation, detail: str, *within: str | int) -> Fault:
    return Fault(code, ("actions", state.turn, *within), detail)


def _cannot(state: BoxState, action: Action, code: Violation, why: str) -> Fault:
    return _fault(state, code, f"Box {state.box.number} cannot {_VERBS[action.type]}{why}.")


def _withheld(state: BoxState, action: Action, rules: Rules) -> Fault | None:
    wager = PLACED_BY.get(action.type)
    if wager is None:
        return None
    if not wager.is_offered(rules):
        code, why = Violation.ACTION_NOT_OFFERED, "this house does not offer that"
    elif not rules.buy_game_when_insured and _is_insured_purchase(state, action):
        code, why = Violation.ACTION_NOT_OFFERED, "this house sells none to an insured box"
    elif state.box.blind and not wager.is_open_to_blind(rules):
        code, why = Violation.ACTION_NOT_ALLOWED_BLIND, "it is played blind"
    else:
        return None
    return _cannot(state, action, code, f": {why}")


def _is_insured_purchase(state: BoxState, action: Action) -> bool:
    return isinstance(action, BuyGame) and state.stage is Stage.COVERED


def _wrong_bet(state: BoxState, amount: Money) -> Fault:
    detail = (
        f"Box {state.box.number} bets {format_money(amount)}, "
        f"but the bet is two antes: {format_money(state.box.bet)}."
    )
    return _fault(state, Violation.WRONG_BET_AMOUNT, detail, "amount")


def _judge_exchange(state: BoxState, exchange: Exchange, rules: Rules) -> Iterator[Fault]:
    def invalid(what: str, *within: str | int) -> Fault:
        return _fault(state, Violation.INVALID_EXCHANGE, f"Box {state.box.number} {what}.", *within)

    discard, holding = exchange.discard, state.holding
    if not holding.lost_track:
        not_held = holding.not_held(discard)
        for place, card in enumerate(discard):
            if card != UNSEEN and card in discard[:place]:
                yield invalid(f"discards {card} twice", "discard", place)
            elif card in not_held:
                what = f"discards {card}, which is not in its hand ({spell(holding.cards)})"
                yield invalid(what, "discard", place)

    made, allowed = len(state.draws), len(rules.exchange_fees)
    if made == allowed:
        yield invalid(f"makes exchange number {made + 1}, and this house allows {allowed}")
    elif 0 < made < allowed and isinstance(last := state.draws[-1], Exchange) and last.discard[1:]:
        yield invalid(
            f"exchanges again after exchanging {len(last.discard)} cards, "
            "which is allowed only after exchanging one"
        )

    if not rules.exchange_min_cards <= len(discard) <= rules.exchange_max_cards:
        limits = f"{rules.exchange_min_cards} to {rules.exchange_max_cards}"
        cards = count_of(len(discard), "card", "cards")
        yield invalid(f"discards {cards}, and this house allows {limits}", "discard")
    if len(exchange.draw) != len(discard):
        cards = count_of(len(discard), "card", "cards")
        yield invalid(f"discards {cards} but draws {len(exchange.draw)}", "draw")


def _judge_insurance(state: BoxState, amount: Money, rules: Rules) -> Iterator[Fault]:
    def out_of_limits(side: str) -> Fault:
        detail = f"Insurance of {format_money(amount)} is {side}."
        return _fault(state, Violation.INSURANCE_OUT_OF_LIMITS, detail, "amount")

    box = state.box
    if not box.blind:  # A blind box is judged without a look at its cards.
        hand = hand_of(state.holding.final_cards())
        if hand is None:
            return
        if not is_insurable(hand):
            if rules.insurance_on_weak_hand == "refused":
                detail = (
                    f"Insurance needs three of a kind or better, and box {box.number} has {hand}."
                )
                yield _fault(state, Violation.INSURANCE_HAND_TOO_WEAK, detail)
            return
        combinations = covered(paid_combinations(state.holding.cards, hand, rules), rules)
        if amount > (most := most_insurance(box.ante, combinations, rules)):
            share = "half" if rules.insurance_max == "half_payout" else "all"
            payout = format_money(bet_payout(box.ante, combinations))
            paid_for = " and ".join(each.category.spoken for each in combinations)
            yield out_of_limits(
                f"above the limit of {format_money(most)}, "
                f"{share} of the {payout} that {paid_for} would win"
            )
            return
    if amount < (least := least_insurance(box.ante, rules)):
        antes = count_of(rules.insurance_min_antes, "ante", "antes")
        yield out_of_limits(f"below the minimum of {format_money(least)}, which is {antes}")
