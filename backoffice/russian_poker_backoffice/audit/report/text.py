"""The report on a whole log, as text: the totals first, and then ever finer detail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from russian_poker.batches.repeats import Recurrence
from russian_poker.documents.answers import RefusedRound
from russian_poker.documents.problems import Problem
from russian_poker.game.faults import Fault
from russian_poker.game.money import Amount
from russian_poker.i18n.formatter import ENGLISH, Formatter, Value
from russian_poker.i18n.message import Listed, Message, say, say_as, say_count
from russian_poker.rendering.formatters import Joined, TextFormatter, signed
from russian_poker.rendering.text import (
    WIDTH,
    bullet,
    room_for_names,
    stacked_table,
    table,
    width_of,
    wrap,
)
from russian_poker.statements.boxes import NO_CAUSE
from russian_poker.statements.names import label_name
from russian_poker.statements.text import error_lines
from russian_poker_backoffice.audit.details import AuditDetails
from russian_poker_backoffice.audit.report import decisions, findings, sentences
from russian_poker_backoffice.audit.report.dealers import Rate, Table
from russian_poker_backoffice.audit.report.debts import DebtTable
from russian_poker_backoffice.audit.report.groups import Ranking, Results, rankings, results
from russian_poker_backoffice.audit.report.log import LARGEST, LogReport
from russian_poker_backoffice.audit.report.names import (
    IN_CONFLICT,
    SUMS,
    UNNAMED,
    causes_name,
    percent,
)
from russian_poker_backoffice.audit.report.rounds import (
    DEALER,
    BoxReport,
    BoxToCheck,
    Place,
    RoundReport,
    facts_of,
    place_name,
)
from russian_poker_backoffice.audit.summary import LogSummary, Tally

Row: TypeAlias = Sequence[Value]

_MOST_GROUPS = 12
_MOST_DEBTS = 100
_REFUSED = say_as("of one round", "refused")
_MISPAID = say_as("a column of counts", "Mispaid")
_MISPAYMENTS = say("Underpaid"), say("Overpaid")
_RESULT = say("As due"), say("As paid"), say("Swing of chance")


def report_text(report: LogReport, *, listed: bool = False, lang: str = ENGLISH) -> Iterator[str]:
    """Yields the report's lines.

    `listed` means `--all`: each discrepancy has been printed already, and no list is cut short.
    """
    formatter = TextFormatter.of(lang)
    sections = (
        _audit_sections(report, listed, formatter)
        if report.summary.auditing
        else _settlement_sections(report, formatter)
    )
    return (f"{line}\n" for section in sections for line in section)


def round_text(round: RoundReport, by: Sequence[str], lang: str = ENGLISH) -> str:
    """Returns what `--all` prints for one round: its refusal, or its boxes at issue."""
    formatter = TextFormatter.of(lang)
    if isinstance(refused := round.details, RefusedRound):
        reasons: Sequence[Fault | Problem] = refused.problem.errors or [refused.problem]
        first = _heading(round.place, refused.round_id, [_REFUSED], formatter)
        return _joined([first, *(_reason_line(it, lang) for it in reasons)])
    if not isinstance(details := round.details, AuditDetails):
        return ""
    boxes = round.boxes(facts_of(details), details.discrepancies)
    return "".join(f"{_box_lines(each, by, formatter)}\n\n" for each in boxes)


def warnings_text(report: LogReport, lang: str = ENGLISH) -> str:
    """Returns the report's warnings alone, for a run that prints no report."""
    warnings = sentences.warnings(report, at_terminal=True) if report.whole else ()
    return _joined(wrap(TextFormatter.of(lang)(warning)) for warning in warnings)


def conflicts_text(report: LogReport, *, listed: bool = False, lang: str = ENGLISH) -> str:
    return _joined(_recurrences(report, listed, TextFormatter.of(lang))).lstrip("\n")


