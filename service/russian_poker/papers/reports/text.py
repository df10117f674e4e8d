"""The report on a whole log, as text: the totals first, and then ever finer detail."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Currency
from russian_poker.formats.documents.problems import Problem
from russian_poker.formats.results import RefusedRound
from russian_poker.game.faults import Fault
from russian_poker.papers.reports import sentences, tables
from russian_poker.papers.reports.groups import rankings
from russian_poker.papers.reports.log import LARGEST, LogReport
from russian_poker.papers.reports.names import place_name
from russian_poker.papers.reports.rounds import BoxReport, Place, RoundReport
from russian_poker.papers.statements.boxes import NO_CAUSE
from russian_poker.papers.statements.columns import wrap
from russian_poker.papers.statements.text import bullet, error_lines
from russian_poker.papers.voices import TextVoice
from russian_poker.words.languages import ENGLISH
from russian_poker.words.message import Message, say, say_as, say_count
from russian_poker.words.values import Listed
from russian_poker.words.voice import Value, Voice

_MOST_GROUPS = 12
_REFUSED = say_as("of one round", "refused")


def report_text(report: LogReport, *, listed: bool = False, lang: str = ENGLISH) -> str:
    """`listed` says that every discrepancy has been printed, and asks for every group too."""
    summary, voice = report.summary, TextVoice.of(lang)
    if not summary.auditing:
        sections = [[""], _rounds_read(report, voice), tables.settlements(summary, voice)]
        return _joined(*sections) if summary.rounds > 1 else ""
    sections = [_rounds_read(report, voice), _totals(summary, voice)]
    sections += [_patterns(summary, listed, voice), tables.causes(summary, voice)]
    for ranking in rankings(summary, None if listed else _MOST_GROUPS):
        sections.append(tables.groups(ranking, voice))
    sections.append(_recurrences(report, listed, voice))
    if not listed:
        tallies = summary.audits.by_currency.values()
        mispaid = sum(tally.mispaid_boxes for tally in tallies)
        irregular = sum(tally.irregular_boxes for tally in tallies)
        for title, largest, count in [
            (say("Mispaid boxes, the largest first"), report.mispaid, mispaid),
            (say("Irregular boxes, the largest first"), report.irregular, irregular),
        ]:
            sections.append(_largest(title, largest, count, summary.by, voice))
    return _joined(*sections)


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
            places[_reason(reason, lang)].append(_heading(place, round_id, [_REFUSED], voice))
        for words, headings in places.items():
            lines += [*headings, words]
        if more := refusal.rounds - len(refusal.first):
            lines.append(wrap(voice(_more_in_all(more))))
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


def round_text(round: RoundReport, by: Sequence[str], lang: str = ENGLISH) -> str:
    voice = TextVoice.of(lang)
    if isinstance(refused := round.brief, RefusedRound):
        reasons: Sequence[Fault | Problem] = refused.problem.errors or [refused.problem]
        heading = _heading(round.place, refused.round_id, [_REFUSED], voice)
        return _joined([heading], [_reason(reason, lang) for reason in reasons])
    return _joined(*([*_box(each, by, voice), ""] for each in round.discrepancies()))


def _joined(*sections: Iterable[str]) -> str:
    return "".join(f"{line}\n" for section in sections for line in section)


def _rounds_read(report: LogReport, voice: Voice) -> Iterable[str]:
    yield wrap(voice(sentences.rounds_read(report.summary)))
    if not report.whole:
        yield wrap(voice(say("INCOMPLETE: some of the input could not be read.")))


def _totals(summary: LogSummary, voice: Voice) -> Iterator[str]:
    yield from tables.currencies(summary, voice)
    notes: list[Message] = []
    for currency, tally in sentences.currencies(summary):
        notes += sentences.irregular_sums(currency, tally)
    if notes := [*notes, *sentences.caveats(summary)]:
        yield from ["", *(wrap(voice(note)) for note in notes)]


def _patterns(summary: LogSummary, listed: bool, voice: Voice) -> Iterator[str]:
    findings = sentences.worth_a_look(summary.patterns)
    if not findings:
        if summary.audits.by_key() and summary.audits.by_cause():
            yield from ["", wrap(voice(sentences.NO_PATTERN))]
        return
    yield from tables.titled(voice(say("Worth a look")))
    shown = findings if listed else findings[:LARGEST]
    for who, patterns in shown:
        yield wrap(voice(who))
        yield from (bullet(voice(pattern)) for pattern in patterns)
    if more := len(findings) - len(shown):
        yield from ["", wrap(voice(_more_in_all(more)))]
    yield wrap(voice(sentences.PATTERNS_ARE))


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
                yield _heading(later, round_id, [first], voice)
            if more := count - len(shown):
                yield voice(say("And {more} more.", more=more))


def _largest(
    title: Message,
    largest: Mapping[Currency, Sequence[BoxReport]],
    count: int,
    by: Sequence[str],
    voice: Voice,
) -> Iterator[str]:
    if shown := [each for boxes in largest.values() for each in boxes]:
        yield from tables.titled(wrap(voice(title)))
        yield "\n\n".join("\n".join(_box(each, by, voice)) for each in shown)
    if more := count - len(shown):
        yield from ["", wrap(voice(say("And {more} more, which --all or --csv lists.", more=more)))]


def _more_in_all(more: int) -> Message:
    return say("And {more} more, which --all lists.", more=more)


def _box(each: BoxReport, by: Sequence[str], voice: Voice) -> Iterator[str]:
    place, round, box = each
    currency = [round.currency] if round.currency else []
    yield _heading(place, round.round_id, [*sentences.whose(each, by), *currency], voice)
    number = say("Box {box}.", box=box.box)
    yield wrap(f"{voice(number)} {voice(sentences.payment(box))}", 2)
    reasons = [f"{voice(detail)} [{code}]" for code, detail in box.reasons]
    yield from map(bullet, reasons or [voice(NO_CAUSE)])


def _reason(reason: Fault | Problem, lang: str) -> str:
    if isinstance(reason, Fault):
        return error_lines([reason], lang)[0]
    return bullet(Voice.of(lang)(reason.detail))


def _heading(place: Place, round_id: str | None, facts: Sequence[Value], voice: Voice) -> str:
    """On one line however long, for an editor or grep to find."""
    round = [say("round {id}", id=round_id)] if round_id else []
    return f"{voice(place_name(place))}: {voice(Listed([*round, *facts]))}"
