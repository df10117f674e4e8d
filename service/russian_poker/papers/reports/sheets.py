"""The sheets of the workbook, which has in full every list that a report cuts."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from heapq import merge
from itertools import chain
from typing import NamedTuple, TypeAlias

from russian_poker.engine.summary.causes import causes_of
from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.formats.names import sort_key
from russian_poker.game.audit.verdicts import BoxVerdict
from russian_poker.game.money import Amount, Money
from russian_poker.game.names import MEASURE_NAMES
from russian_poker.papers.reports import leads, sentences, sources
from russian_poker.papers.reports.debts import Sums
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.names import IN_CONFLICT, KINDS, UNNAMED, causes_name
from russian_poker.papers.reports.rounds import BoxReport, RoundFacts
from russian_poker.papers.statements.names import label_name
from russian_poker.papers.values import Beside
from russian_poker.words.message import say, say_as
from russian_poker.words.values import Capitalized
from russian_poker.words.voice import Value

Cell: TypeAlias = Value | date | None
Row: TypeAlias = Sequence[Cell]
Column: TypeAlias = tuple[Value, int]  # Its heading and its width.

_FIRST_DAY = date(1900, 3, 1)  # Spreadsheet programs disagree about earlier ones.
_MONEY = 21  # Room for billions, since a number that does not fit is shown as ###.
_PLAYER, _CURRENCY = (say("Player"), 18), (say("Currency"), 10)
_BOX = [(say("Time"), 20), (say("Table"), 9), (say("Round"), 20), (say("Box"), 7), _PLAYER]
_PLACE = [(say("File"), 24), (say("Row"), 9)]
_MISPAID = [(say("Underpaid"), _MONEY), (say("Overpaid"), _MONEY)]
_IRREGULAR = [(say("Irregular, underpaid"), _MONEY), (say("Irregular, overpaid"), _MONEY)]


class Sheet(NamedTuple):
    name: Value
    columns: Sequence[Column]
    rows: Iterable[Row]


def sheets_of(report: LogReport) -> list[Sheet]:
    return [_boxes(report), _players(report), _findings(report), _groups(report), _sources(report)]


def _boxes(report: LogReport) -> Sheet:
    labels = sorted(report.labels_at_issue)
    columns: list[Column] = [*_BOX, (say("Verdict"), 15), _CURRENCY, (say("Recorded as"), 14)]
    columns += [(say("Recorded"), _MONEY), (say("Due"), _MONEY), *_MISPAID, *_IRREGULAR]
    columns += [(say("Unverified"), _MONEY), (say("Cause"), 28), (Capitalized(IN_CONFLICT), 12)]
    columns += [*_PLACE, *((label_name(label), 14) for label in labels), (say("Explanation"), 100)]

    def row(each: BoxReport) -> Row:
        place, round, box = each
        recorded = box.recorded
        reasons = [detail for _, detail in box.reasons]
        return [
            *_box(round, box.box, each.player),
            KINDS[box.verdict],
            round.currency,
            MEASURE_NAMES[recorded.measure] if recorded else None,
            _amount(recorded.amount if recorded else None),
            _amount(box.expected),
            *(_amount(amount or None) for amount in (*Sums.of(box), box.unverified)),
            causes_name(causes_of(box)) if box.difference else None,
            say("Yes") if round.number in report.in_conflict else None,
            *place,
            *map(round.labels.get, labels),
            Beside([*reasons, *sentences.due_if(box)]) if reasons else None,
        ]

    unchecked = (it for it in report.unchecked.by_key() if it.box.verdict is BoxVerdict.UNCHECKED)
    boxes = merge(report.at_issue.by_key(), unchecked, key=lambda it: it.round.moment.sort_key)
    return Sheet(say("Boxes"), columns, map(row, boxes))


def _players(report: LogReport) -> Sheet:
    columns = [(say("Player"), 40), _CURRENCY, (say("Owed to the player"), _MONEY)]
    columns += [(say("Owed to the house"), _MONEY), *_IRREGULAR]
    columns += [(say("Of which in conflict, to the player"), _MONEY)]
    columns += [(say("Of which in conflict, to the house"), _MONEY)]
    rows = (
        [name, currency, *map(Amount, [*sums, in_conflict.to_player, in_conflict.to_house])]
        for name, currency, sums, in_conflict in report.debts
    )
    return Sheet(say("Players"), columns, rows)


def _findings(report: LogReport) -> Sheet:
    columns = [(say("Finding"), 10), (say("Who"), 34), *_BOX, (say("What happened"), 26), _CURRENCY]
    columns += [(say("Amount"), _MONEY), (say("Cause"), 28), *_PLACE]
    rows = (
        [
            finding.number,
            leads.title(finding),
            *_box(each.round, each.box, each.player),
            KINDS[each.kind],
            each.round.currency,
            Amount(each.amount),
            causes_name(each.causes) if each.causes else None,
            *each.place,
        ]
        for finding in report.findings
        for each in finding.exhibits()
    )
    return Sheet(say("Rounds to check"), columns, rows)


def _groups(report: LogReport) -> Sheet:
    columns = [(say("Grouped by"), 14), (say("Who"), 20), _CURRENCY, (say("Rounds"), 10)]
    columns += [(say_as("a column of counts", "Mispaid"), 11), (say("Staked"), _MONEY), *_MISPAID]
    columns += [(say("House's result, as due"), _MONEY), (say("House's result, as paid"), _MONEY)]
    columns += [(say("Swing of chance"), _MONEY)]
    audits = report.summary.audits
    everyone: list[tuple[Value, Cell, Currency, Tally]] = [
        (say("All"), None, *each) for each in sentences.currencies(report.summary)
    ]
    groups = (
        (Capitalized(label_name(key)), UNNAMED if value is None else value, currency, tally)
        for key, tallies in audits.by_key().items()
        for (currency, value), tally in sorted(
            tallies.items(), key=lambda each: sort_key(each[0][1])
        )
    )
    rows: Iterator[Row] = (
        [
            key,
            value,
            currency,
            own.rounds,
            own.mispaid_rounds,
            *map(Amount, [own.staked, own.underpaid, own.overpaid, own.house_due, own.house_paid]),
            _amount(own.swing),
        ]
        for key, value, currency, own in chain(everyone, groups)
    )
    return Sheet(say("Groups"), columns, rows)


def _sources(report: LogReport) -> Sheet:
    summary = report.summary
    about = [*sentences.doubts(report), report.period.said(), sentences.rounds_read(summary)]
    rows: list[Row] = [[None, each] for each in [*about, *sentences.caveats(summary)] if each]
    rows += [[sentences.LOOKALIKES, each] for each in sentences.lookalikes(report, None)]
    for name, digest, notes, warnings, passed_over in chain(
        sources.files(report, in_full=True), sources.rulesets(report)
    ):
        rows += [[name, each] for each in [*warnings, digest, *notes, *passed_over] if each]
    heading, options = sources.options(report)
    long_amounts = say(
        "An amount of more than 15 digits, which Excel would round, is red text that sums skip."
    )
    closing: list[Value] = [heading, *options, sources.BLIND_SPOTS, sources.MADE_BY, long_amounts]
    rows += [[None, each] for each in closing]
    return Sheet(say("What was read"), [(say("Source"), 30), (say("Explanation"), 150)], rows)


def _box(round: RoundFacts, box: int, player: str | None) -> Row:
    return _time(round), round.label("table"), round.round_id, box, player


def _time(round: RoundFacts) -> Cell:
    """Returns a date cell, or words where that would drop or misstate what the log gives."""
    moment = round.moment
    if isinstance(moment.date, str) or moment.date < _FIRST_DAY or moment.is_gaming_day:
        return round.when
    return moment.at or (round.when if moment.time else moment.date)


def _amount(money: Money | None) -> Amount | None:
    return None if money is None else Amount(money)
