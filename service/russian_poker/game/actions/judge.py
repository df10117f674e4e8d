"""Whether a box may take an action now. Paths start at the box."""

from collections.abc import Iterator

from russian_poker.game.actions.state import NEXT_STAGE, OUT_OF_ORDER, BoxState, Stage
from russian_poker.game.cards import UNSEEN, Card, CardList
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.faults import Fault, Violation
from russian_poker.game.hands import Hand, hand_of
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import ACTION_NAMES, CATEGORY_NAMES
from russian_poker.game.round import Action, Bet, BuyGame, Exchange, Insure
from russian_poker.game.ruleset import Rules
from russian_poker.game.wagers import PLACED_BY
from russian_poker.game.wagers.bet import bet_payout
from russian_poker.game.wagers.insurance import (
    covered_combinations,
    is_insurable,
    least_insurance,
    most_insurance,
)
from russian_poker.i18n.message import Message, all_of, say, say_count


def judge(state: BoxState, action: Action, dealer: Hand | None, rules: Rules) -> list[Fault]:
    """Returns the faults of taking this action now, if any. `dealer` is the first hand."""
    faults = []
    if unavailable := _check_available(state, action, rules):
        faults.append(unavailable)
    in_order = state.in_order and action.type in NEXT_STAGE[state.stage]
    if state.in_order and not in_order:
        faults.append(
            _cannot(state, action, Violation.ACTION_OUT_OF_ORDER, OUT_OF_ORDER[state.stage])
        )
    if type(action) is Bet:
        if action.amount and action.amount != state.box.bet:
            faults.append(_wrong_bet(state, action.amount))
    elif type(action) is Exchange and in_order:
        faults += _judge_exchange(state, action, rules)
    elif type(action) is Insure and in_order and not unavailable:
        faults += _judge_insurance(state, action.amount, rules)
    elif type(action) is BuyGame and dealer and dealer.qualifies:
        detail = say(
            "No game can be bought, because the dealer's {dealer} already qualifies.", dealer=dealer
        )
        faults.append(_fault(state, Violation.DEALER_ALREADY_QUALIFIES, detail))
    return faults


def _fault(state: BoxState, code: Violation, detail: Message, *within: str | int) -> Fault:
    """Returns a fault at the current action, with the {box} of its sentence filled in."""
    return Fault(
        code, ("actions", state.action_index, *within), detail.with_values(box=state.box.number)
    )


def _cannot(state: BoxState, action: Action, code: Violation, detail: Message) -> Fault:
    return _fault(state, code, detail.with_values(act=ACTION_NAMES[action.type]))


def _check_available(state: BoxState, action: Action, rules: Rules) -> Fault | None:
    """Returns a fault if this house does not offer the action to this box at all."""
    wager = PLACED_BY.get(action.type)
    if wager is None:
        return None
    if not wager.is_offered(rules):
        detail = say("Box {box} cannot {act}: this house does not offer that.")
        return _cannot(state, action, Violation.ACTION_NOT_OFFERED, detail)
    if not rules.buy_game_when_insured and _is_insured_purchase(state, action):
        detail = say(
            "Box {box} cannot buy the dealer a game: this house sells none to an insured box."
        )
        return _fault(state, Violation.ACTION_NOT_OFFERED, detail)
    if state.box.blind and not wager.is_open_to_blind(rules):
        detail = say("Box {box} cannot {act}: it is played blind.")
        return _cannot(state, action, Violation.ACTION_NOT_ALLOWED_BLIND, detail)
    return None


def _is_insured_purchase(state: BoxState, action: Action) -> bool:
    return type(action) is BuyGame and state.stage is Stage.BET_AND_INSURED


def _wrong_bet(state: BoxState, amount: Money) -> Fault:
    detail = say(
        "Box {box} bets {amount}, but the bet is two antes: {bet}.",
        amount=Amount(amount),
        bet=Amount(state.box.bet),
    )
    return _fault(state, Violation.WRONG_BET_AMOUNT, detail, "amount")


