"""Answers as plain JSON values. marshmallow's dump would cost as much as the settling."""

from dataclasses import asdict
from typing import Any, TypeAlias

from russian_poker import __version__
from russian_poker.audit.verdicts import BoxAudit
from russian_poker.game.advice import DealerAdvice, PlayerAdvice
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.hands import Hand
from russian_poker.game.ledger import Totals
from russian_poker.game.money import Money, format_money
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Ruleset
from russian_poker.game.settlement import BoxSettlement, Settlement
from russian_poker.wire.desk import Answer, Settled

Document: TypeAlias = dict[str, Any]


def answer_document(answer: Answer) -> Document:
    heading = _heading(answer.round, answer.digest)
    if isinstance(answer, Settled):
        return heading | _settlement(answer.settlement)
    audit = answer.audit
    return heading | {
        "verdict": audit.verdict,
        "violations": [violation._asdict() for violation in answer.violations],
        "boxes": [_box_audit(box) for box in audit.boxes],
        "settlement": audit.settlement and heading | _settlement(audit.settlement),
    }


def player_advice_document(advice: PlayerAdvice) -> Document:
    limits = advice.insurance
    return {
        "hand": _hand(advice.hand),
        "combinations": _combinations(advice.combinations),
        "bet": format_money(advice.bet),
        "bet_payout": format_money(advice.bet_payout),
        "insurance": limits and {"min": format_money(limits.min), "max": format_money(limits.max)},
    }


def dealer_advice_document(advice: DealerAdvice) -> Document:
    return {
        "hand": _hand(advice.hand),
        "qualifies": advice.hand.qualifies,
        "replace": advice.replace,
        "must_draw": advice.must_draw,
    }


def ruleset_entry(ruleset: Ruleset) -> Document:
    return {"name": ruleset.name, "description": ruleset.description, "digest": ruleset.digest}


def ruleset_document(ruleset: Ruleset) -> Document:
    options = {
        option: sorted(value) if isinstance(value, frozenset) else value
        for option, value in asdict(ruleset.rules).items()
    }
    return ruleset_entry(ruleset) | {"options": options}


def _heading(round: Round, digest: str) -> Document:
    return {
        "round_id": round.round_id,
        "currency": round.currency,
        "labels": round.labels,
        "round_digest": digest,
        "ruleset": {"name": round.ruleset.name, "digest": round.ruleset.digest},
        "version": __version__,
    }


def _settlement(settlement: Settlement) -> Document:
    table = settlement.round.table
    return {
        "table": {
            "min_ante": _money(table.min_ante),
            "max_ante": _money(table.max_ante),
            "max_payout": _money(table.max_payout) or "none",
        },
        "dealer": _dealer(settlement.dealer),
        "boxes": [_box(box) for box in settlement.boxes],
        "players": [
            {"player": player, "boxes": boxes, **_totals(totals)}
            for player, boxes, totals in settlement.players
        ],
        "totals": _totals(settlement.totals),
    }


def _dealer(dealer: DealerPlay) -> Document:
    bought = dealer.bought_game
    return {
        "hand": _hand(dealer.hand),
        "qualifies": dealer.hand.qualifies,
        "bought_game": bought
        and {
            "replaced": bought.replaced,
            "draws": bought.draws,
            "qualifies": bought.hand.qualifies,
            "hand": _hand(bought.hand),
        },
    }


def _box(settled: BoxSettlement) -> Document:
    box, showdown, lines, totals = settled
    play = showdown.play
    return {
        "box": box.number,
        "player": box.player,
        "outcome": showdown.outcome,
        "hand": play.hand and _hand(play.hand),
        "combinations": _combinations(play.combinations),
        "lines": [
            {
                "item": item,
                "result": result,
                "stake": format_money(stake),
                "odds": odds,
                "amount": format_money(amount),
                "rule": rule,
                "note": note,
            }
            for item, result, stake, odds, amount, rule, note in lines
        ],
        **_totals(totals),
    }


def _box_audit(audited: BoxAudit) -> Document:
    recorded = audited.box.recorded
    return {
        "box": audited.box.number,
        "verdict": audited.verdict,
        "measure": recorded and recorded.measure,
        "recorded": recorded and format_money(recorded.amount),
        "expected": _money(audited.expected),
        "difference": _money(audited.difference),
        "stakes_checked": audited.stakes_checked,
        "causes": [cause._asdict() for cause in audited.causes],
    }


def _hand(hand: Hand) -> Document:
    return {"cards": hand.cards, "category": hand.category, "description": hand.name.capitalize()}


def _combinations(combinations: Combinations) -> list[Document]:
    return [
        {"category": category, "cards": cards, "odds": odds}
        for category, cards, odds in combinations
    ]


def _totals(totals: Totals) -> Document:
    staked, payout, cap_adjustment, total_return, net = map(format_money, totals)
    return {
        "staked": staked,
        "payout": payout,
        "cap_adjustment": cap_adjustment,
        "total_return": total_return,
        "net": net,
    }


def _money(amount: Money | None) -> str | None:
    return None if amount is None else format_money(amount)
