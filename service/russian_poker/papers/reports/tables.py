"""The tables of the text report."""

from collections.abc import Sequence

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.totals import Currency
from russian_poker.game.money import format_money
from russian_poker.papers.reports import sentences
from russian_poker.papers.reports.groups import Ranking
from russian_poker.papers.statements.columns import WIDTH, table, width_of, wrap
from russian_poker.words.text import isolated

_COLUMN_WIDTH = 10


def settlements(summary: LogSummary) -> list[str]:
    rows = [["Currency", "Staked", "Payout", "Cap", "Total return", "Net"]]
    for currency, each in summary.settlements.items():
        sums = each.staked, each.payout, each.cap_adjustment, each.total_return, each.net
        rows.append([_name(currency), *map(format_money, sums)])
    return _table(rows)


def currencies(summary: LogSummary) -> list[str]:
    rows = [["Currency", "Boxes", "Mispaid", "Staked", "Underpaid", "Overpaid"]]
    for currency, tally in sentences.currencies(summary):
        sums = map(format_money, [tally.staked, tally.underpaid, tally.overpaid])
        rows.append([_name(currency), str(tally.boxes), str(tally.mispaid_boxes), *sums])
    return _table(rows)


def causes(summary: LogSummary) -> list[str]:
    rows = [["Cause", "", "Boxes", "Underpaid", "Overpaid"]]
    for currency, ranked in sentences.causes(summary).items():
        for cause, tally in ranked:
            sums = map(format_money, [tally.underpaid, tally.overpaid])
            rows.append([cause, isolated(currency or ""), str(tally.mispaid_boxes), *sums])
    return _table(rows, names=2)


def groups(ranking: Ranking) -> list[str]:
    rows = [[ranking.key, "", "Rounds", "Mispaid", "Rate", "Underpaid", "Overpaid"]]
    for group in ranking.groups:
        first = [group.name, str(group.rounds), str(group.mispaid), sentences.percent(group.rate)]
        tallies = sorted(group.tallies.items(), key=lambda each: each[0] or "")
        for currency, tally in [each for each in tallies if each[1].mispaid] or tallies[:1]:
            name, *counts = first
            sums = map(format_money, [tally.underpaid, tally.overpaid])
            rows.append([name, isolated(currency or ""), *counts, *sums])
            first = [""] * len(first)
    return _table(rows, names=2)


def titled(title: str, *lines: str) -> list[str]:
    return ["", title, "-" * WIDTH, *lines]


def _name(currency: Currency) -> str:
    return isolated(currency) if currency else "(none)"


def _table(rows: Sequence[Sequence[str]], names: int = 1) -> list[str]:
    """A long name takes a line of its own, or it would push every row's figures onto a second."""
    room = WIDTH - _COLUMN_WIDTH * (len(rows[0]) - 1)
    fitted = [[name if width_of(name) <= room else "", *rest] for name, *rest in rows]
    lines = [
        line if name == shown else f"{wrap(name)}\n{line}"
        for line, (name, *_), (shown, *_) in zip(table(fitted, names), rows, fitted, strict=True)
    ]
    return titled(*lines) if lines[1:] else []