def _judge_exchange(state: BoxState, exchange: Exchange, rules: Rules) -> Iterator[Fault]:
    def invalid(detail: Message, *within: str | int) -> Fault:
        return _fault(state, Violation.INVALID_EXCHANGE, detail, *within)

    discard, holding = exchange.discard, state.holding
    if not holding.lost_track:
        not_held = holding.not_held(discard)
        for place, card in enumerate(discard):
            if card != UNSEEN and card in discard[:place]:
                yield invalid(_discarded_twice(state, card), "discard", place)
            elif card in not_held:
                yield invalid(_not_held(state, card), "discard", place)

    made, allowed = len(state.draws), len(rules.exchange_fees)
    if made == allowed:
        detail = say("Box {box} makes exchange number {number}, and this house allows {most}.")
        yield invalid(detail.with_values(number=made + 1, most=allowed))
    elif 0 < made < allowed and isinstance(last := state.draws[-1], Exchange) and last.discard[1:]:
        detail = say_count(
            "Box {box} exchanges again after exchanging {count} card, "
            "which is allowed only after exchanging one.",
            "Box {box} exchanges again after exchanging {count} cards, "
            "which is allowed only after exchanging one.",
            len(last.discard),
        )
        yield invalid(detail)

    if not rules.exchange_min_cards <= len(discard) <= rules.exchange_max_cards:
        detail = say_count(
            "Box {box} discards {count} card, and this house allows {least} to {most}.",
            "Box {box} discards {count} cards, and this house allows {least} to {most}.",
            len(discard),
            least=rules.exchange_min_cards,
            most=rules.exchange_max_cards,
        )
        yield invalid(detail, "discard")
    if len(exchange.draw) != len(discard):
        detail = say_count(
            "Box {box} discards {count} card but draws {drawn}.",
            "Box {box} discards {count} cards but draws {drawn}.",
            len(discard),
            drawn=len(exchange.draw),
        )
        yield invalid(detail, "draw")


def _discarded_twice(state: BoxState, card: Card) -> Message:
    if state.box.face_down:
        return say("Box {box} discards one card twice.")
    return say("Box {box} discards {card} twice.", card=CardList((card,)))


def _not_held(state: BoxState, card: Card) -> Message:
    if state.box.face_down:
        return say("Box {box} discards a card that is not in its hand.")
    return say(
        "Box {box} discards {card}, which is not in its hand ({cards}).",
        card=CardList((card,)),
        cards=CardList(state.holding.cards),
    )


def _judge_insurance(state: BoxState, amount: Money, rules: Rules) -> Iterator[Fault]:
    def out_of_limits(detail: Message) -> Fault:
        detail = detail.with_values(insurance=Amount(amount))
        return _fault(state, Violation.INSURANCE_OUT_OF_LIMITS, detail, "amount")

    box = state.box
    if not box.blind:  # A blind box is judged without a look at its cards.
        hand = hand_of(state.holding.final_cards())
        if hand is None:
            return
        if not is_insurable(hand):
            if rules.insurance_on_weak_hand == "refused":
                detail = say(
                    "Insurance needs three of a kind or better, and box {box} has {hand}.",
                    hand=hand,
                )
                yield _fault(state, Violation.INSURANCE_HAND_TOO_WEAK, detail)
            return
        combinations = covered_combinations(
            paid_combinations(state.holding.cards, hand, rules), rules
        )
        if amount > (most := most_insurance(box.ante, combinations, rules)):
            if rules.insurance_max == "half_payout":
                detail = say(
                    "Insurance of {insurance} is above the limit of {most}, "
                    "half of the {payout} that {combinations} would win."
                )
            else:
                detail = say(
                    "Insurance of {insurance} is above the limit of {most}, "
                    "all of the {payout} that {combinations} would win."
                )
            payout = Amount(bet_payout(box.ante, combinations))
            names = all_of([CATEGORY_NAMES[each.category] for each in combinations])
            yield out_of_limits(
                detail.with_values(most=Amount(most), payout=payout, combinations=names)
            )
            return
    if amount < (least := least_insurance(box.ante, rules)):
        detail = say_count(
            "Insurance of {insurance} is below the minimum of {least}, which is {count} ante.",
            "Insurance of {insurance} is below the minimum of {least}, which is {count} antes.",
            rules.insurance_min_antes,
            least=Amount(least),
        )
        yield out_of_limits(detail)
