"""The report on a whole log, as text: the totals first, and then ever finer detail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Currency
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import RefusedRound
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.faults import Fault
from russian_poker.game.money import format_money
from russian_poker.papers.reports import sentences, tables
from russian_poker.papers.reports.groups import rankings
from russian_poker.papers.reports.log import LARGEST, LogReport
from russian_poker.papers.reports.rounds import BoxReport, Place, RoundReport
from russian_poker.papers.reports.sentences import counted
from russian_poker.papers.statements.columns import wrap
from russian_poker.papers.statements.text import error_lines
from russian_poker.words.text import isolated

_MOST_GROUPS = 12


def report_text(report: LogReport, *, listed: bool = False) -> str:
    """`listed` says that every discrepancy has been printed, and asks for every group too."""
    summary = report.summary
    if not summary.auditing:
        return _joined(_settlements(report)) if summary.rounds > 1 else ""
    sections = [_totals(report), _patterns(summary, listed), tables.causes(summary)]
    sections += map(tables.groups, rankings(summary, None if listed else _MOST_GROUPS))
    sections.append(_recurrences(report, listed))
    if not listed:
        tallies = summary.audits.by_currency.values()
        mispaid = sum(tally.mispaid_boxes for tally in tallies)
        irregular = sum(tally.irregular_boxes for tally in tallies)
        sections.append(_largest("Mispaid boxes", report.mispaid, mispaid, summary.by))
        sections.append(_largest("Irregular boxes", report.irregular, irregular, summary.by))
    return _joined(*sections)


def conflicts_text(report: LogReport, *, listed: bool = False) -> str:
    return _joined(_recurrences(report, listed)).lstrip("\n")


def refusals_text(report: LogReport) -> str:
    lines = []
    for refusal in report.refusals:
        if refusal.rounds > 1:
            lines.append(f"{refusal.rounds} rounds were refused alike:")
        places = defaultdict(list)
        for place, round_id, reason in refusal.first:
            places[_reason(reason)].append(_heading(place, round_id, "refused"))
        for words, headings in places.items():
            lines += [*headings, words]
        if more := refusal.rounds - len(refusal.first):
            lines.append(f"And {more:,} more, which --all lists.")
        lines.append("")
    if unlisted := report.refusals.unlisted:
        lines.append(f"{counted(unlisted, 'round')} refused for other reasons, which --all lists.")
    return _joined(lines)


def missing_keys_text(report: LogReport) -> str:
    summary = report.summary
    if not summary.audits.by_currency:
        return ""
    missing = [key for key in summary.by if key not in summary.audits.by_key()]
    labels = ", ".join(map(isolated, sorted(report.labels)))
    found = f"The labels found are {labels}." if labels else "No round has any label."
    return _joined(wrap(f"--by {isolated(key)}: no round has this. {found}") for key in missing)


def round_text(round: RoundReport, by: Sequence[str]) -> str:
    if isinstance(refused := round.brief, RefusedRound):
        reasons: Sequence[Fault | Problem] = refused.problem.errors or [refused.problem]
        return _joined([_heading(round.place, refused.round_id, "refused"), *map(_reason, reasons)])
    return _joined(*([*_box(each, by), ""] for each in round.discrepancies()))


def _joined(*sections: Iterable[str]) -> str:
    return "".join(f"{line}\n" for section in sections for line in section)


def _count_line(report: LogReport, *kinds: tuple[int, str]) -> Iterator[str]:
    summary = report.summary
    kinds += (summary.errors, "refused"), (summary.recurrences[Recurrence.REPEAT], "repeated")
    if conflicts := summary.recurrences[Recurrence.CONFLICT]:
        kinds += ((conflicts, "in conflict"),)
    yield wrap(f"Rounds: {summary.rounds} ({', '.join(f'{n} {kind}' for n, kind in kinds)})")
    if not report.whole:
        yield "INCOMPLETE: some of the input could not be read."


def _settlements(report: LogReport) -> Iterator[str]:
    summary = report.summary
    settled = summary.rounds - summary.errors - summary.recurrences.total()
    yield from ["", *_count_line(report, (settled, "settled"))]
    yield from tables.settlements(summary)


def _totals(report: LogReport) -> Iterator[str]:
    summary = report.summary
    yield from _count_line(report, *((summary.audits.verdicts[each], each) for each in Verdict))
    yield from tables.currencies(summary)
    notes: list[str] = []
    for currency, tally in sentences.currencies(summary):
        notes += sentences.irregular_sums(currency, tally, format_money)
    if notes := [*notes, *sentences.caveats(summary)]:
        yield from ["", *map(wrap, notes)]


def _patterns(summary: LogSummary, listed: bool) -> Iterator[str]:
    findings = [*sentences.worth_a_look(summary.patterns).items()]
    if not findings:
        if summary.audits.by_key() and summary.audits.by_cause():
            yield from ["", sentences.NO_PATTERN]
        return
    yield from tables.titled("Worth a look")
    shown = findings if listed else findings[:LARGEST]
    for who, patterns in shown:
        yield wrap(who)
        yield from (wrap(sentences.pattern_sentence(each), 4, "  - ") for each in patterns)
    yield from _more(len(findings) - len(shown))
    yield sentences.PATTERNS_ARE


def _recurrences(report: LogReport, listed: bool) -> Iterator[str]:
    for recurrence, title, meaning in [
        (Recurrence.CONFLICT, "Conflicts", sentences.CONFLICTS_ARE),
        (Recurrence.REUSED_ID, "Reused ids", sentences.REUSED_IDS_ARE),
    ]:
        if count := report.summary.recurrences[recurrence]:
            kept = report.second_records[recurrence]
            shown = kept if listed else kept[:LARGEST]
            yield from tables.titled(f"{title}: {count}", wrap(meaning))
            for round_id, earlier, later in shown:
                yield f"{_heading(later, round_id)}, first at {earlier}"
            if more := count - len(shown):
                yield f"And {more:,} more."


def _largest(
    title: str, largest: Mapping[Currency, Sequence[BoxReport]], count: int, by: Sequence[str]
) -> Iterator[str]:
    shown = [each for boxes in largest.values() for each in boxes]
    if shown:
        yield from tables.titled(f"{title}, the largest first")
        yield "\n\n".join("\n".join(_box(each, by)) for each in shown)
        yield from _more(count - len(shown), "--all or --csv")


def _more(count: int, option: str = "--all") -> list[str]:
    return ["", f"And {count:,} more, which {option} lists."] if count else []


def _box(each: BoxReport, by: Sequence[str]) -> Iterator[str]:
    place, round, box = each
    yield _heading(
        place, round.round_id, *sentences.whose(each, by), isolated(round.currency or "")
    )
    yield wrap(f"Box {box.box}. {sentences.payment_sentence(box)}", 2)
    for reason in [f"{detail} [{code}]" for code, detail in box.reasons] or [sentences.NO_CAUSE]:
        yield wrap(reason, 4, "  - ")


def _reason(reason: Fault | Problem) -> str:
    return (
        error_lines([reason])[0]
        if isinstance(reason, Fault)
        else wrap(str(reason.detail), 4, "  - ")
    )


def _heading(place: Place, round_id: str | None, *facts: str) -> str:
    parts = filter(None, [round_id and f"round {isolated(round_id)}", *facts])
    return f"{place}: {', '.join(parts)}"
