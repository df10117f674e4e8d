"""What a report says, whichever way it is then laid out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from russian_poker.engine.summary.causes import Causes
from russian_poker.engine.summary.discrepancy import Discrepancy
from russian_poker.engine.summary.log import LogSummary
from russian_poker.engine.summary.luck import PLAYER, value_of
from russian_poker.engine.summary.register import Recurrence
from russian_poker.engine.summary.tally import Currency, Tally
from russian_poker.game.audit.verdicts import Verdict
from russian_poker.game.money import Amount
from russian_poker.game.names import MEASURE_NAMES, RULING_NAMES
from russian_poker.papers.reports.log import LogReport
from russian_poker.papers.reports.rounds import BoxReport, RoundFacts
from russian_poker.papers.statements.names import label_name
from russian_poker.papers.values import Beside, in_currency
from russian_poker.words.message import Message, say, say_count, sentences
from russian_poker.words.values import Listed
from russian_poker.words.voice import Value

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

_ENOUGH_TO_DOUBT = 50


def currencies(summary: LogSummary) -> list[tuple[Currency, Tally]]:
    """The most played first."""
    tallies = summary.audits.by_currency.items()
    return sorted(tallies, key=lambda each: (-each[1].rounds, each[0] or ""))


def causes(summary: LogSummary) -> Mapping[Currency, list[tuple[str, Tally]]]:
    """The costliest first, within each currency."""
    found = defaultdict(list)
    tallies = summary.audits.causes.by_likeliest()
    ranked = sorted(tallies.items(), key=lambda it: (-it[1].mispaid, it[0][1]))
    for (currency, cause), tally in ranked:
        found[currency].append((cause, tally))
    return {currency: found[currency] for currency, _ in currencies(summary) if currency in found}


def doubts(report: LogReport) -> Iterator[Message]:
    """What must be known before any figure is believed."""
    overall = report.summary.audits.overall
    boxes = overall.boxes + overall.irregular_boxes
    at_issue = overall.mispaid_boxes + overall.irregular_boxes
    if boxes >= _ENOUGH_TO_DOUBT and 5 * at_issue > boxes:
        yield say(
            "Over a fifth of the boxes are mispaid or irregular: {part} of {all}. A wrong ruleset, "
            "maximum payout or column is likelier than so many mistakes. Before anyone is paid, "
            "run russian-poker fit on the same files to find the rules that the table followed.",
            part=at_issue,
            all=boxes,
        )
    if not report.whole:
        yield say("INCOMPLETE: some of the input could not be read.")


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


def unlisted_records(recurrence: Recurrence, more: int) -> Message:
    if recurrence is Recurrence.CONFLICT:
        return say("And {more} more. --all lists the first 10,000.", more=more)
    return say("And {more} more. --round ID shows every round with an id.", more=more)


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


def reasons(box: Discrepancy, causes: Causes) -> list[tuple[str, Message]]:
    """An irregular box's faults, or a mispaid box's believable causes with the likeliest first."""
    if not box.difference:
        return [*box.reasons]
    believable, likeliest = causes.believable(box), causes.likeliest(box)
    kept = [reason for reason in box.reasons if reason[0] in believable]
    return sorted(kept, key=lambda reason: reason[0] != likeliest)


def on_camera(round: RoundFacts) -> list[Value]:
    """When and where, as far as the log says."""
    table = round.label("table")
    return [*filter(None, [round.when, table and Beside([label_name("table"), table])])]


def whose(each: BoxReport, by: Sequence[str]) -> list[Value]:
    """The keys that the report is by, and always the player."""
    values = {key: value_of(key, each.round.labels, each.box.player) for key in [*by, PLAYER]}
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