def refusals_text(report: LogReport, lang: str = ENGLISH) -> str:
    """Returns each kind of refusal once, with its count and its first places."""
    formatter = TextFormatter.of(lang)
    lines = []
    for refusal in report.refusals:
        if refusal.rounds > 1:
            alike = say_count(
                "{count} round was refused alike:",
                "{count} rounds were refused alike:",
                refusal.rounds,
            )
            lines.append(wrap(formatter(alike)))
        places = defaultdict(list)
        for place, round_id, reason in refusal.first:
            places[_reason_line(reason, lang)].append(
                _heading(place, round_id, [_REFUSED], formatter)
            )
        for words, headings in places.items():
            lines += [*headings, words]
        if more := refusal.rounds - len(refusal.first):
            lines.append(wrap(formatter(say("And {more} more, which --all lists.", more=more))))
        lines.append("")
    if unlisted := report.refusals.unlisted:
        others = say_count(
            "{count} round refused for other reasons, which --all lists.",
            "{count} rounds refused for other reasons, which --all lists.",
            unlisted,
        )
        lines.append(wrap(formatter(others)))
    return _joined(lines)


def _settlement_sections(report: LogReport, formatter: Formatter) -> Iterator[Iterable[str]]:
    if report.summary.rounds > 1:
        yield from [
            [""],
            _opening(report, formatter),
            _settlements_table(report.summary, formatter),
        ]


def _audit_sections(
    report: LogReport, listed: bool, formatter: Formatter
) -> Iterator[Iterable[str]]:
    summary, most_groups = report.summary, None if listed else _MOST_GROUPS
    yield _opening(report, formatter)
    yield _totals(summary, formatter)
    yield _findings(report, listed, formatter)
    yield _debts(report, listed, formatter)
    yield _costs(summary, most_groups, formatter)
    yield _causes_table(summary, formatter)
    yield from (_groups_table(ranking, formatter) for ranking in rankings(summary, most_groups))
    if summary.audits.overall.mispaid_boxes:
        dealers = report.dealers
        yield _dealers(sentences.CAUSES_BY_DEALER, dealers.causes_table(most_groups), formatter)
        yield _dealers(sentences.MONTHS_BY_DEALER, dealers.months_table(most_groups), formatter)
    for each in results(summary, most_groups, dict(sentences.currencies(summary))):
        yield [*_results_table(each, formatter), *_and_more(each.left_out, formatter)]
    yield _recurrences(report, listed, formatter)
    if not listed:
        yield _largest(report, formatter)
    yield _unchecked(report, listed, formatter)
    yield _sources(report, formatter)
    if report.profile.house:
        yield (f"\n{formatter(each) + ' ':_<{WIDTH}}" for each in sentences.TO_SIGN)


def _opening(report: LogReport, formatter: Formatter) -> Iterator[str]:
    if report.profile.house:
        yield from [wrap(formatter(report.profile.house)), ""]
    for warning in sentences.warnings(report, at_terminal=True):
        yield from [wrap(formatter(warning)), ""]
    yield wrap(formatter(sentences.rounds_read(report.summary)))
    if period := report.period.describe():
        yield wrap(formatter(period))


def _totals(summary: LogSummary, formatter: Formatter) -> Iterator[str]:
    yield from [*_currencies_table(summary, formatter), *_house_table(summary, formatter)]
    currencies = sentences.currencies(summary)
    notes = [sentences.SWING_IS] * any(tally.swing is not None for _, tally in currencies)
    for currency, tally in currencies:
        notes += sentences.irregular_sums(currency, tally)
    if notes := [*notes, *sentences.caveats(summary)]:
        yield from ["", *(wrap(formatter(note)) for note in notes)]


def _findings(report: LogReport, listed: bool, formatter: Formatter) -> Iterator[str]:
    most = None if listed else LARGEST
    yield from _titled(formatter(say("Worth a look"))) if report.findings else [""]
    for finding in report.findings[:most]:
        yield wrap(formatter(findings.title(finding)), 4, f"{finding.number}.")
        yield from (
            wrap(formatter(each), 4) for each in findings.paragraphs(finding, report.dealers)
        )
        yield from (
            _box_to_check_line(each, formatter) for each in islice(finding.boxes_to_check(), most)
        )
        yield from [*_and_more(finding.box_count - (most or finding.box_count), formatter, 4), ""]
    yield from _and_more(len(report.findings[most:]) if most else 0, formatter)
    if report.summary.audits.by_currency:
        yield from (wrap(formatter(each)) for each in findings.outlook(report.summary))
        if not report.summary.audits.by_key():
            yield wrap(formatter(say("--by dealer --by player compares them.")))
        yield from (wrap(formatter(each)) for each in decisions.not_looked_for(report.summary))


