"""Turns the answers to a live table's questions into plain JSON values."""

from russian_poker.documents.answers import (
    Document,
    combinations_document,
    hand_document,
    money_or_null,
)
from russian_poker.documents.problems import fault_document, located
from russian_poker.game.actions.offers import ExchangeOffer, InsuranceOffer, Offer, PlainOffer
from russian_poker.game.advice import DealerAdvice, PlayerAdvice, Progress
from russian_poker.game.money import format_money
from russian_poker.game.round import ActionType
from russian_poker.i18n.formatter import Formatter


def progress_document(progress: Progress, asked: object, formatter: Formatter) -> Document:
    """Returns the state of a round in play. `asked` is the request that its gaps point into."""
    return {
        "complete": progress.complete,
        "missing": [fault_document(gap, formatter) for gap in located(progress.missing, asked)],
        "dealer": {"needs": progress.dealer.needs, "replace": progress.dealer.replace},
        "boxes": [
            {
                "box": box.number,
                "cards": box.cards,
                "hand": box.hand and hand_document(box.hand, formatter),
                "combinations": combinations_document(box.combinations),
                "staked": format_money(box.staked),
                "must_act": box.must_act,
                "instant": box.instant,
                "allowed": [*map(_offer, box.allowed)],
            }
            for box in progress.boxes
        ],
    }


def player_advice_document(
    advice: PlayerAdvice, formatter: Formatter, *, at_a_table: bool
) -> Document:
    insurance = _insurance(advice.insurance) if advice.insurance else None
    if insurance and not at_a_table:  # Null would say that the cap leaves room for all of it.
        del insurance["max_paid"]
    return {
        "hand": hand_document(advice.hand, formatter),
        "combinations": combinations_document(advice.combinations),
        "bet": format_money(advice.bet),
        "bet_payout": format_money(advice.bet_payout),
        "insurance": insurance,
    }


def dealer_advice_document(advice: DealerAdvice, formatter: Formatter) -> Document:
    return {
        "hand": hand_document(advice.hand, formatter),
        "qualifies": advice.hand.qualifies,
        "replace": advice.replace,
        "must_draw": advice.must_draw,
    }


def _offer(offer: Offer) -> Document:
    match offer:
        case PlainOffer():
            return {"type": offer.type, "cost": format_money(offer.cost)}
        case ExchangeOffer():
            sizes = {"min_cards": offer.min_cards, "max_cards": offer.max_cards}
            return {"type": ActionType.EXCHANGE, "cost": format_money(offer.cost), **sizes}
        case InsuranceOffer():
            commits = money_or_null(offer.commits)
            return {"type": ActionType.INSURE, **_insurance(offer), "commits": commits}


def _insurance(offer: InsuranceOffer) -> Document:
    return {
        "min": format_money(offer.min),
        "max": money_or_null(offer.max),
        "max_paid": money_or_null(offer.max_paid),
    }
