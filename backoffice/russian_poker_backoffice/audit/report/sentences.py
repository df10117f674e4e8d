"""What a report says of a log and of its sources, in whichever format it is written."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from russian_poker.batches.repeats import Recurrence
from russian_poker.batches.summary import Currency
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Amount
from russian_poker.game.names import MEASURE_NAMES, RULING_NAMES
from russian_poker.i18n.formatter import ENGLISH, Value
from russian_poker.i18n.message import (
    Capitalized,
    Listed,
    Message,
    Quoted,
    all_of,
    one_of,
    say,
    say_as,
    say_count,
    sentences,
)
from russian_poker.labels import label_for
from russian_poker.rendering.formatters import Joined, in_currency
from russian_poker.statements.names import label_name
from russian_poker.version import __version__
from russian_poker_backoffice.audit.details import Discrepancy, RulesetName
from russian_poker_backoffice.audit.report import decisions
from russian_poker_backoffice.audit.report.debts import DebtTable
from russian_poker_backoffice.audit.report.log import LogReport
from russian_poker_backoffice.audit.report.names import causes_name, value_name
from russian_poker_backoffice.audit.report.rounds import DEALER, BoxReport, BoxToCheck, RoundFacts
from russian_poker_backoffice.audit.screens import PLAYER, value_of
from russian_poker_backoffice.audit.summary import CauseSet, LogSummary, Tally
from russian_poker_backoffice.logs.notes import (
    columns_read,
    fields_read,
    overruled,
    passed_over,
    rows_read,
)
from russian_poker_backoffice.logs.profile import profile_toml
from russian_poker_backoffice.logs.refusals import refusal_of
from russian_poker_backoffice.logs.spreadsheets.header import shell_quoted

CONFLICTS_ARE = say(
    "Two different records of one deal: a correction, or a round paid twice. "
    "Only the first is totalled."
)
REUSED_IDS_ARE = say("The id of an earlier round, with another deal. Both are totalled.")
SWING_IS = say(
    "The swing is how far the luck of the cards alone moves a result of this size, "
    "either way, 19 times in 20."
)
DEBTS_ARE = say("What a player was overpaid is shown beside what they are owed, and not taken off.")
ALL_IN_WORKBOOK = say("The workbook lists them all.")
CAUSES_BY_DEALER = say("Causes, by dealer")
MONTHS_BY_DEALER = say("Dealers, month by month")
TO_SIGN = say("Checked by"), say("Signature"), say_as("of a signature", "Date")
LOOKALIKES = say("Names that may be one")
OF_WHICH_IN_CONFLICT = say("of which in conflict")
MADE_BY = say(
    "Made by russian-poker {version}. Amounts are exact, and different currencies are never added.",
    version=__version__,
)
BLIND_SPOTS = say(
    "An audit sees only the log. It cannot see a round that was left out, cards or stakes that "
    "were written down wrongly, or chips that differed from the recorded figure."
)
DIGESTS_ARE = say(
    "The long code of a file or a ruleset is its fingerprint, which any change to it would alter."
)
TECHNICAL = say("Technical settings, to repeat this audit")
_RUN_FIT = say(
    "Before anyone is paid, run russian-poker fit on the same files to find the rules that the "
    "table followed."
)
_FIND_RULES = say("Before anyone is paid, use this log to find the rules that the table followed.")
_NOT_WHOLE = say("Not read to its end.")
_DIFFERS_FROM_KNOWN = say("Given in the log, and not the same as the known ruleset of this name.")

_LEAST_BOXES_TO_WARN = 50
_LEAST_BOXES_TO_WARN_OF_CAUSE = 200
_MOST_AMBIGUOUS_RULESETS = 5


class Source(NamedTuple):
    """A file or a ruleset that the report was made from."""

    name: Value
    digest: str | None
    notes: Sequence[Message]
    warnings: Sequence[Message]
    passed_over: Sequence[Message] = ()  # Its rows, sheets and columns that played no part.


def currencies(summary: LogSummary) -> list[tuple[Currency, Tally]]:
    """Returns each currency with its totals, the most played first."""
    tallies = summary.audits.by_currency.items()
    return sorted(tallies, key=lambda each: (-each[1].rounds, each[0] or ""))


def causes(summary: LogSummary) -> Mapping[Currency, list[tuple[CauseSet, Tally]]]:
    """Returns each currency's causes with their totals, the costliest first."""
    found = defaultdict(list)
    tallies = summary.audits.causes.tallies
    ranked = sorted(tallies.items(), key=lambda it: (-it[1].mispaid, it[0][1]))
    for (currency, cause), tally in ranked:
        found[currency].append((cause, tally))
    return {currency: found[currency] for currency, _ in currencies(summary) if currency in found}


