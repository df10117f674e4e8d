"""The report on a whole log, as text: the totals first, and then ever finer detail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.register import Recurrence
from russian_poker.papers.columns import wrap
from russian_poker.papers.reports import leads, sentences, sources, tables
from russian_poker.papers.reports.entries import REFUSED, box_lines, heading, reason_line
from russian_poker.papers.reports.groups import rankings, results
from russian_poker.papers.reports.log import LARGEST, LogReport
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.voices import TextVoice
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import say, say_count
from russian_poker.words.values import Listed
from russian_poker.words.voice import Voice

_MOST_GROUPS = 12
_MOST_DEBTS = 100


def report_text(report: LogReport, *, listed: bool = False, lang: str = ENGLISH) -> Iterator[str]:
    """Its lines. `listed` says that every discrepancy has been printed, and asks for the rest."""
    voice = TextVoice.of(lang)
    sections = _audit(report, listed, voice) if report.summary.auditing else _settled(report, voice)
    return (f"{line}\n" for section in sections for line in section)


def _settled(report: LogReport, voice: Voice) -> Iterator[Iterable[str]]:
    if report.summary.rounds > 1:
        yield from [[""], _opening(report, voice), tables.settlements(report.summary, voice)]


def _audit(report: LogReport, listed: bool, voice: Voice) -> Iterator[Iterable[str]]:
    summary, most_groups = report.summary, None if listed else _MOST_GROUPS
    yield _opening(report, voice)
    yield _totals(summary, voice)
    yield _findings(report, listed, voice)
    yield _debts(report, listed, voice)
    yield tables.causes(summary, voice)
    yield from (tables.groups(ranking, voice) for ranking in rankings(summary, most_groups))
    for each in results(summary, most_groups, dict(sentences.currencies(summary))):
        yield [*tables.results(each, voice), *_rest(each.left_out, voice)]
    yield _recurrences(report, listed, voice)
    if not listed:
        yield _largest(report, voice)
    yield _unchecked(report, listed, voice)
    yield _sources(report, voice)


def doubts_text(report: LogReport, lang: str = ENGLISH) -> str:
    """For a run that prints no report."""
    doubts = sentences.doubts(report) if report.whole else ()
    return _joined(wrap(TextVoice.of(lang)(doubt)) for doubt in doubts)


def conflicts_text(report: LogReport, *, listed: bool = False, lang: str = ENGLISH) -> str:
    return _joined(_recurrences(report, listed, TextVoice.of(lang))).lstrip("\n")


def refusals_text(report: LogReport, lang: str = ENGLISH) -> str:
    voice = TextVoice.of(lang)
    lines = []
    for refusal in report.refusals:
        if refusal.rounds > 1:
            alike = say_count(
                "{count} round was refused alike:",
                "{count} rounds were refused alike:",
                refusal.rounds,
            )
            lines.append(wrap(voice(alike)))
        places = defaultdict(list)
        for place, round_id, reason in refusal.first:
            places[reason_line(reason, lang)].append(heading(place, round_id, [REFUSED], voice))
        for words, headings in places.items():
            lines += [*headings, words]
        if more := refusal.rounds - len(refusal.first):
            lines.append(wrap(voice(say("And {more} more, which --all lists.", more=more))))
        lines.append("")
    if unlisted := report.refusals.unlisted:
        others = say_count(
            "{count} round refused for other reasons, which --all lists.",
            "{count} rounds refused for other reasons, which --all lists.",
            unlisted,
        )
        lines.append(wrap(voice(others)))
    return _joined(lines)


def missing_keys_text(report: LogReport, lang: str = ENGLISH) -> str:
    summary, voice = report.summary, TextVoice.of(lang)
    if not summary.audits.by_currency:
        return ""
    missing = [key for key in summary.by if key not in summary.audits.by_key()]
    found = say("No round has any label.")
    if report.labels:
        found = say("The labels found are {labels}.", labels=Listed(sorted(report.labels)))
    notes = [say("--by {key}: no round has this.", key=key) for key in missing]
    return _joined(wrap(f"{voice(note)} {voice(found)}") for note in notes)


def _joined(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _opening(report: LogReport, voice: Voice) -> Iterator[str]:
    for doubt in sentences.doubts(report):
        yield from [wrap(voice(doubt)), ""]
    yield wrap(voice(sentences.rounds_read(report.summary)))
    if period := report.period.said():
        yield wrap(voice(period))


def _totals(summary: LogSummary, voice: Voice) -> Iterator[str]:
    yield from [*tables.currencies(summary, voice), *tables.house(summary, voice)]
    currencies = sentences.currencies(summary)
    notes = [sentences.SWING_IS] * any(tally.swing is not None for _, tally in currencies)
    for currency, tally in currencies:
        notes += sentences.irregular_sums(currency, tally)
    if notes := [*notes, *sentences.caveats(summary)]:
        yield from ["", *(wrap(voice(note)) for note in notes)]


def _findings(report: LogReport, listed: bool, voice: Voice) -> Iterator[str]:
    most = None if listed else LARGEST
    yield from tables.titled(voice(say("Worth a look"))) if report.findings else [""]
    for finding in report.findings[:most]:
        yield wrap(voice(leads.title(finding)), 4, f"{finding.number}.")
        yield from (wrap(voice(each), 4) for each in leads.account_of(finding))
        yield from (tables.exhibit(each, voice) for each in islice(finding.exhibits(), most))
        yield from [*_rest(finding.boxes - (most or finding.boxes), voice, 4), ""]
    yield from _rest(len(report.findings[most:]) if most else 0, voice)
    if report.summary.audits.by_currency:
        yield from (wrap(voice(each)) for each in leads.outlook(report.summary))


def _debts(report: LogReport, listed: bool, voice: Voice) -> Iterator[str]:
    currencies = dict(sentences.currencies(report.summary))
    for table in report.debts.tables(currencies, None if listed else _MOST_DEBTS):
        yield from tables.debts(table, voice)
        yield from (wrap(voice(note)) for note in sentences.debt_notes(table))
    if alike := [*sentences.lookalikes(report, None if listed else LARGEST)]:
        yield from tables.titled(voice(sentences.LOOKALIKES), *(wrap(voice(it)) for it in alike))


def _recurrences(report: LogReport, listed: bool, voice: Voice) -> Iterator[str]:
    for recurrence, title, meaning in [
        (Recurrence.CONFLICT, say("Conflicts"), sentences.CONFLICTS_ARE),
        (Recurrence.REUSED_ID, say("Reused ids"), sentences.REUSED_IDS_ARE),
    ]:
        if count := report.summary.recurrences[recurrence]:
            kept = report.second_records[recurrence]
            shown = kept if listed else kept[:LARGEST]
            yield from tables.titled(f"{voice(title)}: {voice(count)}", wrap(voice(meaning)))
            for round_id, earlier, later in shown:
                first = say("first at {place}", place=place_name(earlier))
                yield heading(later, round_id, [first], voice)
            if more := count - len(shown):
                yield wrap(voice(sentences.unlisted_records(recurrence, more)))


def _largest(report: LogReport, voice: Voice) -> Iterator[str]:
    summary, overall = report.summary, report.summary.audits.overall
    for title, largest, count in [
        (say("Mispaid boxes, the largest first"), report.mispaid, overall.mispaid_boxes),
        (say("Irregular boxes, the largest first"), report.irregular, overall.irregular_boxes),
    ]:
        if shown := [each for boxes in largest.values() for each in boxes]:
            yield from tables.titled(wrap(voice(title)))
            yield "\n\n".join(
                box_lines(
                    each, summary.by, voice, in_conflict=each.round.number in report.in_conflict
                )
                for each in shown
            )
        if more := count - len(shown):
            yield from ["", *_rest(more, voice)]


def _unchecked(report: LogReport, listed: bool, voice: Voice) -> Iterator[str]:
    if report.unchecked:
        yield from tables.titled(voice(say("Boxes not checked")))
    for each in islice(report.unchecked.by_key(), None if listed else LARGEST):
        facts = [say("box {box}", box=each.box.box), *sentences.on_camera(each.round)]
        yield heading(each.place, each.round.round_id, [*facts, *sentences.whose(each, ())], voice)
    yield from _rest(0 if listed else len(report.unchecked) - LARGEST, voice)


def _sources(report: LogReport, voice: Voice) -> Iterator[str]:
    yield from tables.titled(voice(say("What this was made from")))
    for source in [*sources.files(report, in_full=False), *sources.rulesets(report)]:
        yield wrap(voice(source.name))
        said = [*source.warnings, source.digest, *source.notes]
        yield from (wrap(voice(each), 2) for each in said if each)
    lead, options = sources.options(report)
    yield wrap(voice(lead))
    yield from (f"  {voice(line)}" for line in options)  # TOML cannot be wrapped.
    yield from ["", wrap(voice(sources.BLIND_SPOTS)), wrap(voice(sources.MADE_BY))]


def _rest(more: int, voice: Voice, indent: int = 0) -> list[str]:
    rest = say("And {more} more, which --all or --xlsx lists.", more=more)
    return [wrap(voice(rest), indent)] if more > 0 else []
