"""One box by itself: its stakes, its actions and its insurance. Paths start at the box."""

from collections.abc import Iterator

from msgspec import Struct

from russian_poker.game.cards import UNSEEN, are_readable
from russian_poker.game.combinations import paid_combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault, Gap, Violation, count_of
from russian_poker.game.hands import best_hand
from russian_poker.game.insurance import bet_payout, insurance_limits, is_insurable
from russian_poker.game.legality.draws import Holding
from russian_poker.game.legality.order import VERBS, follow_order
from russian_poker.game.money import Money, format_money
from russian_poker.game.play import Play
from russian_poker.game.round import Bet, Box, BuyGame, Draw, Insure, Table
from russian_poker.game.ruleset import Rules
from russian_poker.game.showdown import hand_faced


class ReviewedBox(Struct, frozen=True):
    play: Play  # Of the actions that came in order.
    holding: Holding
    in_order: bool
    faults: list[Fault]


def review_box(box: Box, table: Table, rules: Rules) -> ReviewedBox:
    orderly, disorder = follow_order(box.number, box.actions)
    draws: list[Draw] = []
    bets = buys_game = False
    insurance = None
    for action in box.actions[:orderly]:
        if isinstance(action, Bet):
            bets = True
        elif isinstance(action, Draw):
            draws.append(action)
        elif isinstance(action, Insure):
            insurance = action.amount
        elif isinstance(action, BuyGame):
            buys_game = True

    holding = Holding(box, draws, rules)
    cards = holding.final_cards()
    stray_draw = disorder and any(isinstance(action, Draw) for action in box.actions[orderly:])
    hand = best_hand(cards) if are_readable(cards) and not stray_draw else None
    combinations = paid_combinations(cards, hand, rules) if hand else ()
    play = Play(box, tuple(draws), cards, hand, combinations, bets, insurance, buys_game)

    faults = [*_check_stakes(box, table, rules), *_check_actions(box, rules), *holding.faults]
    if disorder:
        faults.append(disorder)
    if insurance and bets and may_take(box, Insure.type, rules):
        faults += _check_insurance(play, insurance, rules)
    return ReviewedBox(play, holding, disorder is None, faults)


def may_take(box: Box, action: str, rules: Rules) -> bool:
    return action in rules.offered_actions and (not box.blind or action in rules.blind_actions)


def _check_stakes(box: Box, table: Table, rules: Rules) -> Iterator[Fault]:
    if table.min_ante and box.ante < table.min_ante:
        yield _ante_out_of_limits(box, "below the table's minimum", table.min_ante)
    if table.max_ante and box.ante > table.max_ante:
        yield _ante_out_of_limits(box, "above the table's maximum", table.max_ante)
    if box.bonus and not rules.bonus_pay_table:
        bonus = format_money(box.bonus)
        detail = f"Box {box.number} stakes a bonus of {bonus}, and this house offers none."
        yield Fault(Violation.BONUS_NOT_OFFERED, ("bonus",), detail)


def _ante_out_of_limits(box: Box, side: str, limit: Money) -> Fault:
    detail = (
        f"The ante of {format_money(box.ante)} on box {box.number} "
        f"is {side} of {format_money(limit)}."
    )
    return Fault(Violation.ANTE_OUT_OF_LIMITS, ("ante",), detail)


def _check_actions(box: Box, rules: Rules) -> Iterator[Fault]:
    for turn, action in enumerate(box.actions):
        if isinstance(action, Bet):
            if action.amount and action.amount != box.bet:
                detail = (
                    f"Box {box.number} bets {format_money(action.amount)}, "
                    f"but the bet is two antes: {format_money(box.bet)}."
                )
                yield Fault(Violation.WRONG_BET_AMOUNT, ("actions", turn, "amount"), detail)
        elif action.type != "fold" and not may_take(box, action.type, rules):
            if action.type in rules.offered_actions:
                code, why = Violation.ACTION_NOT_ALLOWED_BLIND, "it is played blind"
            else:
                code, why = Violation.ACTION_NOT_OFFERED, "this house does not offer that"
            detail = f"Box {box.number} cannot {VERBS[action.type]}: {why}."
            yield Fault(code, ("actions", turn), detail)


def _check_insurance(play: Play, amount: Money, rules: Rules) -> Iterator[Fault]:
    box, hand = play.box, play.hand
    if hand is None:
        return
    at = ("actions", box.actions.index(Insure(amount)))
    if not is_insurable(hand):
        if not box.blind and rules.insurance_on_weak_hand == "refused":
            detail = f"Insurance needs three of a kind or better, and box {box.number} has {hand}."
            yield Fault(Violation.INSURANCE_HAND_TOO_WEAK, at, detail)
        return

    limits = insurance_limits(box.ante, play.combinations, rules)
    if amount > limits.max:
        share = "half" if rules.insurance_max == "half_payout" else "all"
        payout = format_money(bet_payout(box.ante, play.combinations))
        paid_for = " and ".join(each.category.spoken for each in play.combinations)
        fault = (
            f"above the limit of {format_money(limits.max)}, "
            f"{share} of the {payout} that {paid_for} would win"
        )
    elif amount < limits.min:
        antes = count_of(rules.insurance_min_antes, "ante", "antes")
        fault = f"below the minimum of {format_money(limits.min)}, which is {antes}"
    else:
        return
    detail = f"Insurance of {format_money(amount)} is {fault}."
    yield Fault(Violation.INSURANCE_OUT_OF_LIMITS, (*at, "amount"), detail)


def card_needed(reviewed: ReviewedBox, dealer: DealerPlay | None, rules: Rules) -> Fault | None:
    """Finds a ?? that money depends on."""
    play, box = reviewed.play, reviewed.play.box
    if not reviewed.in_order:
        return None
    if (
        box.bonus
        and UNSEEN in box.cards
        and rules.bonus_pay_table
        and not play.forfeits_bonus(rules)
    ):
        detail = f"The five cards dealt to box {box.number} are needed to settle its bonus."
        return Fault(Gap.CARD_NEEDED, ("cards", box.cards.index(UNSEEN)), detail)
    unseen_at = reviewed.holding.unseen_at()
    if unseen_at is None or reviewed.holding.faults:
        return None
    if play.insurance and may_take(box, Insure.type, rules):
        why = "it is insured"
    elif play.bets and dealer and hand_faced(play, dealer).qualifies:
        why = f"it bet against the dealer's {hand_faced(play, dealer)}"
    else:
        return None
    detail = f"The final cards of box {box.number} are needed, because {why}."
    return Fault(Gap.CARD_NEEDED, unseen_at, detail)