def warnings(report: LogReport, *, at_terminal: bool = False) -> Iterator[Message]:
    """Yields what a reader must know before believing any figure."""
    yield from _measure_warning(report.summary)
    for warning in _rules_warnings(report.summary):
        yield sentences(warning, _RUN_FIT if at_terminal else _FIND_RULES)
    yield from islice(_ambiguous_rulesets(report), _MOST_AMBIGUOUS_RULESETS)
    yield from decisions.warnings(report.summary)
    if not report.whole:
        yield say("INCOMPLETE: some of the input could not be read.")


def title(summary: LogSummary) -> Message:
    checked = say_count("Audit of {count} round", "Audit of {count} rounds", summary.checked)
    if not summary.errors:
        return checked
    return say_count(
        "{audit}, with {count} more refused",
        "{audit}, with {count} more refused",
        summary.errors,
        audit=checked,
    )


def rounds_read(summary: LogSummary) -> Message:
    """Returns how many rounds were read, and what became of them."""
    verdicts, recurrences = summary.batch.verdicts, summary.recurrences
    if summary.auditing:
        kinds = [
            say_count("{count} correct", "{count} correct", verdicts[Verdict.CORRECT]),
            say_count("{count} mispaid", "{count} mispaid", verdicts[Verdict.MISPAID]),
            say_count("{count} irregular", "{count} irregular", verdicts[Verdict.IRREGULAR]),
        ]
    else:
        settled = summary.rounds - summary.errors - recurrences.total()
        kinds = [say_count("{count} settled", "{count} settled", settled)]
    kinds += [
        say_count("{count} refused", "{count} refused", summary.errors),
        say_count("{count} repeated", "{count} repeated", recurrences[Recurrence.REPEAT]),
    ]
    if conflicts := recurrences[Recurrence.CONFLICT]:
        kinds.append(say_count("{count} in conflict", "{count} in conflict", conflicts))
    return say("Rounds: {rounds} ({kinds})", rounds=summary.rounds, kinds=Listed(kinds))


def caveats(summary: LogSummary) -> Iterator[Message]:
    """Yields a sentence for each thing that the totals leave out."""
    if refused := summary.errors:
        yield say_count(
            "{count} round was refused, and not checked.",
            "{count} rounds were refused, and not checked.",
            refused,
        )
    if conflicts := summary.recurrences[Recurrence.CONFLICT]:
        yield say_count(
            "{count} record conflicts with an earlier one, which alone is totalled.",
            "{count} records conflict with an earlier one, which alone is totalled.",
            conflicts,
        )
    if unchecked := summary.batch.unchecked_boxes:
        yield say_count(
            "{count} box was not checked, since no payment was recorded.",
            "{count} boxes were not checked, since no payment was recorded.",
            unchecked,
        )
    if by_payout := summary.batch.stakes_unchecked:
        yield say_count(
            "{count} box was recorded by payout, which does not show if lost stakes were taken.",
            "{count} boxes were recorded by payout, which does not show if lost stakes were taken.",
            by_payout,
        )


def debt_notes(table: DebtTable) -> Iterator[Message]:
    if table.left_over:
        yield ALL_IN_WORKBOOK
    if any(table.total.in_conflict):
        yield say(
            "A sum in conflict comes from a round with two different records, and no statement "
            "claims it. Find out which record is right before anyone is paid."
        )


def lookalikes(report: LogReport, most: int | None) -> Iterator[Message]:
    found = iter(report.lookalikes)
    for key, names in islice(found, most):
        yield say(
            "{key}: {names} are totalled apart.",
            key=Capitalized(label_name(key)),
            names=all_of([*map(Quoted, names)]),
        )
    if more := sum(1 for _ in found):
        yield and_more(more)


