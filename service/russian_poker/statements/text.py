"""Statements and refusals as plain text."""

from collections.abc import Iterator, Sequence

from russian_poker.audit.verdicts import BoxAudit
from russian_poker.documents.problems import Problem
from russian_poker.game.cards import spell
from russian_poker.game.faults import Fault
from russian_poker.game.ledger import Totals
from russian_poker.game.money import format_money
from russian_poker.game.settlement import BoxSettlement
from russian_poker.results import Answer
from russian_poker.statements.columns import WIDTH, spread, wrap
from russian_poker.statements.statement import (
    BoxSection,
    box_finding,
    line_result,
    signed,
    spoken,
    statement_of,
)
from russian_poker.text import printable
from russian_poker.version import __version__

_MARGIN = 16


def statement_text(answer: Answer) -> str:
    statement = statement_of(answer)
    lines = [spread(statement.title, f"russian-poker {__version__}"), "=" * WIDTH]
    if statement.verdict:
        lines.append(wrap(f"{statement.verdict.upper()}. {statement.headline}"))
        lines += [*error_lines(statement.violations), ""]
    lines += [
        wrap(value, _MARGIN, f"{name} ") if len(name) < _MARGIN else wrap(f"{name} {value}")
        for name, value in statement.facts
    ]
    lines.append("")
    lines += [
        wrap(f"{spell(row.cards)}  {row.caption}", _MARGIN, row.label) for row in statement.dealer
    ]
    for section in statement.boxes:
        lines += ["", *_box(section)]
    if statement.totals and statement.boxes[1:]:
        lines += ["", "Totals", "-" * WIDTH]
        for each in statement.players:
            name = f"Player {printable(each.player or '')}, boxes {', '.join(map(str, each.boxes))}"
            lines += _totals(name, each.totals)
        lines += _totals("All boxes", statement.totals)
    lines += ["=" * WIDTH, *(f"{name:<9}{digest}" for name, digest in statement.digests)]
    return "\n".join(lines) + "\n"


def refusal_text(problem: Problem) -> str:
    reasons = error_lines(problem.errors) or [wrap(problem.detail, 2)]
    return "\n".join([f"{problem.kind.title} ({problem.kind.status}).", *reasons]) + "\n"


def error_lines(faults: Sequence[Fault]) -> list[str]:
    return [
        wrap(f"{fault.detail} [{fault.code} at {printable(fault.pointer) or 'the top'}]", 4, "  - ")
        for fault in faults
    ]


def finding_lines(audited: BoxAudit, label: str = "") -> Iterator[str]:
    yield wrap(label + box_finding(audited), 2)
    for code, detail in audited.causes:
        yield wrap(f"{detail} [{code}]", 4, "  - ")
    if audited.difference and not audited.causes:
        yield wrap("No single known mistake gives this figure.", 4, "  - ")


def _box(section: BoxSection) -> Iterator[str]:
    settled = section.settled
    yield spread(
        section.title, spoken(settled.showdown.outcome).upper() if settled else "IRREGULAR"
    )
    yield "-" * WIDTH
    for label, cards in section.history:
        yield wrap(cards, _MARGIN, label)
    if settled:
        yield from _ledger(settled)
    if section.audited:
        yield ""
        yield from finding_lines(section.audited)


def _ledger(settled: BoxSettlement) -> Iterator[str]:
    if hand := settled.showdown.play.hand:
        yield wrap(f"{spell(hand.cards)}  {hand.name.capitalize()}", _MARGIN, "Hand")
    yield ""
    stakes = [format_money(line.stake) if line.stake else "" for line in settled.lines]
    width = max(map(len, stakes))
    for line, stake in zip(settled.lines, stakes, strict=True):
        item = spoken(line.item).capitalize()
        yield spread(f"{item:<20}{stake:>{width}}  {line_result(line)}", signed(line.amount))
        yield wrap(line.note, 4, width=WIDTH - 10)
    yield from _totals("Net", settled.totals)


def _totals(name: str, totals: Totals) -> Iterator[str]:
    yield spread(name, signed(totals.net))
    staked, payout, total_return = map(
        format_money, [totals.staked, totals.payout, totals.total_return]
    )
    yield wrap(f"Staked {staked}, payout {payout}, total return {total_return}.", 4)
