"""What a statement says, whichever way it is then laid out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from russian_poker.formats.results import Answer, Settled
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Money
from russian_poker.game.round import Round
from russian_poker.game.ruleset import Ruleset
from russian_poker.papers.statements.balances import Balances, audited_balances, settled_balances
from russian_poker.papers.statements.boxes import RULINGS, BoxSection, Remark, settled_section
from russian_poker.papers.statements.cards import CardRow, dealer_rows, offending_cards
from russian_poker.papers.statements.headline import Headline, audit_headline
from russian_poker.papers.statements.irregular import faults_of, irregular_section
from russian_poker.papers.statements.wording import grouped
from russian_poker.words.text import isolated

MEASURES = (
    "Net is the gain or loss, payout is the winnings alone, "
    "and total return is all that is handed back, stakes included."
)


class Statement(NamedTuple):
    title: str
    round_id: str
    facts: Sequence[tuple[str, str]]
    labels: Sequence[tuple[str, str]]
    verdict: Verdict | None
    headline: Headline | None
    notices: Sequence[str]
    dealer: Sequence[CardRow]
    faults: Sequence[Remark]  # Those that lie in no one box.
    boxes: Sequence[BoxSection]
    balances: Balances | None  # None if there is only one box.
    digests: Sequence[tuple[str, str]]


def statement_of(answer: Answer) -> Statement:
    round = answer.round
    faults = () if isinstance(answer, Settled) else answer.audit.review.faults
    offending = offending_cards(round, faults)
    if isinstance(answer, Settled):
        settlement = answer.settlement
        kind, verdict, dealer = "Settlement", None, settlement.dealer
        headline = Headline("void", "Void", [RULINGS[round.ruling]]) if round.ruling else None
        boxes = [settled_section(round, due, None) for due in settlement.boxes]
        balances = settled_balances(settlement) if boxes[1:] else None
    else:
        audit = answer.audit
        kind, verdict, dealer = "Audit", audit.verdict, audit.review.dealer
        headline = audit_headline(audit)
        boxes = [
            settled_section(round, audited.due, audited)
            if audited.due
            else irregular_section(round, audited, faults, offending)
            for audited in audit.boxes
        ]
        balances = audited_balances(audit.boxes) if boxes[1:] else None
    return Statement(
        f"{kind} of round" if round.round_id else f"{kind} of a round",
        isolated(round.round_id or ""),
        [*_facts(round)],
        [(isolated(label), isolated(value)) for label, value in round.labels.items()],
        verdict,
        headline,
        [*_notices(round)],
        [*dealer_rows(round.dealer, dealer, offending)],
        faults_of(round, None, faults),
        boxes,
        balances,
        [("Round", answer.digest), ("Ruleset", round.ruleset.digest)],
    )


def _facts(round: Round) -> Iterator[tuple[str, str]]:
    table = round.table
    yield "Ruleset", _ruleset_name(round.ruleset)
    yield "Maximum payout", grouped(table.max_payout) if table.max_payout else "none"
    yield from _limits("Ante", table.min_ante, table.max_ante)
    yield from _limits("Bonus", table.min_bonus, table.max_bonus)
    if round.currency:
        yield "Currency", isolated(round.currency)


def _ruleset_name(ruleset: Ruleset) -> str:
    name = isolated(ruleset.name)
    if ruleset.differs:
        return f"{name} (altered for this round)"
    return f"{name} (sent with this round)" if ruleset.inline else name


def _limits(stake: str, least: Money | None, most: Money | None) -> Iterator[tuple[str, str]]:
    if least and most:
        yield stake, f"from {grouped(least)} to {grouped(most)}"
    elif least:
        yield stake, f"from {grouped(least)}"
    elif most:
        yield stake, f"up to {grouped(most)}"


def _notices(round: Round) -> Iterator[str]:
    if round.reason:
        yield f"Reason given: {isolated(round.reason)}"
    if round.ruleset.differs:
        name = isolated(round.ruleset.name)
        yield f"The rules sent with this round are named {name}, but differ from that ruleset."
