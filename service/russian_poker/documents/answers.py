"""The engine's answers, and the documents that are written of an answer and of a ruleset.

They are built by hand, since marshmallow's `dump` would cost as much as the settling.
"""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from russian_poker.documents.problems import Problem, fault_document
from russian_poker.game.audit.verdicts import Audit, BoxAudit
from russian_poker.game.combinations import Combinations
from russian_poker.game.dealer import DealerPlay
from russian_poker.game.faults import Fault
from russian_poker.game.hands import Hand, HandName
from russian_poker.game.ledger import Totals
from russian_poker.game.money import Money, format_money
from russian_poker.game.returns import returns_of
from russian_poker.game.round import Round, Table
from russian_poker.game.ruleset import Rules, Ruleset
from russian_poker.game.settlement import BoxSettlement, Settlement
from russian_poker.game.warnings import warnings_of
from russian_poker.i18n.formatter import ENGLISH, Formatter
from russian_poker.i18n.message import Capitalized
from russian_poker.version import __version__


class Settled(Struct, frozen=True):
    round: Round
    digest: str
    settlement: Settlement


class Audited(Struct, frozen=True):
    round: Round
    digest: str
    audit: Audit
    violations: Sequence[Fault]  # Pointing into the round as it was sent.


class RefusedRound(NamedTuple):
    line: int
    round_id: str | None
    problem: Problem


Answer: TypeAlias = Settled | Audited
Reply: TypeAlias = Answer | RefusedRound
Operation: TypeAlias = Literal["settle", "audit"]
Document: TypeAlias = dict[str, Any]


class LineDocument(Struct, gc=False):
    """One line in JSON. An answer has many, and a struct is quicker to write than a dict."""

    item: str
    result: str
    stake: str
    odds: int | None
    amount: str
    rule: str
    note: str


def answer_document(answer: Answer, lang: str = ENGLISH) -> Document:
    formatter = Formatter.of(lang)
    heading = _heading(answer.round, answer.digest)
    if isinstance(answer, Settled):
        return heading | _settlement(answer.settlement, formatter)
    audit = answer.audit
    settlement = audit.settlement
    return heading | {
        "verdict": audit.verdict,
        "violations": [fault_document(fault, formatter) for fault in answer.violations],
        "boxes": [_box_audit(box, formatter) for box in audit.boxes],
        "settlement": settlement and heading | _settlement(settlement, formatter),
    }


def hand_document(hand: Hand, formatter: Formatter) -> Document:
    return {
        "cards": hand.cards,
        "category": hand.category,
        "description": _description(hand.name, formatter),
    }


def combinations_document(combinations: Combinations) -> list[Document]:
    return [
        {"category": each.category, "cards": each.cards, "odds": each.odds} for each in combinations
    ]


def money_or_null(amount: Money | None) -> str | None:
    return None if amount is None else format_money(amount)


def ruleset_entry(ruleset: Ruleset, lang: str = ENGLISH) -> Document:
    """Returns a ruleset as the list of rulesets shows it."""
    description = ruleset.description and Formatter.of(lang)(ruleset.description)
    return {"name": ruleset.name, "description": description, "digest": ruleset.digest}


def ruleset_document(ruleset: Ruleset, lang: str = ENGLISH) -> Document:
    rules, formatter = ruleset.rules, Formatter.of(lang)
    return ruleset_entry(ruleset, lang) | {
        "options": options_document(rules),
        "returns": {
            item.value: {"hands": found.hands, "net": found.net, "percent": found.percent}
            for item, found in returns_of(rules).items()
        },
        "warnings": [
            {"code": code, "detail": formatter(detail)} for code, detail in warnings_of(ruleset)
        ],
    }


def options_document(rules: Rules) -> Document:
    return {
        option: sorted(value) if isinstance(value, frozenset) else value
        for option, value in asdict(rules).items()
    }


def _heading(round: Round, digest: str) -> Document:
    return {
        "round_id": round.round_id,
        "currency": round.currency,
        "labels": round.labels,
        "round_digest": digest,
        "ruleset": {"name": round.ruleset.name, "digest": round.ruleset.digest},
        "version": __version__,
        "ruling": round.ruling,
        "reason": round.reason,
    }


def _settlement(settlement: Settlement, formatter: Formatter) -> Document:
    return {
        "table": _table(settlement.round.table),
        "dealer": settlement.dealer and _dealer(settlement.dealer, formatter),
        "boxes": [_box(box, formatter) for box in settlement.boxes],
        "players": [
            {"player": player.player, "boxes": player.boxes, **_totals(player.totals)}
            for player in settlement.players
        ],
        "totals": _totals(settlement.totals),
    }


@lru_cache(maxsize=256)
def _table(table: Table) -> Document:
    return {
        "min_ante": money_or_null(table.min_ante),
        "max_ante": money_or_null(table.max_ante),
        "min_bonus": money_or_null(table.min_bonus),
        "max_bonus": money_or_null(table.max_bonus),
        "max_payout": money_or_null(table.max_payout) or "none",
    }


def _dealer(dealer: DealerPlay, formatter: Formatter) -> Document:
    bought = dealer.bought_game
    return {
        "hand": hand_document(dealer.hand, formatter),
        "qualifies": dealer.hand.qualifies,
        "bought_game": bought
        and {
            "replaced": bought.replaced,
            "draws": bought.draws,
            "qualifies": bought.hand.qualifies,
            "hand": hand_document(bought.hand, formatter),
        },
    }


def _box(settled: BoxSettlement, formatter: Formatter) -> Document:
    play = settled.showdown.play
    return {
        "box": settled.box.number,
        "player": settled.box.player,
        "ruling": settled.box.ruling,
        "reason": settled.box.reason,
        "outcome": settled.showdown.outcome,
        "hand": play.hand and hand_document(play.hand, formatter),
        "combinations": combinations_document(play.combinations),
        "lines": [
            LineDocument(
                item=line.item,
                result=line.result,
                stake=format_money(line.stake),
                odds=line.odds,
                amount=format_money(line.amount),
                rule=line.rule,
                note=line.note.localize(formatter),
            )
            for line in settled.lines
        ],
        **_totals(settled.totals),
    }


def _box_audit(audited: BoxAudit, formatter: Formatter) -> Document:
    recorded = audited.box.recorded
    return {
        "box": audited.box.number,
        "ruling": audited.box.ruling,
        "reason": audited.box.reason,
        "verdict": audited.verdict,
        "measure": recorded and recorded.measure,
        "recorded": recorded and format_money(recorded.amount),
        "expected": money_or_null(audited.expected),
        "difference": money_or_null(audited.difference),
        "stakes_checked": audited.stakes_checked,
        "causes": [
            {"code": cause.code, "detail": formatter(cause.detail)} for cause in audited.causes
        ],
        "rulings": [
            {
                "ruling": figure.ruling,
                "net": format_money(figure.totals.net),
                "expected": money_or_null(figure.expected),
                "difference": money_or_null(figure.difference),
            }
            for figure in audited.rulings
        ],
    }


@lru_cache(maxsize=8192)
def _description(name: HandName, formatter: Formatter) -> str:
    return formatter(Capitalized(name))


@lru_cache(maxsize=1024)
def _totals(totals: Totals) -> Document:
    return {
        "staked": format_money(totals.staked),
        "payout": format_money(totals.payout),
        "cap_adjustment": format_money(totals.cap_adjustment),
        "total_return": format_money(totals.total_return),
        "net": format_money(totals.net),
    }