def and_more(more: int) -> Message:
    return say("And {more} more, which the workbook lists.", more=more)


def irregular_sums(currency: Currency, tally: Tally) -> Iterator[Message]:
    if tally.irregular_underpaid:
        yield say(
            "Irregular boxes were paid {amount} less than the harshest ruling allows. "
            "At least that is owed to their players.",
            amount=in_currency(tally.irregular_underpaid, currency),
        )
    if tally.irregular_overpaid:
        yield say(
            "Irregular boxes that could stand were paid {amount} more than any ruling allows.",
            amount=in_currency(tally.irregular_overpaid, currency),
        )
    if tally.unverified:
        yield say(
            "Irregular boxes that cannot stand were paid {amount} more than a void would give. "
            "It may be right, but nothing can confirm it.",
            amount=in_currency(tally.unverified, currency),
        )


def time_and_table(round: RoundFacts) -> list[Value]:
    """Returns when and where a round was played, as far as the log says."""
    table = round.label("table")
    return [*round.when, Joined([label_name("table"), table])] if table else round.when


def people(each: BoxReport | BoxToCheck, by: Sequence[str]) -> list[Joined]:
    """Returns the box's dealer, its value for each key of `--by` and its player: "dealer D-1"."""
    labels = each.round.labels
    keys = [label_for(DEALER, [*by, *labels]) or DEALER, *by, PLAYER]
    values = {key: value_of(key, labels, each.player) for key in keys}
    return [Joined([label_name(key), value_name(key, it)]) for key, it in values.items() if it]


def payment(box: Discrepancy) -> Message:
    """Returns what was recorded for a box, and what was due."""
    if box.recorded is None:
        return sentences(say("Irregular: nothing was recorded."), *due_if(box))
    paid: dict[str, Value] = {
        "measure": MEASURE_NAMES[box.recorded.measure],
        "recorded": Amount(box.recorded.amount),
    }
    if not box.difference or box.expected is None:
        irregular = say("Irregular: a {measure} of {recorded} was recorded.", **paid)
        return sentences(irregular, *due_if(box))
    figures = {"amount": Amount(box.at_issue), "due": Amount(box.expected), **paid}
    if box.difference > 0:
        return say(
            "Overpaid by {amount}: a {measure} of {recorded} was recorded, and {due} was due.",
            **figures,
        )
    return say(
        "Underpaid by {amount}: a {measure} of {recorded} was recorded, and {due} was due.",
        **figures,
    )


def due_if(box: Discrepancy) -> Iterator[Message]:
    """Yields what an irregular box is due under each ruling, if that is known."""
    if due := [Joined([RULING_NAMES[ruling], Amount(amount)]) for ruling, amount in box.due_if]:
        yield say("Due under each ruling: {amounts}.", amounts=Listed(due))


def file_sources(report: LogReport, *, in_full: bool) -> Iterator[Source]:
    """Yields each file. `in_full` adds what the command says of it on standard error."""
    for name, rounds, reading_notes, failure, digest in report.inputs:
        notes = [say_count("{count} round was read.", "{count} rounds were read.", rounds)]
        notes += [*rows_read(reading_notes), *overruled(reading_notes)]
        if in_full and reading_notes.adds_up:
            notes += columns_read(reading_notes)
        causes = [refusal_of(each).cause for each in failure if in_full]
        failures = [_NOT_WHOLE, *causes] if failure else []
        yield Source(
            name, digest, notes, failures, [*passed_over(reading_notes)] if in_full else ()
        )


def ruleset_sources(report: LogReport) -> Iterator[Source]:
    """Yields each ruleset with its caps, the most played first."""
    caps: defaultdict[RulesetName, list[Message]] = defaultdict(list)
    for (ruleset, currency, cap), rounds in report.terms.most_common():
        caps[ruleset].append(_capped(rounds, None if cap is None else in_currency(cap, currency)))
    for (name, digest), notes in caps.items():
        differs = report.differs_from_known(name, digest)
        yield Source(
            say("Ruleset {name}", name=name), digest, notes, [_DIFFERS_FROM_KNOWN] * differs
        )
    if others := report.summary.checked - report.terms.total():
        note = say_count(
            "{count} round had other rulesets or caps.",
            "{count} rounds had other rulesets or caps.",
            others,
        )
        yield Source(say("Others"), None, [note], ())


