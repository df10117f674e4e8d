"""What a report says, whichever way it is then laid out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from russian_poker.engine.summary.brief import PLAYER, Discrepancy
from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.patterns import Pattern
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Currency, Tally
from russian_poker.game.audit.verdicts import BoxVerdict, Verdict
from russian_poker.game.money import Amount
from russian_poker.game.names import MEASURE_NAMES, RULING_NAMES
from russian_poker.papers.reports.rounds import BoxReport
from russian_poker.papers.statements.names import label_name
from russian_poker.papers.values import Beside, Figure, in_currency
from russian_poker.words.message import Message, say, say_count, sentences
from russian_poker.words.values import Listed
from russian_poker.words.voice import Value

CONFLICTS_ARE = say(
    "Two different records of one deal: a correction, or a round paid twice. "
    "Only the first is totalled."
)
REUSED_IDS_ARE = say("The id of an earlier round, with another deal. Both are totalled.")
PATTERNS_ARE = say("These counts say where to look, and not why they came about.")
NO_PATTERN = say("No one has more mispaid rounds than chance explains.")


def currencies(summary: LogSummary) -> list[tuple[Currency, Tally]]:
    """The most played first."""
    tallies = summary.audits.by_currency.items()
    return sorted(tallies, key=lambda each: (-each[1].rounds, each[0] or ""))


def causes(summary: LogSummary) -> Mapping[Currency, list[tuple[str, Tally]]]:
    """The costliest first, within each currency."""
    found = defaultdict(list)
    ranked = sorted(summary.audits.by_cause().items(), key=lambda it: (-it[1].mispaid, it[0][1]))
    for (currency, cause), tally in ranked:
        found[currency].append((cause, tally))
    return {currency: found[currency] for currency, _ in currencies(summary) if currency in found}


def rounds_read(summary: LogSummary) -> Message:
    """What became of each."""
    verdicts, recurrences = summary.audits.verdicts, summary.recurrences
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
    """Whatever the totals leave out."""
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
    if unchecked := summary.audits.unchecked_boxes:
        yield say_count(
            "{count} box was not checked, since no payment was recorded.",
            "{count} boxes were not checked, since no payment was recorded.",
            unchecked,
        )
    if by_payout := summary.audits.stakes_unchecked:
        yield say_count(
            "{count} box was recorded by payout, which does not show if lost stakes were taken.",
            "{count} boxes were recorded by payout, which does not show if lost stakes were taken.",
            by_payout,
        )


def irregular_sums(currency: Currency, tally: Tally) -> Iterator[Message]:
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


def worth_a_look(patterns: Sequence[Pattern]) -> list[tuple[Value, list[Message]]]:
    """Who, and what they did. Someone who errs both ways is one finding."""
    findings = defaultdict(list)
    for pattern in patterns:
        findings[*pattern.who.items()].append(sentences(_excess(pattern), _chance(pattern.p)))
    return [(_who(*who), found) for who, found in findings.items()]


def _who(*who: tuple[str, str]) -> Value:
    one, *other = (Beside([label_name(key), value]) for key, value in who)
    return say("{one} with {other}", one=one, other=other[0]) if other else one


def _excess(pattern: Pattern) -> Message:
    counts: dict[str, Value] = {
        "mispaid": pattern.mispaid,
        "expected": Figure(f"{pattern.expected:.1f}"),
    }
    if pattern.direction is BoxVerdict.OVERPAID:
        return say_count(
            "Overpaid in {mispaid} of {count} round, against {expected} at the others' rate.",
            "Overpaid in {mispaid} of {count} rounds, against {expected} at the others' rate.",
            pattern.rounds,
            **counts,
        )
    return say_count(
        "Underpaid in {mispaid} of {count} round, against {expected} at the others' rate.",
        "Underpaid in {mispaid} of {count} rounds, against {expected} at the others' rate.",
        pattern.rounds,
        **counts,
    )


def _chance(p: float) -> Message:
    one_in = int(round(1 / p, 1 - len(str(int(1 / p)))))
    if one_in > 1_000_000:
        return say("The chance of such a count anywhere in the log is less than 1 in a million.")
    return say("The chance of such a count anywhere in the log is about 1 in {many}.", many=one_in)


def whose(each: BoxReport, by: Sequence[str]) -> list[Value]:
    """The keys that the report is by, and always the player."""
    values = {key: each.round.value_of(key, each.box) for key in [*by, PLAYER]}
    return [Beside([label_name(key), value]) for key, value in values.items() if value]


def payment(box: Discrepancy) -> Message:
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
    if due := [Beside([RULING_NAMES[ruling], Amount(amount)]) for ruling, amount in box.due_if]:
        yield say("Due under each ruling: {amounts}.", amounts=Listed(due))