def _debts(report: LogReport, listed: bool, formatter: Formatter) -> Iterator[str]:
    currencies = dict(sentences.currencies(report.summary))
    for debts in report.debts.tables(currencies, None if listed else _MOST_DEBTS):
        yield from _debts_table(debts, formatter)
        yield from (wrap(formatter(note)) for note in sentences.debt_notes(debts))
    if alike := [*sentences.lookalikes(report, None if listed else LARGEST)]:
        yield from _titled(formatter(sentences.LOOKALIKES), *(wrap(formatter(it)) for it in alike))


def _costs(summary: LogSummary, most: int | None, formatter: Formatter) -> Iterator[str]:
    if costs := decisions.costs(summary, most):
        rows = [[decisions.TITLE, *decisions.HEADINGS[1:]], *(it.cells for it in costs.players)]
        yield from [*_table(rows, formatter), *_and_more(costs.left_out, formatter), ""]
        yield from (wrap(formatter(note)) for note in costs.notes)


def _recurrences(report: LogReport, listed: bool, formatter: Formatter) -> Iterator[str]:
    for recurrence, title, meaning in [
        (Recurrence.CONFLICT, say("Conflicts"), sentences.CONFLICTS_ARE),
        (Recurrence.REUSED_ID, say("Reused ids"), sentences.REUSED_IDS_ARE),
    ]:
        if count := report.summary.recurrences[recurrence]:
            kept = report.second_records[recurrence]
            shown = kept if listed else kept[:LARGEST]
            yield from _titled(f"{formatter(title)}: {formatter(count)}", wrap(formatter(meaning)))
            for round_id, earlier, later in shown:
                first = say("first at {place}", place=place_name(earlier))
                yield _heading(later, round_id, [first], formatter)
            if more := count - len(shown):
                yield wrap(formatter(_unlisted_records(recurrence, more)))


def _unlisted_records(recurrence: Recurrence, more: int) -> Message:
    if recurrence is Recurrence.CONFLICT:
        return say("And {more} more. --all lists the first 10,000.", more=more)
    return say("And {more} more. --round ID shows every round with an id.", more=more)


def _dealers(title: Message, dealers: Table, formatter: Formatter) -> Iterator[str]:
    """Yields a list for each dealer, since the table is wider than a line."""
    if dealers.rows:
        yield from _titled(formatter(title))
    for dealer, cells in dealers.rows:
        yield wrap(formatter(Joined([label_name(DEALER), dealer])))
        for heading, figure in zip(dealers.headings, map(_figure_of, cells), strict=True):
            if figure:
                yield wrap(formatter(say("{field}: {detail}", field=heading, detail=figure)), 2)
    yield from _and_more(dealers.left_out, formatter)


def _figure_of(cell: int | Rate) -> Value:
    """Returns a count or a rate to show, or 0 if there were no such boxes or rounds."""
    if isinstance(cell, int):
        return cell
    counts = say("{part} of {all}", part=cell.mispaid, all=cell.rounds)
    return cell.rounds and Listed([percent(cell.mispaid / cell.rounds), counts])


def _largest(report: LogReport, formatter: Formatter) -> Iterator[str]:
    summary, overall = report.summary, report.summary.audits.overall
    for title, largest, count in [
        (say("Mispaid boxes, the largest first"), report.mispaid, overall.mispaid_boxes),
        (say("Irregular boxes, the largest first"), report.irregular, overall.irregular_boxes),
    ]:
        if shown := [each for boxes in largest.values() for each in boxes]:
            yield from _titled(wrap(formatter(title)))
            yield "\n\n".join(
                _box_lines(
                    each, summary.by, formatter, in_conflict=each.round.number in report.in_conflict
                )
                for each in shown
            )
        if more := count - len(shown):
            yield from ["", *_and_more(more, formatter)]