def columns_as_fields(report: LogReport) -> Iterator[Message]:
    """Yields the field that each column of each file was read as, under its name in a profile."""
    for file in report.inputs:
        for fields in fields_read(file.reading_notes) if file.reading_notes.adds_up else ():
            yield say("{field}: {detail}", field=file.name, detail=fields)


def options_in_words(report: LogReport) -> Iterator[Message]:
    """Yields the options that decide which rounds are counted, and on which day."""
    profile = report.profile
    if report.profile_file:
        yield say("The log was read with the profile {file}.", file=report.profile_file)
    if profile.day_starts:
        yield say("A gaming day starts at {time}.", time=profile.day_starts.isoformat("minutes"))
    for header, words in profile.skip.items():
        if words:
            yield say(
                "Rows were left out where the column {header} has {words}.",
                header=Quoted(header),
                words=one_of([*map(Quoted, words)]),
            )


def options(report: LogReport) -> tuple[Message, list[str]]:
    """Returns a heading, and the options in force as lines that a profile can hold."""
    lines = [*filter(None, profile_toml(replace(report.profile, lang=ENGLISH)).splitlines())]
    lines += [f"# --extra {shell_quoted(name)}" for name in report.profile.extra]
    if report.profile_file:
        return say("Options, with those of the profile {file}:", file=report.profile_file), lines
    return say("Options, as a profile would hold them:") if lines else say("No options."), lines


def _measure_warning(summary: LogSummary) -> Iterator[Message]:
    overall, causes = summary.audits.overall, summary.audits.causes
    if summary.seems_in_another_measure:
        yield say(
            "Most of the mispaid boxes would be right in another measure: {part} of {all}. "
            "Before anyone is paid, check whether the recorded payments are the net, the total "
            "return or the payout.",
            part=causes.fit_other_measure,
            all=overall.mispaid_boxes,
        )


def _rules_warnings(summary: LogSummary) -> Iterator[Message]:
    """Yields the signs that the audit was given the wrong rules or columns."""
    overall, causes = summary.audits.overall, summary.audits.causes
    boxes = overall.boxes + overall.irregular_boxes
    at_issue = overall.mispaid_boxes + overall.irregular_boxes
    if boxes >= _LEAST_BOXES_TO_WARN and 5 * at_issue > boxes:
        yield say(
            "Over a fifth of the boxes are mispaid or irregular: {part} of {all}. A wrong ruleset, "
            "maximum payout or column is likelier than so many mistakes.",
            part=at_issue,
            all=boxes,
        )
    elif overall.boxes >= _LEAST_BOXES_TO_WARN_OF_CAUSE:
        for cause_set, alike in sorted(causes.boxes.items()):
            if 20 * alike > overall.boxes:
                yield say(
                    "Over a twentieth of the checked boxes are mispaid alike: {part} of {all}. "
                    "{causes}. That may be a rule of the house, and no mistake.",
                    part=alike,
                    all=overall.boxes,
                    causes=causes_name(cause_set),
                )


def _ambiguous_rulesets(report: LogReport) -> Iterator[Message]:
    digests_by_name: defaultdict[str, set[str]] = defaultdict(set)
    for name, digests in report.ruleset_digests.items():
        digests_by_name[name.strip().lower()] |= digests
    for name, digests in sorted(digests_by_name.items()):
        if len(digests) > 1:
            yield say(
                "The name {name} stands for different rules in different rounds of this log. "
                "Each round was checked by its own.",
                name=name,
            )
        elif report.differs_from_known(name, *digests):
            yield say(
                "The rules that this log calls {name} differ from the known ruleset of that name. "
                "Its rounds were checked by the rules in the log.",
                name=name,
            )


def _capped(rounds: int, cap: Value | None) -> Message:
    if cap is None:
        return say_count(
            "{count} round had no maximum payout.", "{count} rounds had no maximum payout.", rounds
        )
    return say_count(
        "{count} round had a maximum payout of {cap}.",
        "{count} rounds had a maximum payout of {cap}.",
        rounds,
        cap=cap,
    )
