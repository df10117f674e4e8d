"""The audit of a whole log, as text: each discrepancy, then the totals, the worst first."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from russian_poker.audit.summary import Tally
from russian_poker.audit.verdicts import Verdict
from russian_poker.game.money import format_money
from russian_poker.logs.batches import Refused
from russian_poker.logs.summary import BatchSummary
from russian_poker.results import Audited
from russian_poker.statements.columns import WIDTH, table, wrap
from russian_poker.statements.text import error_lines, finding_lines
from russian_poker.text import printable

Name = TypeVar("Name", bound=str | None)


def discrepancy_text(place: str, answer: Audited, label: str | None) -> str:
    round, audit = answer.round, answer.audit
    if audit.verdict is Verdict.CORRECT:
        return ""
    group = f"{label} {round.labels[label]}" if label in round.labels and label else None
    lines = [
        _heading(place, round.round_id, group, round.currency),
        *error_lines(answer.violations),
    ]
    for box in audit.boxes:
        if box.difference:
            lines += finding_lines(box, f"Box {box.box.number}. ")
    return "\n".join(lines) + "\n\n"


def refused_text(place: str, refused: Refused) -> str:
    problem = refused.problem
    reasons = error_lines(problem.errors) or [wrap(problem.detail, 4, "  - ")]
    return "\n".join([_heading(place, refused.round_id, "refused"), *reasons]) + "\n"


def _heading(place: str, round_id: str | None, *facts: str | None) -> str:
    parts = filter(None, [round_id and f"round {round_id}", *facts])
    return printable(f"{place}: {', '.join(parts)}")


def summary_text(summary: BatchSummary, label: str | None, *, whole: bool) -> str:
    audits = summary.audits
    counts = [f"{audits.verdicts[verdict]} {verdict}" for verdict in Verdict]
    counts += [f"{summary.errors} refused", f"{audits.repeats} repeated"]
    lines = ["=" * WIDTH, wrap(f"Rounds: {summary.rounds} ({', '.join(counts)})")]
    if not whole:
        lines.append("INCOMPLETE: some of the input could not be read.")
    if audits.stakes_unchecked:
        caveat = "Boxes recorded by payout, which does not show if lost stakes were taken"
        lines.append(wrap(f"{caveat}: {audits.stakes_unchecked}"))
    currencies: dict[tuple[str | None, str | None], Tally] = {
        (None, currency): tally for currency, tally in audits.by_currency.items()
    }
    lines += _section("Currency", currencies, rounds=True)
    if audits.by_cause:
        lines += _section("Cause", audits.by_cause, rounds=False)
        lines.append("A box that fits several causes is counted under each.")
    if label:
        lines += _section(printable(label), audits.by_group, rounds=True)
    return "\n".join(lines) + "\n"


def _section(
    title: str, tallies: Mapping[tuple[str | None, Name], Tally], *, rounds: bool
) -> Iterator[str]:
    if not tallies:
        return
    counted = ["Rounds", "Irregular"] if rounds else []
    rows = [[title, "", *counted, "Mispaid boxes", "Underpaid", "Overpaid"]]
    for (currency, name), tally in sorted(tallies.items(), key=_worst_first):
        names = ["(none)" if name is None else printable(name), printable(currency or "")]
        counts = [tally.rounds, tally.irregular, tally.boxes] if rounds else [tally.boxes]
        rows.append(
            [*names, *map(str, counts), *map(format_money, [tally.underpaid, tally.overpaid])]
        )
    heading, *body = table(rows, names=2)
    yield from ["", heading, "-" * WIDTH, *body]


def _worst_first(entry: tuple[tuple[str | None, str | None], Tally]) -> tuple[str, int, int, str]:
    """Within each currency, since amounts in different ones cannot be compared."""
    (currency, name), tally = entry
    return currency or "", -tally.underpaid - tally.overpaid, -tally.irregular, name or ""