def _unchecked(report: LogReport, listed: bool, formatter: Formatter) -> Iterator[str]:
    if report.unchecked:
        yield from _titled(formatter(say("Boxes not checked")))
    for each in islice(report.unchecked.by_key(), None if listed else LARGEST):
        facts = [say("box {box}", box=each.box.box), *sentences.time_and_table(each.round)]
        yield _heading(
            each.place, each.round.round_id, [*facts, *sentences.people(each, ())], formatter
        )
    yield from _and_more(0 if listed else len(report.unchecked) - LARGEST, formatter)


def _sources(report: LogReport, formatter: Formatter) -> Iterator[str]:
    yield from _titled(formatter(say("What this was made from")))
    for source in [
        *sentences.file_sources(report, in_full=False),
        *sentences.ruleset_sources(report),
    ]:
        yield wrap(formatter(source.name))
        said = [*source.warnings, source.digest, *source.notes]
        yield from (wrap(formatter(each), 2) for each in said if each)
    introduction, options = sentences.options(report)
    yield wrap(formatter(introduction))
    yield from (f"  {formatter(line)}" for line in options)  # TOML cannot be wrapped.
    closing = sentences.DIGESTS_ARE, sentences.BLIND_SPOTS, sentences.MADE_BY
    yield from ["", *(wrap(formatter(each)) for each in closing)]


def _settlements_table(summary: LogSummary, formatter: Formatter) -> list[str]:
    rows: list[Row] = [
        [say("Currency"), say("Staked"), say("Payout"), say("Cap"), say("Total return"), say("Net")]
    ]
    for currency, each in summary.settlements.items():
        sums = each.staked, each.payout, each.cap_adjustment, each.total_return, each.net
        rows.append([currency or UNNAMED, *map(Amount, sums)])
    return _table(rows, formatter)


def _currencies_table(summary: LogSummary, formatter: Formatter) -> list[str]:
    rows: list[Row] = [[say("Currency"), say("Boxes"), _MISPAID, say("Staked"), *_MISPAYMENTS]]
    for currency, tally in sentences.currencies(summary):
        sums = map(Amount, [tally.staked, tally.underpaid, tally.overpaid])
        rows.append([currency or UNNAMED, tally.boxes, tally.mispaid_boxes, *sums])
    return _table(rows, formatter)


def _house_table(summary: LogSummary, formatter: Formatter) -> list[str]:
    rows: list[Row] = [[say("The house's result"), *_RESULT]]
    rows += [
        [name or UNNAMED, *_result_cells(tally)] for name, tally in sentences.currencies(summary)
    ]
    return _table(rows, formatter)


def _results_table(results: Results, formatter: Formatter) -> list[str]:
    rows: list[Row] = [[say("The house's result, by {key}", key=results.key), "", *_RESULT]]
    rows += [
        [name, currency or "", *_result_cells(tally)] for name, currency, tally in results.rows
    ]
    return _table(rows, formatter, names=2)


def _result_cells(tally: Tally) -> Row:
    swing = "" if tally.swing is None else Joined(["±", Amount(tally.swing)], "")
    return signed(tally.house_due), signed(tally.house_paid), swing


def _debts_table(table: DebtTable, formatter: Formatter) -> list[str]:
    columns, currency = table.columns, table.total.currency or ""
    rows: list[Row] = [[say("Owed to players"), "", *(SUMS[column] for column in columns)]]
    for name, _, sums, in_conflict in [*table.rows, table.total]:
        lines = [(name, sums)]
        if any(in_conflict):
            lines.append((Joined(["  ", sentences.OF_WHICH_IN_CONFLICT], ""), in_conflict))
        rows += [
            [name, currency, *(Amount(getattr(own, it)) for it in columns)] for name, own in lines
        ]
    return _table(rows, formatter, names=2)


def _causes_table(summary: LogSummary, formatter: Formatter) -> list[str]:
    rows: list[Row] = [[say("Cause"), "", say("Boxes"), *_MISPAYMENTS]]
    for currency, ranked in sentences.causes(summary).items():
        for cause, tally in ranked:
            sums = map(Amount, [tally.underpaid, tally.overpaid])
            rows.append([causes_name(cause), currency or "", tally.mispaid_boxes, *sums])
    return _table(rows, formatter, names=2)


