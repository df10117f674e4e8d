"""The tables of the text report."""

from collections.abc import Sequence
from typing import TypeAlias

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.tally import Tally
from russian_poker.game.money import Amount
from russian_poker.papers.columns import (
    WIDTH,
    room_for_names,
    spread,
    table,
    width_of,
    wrap,
)
from russian_poker.papers.reports import sentences
from russian_poker.papers.reports.debts import DebtTable
from russian_poker.papers.reports.groups import Ranking, Results
from russian_poker.papers.reports.names import SUMS, UNNAMED, causes_name, percent, place_name
from russian_poker.papers.reports.rounds import Exhibit
from russian_poker.papers.values import Beside, signed
from russian_poker.words.message import say, say_as
from russian_poker.words.values import Listed
from russian_poker.words.voice import Value, Voice

Row: TypeAlias = Sequence[Value]

_MISPAID = say_as("a column of counts", "Mispaid")
_MISPAYMENTS = say("Underpaid"), say("Overpaid")
_RESULT = say("As due"), say("As paid"), say("Swing of chance")


def settlements(summary: LogSummary, voice: Voice) -> list[str]:
    rows: list[Row] = [
        [say("Currency"), say("Staked"), say("Payout"), say("Cap"), say("Total return"), say("Net")]
    ]
    for currency, each in summary.settlements.items():
        sums = each.staked, each.payout, each.cap_adjustment, each.total_return, each.net
        rows.append([currency or UNNAMED, *map(Amount, sums)])
    return _table(rows, voice)


def currencies(summary: LogSummary, voice: Voice) -> list[str]:
    rows: list[Row] = [[say("Currency"), say("Boxes"), _MISPAID, say("Staked"), *_MISPAYMENTS]]
    for currency, tally in sentences.currencies(summary):
        sums = map(Amount, [tally.staked, tally.underpaid, tally.overpaid])
        rows.append([currency or UNNAMED, tally.boxes, tally.mispaid_boxes, *sums])
    return _table(rows, voice)


def house(summary: LogSummary, voice: Voice) -> list[str]:
    rows: list[Row] = [[say("The house's result"), *_RESULT]]
    rows += [[name or UNNAMED, *_result(tally)] for name, tally in sentences.currencies(summary)]
    return _table(rows, voice)


def results(results: Results, voice: Voice) -> list[str]:
    rows: list[Row] = [[say("The house's result, by {key}", key=results.key), "", *_RESULT]]
    rows += [[name, currency or "", *_result(tally)] for name, currency, tally in results.rows]
    return _table(rows, voice, names=2)


def _result(tally: Tally) -> Row:
    swing = "" if tally.swing is None else Beside(["±", Amount(tally.swing)], "")
    return signed(tally.house_due), signed(tally.house_paid), swing


def debts(table: DebtTable, voice: Voice) -> list[str]:
    columns, currency = table.columns, table.total.currency or ""
    rows: list[Row] = [[say("Owed to players"), "", *(SUMS[column] for column in columns)]]
    for name, _, sums, in_conflict in [*table.rows, table.total]:
        lines = [(name, sums)]
        if any(in_conflict):
            lines.append((Beside(["  ", sentences.OF_WHICH_IN_CONFLICT], ""), in_conflict))
        rows += [
            [name, currency, *(Amount(getattr(own, it)) for it in columns)] for name, own in lines
        ]
    return _table(rows, voice, names=2)


def exhibit(each: Exhibit, voice: Voice) -> str:
    """On one line however long, for an editor or grep to find."""
    round = each.round
    facts: list[Value] = [*filter(None, [round.round_id]), say("box {box}", box=each.box)]
    facts += [*sentences.on_camera(round), signed(each.amount)]
    return f"    {voice(place_name(each.place))}: {voice(Listed(facts))}"


def causes(summary: LogSummary, voice: Voice) -> list[str]:
    rows: list[Row] = [[say("Cause"), "", say("Boxes"), *_MISPAYMENTS]]
    for currency, ranked in sentences.causes(summary).items():
        for cause, tally in ranked:
            sums = map(Amount, [tally.underpaid, tally.overpaid])
            rows.append([causes_name(cause), currency or "", tally.mispaid_boxes, *sums])
    return _table(rows, voice, names=2)


def groups(ranking: Ranking, voice: Voice) -> list[str]:
    rows: list[Row] = [[ranking.key, "", say("Rounds"), _MISPAID, say("Rate"), *_MISPAYMENTS]]
    for group in ranking.groups:
        first: Row = [group.name, group.rounds, group.mispaid, percent(group.rate)]
        tallies = sorted(group.tallies.items(), key=lambda each: each[0] or "")
        for currency, tally in [each for each in tallies if each[1].mispaid] or tallies[:1]:
            name, *counts = first
            sums = map(Amount, [tally.underpaid, tally.overpaid])
            rows.append([name, currency or "", *counts, *sums])
            first = [""] * len(first)
    return _table(rows, voice, names=2)


def titled(title: str, *lines: str) -> list[str]:
    return ["", title, "-" * WIDTH, *lines]


def _stacked(rows: Sequence[Sequence[str]], names: int) -> list[str]:
    """Where the figures alone are wider than a line, as billions are, each takes its own."""
    headings, lines = rows[0], []
    for row in rows[1:]:
        lines.append(wrap(" ".join(filter(None, row[:names]))))
        figures = zip(headings[names:], row[names:], strict=True)
        lines += [spread(f"  {heading}", figure) for heading, figure in figures if figure]
    return titled(headings[0], *lines) if lines else []


def _table(cells: Sequence[Row], voice: Voice, names: int = 1) -> list[str]:
    """A long name takes a line of its own, or it would push every row's figures onto a second."""
    rows = [[*map(voice, row)] for row in cells]
    room = room_for_names(rows, names)
    if room < 0:
        return _stacked(rows, names)
    fitted = [[name if width_of(name) <= room else "", *rest] for name, *rest in rows]
    lines = [
        line if name == shown else f"{wrap(name)}\n{line}"
        for line, (name, *_), (shown, *_) in zip(table(fitted, names), rows, fitted, strict=True)
    ]
    return titled(*lines) if lines[1:] else []
