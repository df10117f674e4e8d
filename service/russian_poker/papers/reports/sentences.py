"""What a report says, whichever way it is then laid out."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from russian_poker.engine.summary.brief import Discrepancy
from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.patterns import Pattern
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.totals import Currency, Tally
from russian_poker.game.money import Money, format_money
from russian_poker.papers.reports.rounds import BoxReport
from russian_poker.papers.statements.wording import spoken
from russian_poker.words.text import isolated

CONFLICTS_ARE = (
    "Two different records of one deal: a correction, or a round paid twice. "
    "Only the first is totalled."
)
REUSED_IDS_ARE = "The id of an earlier round, with another deal. Both are totalled."
PATTERNS_ARE = "These counts say where to look, and not why they came about."
NO_PATTERN = "No one has more mispaid rounds than chance explains."
NO_CAUSE = "No single known mistake gives this figure."


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def percent(rate: float) -> str:
    return f"{rate:.2%}" if 0 < rate < 0.001 else f"{rate:.1%}"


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


def caveats(summary: LogSummary) -> Iterator[str]:
    """Whatever the totals leave out."""
    audits = summary.audits
    if refused := summary.errors:
        yield f"{counted(refused, 'round was', 'rounds were')} refused, and not checked."
    if conflicts := summary.recurrences[Recurrence.CONFLICT]:
        records = counted(conflicts, "record conflicts", "records conflict")
        yield f"{records} with an earlier one, which alone is totalled."
    if unchecked := audits.unchecked_boxes:
        boxes = counted(unchecked, "box was", "boxes were")
        yield f"{boxes} not checked, since no payment was recorded."
    if by_payout := audits.stakes_unchecked:
        boxes = counted(by_payout, "box was", "boxes were")
        yield f"{boxes} recorded by payout, which does not show if lost stakes were taken."


def irregular_sums(
    currency: Currency, tally: Tally, written: Callable[[Money], str]
) -> Iterator[str]:
    unit = f" {isolated(currency)}" if currency else ""
    if tally.irregular_overpaid:
        amount = written(tally.irregular_overpaid) + unit
        yield f"Irregular boxes that could stand were paid {amount} more than any ruling allows."
    if tally.unverified:
        amount = written(tally.unverified) + unit
        yield (
            f"Irregular boxes that cannot stand were paid {amount} more than a void would give. "
            "It may be right, but nothing can confirm it."
        )


def worth_a_look(patterns: Sequence[Pattern]) -> dict[str, list[Pattern]]:
    """Someone who errs both ways is one finding."""
    findings = defaultdict(list)
    for pattern in patterns:
        who = (f"{isolated(key)} {isolated(value)}" for key, value in pattern.who.items())
        findings[" with ".join(who)].append(pattern)
    return findings


def pattern_sentence(pattern: Pattern) -> str:
    one_in = round(1 / pattern.p, 1 - len(str(int(1 / pattern.p))))
    chance = "less than 1 in a million" if one_in > 1e6 else f"about 1 in {one_in:,.0f}"
    return (
        f"{pattern.direction.capitalize()} in {pattern.mispaid:,} of {pattern.rounds:,} rounds, "
        f"against {pattern.expected:,.1f} at the others' rate. "
        f"The chance of such a count anywhere in the log is {chance}."
    )


def whose(each: BoxReport, by: Sequence[str]) -> list[str]:
    """The keys that the report is by, and always the player."""
    values = {key: each.round.value_of(key, each.box) for key in [*by, "player"]}
    return [f"{isolated(key)} {isolated(value)}" for key, value in values.items() if value]


def payment_sentence(box: Discrepancy) -> str:
    if box.recorded is None:
        paid = "nothing was recorded"
    else:
        paid = (
            f"a {spoken(box.recorded.measure)} of {format_money(box.recorded.amount)} was recorded"
        )
    if box.difference and box.expected is not None:
        mispaid = f"{box.verdict.capitalize()} by {format_money(box.at_issue)}"
        return f"{mispaid}: {paid}, and {format_money(box.expected)} was due."
    return f"Irregular: {paid}. {due_if(box)}".rstrip()


def due_if(box: Discrepancy) -> str:
    due = ", ".join(f"{ruling} {format_money(amount)}" for ruling, amount in box.due_if)
    return due and f"Due under each ruling: {due}."