def _groups_table(ranking: Ranking, formatter: Formatter) -> list[str]:
    rows: list[Row] = [[ranking.key, "", say("Rounds"), _MISPAID, say("Rate"), *_MISPAYMENTS]]
    for group in ranking.groups:
        first: Row = [group.name, group.rounds, group.mispaid, percent(group.rate)]
        tallies = sorted(group.tallies.items(), key=lambda each: each[0] or "")
        for currency, tally in [each for each in tallies if each[1].mispaid] or tallies[:1]:
            name, *counts = first
            sums = map(Amount, [tally.underpaid, tally.overpaid])
            rows.append([name, currency or "", *counts, *sums])
            first = [""] * len(first)
    return _table(rows, formatter, names=2)


def _table(cells: Sequence[Row], formatter: Formatter, names: int = 1) -> list[str]:
    """Lays out a table whose first row is its headings, or nothing if it has no other.

    A long name takes a line of its own, or it would push every row's figures onto a second. Where
    the figures alone are wider than a line, as billions are, the table is stacked.
    """
    rows = [[*map(formatter, row)] for row in cells]
    room = room_for_names(rows, names)
    if room < 0:
        stacked = [line for block in stacked_table(rows, names) for line in block]
        return _titled(rows[0][0], *stacked) if stacked else []
    fitted = [[name if width_of(name) <= room else "", *rest] for name, *rest in rows]
    lines = [
        line if name == shown else f"{wrap(name)}\n{line}"
        for line, (name, *_), (shown, *_) in zip(table(fitted, names), rows, fitted, strict=True)
    ]
    return _titled(*lines) if lines[1:] else []


def _box_lines(
    each: BoxReport, by: Sequence[str], formatter: Formatter, *, in_conflict: bool = False
) -> str:
    place, round, box = each
    facts: list[Value] = [
        *sentences.people(each, by),
        *filter(None, [round.currency]),
        *[IN_CONFLICT] * in_conflict,
    ]
    number = say("Box {box}.", box=box.box)
    lines = [_heading(place, round.round_id, facts, formatter)]
    if when := sentences.time_and_table(round):
        lines.append(wrap(formatter(Listed(when)), 2))
    lines += [wrap(f"{formatter(number)} {formatter(sentences.payment(box))}", 2)]
    details = [f"{formatter(detail)} [{code}]" for code, detail in box.reasons]
    return "\n".join([*lines, *map(bullet, details or [formatter(NO_CAUSE)])])


def _box_to_check_line(each: BoxToCheck, formatter: Formatter) -> str:
    """Returns one line, never wrapped, so that an editor or grep can find it."""
    round = each.round
    facts: list[Value] = [*filter(None, [round.round_id]), say("box {box}", box=each.box)]
    facts += sentences.time_and_table(round)
    if dealer := round.label(DEALER):
        facts.append(Joined([label_name(DEALER), dealer]))
    facts.append(signed(each.amount))
    return f"    {formatter(place_name(each.place))}: {formatter(Listed(facts))}"


def _reason_line(reason: Fault | Problem, lang: str) -> str:
    if isinstance(reason, Fault):
        return error_lines([reason], lang)[0]
    return bullet(Formatter.of(lang)(reason.detail))


def _heading(
    place: Place, round_id: str | None, facts: Sequence[Value], formatter: Formatter
) -> str:
    """Returns a round's place and facts on one line, so that an editor or grep can find it."""
    round = [say("round {id}", id=round_id)] if round_id else []
    return f"{formatter(place_name(place))}: {formatter(Listed([*round, *facts]))}"


def _titled(title: str, *lines: str) -> list[str]:
    return ["", title, "-" * WIDTH, *lines]


def _and_more(more: int, formatter: Formatter, indent: int = 0) -> list[str]:
    rest = say("And {more} more, which --all or --xlsx lists.", more=more)
    return [wrap(formatter(rest), indent)] if more > 0 else []


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
